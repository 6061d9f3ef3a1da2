"""Runs an event through the services, and reads it through the board."""

from tests.support.notation import parse
from tests.support.rehearsal import entries_of
from tournaments.board.cache import board_of
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Scoreline
from tournaments.models import Entrant, Side
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.departures import reinstate, withdraw
from tournaments.services.entrants.reseeding import reseed
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event
from tournaments.services.events.finishing import finish_now
from tournaments.services.events.setup import Details, Setup
from tournaments.services.pairing.rounds import pair_round
from tournaments.services.results.recording import Report, clear_result, record_results
from tournaments.services.results.ties import settle_tie
from tournaments.store.compiled import Compiled
from tournaments.store.queries import event_with

_COLUMNS = {"round": "round__number", "group": "group__name"} | {
    name: name for name in ("id", "version", "number", "status", "leg")
}


@Compiled
def _sides(event):
    sides = Side.objects.filter(match__event=event)
    return sides.order_by("match__round__stage__position", "match__number", "position").values_list(
        "entrant__name", *(f"match__{column}" for column in _COLUMNS.values())
    )


@Compiled
def _seeds(event):
    return Entrant.objects.filter(event=event).values_list("name", "seed")


@Compiled
def _entrant_named(event, name):
    return Entrant.objects.filter(event=event, name=name).values_list("pk")


def field_of(entrants, kind="human"):
    return [NewEntrant(entry.name, kind, entry.group) for entry in entries_of(entrants)]


def names_in(match):
    return [side["name"] for side in match["sides"]]


def _latest_meeting(matches, home, away):
    return [match for match in matches if set(names_in(match)) == {home, away}][-1]


def _report(match, first_named, scoreline):
    return Report(scoreline if names_in(match)[0] == first_named else scoreline.swapped(), match["version"])


class Cup:
    def __init__(self, event):
        self.id, self.slug = event.pk, event.slug

    @classmethod
    def draft(
        cls, format_name, entrants, *, kind="human", owner=None, seed="", visibility="public", **options
    ):
        setup = Setup(
            format_name, entrants if isinstance(entrants, list) else field_of(entrants, kind), options, seed
        )
        return cls(create_event(Details("Cup", visibility), setup, by=COMMAND_LINE, owner=owner))

    @classmethod
    def started(cls, *arguments, **options):
        cup = cls.draft(*arguments, **options)
        start_event(cup.id, by=COMMAND_LINE)
        return cup

    @property
    def event(self):
        return event_with(self.id)

    @property
    def board(self):
        return board_of(self.event).document()

    def matches(self, **wanted):
        everything = [match for stage in self.board["stages"] for match in stage["matches"]]
        return [match for match in everything if wanted.items() <= match.items()]

    def match(self, home, away, **wanted):
        """Their latest meeting."""
        return _latest_meeting(self.matches(**wanted), home, away)

    def heads(self, **wanted):
        """The matches with only a few columns and their names, which need no board."""
        if not wanted.keys() <= _COLUMNS.keys():
            return self.matches(**wanted)
        heads = {}
        for name, *columns in _sides(self.id):
            match = dict(zip(_COLUMNS, columns, strict=True))
            if wanted.items() <= match.items():
                heads.setdefault(match["id"], match | {"sides": []})["sides"].append({"name": name})
        return list(heads.values())

    def head(self, home, away, **wanted):
        return _latest_meeting(self.heads(**wanted), home, away)

    def pairs(self, **wanted):
        return [names_in(match) for match in self.matches(**wanted)]

    def entrant(self, name):
        [(pk,)] = _entrant_named(self.id, name)
        return pk

    def play(self, *results, confirm=False, **wanted):
        for home, away, scoreline in map(parse, results):
            match = self.head(home, away, **wanted)
            self.record({match["id"]: _report(match, home, scoreline)}, confirm)
        return self

    def play_together(self, *results, **wanted):
        """As one change, for matches that are all ready."""
        heads, reports = self.heads(**wanted), {}
        for home, away, scoreline in map(parse, results):
            match = _latest_meeting(heads, home, away)
            reports[match["id"]] = _report(match, home, scoreline)
        return self.record(reports)

    def record(self, reports, confirm=False):
        record_results(self.id, reports, by=COMMAND_LINE, confirm=confirm)
        return self

    def play_favourites(self, **wanted):
        """The better seed wins 1-0, for as long as such matches are ready. Each wave is one change."""
        seeds = dict(_seeds(self.id))
        while ready := self.heads(status="ready", **wanted):
            self.record(
                {m["id"]: _report(m, min(names_in(m), key=seeds.get), Scoreline.of(1, 0)) for m in ready}
            )
        return self

    def clear(self, home, away, confirm=False, **wanted):
        match = self.head(home, away, **wanted)
        clear_result(match["id"], seen_version=match["version"], by=COMMAND_LINE, confirm=confirm)

    def decide(self, order, reason="Fair play", confirm=False):
        settle_tie(
            self.id, [[self.entrant(name)] for name in order], reason, by=COMMAND_LINE, confirm=confirm
        )

    def withdraw(self, name, **how):
        withdraw(self.id, self.entrant(name), by=COMMAND_LINE, **how)
        return self

    def reinstate(self, name, **how):
        reinstate(self.id, self.entrant(name), by=COMMAND_LINE, **how)
        return self

    def reseed(self, order, **how):
        reseed(self.id, [self.entrant(name) for name in order], by=COMMAND_LINE, **how)
        return self

    def pair(self, number):
        pair_round(self.id, number, by=COMMAND_LINE)
        return self

    def finish(self):
        finish_now(self.id, by=COMMAND_LINE)
        return self

    def points(self):
        return dict(self.table("name", "points"))

    def table(self, *columns, group=0):
        rows = self.board["stages"][0]["groups"][group]["standings"]
        return [tuple(row[column] for column in columns) if columns[1:] else row[columns[0]] for row in rows]

    def blocking_ties(self):
        names = {entrant["id"]: entrant["name"] for entrant in self.board["entrants"]}
        ties = [tie for tie in self.board["stages"][0]["ties"] if tie["blocking"]]
        return [[names[entrant] for entrant in tie["entrants"]] for tie in ties]

    @property
    def placings(self):
        return [(row["rank"], row["name"]) for row in self.board["placings"]]


def story(board):
    """What happened in an event, without the ids that differ between two tellings of it."""
    matches = [
        (
            match["key"],
            match["status"],
            [(side["name"], side["score"], side["penalties"]) for side in match["sides"]],
        )
        for stage in board["stages"]
        for match in stage["matches"]
    ]
    return matches, [(row["rank"], row["name"]) for row in board["placings"]]
