"""Walks through the day. Whenever a table is free, it goes to the first match that can start."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from tournaments.engine.timetable.bookings import Booking, Wanted


def lay_out(
    wanted: Sequence[Wanted],
    kept: Sequence[Booking] = (),
    *,
    tables: int,
    start: datetime,
    length: timedelta,
    rest: timedelta = timedelta(),
) -> list[Booking]:
    """Books each wanted match, round the kept ones, and returns the new bookings in the same order.

    That order is the priority, and everyone plays their matches in it. `rest` follows each of a person's
    matches, and each match in `after`, where an id that is neither wanted nor kept holds nothing up.
    Times are in UTC.
    """
    if tables < 1 or length <= timedelta() or rest < timedelta():
        raise ValueError("A timetable needs a table, matches that take time, and no negative rest.")
    if any(match.table is not None and not 1 <= match.table <= tables for match in wanted):
        raise ValueError("A match must be on a table that isn't there.")
    room, queue = _Room(tables, kept, length), _Queue(wanted, kept, start, length, rest)
    booked: dict[int, Booking] = {}
    now = start
    while True:
        for table in room.open_up(now):
            queue.recall(table)
        starting = queue.take(now, room.free)
        seats = room.seat([wanted[index] for index in starting], now, queue.asked_for)
        for index, table in zip(starting, seats, strict=True):
            booked[index] = Booking(wanted[index].id, wanted[index].people, table, now, now + length)
            queue.release_followers(index, now + length)
        if len(booked) == len(wanted):
            return [booked[index] for index in range(len(wanted))]
        moments = [heap[0][0] for heap in (room.changes, queue.due) if heap]
        if not moments:
            raise ValueError("Some matches wait for each other.")
        now = min(moments)


class _Room:
    """Knows the tables on which a match could start now and run to its end."""

    def __init__(self, tables: int, kept: Sequence[Booking], length: timedelta) -> None:
        self.free = set(range(1, tables + 1))
        self.changes: list[tuple[datetime, int, int]] = []  # when a table gains or loses a hold
        self._holds: Counter[int] = Counter()
        self._length = length
        for booking in kept:
            if booking.table is not None and booking.table in self.free:
                too_late = booking.start - length + timedelta.resolution
                self.changes += [(too_late, booking.table, 1), (booking.end, booking.table, -1)]
        heapq.heapify(self.changes)

    def open_up(self, now: datetime) -> Iterator[int]:
        """Moves on to that time, and yields the tables that come free."""
        while self.changes and self.changes[0][0] <= now:
            _when, table, step = heapq.heappop(self.changes)
            self._holds[table] += step
            if self._holds[table]:
                self.free.discard(table)
            else:
                self.free.add(table)
                yield table

    def seat(self, matches: Sequence[Wanted], now: datetime, asked_for: Counter[int | None]) -> list[int]:
        """A match that can go anywhere takes a table that others need only when no other is left."""
        self.free.difference_update(match.table for match in matches)
        anywhere = sum(match.table is None for match in matches)
        spare = iter(heapq.nsmallest(anywhere, self.free, lambda table: (asked_for[table] > 0, table)))
        seats = [match.table or next(spare) for match in matches]
        for table in seats:
            self.free.discard(table)
            self._holds[table] += 1
            heapq.heappush(self.changes, (now + self._length, table, -1))
        return seats


@dataclass(slots=True)
class _Gate:
    """Matches that wait for the same others, as a knockout does for its groups."""

    followers: list[int]
    unbooked: int
    opens_at: datetime


class _Queue:
    """Knows which matches could start now. A match is its index, which is also its priority."""

    def __init__(
        self,
        wanted: Sequence[Wanted],
        kept: Sequence[Booking],
        start: datetime,
        length: timedelta,
        rest: timedelta,
    ) -> None:
        self.due: list[tuple[datetime, int]] = []
        self.asked_for: Counter[int | None] = Counter()  # tables, by the matches that are due or ready
        self._wanted, self._length, self._rest = wanted, length, rest
        self._ready: list[int] = []
        self._waiting_for_table: dict[int, list[int]] = defaultdict(list)
        self._kept_for: dict[int, list[Booking]] = defaultdict(list)
        for booking in kept:
            for person in booking.people:
                self._kept_for[person].append(booking)
        self._earliest = [start] * len(wanted)
        self._shut_gates = [0] * len(wanted)
        self._gates_after: list[list[_Gate]] = [[] for _match in wanted]
        self._put_up_gates({booking.id: booking.end for booking in kept}, start)

    def _put_up_gates(self, kept_ends: dict[int, datetime], start: datetime) -> None:
        index_of = {match.id: index for index, match in enumerate(self._wanted)}

        def gate_after(ids: Sequence[int]) -> _Gate:
            feeders = {index_of[one] for one in ids if one in index_of}
            rested = [kept_ends[one] + self._rest for one in ids if one in kept_ends]
            gate = _Gate([], len(feeders), max([start, *rested]))
            for feeder in feeders:
                self._gates_after[feeder].append(gate)
            return gate

        shared: dict[int, _Gate] = {}  # by identity: hashing a Swiss round for each match would be slow
        latest: dict[int, int] = {}
        for index, match in enumerate(self._wanted):
            if id(match.after) not in shared:
                shared[id(match.after)] = gate_after(match.after)
            own_turn = gate_after([latest[person] for person in match.people if person in latest])
            latest.update(dict.fromkeys(match.people, match.id))
            for gate in (shared[id(match.after)], own_turn):
                gate.followers.append(index)
                self._shut_gates[index] += bool(gate.unbooked)
                self._earliest[index] = max(self._earliest[index], gate.opens_at)
            if not self._shut_gates[index]:
                self._make_due(index)

    def _make_due(self, index: int) -> None:
        heapq.heappush(self.due, (self._earliest[index], index))
        self.asked_for[self._wanted[index].table] += 1

    def take(self, now: datetime, free: set[int]) -> list[int]:
        """The first matches that can start now, as many as there are free tables for."""
        while self.due and self.due[0][0] <= now:
            heapq.heappush(self._ready, heapq.heappop(self.due)[1])
        taken: list[int] = []
        claimed: set[int | None] = set()
        while self._ready and len(taken) < len(free):
            index = heapq.heappop(self._ready)
            table = self._wanted[index].table
            if table is not None and (table not in free or table in claimed):
                heapq.heappush(self._waiting_for_table[table], index)
            elif (back_at := self._kept_away_until(index, now)) is not None:
                heapq.heappush(self.due, (back_at, index))
                if table is not None:
                    self.recall(table)
            else:
                taken.append(index)
                claimed.add(table)
                self.asked_for[table] -= 1
        return taken

    def recall(self, table: int) -> None:
        """The first match that waits for this table gets another chance."""
        if waiting := self._waiting_for_table.get(table):
            heapq.heappush(self._ready, heapq.heappop(waiting))

    def release_followers(self, index: int, end: datetime) -> None:
        for gate in self._gates_after[index]:
            gate.unbooked -= 1
            gate.opens_at = max(gate.opens_at, end + self._rest)
            for follower in () if gate.unbooked else gate.followers:
                self._shut_gates[follower] -= 1
                self._earliest[follower] = max(self._earliest[follower], gate.opens_at)
                if not self._shut_gates[follower]:
                    self._make_due(follower)

    def _kept_away_until(self, index: int, now: datetime) -> datetime | None:
        first, last = now - self._rest, now + self._length + self._rest
        ends = [
            booking.end
            for person in self._wanted[index].people
            for booking in self._kept_for.get(person, ())
            if first < booking.end and booking.start < last
        ]
        return max(ends) + self._rest if ends else None
