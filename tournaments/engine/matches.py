"""How one match stands: who is in it, its result, and who leaves it along each path."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, cast

from tournaments.engine.departures import NOBODY_LEFT, Departures
from tournaments.engine.paths import (
    BYE,
    UNDECIDED,
    EntrantId,
    Finisher,
    MatchSource,
    Occupant,
    Replay,
    SameSide,
    Vacancy,
    Winner,
)
from tournaments.engine.plan import MatchPlan
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.scoring.terms import KNOCKOUT_MATCH, Terms

_FORFEITED_LEG = 3  # goals, unless the organiser awards a score


class Status(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    PLAYING = "playing"
    DONE = "done"
    BYE = "bye"
    CANCELLED = "cancelled"


PLAYABLE = (Status.READY, Status.PLAYING)
OPEN = (Status.WAITING, *PLAYABLE)


@dataclass(frozen=True, slots=True)
class Outcome:
    """A result as a fact. It names its entrants, so it is void once others stand in the match."""

    entrants: tuple[EntrantId, ...]
    scoreline: Scoreline
    simulated: bool = False
    id: int | None = None  # of the stored result
    by_withdrawal: bool = False  # nobody entered it, and it stands only while whoever forfeits is gone
    played_by: tuple[str, ...] = ()  # for an entrant since replaced by a substitute

    def __post_init__(self) -> None:
        if not self.played_by:
            object.__setattr__(self, "played_by", ("",) * len(self.entrants))

    @classmethod
    def walkover(cls, entrants: tuple[EntrantId, ...], absent: Collection[EntrantId]) -> "Outcome":
        lines = tuple(Line(forfeit=entrant in absent) for entrant in entrants)
        return cls(entrants, Scoreline(lines), by_withdrawal=True)

    @property
    def forfeiters(self) -> set[EntrantId]:
        lines = zip(self.entrants, self.scoreline.lines, strict=True)
        return {entrant for entrant, line in lines if line.forfeit}

    def seen_from(self, occupants: tuple[Occupant, ...]) -> "Outcome | None":
        """The same result in the order of these sides, or None if it isn't theirs."""
        if occupants == self.entrants:
            return self
        present = [occupant for occupant in occupants if occupant is not BYE]
        if len(present) != len(self.entrants) or set(present) != set(self.entrants):
            return None
        order = [self.entrants.index(cast(EntrantId, occupant)) for occupant in present]
        return replace(
            self,
            entrants=tuple(self.entrants[at] for at in order),
            scoreline=self.scoreline.reordered(order),
            played_by=tuple(self.played_by[at] for at in order),
        )


