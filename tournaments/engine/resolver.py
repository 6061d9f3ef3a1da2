"""Follows bracket paths. One resolver serves every format."""

import heapq
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from tournaments.engine.paths import (
    BYE,
    UNDECIDED,
    EntrantId,
    MatchSource,
    Named,
    Nobody,
    Occupant,
    Replay,
    Seed,
    Source,
    TableSource,
    Vacancy,
    Winner,
)
from tournaments.engine.plan import MatchPlan
from tournaments.engine.roster import EVERYONE, Roster
from tournaments.engine.scores import Line, Scoreline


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
        if occupants == self.entrants[::-1]:
            entrants, played_by = self.entrants[::-1], self.played_by[::-1]
            return replace(self, entrants=entrants, scoreline=self.scoreline.swapped(), played_by=played_by)
        return None


@dataclass(frozen=True, slots=True)
class MatchState:
    occupants: tuple[Occupant, ...]
    outcome: Outcome | None = None
    status: Status = Status.WAITING
    winner: EntrantId | None = None

    @property
    def entrants(self) -> tuple[EntrantId, ...]:
        return tuple(occupant for occupant in self.occupants if not isinstance(occupant, Vacancy))

    @property
    def result(self) -> Outcome | None:
        """The outcome, if somebody entered it."""
        return None if self.outcome is None or self.outcome.by_withdrawal else self.outcome

    def with_occupant(self, position: int, occupant: Occupant) -> "MatchState":
        occupants = (*self.occupants[:position], occupant, *self.occupants[position + 1 :])
        return MatchState(occupants, self.outcome, self.status, self.winner)

    def passes_on(self, source: MatchSource) -> Occupant:
        """Who leaves this match along the path."""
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
    """A planned match and how it stands. Its number is higher than that of any match feeding it."""

    plan: MatchPlan
    number: int
    state: MatchState


M = TypeVar("M", bound=LiveMatch)


def settle(occupants: tuple[Occupant, ...], outcome: Outcome | None, roster: Roster = EVERYONE) -> MatchState:
    """Work out a match's status and winner from who stands in it and the result it was given."""
    if UNDECIDED in occupants:
        return MatchState(occupants, status=Status.CANCELLED if roster.closed else Status.WAITING)
    present = [occupant for occupant in occupants if not isinstance(occupant, Vacancy)]
    if not present:
        return MatchState(occupants, status=Status.CANCELLED)
    if BYE in occupants:
        return MatchState(occupants, status=Status.BYE, winner=present[0])
    outcome = outcome and outcome.seen_from(occupants)
    struck = not roster.struck.isdisjoint(present)
    # A walkover stays won if its winner leaves too. Only two who are both gone on arriving both forfeit.
    if outcome and outcome.by_withdrawal and (struck or not outcome.forfeiters <= roster.gone):
        outcome = None
    if struck:
        return MatchState(occupants, outcome, Status.CANCELLED)  # the result is kept for reinstating
    if outcome is None and not roster.closed and not roster.gone.isdisjoint(present):
        outcome = Outcome.walkover(tuple(present), roster.gone)
    if outcome is None:
        return MatchState(occupants, status=Status.CANCELLED if roster.closed else Status.READY)
    side = outcome.scoreline.winning_side
    return MatchState(occupants, outcome, Status.DONE, None if side is None else present[side])


def advance(
    edits: Mapping[M, MatchState],
    fed_by: Callable[[M], Iterable[M]],
    roster: Roster = EVERYONE,
    voided_result: Callable[[M, tuple[Occupant, ...]], Outcome | None] = lambda match, occupants: None,
) -> dict[M, MatchState]:
    """Settle the edited matches and follow their paths as far as anything moves.

    Entrants who come back to a match get back their `voided_result` in it.
    Returns the new state of each match that changes, in playing order, and alters nothing.
    """
    pending = dict(edits)
    queue = [(match.number, match) for match in pending]
    heapq.heapify(queue)
    changes: dict[M, MatchState] = {}
    while queue:
        _, match = heapq.heappop(queue)
        edited = pending.pop(match)
        state = settle(edited.occupants, edited.outcome, roster)
        newly_met = state.occupants != match.state.occupants and state.entrants == state.occupants
        if newly_met and not state.result and (earlier := voided_result(match, state.occupants)):
            state = settle(state.occupants, earlier, roster)
        if state == match.state or _plays_on(match.state, state):
            continue
        changes[match] = state
        if _passes_nobody(state) and _passes_nobody(match.state):
            continue
        for later in fed_by(match):
            for position, source in enumerate(later.plan.sources):
                if isinstance(source, MatchSource) and source.match == match.plan.key:
                    if later not in pending:
                        heapq.heappush(queue, (later.number, later))
                    before = pending.get(later, later.state)
                    pending[later] = before.with_occupant(position, state.passes_on(source))
    return changes


def _plays_on(before: MatchState, after: MatchState) -> bool:
    """No fact says that a match has begun, so settling it again must not send it back to being ready."""
    return before.status is Status.PLAYING and after == replace(before, status=Status.READY)


def _passes_nobody(state: MatchState) -> bool:
    return state.status is not Status.DONE and BYE not in state.occupants


def resolve_from_scratch(
    plans: Iterable[MatchPlan],
    *,
    seeds: Mapping[int, EntrantId],
    roster: Roster = EVERYONE,
    outcome_of: Callable[[MatchPlan, tuple[Occupant, ...]], Outcome | None] = lambda plan, occupants: None,
    qualifier: Callable[[TableSource], Occupant] = lambda source: UNDECIDED,
) -> dict[str, MatchState]:
    """Every match's state, by key, from the facts alone."""
    states: dict[str, MatchState] = {}

    def occupant_of(source: Source) -> Occupant:
        if isinstance(source, MatchSource):
            return states[source.match].passes_on(source)
        if isinstance(source, Named):
            return source.entrant
        if isinstance(source, Seed):
            return seeds.get(source.number, BYE)
        return BYE if isinstance(source, Nobody) else qualifier(source)

    for plan in plans:
        occupants = tuple(occupant_of(source) for source in plan.sources)
        states[plan.key] = settle(occupants, outcome_of(plan, occupants), roster)
    return states
