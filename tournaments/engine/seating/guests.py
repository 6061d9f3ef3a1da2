"""What seating needs to know about each player."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from tournaments.engine.paths import EntrantId


@dataclass(frozen=True, slots=True, eq=False)
class Guest:
    """The counts are of the rounds that are already fixed."""

    id: EntrantId
    club: Hashable = ""
    points: float = 0
    met: Mapping[EntrantId, int] = field(default_factory=dict)
    short_tables: int = 0
    starts: int = 0
    sat_out: int = 0
