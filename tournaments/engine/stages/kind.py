"""The questions that every kind of stage answers. Nothing outside a kind asks which one it has."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from common.errors import BadInput, Conflict
from common.text import gettext as _
from tournaments.engine.departures import Departures
from tournaments.engine.event import LiveStage, Qualifier
from tournaments.engine.ledger import Ledger
from tournaments.engine.matches import LiveMatch, MatchState
from tournaments.engine.pairing.pairer import Pairer, Seater
from tournaments.engine.paths import EntrantId, Nobody, Origin, Source
from tournaments.engine.plan import Fixture, MatchPlan, StagePlan
from tournaments.engine.qualification import Tie
from tournaments.engine.rules import FOOTBALL, Intake, StageRules
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.view import EventView

Changed: TypeAlias = Mapping[Any, MatchState]  # matches, each with its state before the change
Columns: TypeAlias = Literal["league", "record", "points", "total", "places"]
_terms = lru_cache(maxsize=256)(Terms)  # most matches share one of a few


class Tier(NamedTuple):
    """Those who will share some places of one group or bracket."""

    group: str
    first: int
    last: int
    bound: int  # the last place that it would reach in a full field

    @property
    def size(self) -> int:
        return self.last - self.first + 1


class Seat(NamedTuple):
    """Where a seed starts, for keeping entrants apart."""

    cells: tuple[tuple[Hashable, int], ...]  # each holds those it may meet, with the rounds left after that
    band: Hashable  # seeds of one band may change seats
    has_a_bye: bool = False


class Room(NamedTuple):
    """How many of a file's rows a table can take."""

    meetings: int  # of one pair
    matches_each: int | None = None  # None if everyone meets everyone, so that only the meetings count


class FileTable(NamedTuple):
    """A table of several in a file."""

    round: int
    is_knockout: bool
    places: Mapping[str, int | None]  # by player


