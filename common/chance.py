"""Seeded chance that gives the same draws in any order, process or Python version."""

import hashlib
import json
import math
import secrets
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_WORD_BYTES = 8
_WORD_RANGE = 2 ** (8 * _WORD_BYTES)


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_hash(seed: str) -> str:
    """Published while the seed is secret, so that it can't be swapped for another."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance:
    """A stream of draws, fixed by a seed and a key that says what they are for.

    Keys must be stable facts such as a match key or an entrant's number, never database ids or times.
    """

    def __init__(self, seed: str, *key: str | int) -> None:
        self._root = hashlib.sha256(json.dumps([seed, *key]).encode()).digest()
        self._drawn = 0

    def _word(self) -> int:
        self._drawn += 1
        digest = hashlib.sha256(self._root + self._drawn.to_bytes(_WORD_BYTES)).digest()
        return int.from_bytes(digest[:_WORD_BYTES])

    def fraction(self) -> float:
        """A number from 0 up to, but never reaching, 1."""
        return (self._word() >> 11) / 2**53

    def below(self, limit: int) -> int:
        # Words past the last whole multiple of the limit would favour small answers.
        fair_range = _WORD_RANGE - _WORD_RANGE % limit
        while (word := self._word()) >= fair_range:
            pass
        return word % limit

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order

    def poisson(self, mean: float) -> int:
        count, product, floor = 0, self.fraction(), math.exp(-mean)
        while product > floor:
            count += 1
            product *= self.fraction()
        return count
