"""Improves a seating by swapping two players of one round at a time. The players are numbered from 0."""

import random
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tournaments.engine.seating.designs import Round
from tournaments.engine.seating.guests import Guest

_PARTNERS_TRIED = 40
_USUAL_WORK, _WORK_A_SEAT = 60_000, 40  # swaps priced, for each aim
_CLIMB = 0.05  # the chance of taking a swap that adds one repeat, to get out of a dead end
_OUTWEIGHS_ANY_DISTANCE = 10**18
_PATIENCE = 4  # sweeps that gain nothing, times the rounds


class Faults(NamedTuple):
    """The less the better, and each matters more than all after it."""

    repeats: int  # a third meeting counts double, and so on
    uneven_short_tables: int
    club_meetings: int


class _Weights(NamedTuple):
    repeat: int
    short_table: int = 0
    club: int = 0
    distance: int = 0


class Search:
    def __init__(self, guests: Sequence[Guest], rounds: Sequence[Round], seats: int, seed: int) -> None:
        self.rounds = [[list(table) for table in tables] for tables in rounds]
        self._guests, self._seats, self._random = guests, seats, random.Random(seed).random
        self._clubs = [guest.club for guest in guests]
        self._club_sizes = Counter(filter(None, self._clubs))
        number = {guest.id: index for index, guest in enumerate(guests)}
        self._met = [
            defaultdict(int, {number[other]: times for other, times in guest.met.items() if other in number})
            for guest in guests
        ]
        self._short = [guest.short_tables for guest in guests]
        self._table_of = [{one: table for table in tables for one in table} for tables in self.rounds]
        self._playing = [sorted(table_of) for table_of in self._table_of]
        self._every_seat = [(number, one) for number, own in enumerate(self._playing) for one in own]
        for table in (table for tables in self.rounds for table in tables):
            for index, one in enumerate(table):
                self._count(one, table[:index], 1)
                self._short[one] += len(table) < seats
        # Where tables follow the standings: their positions, each player's own, and their mean points.
        self._position, self._home, self._level = dict[int, int](), dict[int, int](), list[float]()
        self._fair_share = sum(self._short) / len(guests)

    def faults(self) -> Faults:
        clubs = (Counter(self._clubs[one] for one in table) for tables in self.rounds for table in tables)
        sharing = (count for table in clubs for club, count in table.items() if club)
        return Faults(
            sum(_pairs(times) for met in self._met for times in met.values()) // 2,
            sum(map(_pairs, self._short)),
            sum(map(_pairs, sharing)),
        )

    def is_faultless(self) -> bool:
        tests = (self._repeats, self._has_an_unfair_table, self._is_with_too_many_clubmates)
        return not any(test(*seat) for test in tests for seat in self._every_seat)

    def avoid_repeats(self) -> None:
        self._descend(_Weights(1), self._repeats, may_climb=True)

    def share_short_tables(self) -> None:
        self._descend(_Weights(10**6, 1), self._has_an_unfair_table)

    def part_clubs(self) -> None:
        self._descend(_Weights(10**9, 10**3, 1), self._is_with_too_many_clubmates)

    def avoid_repeats_nearby(self) -> None:
        """For one round whose tables follow the standings. Everyone stays as near their own as they can."""
        [tables], points = self.rounds, [guest.points for guest in self._guests]
        self._position = {id(table): position for position, table in enumerate(tables)}
        self._home = {one: position for position, table in enumerate(tables) for one in table}
        self._level = [sum(points[one] for one in table) / len(table) for table in tables]
        weights = _Weights(_OUTWEIGHS_ANY_DISTANCE, distance=1)
        self._descend(weights, self._repeats)
        self.avoid_repeats()
        self._descend(
            weights, lambda number, one: self._home[one] != self._position[id(self._table_of[0][one])]
        )

    def _distance(self, one: int, position: int) -> int:
        gap = self._guests[one].points - self._level[position]
        return round(1000 * gap**2) + (self._home[one] - position) ** 2

    def _repeats(self, number: int, one: int) -> bool:
        met = self._met[one]
        return any(met[other] > 1 for other in self._table_of[number][one])

    def _has_an_unfair_table(self, number: int, one: int) -> bool:
        surplus = self._short[one] - self._fair_share
        return surplus >= 1 if len(self._table_of[number][one]) < self._seats else surplus <= -1

    def _is_with_too_many_clubmates(self, number: int, one: int) -> bool:
        if not (club := self._clubs[one]):
            return False
        others = sum(self._clubs[other] == club for other in self._table_of[number][one]) - 1
        return others * len(self.rounds[number]) >= self._club_sizes[club]

    def _descend(
        self, weights: _Weights, is_faulty: Callable[[int, int], bool], *, may_climb: bool = False
    ) -> None:
        """Give each faulty seat its best swap, until none is left or the work allowed is done."""
        seats = self._every_seat
        work, cost, least, idle = min(_USUAL_WORK, 8 * len(seats) ** 2) + _WORK_A_SEAT * len(seats), 0, 0, 0
        since_the_best: list[tuple[int, int, int]] = []
        while work > 0 and (faulty := [seat for seat in seats if is_faulty(*seat)]):
            work, idle = work - len(seats) // 4, idle + 1
            if idle > _PATIENCE * len(self.rounds) and not may_climb:
                break
            faulty.sort(key=lambda _seat: self._random())
            for number, one in (seat for seat in faulty if work > 0 and is_faulty(*seat)):
                partners = self._partners(number, one)
                work -= len(partners) + 1
                price, _lot, other = min(self._priced(number, one, partners, weights), default=(1, 0, one))
                if other != one and (price <= 0 or (may_climb and self._random() < _CLIMB**price)):
                    self._swap(number, one, other)
                    since_the_best.append((number, one, other))
                    if (cost := cost + price) < least:
                        least, idle, since_the_best = cost, 0, []
        for swap in reversed(since_the_best):  # so nobody is moved for nothing
            self._swap(*swap)

    def _partners(self, number: int, one: int) -> list[int]:
        playing, own = self._playing[number], self._table_of[number][one]
        if len(playing) > _PARTNERS_TRIED and self._home:
            first = min(max(bisect(playing, one) - _PARTNERS_TRIED // 2, 0), len(playing) - _PARTNERS_TRIED)
            playing = playing[first : first + _PARTNERS_TRIED]
        elif len(playing) > _PARTNERS_TRIED:
            playing = [playing[int(self._random() * len(playing))] for _ in range(_PARTNERS_TRIED)]
        return [other for other in playing if other not in own]

    def _priced(
        self, number: int, one: int, partners: Sequence[int], weights: _Weights
    ) -> list[tuple[int, float, int]]:
        """Return what each swap would add, with a lot to choose between equals."""
        table_of, met, clubs, short = self._table_of[number], self._met, self._clubs, self._short
        own, ones = table_of[one], met[one]
        staying = [mate for mate in own if mate != one]
        left = sum(ones[mate] for mate in staying) - len(staying)
        prices = []
        for other in partners:
            theirs, others = table_of[other], met[other]
            repeats = len(theirs) - 1 - left
            for mate in theirs:
                if mate != other:
                    repeats += ones[mate] - others[mate]
            for mate in staying:
                repeats += others[mate]
            price = weights.repeat * repeats
            if weights.short_table and (change := (len(theirs) < self._seats) - (len(own) < self._seats)):
                price += weights.short_table * (change * (short[one] - short[other]) + 1)
            if weights.club and clubs[one] != clubs[other]:
                here, there = (
                    [clubs[mate] for mate in staying],
                    [clubs[mate] for mate in theirs if mate != other],
                )
                for club, gain in ((clubs[one], 1), (clubs[other], -1)):
                    price += weights.club * gain * (there.count(club) - here.count(club)) * bool(club)
            if weights.distance:
                here_at, there_at = self._position[id(own)], self._position[id(theirs)]
                price += self._distance(one, there_at) + self._distance(other, here_at)
                price -= self._distance(one, here_at) + self._distance(other, there_at)
            prices.append((price, self._random(), other))
        return prices

    def _swap(self, number: int, one: int, other: int) -> None:
        table_of = self._table_of[number]
        for leaving, joining, table in ((one, other, table_of[one]), (other, one, table_of[other])):
            table.remove(leaving)
            self._count(leaving, table, -1)
            self._count(joining, table, 1)
            table.append(joining)
            table_of[joining], is_short = table, len(table) < self._seats
            self._short[leaving] -= is_short
            self._short[joining] += is_short

    def _count(self, one: int, mates: Sequence[int], times: int) -> None:
        for mate in mates:
            self._met[one][mate] += times
            self._met[mate][one] += times


def _pairs(count: int) -> int:
    return count * (count - 1) // 2
