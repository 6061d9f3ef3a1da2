"""Rounds in which nobody meets twice, for fields that algebra solves and a search seldom does.

The players are numbered from 0, and every table is full.
"""

from functools import cache
from itertools import product
from typing import TypeAlias

Round: TypeAlias = list[list[int]]

_LARGEST_FIELD = 64  # with more tables than this a search has room enough


def design(tables: int, seats: int) -> list[Round]:
    """Return as many rounds as a known construction gives, which may be none."""
    third, rest = divmod(4 * tables - 1, 3)
    found = [
        _transversals(tables, seats),
        _everyone_meets_once(third) if seats == 4 and not rest and third % 4 == 1 else [],
        _turned(*_FIRST_ROUNDS[tables, seats]) if (tables, seats) in _FIRST_ROUNDS else [],
    ]
    return max(found, key=len)


def shifted(tables: int, seats: int, rounds: int) -> list[Round]:
    """Return rounds for any field. They have no repeats if there are many tables, and otherwise a few."""
    return [
        [
            [column * tables + (table + column * turn) % tables for column in range(seats)]
            for table in range(tables)
        ]
        for turn in range(rounds)
    ]


class _Field:
    """Arithmetic on 0 to `size` - 1, a prime's power, in which all but 0 can be divided by."""

    def __init__(self, prime: int, size: int) -> None:
        self.size, self._prime = size, prime
        # A number's digits are a polynomial's terms. Some remainder makes x's powers reach every number.
        self.powers = next(p for rest in range(1, size) if len(set(p := self._powers_of_x(rest))) == size - 1)
        self._logarithms = {power: exponent for exponent, power in enumerate(self.powers)}

    def _powers_of_x(self, remainder: int) -> list[int]:
        powers = [1]
        for _ in range(self.size - 1):
            overflow, shifted = divmod(powers[-1] * self._prime, self.size)
            for _ in range(overflow):
                shifted = self.plus(shifted, remainder)
            powers.append(shifted)
        return powers[:-1] if powers[-1] == 1 else []

    def plus(self, one: int, other: int) -> int:
        if not (one and other):
            return one + other
        (high, low), (other_high, other_low) = divmod(one, self._prime), divmod(other, self._prime)
        return self.plus(high, other_high) * self._prime + (low + other_low) % self._prime

    def times(self, one: int, other: int) -> int:
        return (
            one and other and self.powers[(self._logarithms[one] + self._logarithms[other]) % (self.size - 1)]
        )


@cache
def _field(size: int) -> _Field | None:
    if not 2 <= size <= _LARGEST_FIELD:
        return None
    prime = next(factor for factor in range(2, size + 1) if size % factor == 0)
    return _Field(prime, size) if any(prime**power == size for power in range(1, size.bit_length())) else None


def _transversals(tables: int, seats: int) -> list[Round]:
    """Each table has one from each of `seats` columns, and each column moves on at a pace of its own."""
    if seats > tables or (field := _field(tables)) is None:
        return []
    rounds = [
        [
            [column * tables + field.plus(table, field.times(column, number)) for column in range(seats)]
            for table in range(tables)
        ]
        for number in range(tables)
    ]
    if tables % seats == 0:  # those of one column haven't met yet
        rounds.append([list(range(first, first + seats)) for first in range(0, tables * seats, seats)])
    return rounds


def _everyone_meets_once(size: int) -> list[Round]:
    """Moore's tables of four, for three copies of a field and one player more."""
    if (field := _field(size)) is None:
        return []
    quarter = (size - 1) // 4
    first = [
        [((copy + turn) % 3, field.powers[start + turn * quarter + half]) for turn, half in corners]
        for corners in [list(product((0, 1), (0, 2 * quarter)))]
        for copy, start in product(range(3), range(quarter))
    ]
    return [
        [
            [step, size + step, 2 * size + step, 3 * size],
            *([copy * size + field.plus(point, step) for copy, point in table] for table in first),
        ]
        for step in range(size)
    ]


def _turned(rounds: int, moving: int, first: Round) -> list[Round]:
    """The first `moving` players form rings of `rounds`, and each moves one place round theirs."""
    return [
        [
            [one - one % rounds + (one + step) % rounds if one < moving else one for one in table]
            for table in first
        ]
        for step in range(rounds)
    ]


# By tables and seats. It was found by trying first rounds until its turns had no repeat.
_FIRST_ROUNDS: dict[tuple[int, int], tuple[int, int, Round]] = {
    (6, 4): (
        7,
        21,
        [[0, 2, 3, 8], [1, 14, 15, 19], [4, 11, 20, 22], [5, 7, 17, 21], [6, 9, 16, 23], [10, 12, 13, 18]],
    ),
}