@dataclass(frozen=True, slots=True)
class MatchState:
    occupants: tuple[Occupant, ...]
    outcome: Outcome | None = None
    status: Status = Status.WAITING
    winner: EntrantId | None = None  # in a second leg, of the tie
    first_leg: tuple[int, ...] | None = None  # as in `Terms`

    @property
    def entrants(self) -> tuple[EntrantId, ...]:
        occupants: Any = self.occupants
        if BYE in occupants or UNDECIDED in occupants:
            return tuple(occupant for occupant in occupants if not isinstance(occupant, Vacancy))
        return tuple(occupants)

    @property
    def is_a_bye(self) -> bool:
        """Whether too few will ever stand in it for it to be played."""
        return is_a_bye(self.occupants)

    @property
    def finishers(self) -> list[EntrantId]:
        """Its entrants by place, once it is over. Those who share one keep the order of the sides."""
        if self.status is not Status.DONE or self.outcome is None:
            return list(self.entrants) if self.status is Status.BYE else []
        lines = dict(zip(self.outcome.entrants, self.outcome.scoreline.lines, strict=True))
        return sorted(lines, key=lambda entrant: (lines[entrant].forfeit, lines[entrant].place or 0))

    @property
    def result(self) -> Outcome | None:
        """The outcome, if somebody entered it."""
        return None if self.outcome is None or self.outcome.by_withdrawal else self.outcome

    def with_occupant(self, position: int, occupant: Occupant) -> "MatchState":
        occupants = (*self.occupants[:position], occupant, *self.occupants[position + 1 :])
        return MatchState(occupants, self.outcome, self.status, self.winner, self.first_leg)

    @property
    def goals_carried(self) -> tuple[int, ...] | None:
        """What this first leg gives the sides of the second, which are the other way round."""
        if self.status is not Status.DONE or self.outcome is None:
            return None
        scoreline = self.outcome.scoreline
        goals, side = scoreline.goals_that_count, scoreline.winning_side
        is_unearned = scoreline.has_a_retirement and side is not None and goals[side] <= goals[1 - side]
        if is_unearned or (scoreline.forfeited and side is not None and not any(goals)):
            goals = (0, _FORFEITED_LEG) if side else (_FORFEITED_LEG, 0)
        return goals[::-1]

    def passes_on(self, source: MatchSource) -> Occupant:
        """Who leaves this match along the path."""
        if isinstance(source, SameSide):
            return self.occupants[source.side]
        if isinstance(source, Finisher):
            absent = self.outcome.forfeiters if self.outcome else ()
            going_on = [entrant for entrant in self.finishers if entrant not in absent]
            if source.place <= len(going_on):
                return going_on[source.place - 1]
            has_room = source.place <= len(self.occupants) - self.occupants.count(BYE)
            return UNDECIDED if has_room and not self.finishers else BYE
        if isinstance(source, Replay):
            if self.status is Status.DONE:
                return self.occupants[source.side] if self.winner == self.occupants[1] else BYE
            return BYE if BYE in self.occupants else UNDECIDED
        if self.status is Status.DONE and self.winner is None:
            return BYE  # a double forfeit puts both out
        if isinstance(source, Winner):
            if self.winner is not None:
                return self.winner
            return BYE if all(occupant is BYE for occupant in self.occupants) else UNDECIDED
        if BYE in self.occupants:
            return BYE
        if self.winner is None:
            return UNDECIDED
        return self.occupants[self.occupants[0] == self.winner]


@dataclass(eq=False, slots=True)
class LiveMatch:
    """A planned match and how it stands. Any match that feeds it is of an earlier round of its stage."""

    plan: MatchPlan
    number: int
    state: MatchState
    stage: int  # its position


def is_a_bye(occupants: tuple[Occupant, ...]) -> bool:
    return BYE in occupants and len(occupants) - occupants.count(BYE) < 2


def settle(
    occupants: tuple[Occupant, ...],
    outcome: Outcome | None,
    departures: Departures = NOBODY_LEFT,
    terms: Terms = KNOCKOUT_MATCH,
) -> MatchState:
    """Work out a match's status and winner from who stands in it and the result it was given."""
    if UNDECIDED in occupants or (terms.leg == 2 and terms.first_leg is None and BYE not in occupants):
        return MatchState(occupants, status=Status.CANCELLED if departures.closed else Status.WAITING)
    present = [occupant for occupant in occupants if not isinstance(occupant, Vacancy)]
    if not present:
        return MatchState(occupants, status=Status.CANCELLED)
    if is_a_bye(occupants):
        return MatchState(occupants, status=Status.BYE, winner=present[0])

    outcome = outcome and outcome.seen_from(occupants)
    struck = not departures.struck.isdisjoint(present)
    # A walkover stays won if its winner leaves too. Only two who are both gone on arriving both forfeit.
    if outcome and outcome.by_withdrawal and (struck or not outcome.forfeiters <= departures.gone):
        outcome = None
    if outcome and not terms.still_fits(outcome.scoreline):
        outcome = None
    if struck:
        return MatchState(occupants, outcome, Status.CANCELLED)  # the result is kept for reinstating
    # At a table of several, the others play on while there are two of them.
    if (
        outcome is None
        and not departures.closed
        and not departures.gone.isdisjoint(present)
        and len(set(present) - departures.gone) < 2
    ):
        outcome = Outcome.walkover(tuple(present), departures.gone)
    if outcome is None:
        status = Status.CANCELLED if departures.closed else Status.READY
        return MatchState(occupants, status=status, first_leg=terms.first_leg)
    side = terms.winning_side(outcome.scoreline)
    return MatchState(
        occupants, outcome, Status.DONE, None if side is None else present[side], terms.first_leg
    )
