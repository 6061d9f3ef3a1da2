"""What the rules read of an event. The database answers it, and so does an event held in memory."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar

from common.chance import Chance
from tournaments.engine.departures import Departures, Leaver
from tournaments.engine.ledger import GameLedger
from tournaments.engine.matches import LiveMatch, MatchState, Outcome
from tournaments.engine.paths import BYE, UNDECIDED, EntrantId, Occupant, Origin
from tournaments.engine.plan import BerthPlan, Entry, MatchPlan
from tournaments.engine.ranking import Verdict
from tournaments.engine.rules import StageRules
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.sports import Sport, sport_named

if TYPE_CHECKING:
    from tournaments.engine.stages.kind import Kind

M = TypeVar("M", bound=LiveMatch)


@dataclass(frozen=True, slots=True, eq=False)
class LiveStage:
    position: int
    name: str
    kind: "Kind"
    rules: StageRules

    @property
    def has_berths(self) -> bool:
        return self.rules.entry is not None and self.rules.entry.has_berths

    @property
    def sport(self) -> Sport:
        return sport_named(self.rules.sport.name if self.rules.sport else None)

    @property
    def mark(self) -> int:
        return self.position if self.rules.mark is None else self.rules.mark

    def terms_of(self, plan: MatchPlan, state: MatchState) -> Terms:
        return self.kind.terms(self.rules, plan, state)

    def checked(self, match: LiveMatch, scoreline: Scoreline, gone: Collection[EntrantId]) -> Scoreline:
        """Return a result for this match complete, or refuse it. It may have an empty line for each bye."""
        occupants = match.state.occupants
        if len(scoreline.lines) == len(occupants) > 2:
            sides = zip(occupants, scoreline.lines, strict=True)
            scoreline = replace(
                scoreline, lines=tuple(line for one, line in sides if one is not BYE or line != Line())
            )
        is_gone = [occupant in gone for occupant in occupants if occupant is not BYE]
        return self.terms_of(match.plan, match.state).checked(scoreline, is_gone)

    def simulated(
        self, match: LiveMatch, ratings: Sequence[float], gone: Collection[EntrantId], chance: Chance
    ) -> Scoreline:
        """Return a result for these ratings of its entrants. Any who have left forfeit."""
        terms, entrants = self.terms_of(match.plan, match.state), match.state.entrants
        playing = [rating for entrant, rating in zip(entrants, ratings, strict=True) if entrant not in gone]
        if len(playing) == len(entrants):
            return terms.simulate(ratings, chance)
        lines = iter(terms.simulate(playing, chance).lines)
        return self.checked(
            match, Scoreline(tuple(Line() if one in gone else next(lines) for one in entrants)), gone
        )


class Qualifier(NamedTuple):
    entrant: EntrantId
    origin: Origin
    seed: int = 0  # in the stage that takes them


@dataclass(frozen=True, slots=True)
class Berths:
    """Who a stage has taken. While that is open again, it remembers who last held each berth."""

    plans: Sequence[BerthPlan]
    holders: Mapping[int, Qualifier] = field(default_factory=dict)  # by number. Any other berth is a bye
    are_known: bool = False

    def occupant(self, number: int) -> Occupant:
        if not self.are_known:
            return UNDECIDED
        return self.holders[number].entrant if number in self.holders else BYE

    def in_seed_order(self) -> list[tuple[int, Qualifier]]:
        return sorted(self.holders.items(), key=lambda held: held[1].seed) if self.are_known else []


class Pod(NamedTuple):
    """One whole game among some of an event's entrants: a group of a stage, and that group's final."""

    stage: LiveStage
    group: str
    entrants: Sequence[EntrantId]  # as the game counts them, with any stand-in last
    matches: Sequence[LiveMatch]  # in order


class Ending(NamedTuple):
    """A result left a match: it was voided, or else replaced or cleared on purpose."""

    match: LiveMatch
    outcome: Outcome
    was_voided: bool


class EventState(ABC, Generic[M]):
    """A match is always the same object. No question costs more than its answer is long."""

    stages: Sequence[LiveStage]  # by position
    leavers: Mapping[EntrantId, Leaver]
    closed: bool = False  # by the organiser
    won_outright: bool = False  # by a game's rules, which calls off what is left

    @abstractmethod
    def entrants(self) -> Mapping[EntrantId, Entry]:
        """Return them in seed order."""

    @abstractmethod
    def matches_in(self, stage: LiveStage, groups: Collection[str] | None = None) -> Sequence[M]: ...

    @abstractmethod
    def followers(self, matches: Collection[M]) -> Iterable[M]:
        """Return the matches that take a side from any of these."""

    @abstractmethod
    def fed_by_groups(self, stage: LiveStage, groups: Collection[str]) -> Sequence[M]:
        """Return the matches with a side that names a place of one of this stage's groups."""

    @abstractmethod
    def count_open(self, most: int, stage: LiveStage | None = None, assured: range | None = None) -> int:
        """Count the open matches, or those that assure one of these places, stopping at `most`."""

    @abstractmethod
    def open_by_group(self, stage: LiveStage, groups: Collection[str]) -> Counter[str]: ...

    @abstractmethod
    def rounds_in(self, stage: LiveStage) -> int: ...

    @abstractmethod
    def members(self, stage: LiveStage, groups: Collection[str] | None = None) -> dict[str, list[EntrantId]]:
        """Return each group's in seed order, for a stage that was drawn at the start."""

    @abstractmethod
    def berths(self, stage: LiveStage) -> Berths: ...

    @abstractmethod
    def verdicts(self, stage: LiveStage) -> Sequence[Verdict]: ...

    @abstractmethod
    def adjustments(self, stage: LiveStage) -> Mapping[EntrantId, float]: ...

    @abstractmethod
    def half_byes(self, stage: LiveStage) -> Collection[tuple[EntrantId, int]]:
        """Return who sits out which round for a draw's points, in rounds still to come too."""

    @abstractmethod
    def endings(self, entrants: Collection[EntrantId]) -> Sequence[Ending]:
        """Return those of these entrants' results, oldest first. It may be empty if none was voided."""

    @property
    def is_scored_by_a_game(self) -> bool:
        """Whether `game_ledger` makes its table, which more than its matches may then move."""
        return False

    @property
    def is_one_game(self) -> bool:
        """Whether it is scored by a game, and not split into pods."""
        return self.is_scored_by_a_game and not any(stage.kind.holds_pods for stage in self.stages)

    def departed(self) -> Mapping[EntrantId, Leaver]:
        """Return the leavers, with those for whom a bot plays on."""
        return self.leavers

    def leavers_in(self, stage: LiveStage) -> Mapping[EntrantId, Leaver]:
        """Return those who forfeit their matches there."""
        return self.leavers

    def game_ledger(
        self, matches: Sequence[LiveMatch], departures: Departures, pod: Pod | None = None
    ) -> GameLedger:
        raise NotImplementedError


AnyEvent: TypeAlias = EventState[Any]
