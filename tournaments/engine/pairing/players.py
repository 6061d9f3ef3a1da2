"""What pairing needs to know about each entrant, and what it gives back."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from tournaments.engine.ledger import Fate, Ledger
from tournaments.engine.paths import BYE, EntrantId, Occupant

HOME, AWAY = 1, -1
_STRONG_CLAIM, _ABSOLUTE_CLAIM = 3, 5


@dataclass(frozen=True, slots=True, eq=False)
class Player:
    id: EntrantId
    seed: int
    points: float = 0
    met: Counter[EntrantId | None] = field(default_factory=Counter)  # None counts byes, and wins by forfeit
    sides: tuple[int, ...] = ()  # HOME or AWAY for each match that was played
    ties: frozenset[Hashable] = frozenset()  # a club, or an earlier group: those who share one are kept apart

    @classmethod
    def from_ledger(cls, entrant: EntrantId, seed: int, ledger: Ledger, *ties: Hashable) -> "Player":
        appearances = ledger.appearances(entrant)
        sides = tuple(AWAY if seen.away else HOME for seen in appearances if seen.was_played)
        met = Counter[EntrantId | None](seen.opponent for seen in appearances if seen.opponent is not None)
        met.update(None for seen in appearances if seen.fate is Fate.WON and not seen.was_played)
        return cls(entrant, seed, ledger.record(entrant).points, met, sides, frozenset(filter(None, ties)))

    @property
    def side_due(self) -> int:
        """Positive for home. It is larger after two too many, and largest after two in a row."""
        if not self.sides:
            return 0
        if self.side_barred:
            return -self.side_barred * _ABSOLUTE_CLAIM
        surplus = sum(self.sides)
        due = AWAY if (surplus or self.sides[-1]) > 0 else HOME
        return due * (_STRONG_CLAIM if abs(surplus) > 1 else 1)

    @property
    def side_barred(self) -> int:
        """The side that they have had twice running, or 0."""
        return self.sides[-1] if self.sides[-2:] in ((HOME, HOME), (AWAY, AWAY)) else 0


class Pairing(NamedTuple):
    home: EntrantId
    away: EntrantId | None  # None for a bye
    notes: tuple[str, ...] = ()

    @property
    def occupants(self) -> tuple[Occupant, ...]:
        return self.home, self.away or BYE
