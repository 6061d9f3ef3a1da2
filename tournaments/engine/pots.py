"""Draws a league phase: so many opponents from every pot, at home and away, with clubs kept apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from common.chance import Chance
from tournaments.engine.plan import Entry

_Pair: TypeAlias = tuple[int, int]  # positions among the entries, the home side first

_MOST_FROM_ONE_CLUB = 2  # of an entrant's opponents
_OWN_CLUB_COST = 4  # against 1 for each opponent too many from another
_SHUFFLES_EACH, _MENDS_EACH = 8, 150  # trades, for each match
_UPHILL = 0.01  # how often a trade that does a little harm is kept, to get out of a corner


def drawn_pairs(entries: Sequence[Entry], pots: int, each: int, chance: Chance) -> list[_Pair]:
    """Pots are filled in seed order. The clubs' rules give way only if no draw is found to keep them."""
    draw = _Draw([entry.club for entry in entries], list(_pattern(len(entries) // pots, pots, each)), chance)
    for _trade in range(_SHUFFLES_EACH * len(draw.pairs)):
        draw.trade(chance.below(len(draw.pairs)), whatever_it_costs=True)
    best, least, faulty = list(draw.pairs), draw.cost, list[int]()
    for _trade in range(_MENDS_EACH * min(len(draw.pairs), 200)):
        if not least:
            break
        faulty = faulty or chance.shuffled(filter(draw.is_faulty, range(len(draw.pairs))))
        draw.trade(faulty.pop())
        if draw.cost < least:
            best, least = list(draw.pairs), draw.cost
    return _balanced(best, [is_spare for _pair, (*_pots, is_spare) in draw.pattern])


def _pattern(size: int, pots: int, each: int) -> Iterator[tuple[_Pair, tuple[int, int, bool]]]:
    """Yield a draw that is right in all but its clubs, with each match's pots and whether it is a spare.

    A spare is the odd match against a pot, which has no other to balance its home side.
    """
    for pot in range(pots):
        for member in range(size):
            for step in range(1, each // 2 + 1):
                yield (pot * size + member, pot * size + (member + step) % size), (pot, pot, False)
            if each % 2 and member < size // 2:
                yield (pot * size + member, pot * size + member + size // 2), (pot, pot, True)
    for one, other in combinations(range(pots), 2):
        for member in range(size):
            for step in range(each):
                pair = one * size + member, other * size + (member + step) % size
                is_spare = step == each - 1 and each % 2 == 1
                yield (pair[::-1], (other, one, False)) if step % 2 else (pair, (one, other, is_spare))


class _Draw:
    """Two matches between the same pots can trade their away sides, and everyone keeps their quotas."""

    def __init__(
        self, clubs: Sequence[str], pattern: Sequence[tuple[_Pair, tuple[int, int, bool]]], chance: Chance
    ) -> None:
        self.pattern, self.pairs = pattern, [pair for pair, _pots in pattern]
        self._clubs, self._chance = clubs, chance
        self._alike = defaultdict(list)
        for index, (_pair, pots) in enumerate(pattern):
            self._alike[pots].append(index)
        self._drawn: set[frozenset[int]] = set()
        self._met: Counter[tuple[int, str]] = Counter()
        self.cost = sum(self._count(pair, 1) for pair in self.pairs)

    def _count(self, pair: _Pair, by: int) -> int:
        """Add or take away a match, and return what that does to the cost."""
        self._drawn ^= {frozenset(pair)}
        change = 0
        for own, other in (pair, pair[::-1]):
            change -= self._cost_of(own, self._clubs[other])
            self._met[own, self._clubs[other]] += by
            change += self._cost_of(own, self._clubs[other])
        return change

    def _cost_of(self, own: int, club: str) -> int:
        if not club:
            return 0
        met = self._met[own, club]
        return _OWN_CLUB_COST * met if club == self._clubs[own] else max(0, met - _MOST_FROM_ONE_CLUB)

    def is_faulty(self, index: int) -> bool:
        home, away = self.pairs[index]
        return bool(self._cost_of(home, self._clubs[away]) or self._cost_of(away, self._clubs[home]))

    def trade(self, one: int, *, whatever_it_costs: bool = False) -> None:
        alike = self._alike[self.pattern[one][1]]
        other = alike[self._chance.below(len(alike))]
        (home, away), (other_home, other_away) = old = self.pairs[one], self.pairs[other]
        new = (home, other_away), (other_home, away)
        meetings = {frozenset(pair) for pair in new}
        if home == other_away or other_home == away or len(meetings) < 2 or meetings & self._drawn:
            return
        change = self._replace(old, new)
        if whatever_it_costs or change <= 0 or (change == 1 and self._chance.fraction() < _UPHILL):
            self.pairs[one], self.pairs[other] = new
            self.cost += change
        else:
            self._replace(new, old)

    def _replace(self, old: Sequence[_Pair], new: Sequence[_Pair]) -> int:
        return sum(self._count(pair, -1) for pair in old) + sum(self._count(pair, 1) for pair in new)


def _balanced(pairs: Sequence[_Pair], are_spare: Sequence[bool]) -> list[_Pair]:
    """Give the spares their home sides by walking along them, so that whoever is visited then hosts."""
    opponents: dict[int, list[int]] = defaultdict(list)
    for home, away in (pair for pair, is_spare in zip(pairs, are_spare, strict=True) if is_spare):
        opponents[home].append(away)
        opponents[away].append(home)
    walked = [pair for pair, is_spare in zip(pairs, are_spare, strict=True) if not is_spare]
    while left := [one for one, others in opponents.items() if others]:
        here = max(left, key=lambda one: len(opponents[one]) % 2)
        while opponents[here]:
            there = opponents[here].pop()
            opponents[there].remove(here)
            walked.append((here, there))
            here = there
    return walked
