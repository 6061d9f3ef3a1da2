"""Chains of stages, and an event in memory to play them in. An entrant's id is its seed."""

from tests.support.notation import parse
from tournaments.engine.formats import FORMATS
from tournaments.engine.matches import Status
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.pairing.stage import pair_round, round_plans, rounds_due
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.ranking import Verdict
from tournaments.engine.scores import Scoreline
from tournaments.engine.stages.placings import place_everyone
from tournaments.engine.view import EventView


def stage(name, format_name, *sources, carry=False, **options):
    """A source is `(stage, first, last)`, perhaps with `best` after it. Seeds have None for a stage."""
    fields = ("stage", "first", "last", "best")
    given = [{k: v for k, v in zip(fields, source, strict=False) if v is not None} for source in sources]
    return {"name": name, "format": format_name, "options": options, "from": given, "carry": carry}


GOLD_AND_SILVER = [
    stage("Groups", "round-robin", groups=4),
    stage("Gold", "double-elimination", ("Groups", 1, 2)),
    stage("Silver", "single-elimination", ("Groups", 3, 4), places=8),
]


class Hall:
    def __init__(self, format_name, size, *, groups="", clubs="", seed="hall", **options):
        """`groups` and `clubs` have a letter for each seed."""
        self.entries = tuple(
            Entry(n, n, "".join(groups[n - 1 : n]), str(n), club="".join(clubs[n - 1 : n]).strip())
            for n in range(1, size + 1)
        )
        self.plans = FORMATS[format_name].plan(Draw(self.entries, seed), options)
        self.event = MemoryEvent.drawn(self.plans, self.entries)
        self.pair()

    @classmethod
    def of(cls, size, *stages, **more):
        return cls("stages", size, stages=list(stages), **more)

    @property
    def view(self):
        return EventView(self.event)

    def stage(self, name):
        return next(one for one in self.event.stages if name in (one.name, one.position))

    def matches(self, name=None, **wanted):
        matches = self.event.matches if name is None else self.event.matches_in(self.stage(name))
        return [m for m in matches if all(getattr(m.plan, key) == value for key, value in wanted.items())]

    def ready(self, name=None, **wanted):
        return [match for match in self.matches(name, **wanted) if match.state.status is Status.READY]

    def pairs(self, name=None, **wanted):
        return [match.state.entrants for match in self.matches(name, **wanted)]

    def members(self, name):
        return self.view.members(self.stage(name))

    def table(self, name, group=""):
        rows = self.view.tables(self.stage(name)).tables[group].rows
        return [(row.entrant, row.record.played, row.record.points) for row in rows]

    def match(self, home, away, name=None, **wanted):
        """Their meeting that is ready, or else their last."""
        met = [m for m in self.matches(name, **wanted) if set(m.state.entrants) == {home, away}]
        return next((match for match in met if match.state.status is Status.READY), met[-1])

    def play(self, *results, name=None, **wanted):
        for home, away, line in map(parse, results):
            match = self.match(int(home), int(away), name, **wanted)
            self.event.record({match: line if match.state.entrants[0] == int(home) else line.swapped()})
        return self.pair()

    def pair(self):
        for one in rounds_due(view := self.view):
            number = self.event.rounds_in(one) + 1
            if len([e for e in view.members(one)[""] if e not in self.event.leavers]) > 1:
                self.event.add_round(one, round_plans(view, one, number, pair_round(view, one, number)))
        return self

    def blocking_ties(self):
        view = self.view
        return [(s, tie) for s in self.event.stages for tie in s.kind.ties(view, s) if tie.blocking]

    def play_favourites(self, name=None, **wanted):
        """The better seed wins, by more the better it is. A tie goes to the better seed too."""
        while (ready := self.ready(name, **wanted)) or (name is None and self.blocking_ties()):
            for match in ready:
                home, away = match.state.entrants
                goals = match.plan.best_of // 2 + 1 if match.plan.best_of > 1 else 100 - min(home, away)
                self.event.record({match: Scoreline.of(*((goals, 0) if home < away else (0, goals)))})
            for one, tie in self.blocking_ties()[:1] if name is None else ():
                self.event.decide(one, Verdict({entrant: entrant for entrant in tie.entrants}))
            self.pair()
        return self

    @property
    def placings(self):
        return {entrant: rank for rank, entrant in place_everyone(self.view)}

    @property
    def ranks(self):
        return sorted(self.placings.values())
