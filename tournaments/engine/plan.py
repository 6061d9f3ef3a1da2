"""What goes into a format, and the matches that come out."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from tournaments.engine.paths import EntrantId, Origin, Source
from tournaments.engine.rules import SportRules, StageRules

if TYPE_CHECKING:
    from tournaments.engine.stages.kind import Kind


@dataclass(frozen=True, slots=True)
class Entry:
    id: EntrantId
    seed: int
    group: str = ""
    name: str = ""
    tile: int | None = None
    club: str = ""  # as a key, which is the same however the name is typed
    is_a_stand_in: bool = False  # whom a game's draw has added
    is_late: bool = False  # they took a bye after the draw, in the bracket that `group` names


@dataclass(frozen=True, slots=True)
class Fixture:
    """A table match that the organiser brings, between two seeds. Without a round it gets the first free."""

    key: str
    home: int
    away: int
    round: int | None = None


@dataclass(frozen=True, slots=True)
class Draw:
    entries: tuple[Entry, ...]  # in seed order
    random_seed: str
    fixtures: tuple[Fixture, ...] = ()
    by_lot: bool = True  # or else groups are filled to and fro, in seed order
    keeps_clubs_apart: bool = True
    drawn: tuple[tuple[str, int], ...] = ()  # the name and mark of each stage that the event has already
    sport: SportRules | None = None


@dataclass(frozen=True, slots=True)
class MatchPlan:
    key: str
    round: int
    label: str
    sources: tuple[Source, ...]
    group: str | None = None
    # In a knockout, the final place that both sides are sure of by standing in this match.
    assured_place: int | None = None
    bracket: str | None = None  # winners, losers or final, or the places that it plays for, as in 5-8
    notes: tuple[str, ...] = ()  # in Swiss: the `pairing.Note`s that explain it
    table: int | None = None
    best_of: int = 1
    leg: int | None = None  # of a two-legged tie
    pool: str | None = None  # which of several brackets side by side


class BerthPlan(NamedTuple):
    group: str | None
    expected: Origin


@dataclass(frozen=True, slots=True)
class StagePlan:
    name: str
    kind: "Kind"
    rules: StageRules
    matches: list[MatchPlan]  # each after the matches that feed it
    groups: dict[str, list[EntrantId]] = field(default_factory=dict)
    matches_to_come: int = 0  # how many more will be paired later
    berths: tuple[BerthPlan, ...] = ()  # from number 1. Its groups then list no members
    # In a chain: the stages that it needs after it. They count positions and places as if it came first.
    sequel: tuple["StagePlan", ...] = ()
