"""A stage's rules. They are stored with the draw, so a changed preset never alters a past event."""

from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict


class StageKind(StrEnum):
    ROUND_ROBIN = "round-robin"
    SINGLE_ELIMINATION = "single-elimination"
    DOUBLE_ELIMINATION = "double-elimination"
    SWISS = "swiss"
    ROUNDS = "rounds"  # paired by tiles
    GROUPS = "groups"  # each group is decided by one match among all its members
    LEADERBOARD = "leaderboard"  # of one-sided matches, which are added until the event is closed


class Points(NamedTuple):
    win: float
    draw: float
    loss: float


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Ranking(Frozen):
    criteria: tuple[str, ...]
    # Criteria that count only once the tied entrants have played all their matches against each other.
    after_mutual_matches: tuple[str, ...] = ()


class TableRules(Frozen):
    points: Points = Points(0, 0, 0)  # a game scores in its own way
    ranking: Ranking


class ThirdsRules(Frozen):
    """How the best teams just below the qualifying places are ranked and sent into the bracket."""

    criteria: tuple[str, ...]
    # For each slot, the group and place of its first opponent, where the draw fixes one.
    opponents: tuple[tuple[str, int] | None, ...]
    # A competition's own table: the qualified groups' letters, then the letter for each slot.
    allocation: dict[str, str] | None = None
    by_rank: bool = False  # the best takes the first slot, whatever its group


class Advancement(Frozen):
    """Who goes from this stage's tables into the next stage."""

    groups: tuple[str, ...]
    places: int
    thirds: ThirdsRules | None = None
    # Places that face the next place of their own group: a tie between the two changes nothing.
    facing_next: tuple[tuple[str, int], ...] = ()


class StageRules(Frozen):
    best_of: int = 1
    swiss_rounds: int = 0  # rounds that are paired one at a time
    table: TableRules | None = None
    advancement: Advancement | None = None

    @property
    def needs_winner(self) -> bool:
        return self.table is None
