"""Keeps entrants of one group, and then of one club, apart, by trading seats as far as the seeding allows."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from common.chance import Chance
from tournaments.engine.stages.kind import Seat

_MOST_STEPS, _STEPS_EACH = 600, 25
_MOST_TRADES = 100_000  # tried, since the event is locked meanwhile
_NEAREST_TRIED, _MOST_TRIED = 8, 400

# What a sitter may have in common with others in a cell, what each such pair costs, and a fair share of them.
_Mark: TypeAlias = tuple[Hashable, int, float]


class Sitter(NamedTuple):
    equals: Hashable  # those with the same may trade seats
    group: Hashable = None  # that they come from, if there were several
    club: str = ""


def kept_apart(sitters: Sequence[Sitter], seats: Sequence[Seat]) -> list[int]:
    """Return each sitter's seat. Each starts in their own number, and the worst seeds move first."""
    seating = _Seating(sitters, seats)
    for top_seeds_move in (False, True):
        seating.improve(top_seeds_move=top_seeds_move)
        seating.wander(top_seeds_move=top_seeds_move)
    seating.go_home()
    return seating.seat_of


class _Seating:
    def __init__(self, sitters: Sequence[Sitter], seats: Sequence[Seat]) -> None:
        self._sitters, self._seats = sitters, seats
        self.seat_of = list(range(len(sitters)))
        self._equals = defaultdict(list)
        for index, sitter in enumerate(sitters):
            self._equals[sitter.equals].append(index)
        self._base = len(sitters) ** 2  # one meeting costs more than any number of later ones
        # How many cells there are with each number of rounds left.
        self._cells = Counter(left for _cell, left in {cell for seat in seats for cell in seat.cells})
        self._openings = len({seat.cells[0][0] for seat in seats if seat.cells})
        self._clubs = Counter(sitter.club for sitter in sitters if sitter.club and self._openings)
        self._groups = Counter(sitter.group for sitter in sitters if sitter.group is not None)
        self._in_cell: Counter[Hashable] = Counter()
        self._cost = sum(map(self._sit, self.seat_of))
        self._least, self._trades = self._if_spread_evenly(), 0

    def _marks(self, index: int) -> Iterator[_Mark]:
        sitter, cells = self._sitters[index], self._seats[self.seat_of[index]].cells
        if sitter.club and cells:
            yield (cells[0][0], "club", sitter.club), 1, self._clubs[sitter.club] / self._openings
        for cell, left in cells if sitter.group is not None else ():
            yield (
                (cell, sitter.group),
                self._base ** (left + 1),
                self._groups[sitter.group] / self._cells[left],
            )

    def _sit(self, index: int) -> int:
        cost = 0
        for mark, price, _share in self._marks(index):
            cost += price * self._in_cell[mark]
            self._in_cell[mark] += 1
        return cost

    def _rise(self, index: int) -> int:
        cost = 0
        for mark, price, _share in self._marks(index):
            self._in_cell[mark] -= 1
            cost += price * self._in_cell[mark]
        return cost

    def _if_spread_evenly(self) -> int:
        def pairs(people: int, cells: int) -> int:
            each, more = divmod(people, cells)
            return cells * each * (each - 1) // 2 + more * each

        return sum(pairs(size, self._openings) for size in self._clubs.values()) + sum(
            pairs(size, count) * self._base ** (left + 1)
            for size in self._groups.values()
            for left, count in self._cells.items()
        )

    def _trade(self, one: int, other: int) -> int:
        """Return by how much the cost rose. Trading again takes it back."""
        change = -self._rise(one) - self._rise(other)
        self.seat_of[one], self.seat_of[other] = self.seat_of[other], self.seat_of[one]
        change += self._sit(one) + self._sit(other)
        self._cost, self._trades = self._cost + change, self._trades + 1
        return change

    def _price(self, one: int, other: int) -> int:
        change = self._trade(one, other)
        self._trade(one, other)
        return change

    def _is_crowded(self, index: int) -> bool:
        return any(self._in_cell[mark] > max(1, share) for mark, _price, share in self._marks(index))

    def _movers(self, *, top_seeds_move: bool) -> list[int]:
        """Return those who are near someone that they should be kept from, worst seed first."""
        return [
            index
            for index, sitter in reversed(list(enumerate(self._sitters)))
            if self._equals[sitter.equals][1:]
            and (top_seeds_move or sitter.equals != self._sitters[0].equals)
            if self._is_crowded(index)
        ]

    def _partners(self, index: int) -> list[int]:
        own = self._sitters[index]
        others = (other for other in self._equals[own.equals] if self._sitters[other] != own)
        return sorted(others, key=lambda other: (abs(other - index), -other))

    def improve(self, *, top_seeds_move: bool) -> None:
        """Make trades that lower the cost, each the best among the nearest seeds that have any."""
        cost = None
        while self._least < self._cost != cost:
            cost = self._cost
            for index in self._movers(top_seeds_move=top_seeds_move):
                if self._cost <= self._least or self._trades > _MOST_TRADES:
                    return
                partners = iter(self._partners(index) if self._is_crowded(index) else ())
                for _batch in range(_MOST_TRIED // _NEAREST_TRIED):
                    prices = {other: self._price(index, other) for other in islice(partners, _NEAREST_TRIED)}
                    if prices and min(prices.values()) < 0:
                        self._trade(index, min(prices, key=prices.__getitem__))
                        break

    def wander(self, *, top_seeds_move: bool) -> None:
        """Trades that cost nothing can open the way to one that helps. The draws don't depend on any seed."""
        chance, movers = Chance("apart"), list[int]()
        for _step in range(min(_MOST_STEPS, _STEPS_EACH * len(self._sitters))):
            if self._cost <= self._least or self._trades > _MOST_TRADES:
                return
            movers = movers or chance.shuffled(self._movers(top_seeds_move=top_seeds_move))
            if not movers:
                return
            index = movers.pop()
            partners = chance.shuffled(self._partners(index)[: 2 * _NEAREST_TRIED])
            prices = {other: self._price(index, other) for other in partners}
            if prices and min(prices.values()) <= 0:
                self._trade(index, min(prices, key=prices.__getitem__))

    def go_home(self) -> None:
        """Give everyone their own seat back, where that costs nothing."""
        has_moved = True
        while has_moved:
            has_moved, sitter_in = False, {seat: index for index, seat in enumerate(self.seat_of)}
            for index in range(len(self.seat_of)):
                if (other := sitter_in[index]) != index and self._price(index, other) <= 0:
                    self._trade(index, other)
                    sitter_in[index], sitter_in[self.seat_of[other]], has_moved = index, other, True
