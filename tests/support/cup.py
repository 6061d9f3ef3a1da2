"""Runs an event through the services, and reads it through the board."""

from tests.support.notation import parse
from tournaments.board.cache import board_of
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Scoreline
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.departures import reinstate, withdraw
from tournaments.services.entrants.reseeding import reseed
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event
from tournaments.services.events.finishing import finish_now
from tournaments.services.events.setup import Details, Setup
from tournaments.services.pairing.rounds import pair_round
from tournaments.services.results.recording import clear_result, record_result
from tournaments.services.results.ties import settle_tie


def field_of(entrants, kind="human"):
    """A number gives entrants named after their seeds. `A:ab B:cd` gives two groups of two."""
    if isinstance(entrants, int):
        return [NewEntrant(str(seed), kind) for seed in range(1, entrants + 1)]
    parts = [part.rpartition(":") for part in entrants.split()]
    return [NewEntrant(name, kind, group) for group, _, names in parts for name in names]


def names_in(match):
    return [side["name"] for side in match["sides"]]


def _record(match, first_named, scoreline, confirm=False):
    scoreline = scoreline if names_in(match)[0] == first_named else scoreline.swapped()
    record_result(match["id"], scoreline, seen_version=match["version"], by=COMMAND_LINE, confirm=confirm)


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
        return Event.objects.get(pk=self.id)

    @property
    def board(self):
        return board_of(self.event).document()

    def matches(self, **wanted):
        everything = [match for stage in self.board["stages"] for match in stage["matches"]]
        return [match for match in everything if wanted.items() <= match.items()]

    def match(self, home, away, **wanted):
        """Their latest meeting."""
        return [match for match in self.matches(**wanted) if set(names_in(match)) == {home, away}][-1]

    def pairs(self, **wanted):
        return [names_in(match) for match in self.matches(**wanted)]

    def entrant(self, name):
        return self.event.entrants.get(name=name).pk

    def play(self, *results, confirm=False, **wanted):
        for home, away, scoreline in map(parse, results):
            _record(self.match(home, away, **wanted), home, scoreline, confirm)
        return self

    def play_favourites(self, **wanted):
        """The better seed wins 1-0, for as long as such matches are ready."""
        seeds = {entrant["name"]: entrant["seed"] for entrant in self.board["entrants"]}
        while ready := self.matches(status="ready", **wanted):
            for match in ready:
                _record(match, min(names_in(match), key=seeds.get), Scoreline.of(1, 0))
        return self

    def clear(self, home, away, confirm=False, **wanted):
        match = self.match(home, away, **wanted)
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
