"""What goes into a format, and the matches that come out."""

from dataclasses import dataclass, field

from tournaments.engine.paths import EntrantId, Source
from tournaments.engine.rules import StageKind, StageRules


@dataclass(frozen=True, slots=True)
class Entry:
    id: EntrantId
    seed: int
    group: str = ""
    name: str = ""
    tile: int | None = None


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


@dataclass(frozen=True, slots=True)
class MatchPlan:
    key: str
    round: int
    label: str
    sources: tuple[Source, ...]
    group: str | None = None
    # In a knockout, the final place that both sides are sure of by standing in this match.
    assured_place: int | None = None
    bracket: str | None = None  # in double elimination: winners, losers or final
    notes: tuple[str, ...] = ()  # in Swiss: the `pairing.Note`s that explain it
    table: int | None = None


@dataclass(frozen=True, slots=True)
class StagePlan:
    name: str
    kind: StageKind
    rules: StageRules
    matches: list[MatchPlan]  # each after the matches that feed it
    groups: dict[str, list[EntrantId]] = field(default_factory=dict)
    matches_to_come: int = 0  # how many more will be paired later
