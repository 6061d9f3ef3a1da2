"""An event on paper: the plain engine alone, with no database. An entrant's id is its seed."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from tests.support.notation import parse
from tournaments.engine.advancing import Edits
from tournaments.engine.departures import Leaver
from tournaments.engine.forecast.position import Position
from tournaments.engine.formats import FORMATS
from tournaments.engine.matches import Outcome, Status
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.ranking import Verdict
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.view import EventView


@dataclass(frozen=True)
class Paper:
    stages: list
    ratings: dict
    outcomes: dict = field(default_factory=dict)
    adjustments: dict = field(default_factory=dict)
    verdicts: tuple = ()
    leavers: dict = field(default_factory=dict)
    disqualified: frozenset = frozenset()
    closed: bool = False

    @classmethod
    def drawn(cls, format_name, size, group_size=None, **options):
        """With `group_size`, neighbouring seeds share a group. Ratings fall from 1700 to about 1400."""
        seeds = range(1, size + 1)
        entries = (Entry(n, n, chr(ord("A") + (n - 1) // group_size) if group_size else "") for n in seeds)
        stages = FORMATS[format_name].plan(Draw(tuple(entries), "paper"), options)
        return cls(stages, {seed: 1700 - 300 * (seed - 1) / size for seed in seeds})

    @cached_property
    def position(self):
        event = MemoryEvent.planned(self.stages, [Entry(seed, seed) for seed in self.ratings])
        event.leavers, event.closed = self.leavers, self.closed
        event.points[0], event.decisions[0] = self.adjustments, list(self.verdicts)
        given = {m: replace(m.state, outcome=self.outcomes.get(m.plan.key)) for m in event.matches}
        event.apply(Edits(given, redrawn=True))
        return Position(EventView(event), self.ratings, self.disqualified)

    @property
    def ready(self):
        return [match for match in self.position.matches if match.state.status is Status.READY]

    @property
    def blocking_tie(self):
        ties = self.position.tables.ties() if self.position.tables else []
        return next((tie.entrants for tie in ties if tie.blocking), None)

    def scored(self, scorelines):
        added = {match.plan.key: Outcome(match.state.entrants, line) for match, line in scorelines.items()}
        return replace(self, outcomes=self.outcomes | added)

    def play(self, *results):
        paper = self
        for home, away, line in map(parse, results):
            sides = (int(home), int(away))
            match = next(match for match in paper.ready if set(match.state.entrants) == set(sides))
            paper = paper.scored({match: line if match.state.entrants == sides else line.swapped()})
        return paper

    def decide(self, *order):
        verdict = Verdict({entrant: place for place, entrant in enumerate(order)})
        return replace(self, verdicts=(*self.verdicts, verdict))

    def withdraw(self, entrant, *, strike=False, disqualify=False):
        position = self.position
        passed_over = position.tables and position.knockout and entrant not in position.in_knockout
        leavers = self.leavers | {entrant: Leaver(0, strike or bool(passed_over), strike)}
        return replace(
            self, leavers=leavers, disqualified=self.disqualified | ({entrant} if disqualify else set())
        )

    def at_random(self, matches, picker, goals=(0, 0, 1, 1, 2), forfeits=0.0):
        """Few goals, so that ties are common."""

        def scoreline(match):
            if picker.random() < forfeits:
                sides = picker.choice([(True, False), (False, True), (True, True)])
                return Scoreline(tuple(Line(picker.choice([None, 3]), forfeit=gone) for gone in sides))
            needed = self.position.best_of // 2 + 1
            if match.plan.group is None or needed > 1:
                return Scoreline.of(*picker.sample([needed, picker.randrange(needed)], 2))
            return Scoreline.of(picker.choice(goals), picker.choice(goals))

        return self.scored({match: scoreline(match) for match in matches})

    def played_out(self, picker, **how):
        paper = self
        while not paper.position.is_over:
            if ready := paper.ready:
                paper = paper.at_random(ready, picker, **how)
            else:
                paper = paper.decide(*picker.sample(paper.blocking_tie, len(paper.blocking_tie)))
        return paper
