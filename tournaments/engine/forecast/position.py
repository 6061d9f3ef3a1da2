"""What goes into a forecast, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from tournaments.engine.paths import UNDECIDED, EntrantId, TableSource
from tournaments.engine.placings import place_everyone
from tournaments.engine.qualification import Qualification
from tournaments.engine.resolver import OPEN, LiveMatch
from tournaments.engine.roster import EVERYONE, Roster


class Hurdle(StrEnum):
    """What it means to advance."""

    REACH_KNOCKOUT = "reach-knockout"
    WIN_AGAIN = "win-again"  # another match other than the one for third place, or else the event
    TOP_GROUP = "top-group"
    TOP_TABLE = "top-table"  # the only table, so it is the same as to win


@dataclass(frozen=True)
class Position:
    """An event as it stands. It has round-robin tables, a knockout, or both."""

    ratings: Mapping[EntrantId, float]  # everyone's, in seed order
    matches: Sequence[LiveMatch]  # in playing order
    tables: Qualification | None = None
    best_of: int = 1
    roster: Roster = EVERYONE
    disqualified: frozenset[EntrantId] = frozenset()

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
        return self.roster.passed_over if self.knockout else self.roster.struck | self.disqualified

    def placed_first(self) -> set[EntrantId]:
        """If the event ended now."""
        tables = self.tables.tables.values() if self.tables else ()
        ranks = {row.entrant: row.rank for table in tables for row in table.rows}
        placings = place_everyone(list(self.ratings), ranks, self.knockout, self.disqualified)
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
