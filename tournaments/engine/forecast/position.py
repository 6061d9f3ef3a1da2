"""What goes into a forecast, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from tournaments.engine.criteria import REAPPLY
from tournaments.engine.departures import Departures
from tournaments.engine.forecast.endings import MEASURES
from tournaments.engine.matches import OPEN, LiveMatch
from tournaments.engine.paths import UNDECIDED, EntrantId, TableSource
from tournaments.engine.qualification import Qualification
from tournaments.engine.rules import ThirdsRules
from tournaments.engine.stages.placings import place_everyone
from tournaments.engine.view import EventView

_ARRAYS_RANK_BY = frozenset({*MEASURES, REAPPLY})


class Hurdle(StrEnum):
    """What it means to advance."""

    REACH_KNOCKOUT = "reach-knockout"
    WIN_AGAIN = "win-again"  # another match other than the one for third place, or else the event
    REACH_DECIDING_STAGE = "reach-deciding-stage"  # the one that gives first place
    TOP_GROUP = "top-group"
    TOP_TABLE = "top-table"  # the only table, so it is the same as to win


@dataclass(frozen=True)
class Position:
    """An event as it stands. All but the first three names suit only what the arrays can forecast."""

    view: EventView
    ratings: Mapping[EntrantId, float]  # everyone's, in seed order
    disqualified: frozenset[EntrantId] = frozenset()

    @cached_property
    def suits_the_arrays(self) -> bool:
        """Whether it is round robins, a plain knockout, or the one into the other by fixed lines."""
        first, *later = self.view.stages
        if (
            first.rules.band
            or first.rules.places
            or any(one.rules.sport and not one.rules.sport.is_football for one in self.view.stages)
            or (first.rules.table and not _ARRAYS_RANK_BY.issuperset(first.rules.table.ranking.criteria))
            or any(stage.has_berths or not stage.rules.entry for stage in later)
        ):
            return False
        return not (first.rules.table and not first.kind.all_play_all) and all(
            match.plan.best_of == self.best_of
            and not (match.plan.leg or match.plan.pool)
            and match.plan.bracket in (None, "winners", "losers", "final")
            for match in self.matches
        )

    @cached_property
    def matches(self) -> list[LiveMatch]:
        """In playing order."""
        stages = self.view.stages
        return [m for one in stages for m in sorted(self.view.matches_in(one), key=lambda m: m.plan.round)]

    @cached_property
    def tables(self) -> Qualification | None:
        return self.view.tables(first) if (first := self.view.stages[0]).rules.table else None

    @property
    def best_of(self) -> int:
        return self.view.stages[0].rules.best_of

    @property
    def departures(self) -> Departures:
        return self.view.departures(self.view.stages[0])

    @cached_property
    def places_through(self) -> int:
        """Of each group."""
        rules = self.tables and self.tables.advancement
        return sum(map(rules.takes_all_of, rules.goes_to)) if rules else 1

    @property
    def thirds(self) -> ThirdsRules | None:
        rules = self.tables and self.tables.advancement
        return next(iter(rules.cuts.values()), None) if rules else None

    @cached_property
    def rows(self) -> dict[EntrantId, int]:
        """Each entrant's row in an array of everyone. The row after the last stands for nobody."""
        return {entrant: row for row, entrant in enumerate(self.ratings)}

    @cached_property
    def knockout(self) -> list[LiveMatch]:
        return [match for match in self.matches if match.plan.group is None]

    @cached_property
    def in_knockout(self) -> set[EntrantId]:
        return {entrant for match in self.knockout for entrant in match.state.entrants}

    @property
    def waits_for_tables(self) -> bool:
        return not self.knockout or any(
            occupant is UNDECIDED and isinstance(source, TableSource)
            for match in self.knockout
            for source, occupant in zip(match.plan.sources, match.state.occupants, strict=True)
        )

    @property
    def is_over(self) -> bool:
        return not any(match.state.status in OPEN for match in self.matches)

    @cached_property
    def hurdle(self) -> Hurdle:
        if self.tables is None:
            return Hurdle.WIN_AGAIN
        if self.knockout:
            return Hurdle.REACH_KNOCKOUT
        return Hurdle.TOP_GROUP if len(self.tables.groups) > 1 else Hurdle.TOP_TABLE

    @cached_property
    def ineligible(self) -> frozenset[EntrantId]:
        """Those whose place in a table goes to the next in it."""
        return self.departures.passed_over if self.knockout else self.departures.struck | self.disqualified

    def placed_first(self) -> set[EntrantId]:
        """If the event ended now."""
        placings = place_everyone(self.view, self.disqualified)
        return {entrant for rank, entrant in placings if rank == 1}


@dataclass(frozen=True, slots=True)
class Chances:
    win: float
    advance: float
    # True or False only where that is proved, whatever the runs gave.
    will_win: bool | None
    will_advance: bool | None


@dataclass(frozen=True, slots=True)
class Outlook:
    runs: int
    hurdle: Hurdle
    chances: dict[EntrantId, Chances]