@dataclass(frozen=True)
class Kind(ABC):
    name: str

    pairer: ClassVar[Pairer | None] = None  # with none, its matches are known once its entrants are
    seater: ClassVar[Seater | None] = None  # its pairer, if that seats people at tables of several
    holds_pods: ClassVar[bool] = False  # each of its groups is a whole game, with a final in the next stage
    is_of_pods: ClassVar[bool] = False  # it holds them, or their finals
    never_ends: ClassVar[bool] = False  # matches are added until the event is closed
    all_play_all: ClassVar[bool] = False  # any two of one group meet
    draws_opponents: ClassVar[bool] = False  # from within one table, and so can keep clubs apart there
    can_strike_results: ClassVar[bool] = False  # a leaver's, and the others are still ranked fairly
    columns: ClassVar[Columns] = "league"  # what its standings show where there is little room
    lists_matches: ClassVar[bool] = True  # in a summary, or else its standings say enough

    # Planning

    @abstractmethod
    def tiers(self, plan: StagePlan) -> list[Tier]:
        """Return the places that it will give, best first."""

    def intakes(self, asked: Intake) -> list[Intake]:
        """Return what a later stage must wait for and take, to get these of its places."""
        return [asked]

    def exits(self, matches: Sequence[MatchPlan]) -> Sequence[tuple[Source, Tier]]:
        """Return the paths that lead from its matches to no other, each with the place that it gives."""
        return []

    @abstractmethod
    def seats(self, matches: Sequence[MatchPlan], groups: Mapping[Source, str]) -> dict[Source, Seat]:
        """Return the seat of each source that brings an entrant in. `groups` has them in seed order."""

    def at_tables(self, plan: StagePlan, before: int) -> tuple[StagePlan, int]:
        """Return it at tables numbered after `before`, and the last that it uses, if it numbers any.

        In chess and card games, each round's matches are at tables in their order.
        """
        if plan.rules.sport and plan.rules.sport.numbers_tables:
            boards: dict[int, Iterator[int]] = defaultdict(lambda: count(before + 1))
            matches = [
                match if Nobody() in match.sources else replace(match, table=next(boards[match.round]))
                for match in plan.matches
            ]
            plan = replace(plan, matches=matches)
        return plan, max((match.table or 0 for match in plan.matches), default=0)

    # Taking a file's rows

    byes_score: ClassVar[bool] = False  # so a file has a row for each
    needs_every_fixture: ClassVar[bool] = True  # from the start, or it would send entrants on too soon
    takes_tables: ClassVar[bool] = False  # of several, and so no fixtures between two

    def options_for_tables(self, tables: Sequence[FileTable]) -> dict[str, Any]:
        """Return the options of its format that a file's tables show. They are in playing order."""
        return {}

    def options_implied(self, fixtures: Sequence[Fixture], *, is_over: bool) -> dict[str, Any]:
        """Return the options that these of its fixtures show. It is over if a later stage has rows."""
        return {}

    def room(self, full: StagePlan) -> Room:
        """`full` is the stage as Cupboard would draw it."""
        meetings = Counter(frozenset(match.sources) for match in full.matches)
        matches = Counter(source for match in full.matches for source in match.sources)
        return Room(max(meetings.values()), max(matches.values()))

    def missing_fixtures(self, full: StagePlan, given: Sequence[Fixture]) -> list[Fixture]:
        """Return those that `full` has beyond the given ones, or refuse if it can't tell which they are."""
        if len(given) < len(full.matches):
            message = _(
                "The file has %(found)d of the %(needed)d matches of “%(stage)s”. "
                "List those still to come too, without scores."
            )
            about = {"found": len(given), "needed": len(full.matches), "stage": full.name}
            raise BadInput({"file": message % about})
        return []

    def rounds_to_pair(self, view: EventView, stage: LiveStage) -> range:
        """Return the rounds in which rows may say who meets. Any other row must fit a match that it has."""
        return range(0)

    # Scoring

    can_carry: ClassVar[bool] = False  # results, from a stage that can too

    def terms(self, rules: StageRules, plan: MatchPlan, state: MatchState) -> Terms:
        """Return what this match's result must settle."""
        needs_winner = plan.group is None and plan.leg != 1
        return _terms(
            plan.best_of, needs_winner, plan.leg, state.first_leg, rules.away_goals, rules.sport or FOOTBALL
        )

    def advance(self, rules: StageRules, plan: MatchPlan) -> int:
        """Return how many of a match of several sides go on to another."""
        return 0

    def going_on(self, rules: StageRules, match: LiveMatch) -> list[EntrantId]:
        """Return those who have come through a knockout match."""
        return [match.state.winner] if match.state.winner else []

    def ledger(
        self,
        rules: StageRules,
        matches: Sequence[MatchState],
        adjustments: Mapping[EntrantId, float],
        departures: Departures,
        *,
        more_rounds: bool,
    ) -> Ledger:
        assert rules.table
        terms = _terms(rules.best_of, False, sport=rules.sport or FOOTBALL)
        retired = _retired(matches) if terms.sport.strikes_leavers and self.can_strike_results else set()
        # Their matches to come still hold up the table, until they are played or the player is withdrawn.
        counted = (
            one for one in matches if not (retired and one.outcome and retired.intersection(one.entrants))
        )
        ledger = Ledger(counted, rules.table.points, adjustments, departures, more_rounds, terms)
        ledger.departures = replace(
            departures, struck=departures.struck | retired, passed_over=departures.passed_over | retired
        )
        return ledger

    def complete(
        self, ledger: Ledger, view: EventView, stage: LiveStage, matches: Sequence[LiveMatch]
    ) -> None:
        """Add to the ledger of these matches whatever their results alone don't give."""
        return

    # Playing

    def counted(
        self, view: EventView, stage: LiveStage, matches: Sequence[LiveMatch]
    ) -> tuple[list[MatchState], bool]:
        """Return the matches that its tables count, and whether more are to be added."""
        return [], False

    def takes_half_byes(self, rules: StageRules) -> bool:
        """Whether a round can be sat out for a draw's points."""
        return False

    def half_byes(
        self, view: EventView, stage: LiveStage, matches: Sequence[LiveMatch]
    ) -> list[tuple[EntrantId, int]]:
        """Return who scores a draw for sitting out which round, of those that these matches are of."""
        return []

    def has_more_to_come(self, view: EventView, stage: LiveStage) -> bool:
        """Whether matches are still to be added."""
        return self.never_ends

    def meetings(self, matches: Callable[[], Sequence[LiveMatch]]) -> Callable[[MatchPlan], Hashable]:
        """Return what a match stays whoever is drawn into it. A pair's result belongs to that."""
        return lambda plan: (plan.round, plan.bracket, plan.assured_place)

    def waits_for(self, matches: Sequence[LiveMatch]) -> Mapping[str, frozenset[str]]:
        """Return, by key, the matches that each must follow though no path leads from them."""
        return {}

    def resting(self, members: Iterable[int], playing: Collection[int]) -> list[int]:
        """Return those of a group whom its fixtures leave out of a round."""
        return []

    def check_room(self, view: EventView, stage: LiveStage) -> None:
        """Refuse one more entrant, unless the stage can still give them matches."""
        if not self.never_ends and not self.byes_to_take(view, stage):
            raise draw_is_made()

    def byes_to_take(self, view: EventView, stage: LiveStage) -> list[LiveMatch]:
        """Return the byes that a late entrant would be drawn into, the first choice first."""
        return []

    # Sending entrants on

    @abstractmethod
    def may_have_decided(self, view: EventView, stage: LiveStage, changed: Changed) -> bool:
        """Whether these changes may have decided who goes on, or opened that again. It reads little."""

    def groups_decided(self, view: EventView, stage: LiveStage, changed: Changed) -> Collection[str]:
        """Return the groups for which the same holds, while others play on."""
        return ()

    def ties(self, view: EventView, stage: LiveStage) -> list[Tie]:
        return []

    @abstractmethod
    def decides(self, plan: MatchPlan, intake: Intake) -> bool:
        """Whether these places wait for this match."""

    @abstractmethod
    def qualifiers(
        self, view: EventView, stage: LiveStage, intake: Intake, *, by_record: bool
    ) -> list[Qualifier | None] | None:
        """As `EventView.qualifiers`, for one intake from this stage."""

    @abstractmethod
    def places_held(self, view: EventView, stage: LiveStage) -> dict[EntrantId, range]:
        """Return, for those who would go on as things stand, the places that each holds or shares."""

    @abstractmethod
    def order(self, view: EventView, stage: LiveStage, *, by_whole_rounds: bool) -> list[list[EntrantId]]:
        """Return its entrants as they stand, best first. Those in one list share a place."""


def _retired(matches: Iterable[MatchState]) -> set[EntrantId]:
    outcomes = (match.outcome for match in matches if match.outcome)
    sides = (zip(one.entrants, one.scoreline.lines, strict=True) for one in outcomes)
    return {entrant for own in sides for entrant, line in own if line.retired}


def draw_is_made() -> Conflict:
    return Conflict(_("The draw is made. Substitute the newcomer for someone instead."), code="started")


def origin_of(tier: Tier, stage: int) -> Origin:
    return Origin(stage, tier.group, tier.first, tier.last)
