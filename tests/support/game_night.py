"""Runs a tabletop game through the services, and reads it through the board and the seats."""

import random

from tests.support.cup import Cup, names_in
from tournaments.board.seats import read_seat
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.scores import Line, Scoreline
from tournaments.exchange.people_list import read_pasted_parties
from tournaments.hosts.catalogue import host_of
from tournaments.models import Entrant
from tournaments.services.actors import COMMAND_LINE, WORKER
from tournaments.services.change import changing
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event
from tournaments.services.events.setup import Details, Setup
from tournaments.services.games import plays
from tournaments.services.games.facts import note_facts
from tournaments.services.games.play_upkeep import make
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.results.recording import Report
from tournaments.store.plays import read_play
from tournaments.store.queries import participants_of

# The real groups of 1990, in order of rating. Group B is the rulebook's example.
ITALIA_90 = {
    "A": ["Italy", "Czechoslovakia", "Austria", "USA"],
    "B": ["Argentina", "USSR", "Romania", "Cameroon"],
    "C": ["Brazil", "Sweden", "Scotland", "Costa Rica"],
    "D": ["Germany", "Yugoslavia", "Colombia", "UAE"],
    "E": ["Uruguay", "Spain", "Belgium", "South Korea"],
    "F": ["England", "Holland", "Republic of Ireland", "Egypt"],
}


def by_hand(groups="ABCDEF"):
    return [NewEntrant(team, group=group) for group in groups for team in ITALIA_90[group]]


class GameNight(Cup):
    @classmethod
    def draft(
        cls,
        *people,
        game="world-cup-game",
        teams=(),
        owner=None,
        seed="",
        visibility="public",
        pack=None,
        **options,
    ):
        """A name that starts with `Bot` is a bot's."""
        managers = [NewParticipant(name, "bot" if name.startswith("Bot") else "human") for name in people]
        setup = Setup(game, teams, options, seed, managers, pack)
        return cls(create_event(Details("Cup", visibility), setup, by=COMMAND_LINE, owner=owner))

    def person(self, name):
        [person] = (one for one in participants_of(self.event) if one.name == name)
        return person

    def seat(self, name):
        return read_seat(self.person(name).key)

    def turn(self, *people):
        """The first of them who can move, and their actions. Reading a seat would build the board too."""
        for name in people:
            person = self.person(name)
            play = read_play(person.event, seats__participant=person)
            if actions := play and play.offered(play.players.index(person)):
                return person, actions
        raise AssertionError(f"none of {people} can move")

    def act(self, name, pick=0):
        person, actions = self.turn(name)
        plays.make_move(person.key, actions[pick], seen_version=person.version)
        return self

    def work(self):
        run_pending_jobs(self.id)
        return self

    def moves(self, *people):
        """Plays at random to the end, pausing before each person's move."""
        picker = random.Random(1)
        while self.work().event.status == "running":
            person, actions = self.turn(*people)
            yield person.name
            plays.make_move(person.key, picker.choice(actions), seen_version=person.version)

    def hurry(self, until, pick=None):
        """Plays in memory and stores it as one change. It stops at a person's turn once `until(sitting)`."""
        pick = pick or random.Random(1).choice
        with changing(self.id, by=WORKER) as change:
            play, made = read_play(change.event), []
            sitting = play.sitting
            while (move := sitting.automatic_move(play.bots)) or not until(sitting):
                if move is None:
                    seat = sitting.waiting_for()[0]
                    move = seat, pick(sitting.actions(seat))
                made.append(make(play, *move))
            plays._store(change, play, made)
        return self

    def enter(self, number, *lines, confirm=False):
        [match] = self.heads(number=number)
        return self.enter_in(match, *lines, confirm=confirm)

    def enter_in(self, match, *lines, confirm=False):
        """For a match that has been read already, so that no board is built for it."""
        return self.record({match["id"]: Report(Scoreline(lines), match["version"])}, confirm)

    def enter_every(self, lines_of, **wanted):
        """All the ready matches, as one change."""
        ready = self.heads(status="ready", **wanted)
        return self.record({m["id"]: Report(Scoreline(tuple(lines_of(m))), m["version"]) for m in ready})

    def order_as_placed(self):
        """Every group that is still to play."""
        return self.enter_every(lambda _match: [Line(details={"place": place}) for place in (1, 2, 3, 4)])

    def order(self, number, *places, **how):
        return self.enter(number, *(Line(details={"place": place}) for place in places), **how)

    def cards(self, number, *totals, **how):
        return self.enter(number, *(Line(details={"cards": total}) for total in totals), **how)

    def note(self, **facts):
        ids = dict(Entrant.objects.filter(event=self.id).values_list("name", "pk"))
        note_facts(self.id, {ids[name]: noted for name, noted in facts.items()}, by=COMMAND_LINE)
        return self

    def own(self, **owners):
        return self.note(**{team: {"manager": name} for team, name in owners.items()})

    @property
    def owners(self):
        return {team["name"]: team["manager"] for team in self.board["entrants"] if team["manager"]}

    @property
    def summary(self):
        return self.board["game"]["summary"]


class Circuit(GameNight):
    """A game whose entrants are the people."""

    @classmethod
    def draft(cls, *people, **options):
        players = [NewEntrant(name, "bot" if name.startswith("Bot") else "human") for name in people]
        return super().draft(teams=players, **options)

    def start(self):
        start_event(self.id, by=COMMAND_LINE)
        return self

    @property
    def final(self):
        return self.matches(label="Final")[0]

    def details(self, name):
        return next(entrant["details"] for entrant in self.board["entrants"] if entrant["name"] == name)

    def result(self, round_number, /, **sides):
        """Each side is a score or a `Line`. With no round it is the final."""
        wanted = {"round": round_number, "group": ""} if round_number else {"group": None}
        match = self.head(*sides, **wanted)
        lines = (sides[side["name"]] for side in match["sides"])
        return self.enter_in(match, *(line if isinstance(line, Line) else Line(line) for line in lines))

    def draw_every_round(self):
        return self.enter_every(lambda _match: [Line(0), Line(0)], group="")

    def totals(self, **totals):
        return self.note(**{name: {"total": total} for name, total in totals.items()})

    def counts_asked(self):
        return [field.label for field in host_of(self.event).facts_form(self.board) if field.initial is None]


class WizardsNight(Circuit):
    @classmethod
    def draft(cls, format_name, *people, owner=None, seed="", **options):
        players = [NewEntrant(name, "bot" if name.startswith("Bot") else "human") for name in people]
        return cls(
            Cup.draft(format_name, players, owner=owner, seed=seed, game="wizards-cup", **options).event
        )


class Campaign(Circuit):
    @classmethod
    def draft(cls, *parties, owner=None, seed="", **options):
        """Each party is written as in the paste box."""
        entrants = read_pasted_parties("\n".join(parties))
        return cls(Cup.draft("cuphead", entrants, owner=owner, seed=seed, **options).event)

    def battles(self, party):
        return [match for match in self.matches() if match["sides"][0]["name"] == party]

    def fight(self, party, boss, health, score=1, number=-1, **details):
        line = Line(score, details={"boss": boss, "health": health, **details})
        return self.enter_in([match for match in self.heads() if names_in(match) == [party]][number], line)

    def sheets(self, party, *columns):
        sheets = self.details(party)["sheets"]
        return [
            tuple(sheet[name] for name in columns) if columns[1:] else sheet[columns[0]] for sheet in sheets
        ]
