"""What a timetable is asked for, what it gives, and which of those overlap."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple


@dataclass(frozen=True, slots=True)
class Wanted:
    id: int
    people: frozenset[int]
    after: tuple[int, ...] = ()  # the matches that must end first
    table: int | None = None  # it must be on this one


@dataclass(frozen=True, slots=True)
class Booking:
    id: int
    people: frozenset[int]
    table: int | None
    start: datetime
    end: datetime


class Clash(NamedTuple):
    """Two bookings, by id. The first starts no later than the second."""

    kind: Literal["table", "person"]
    first: int
    second: int


def clashes(bookings: Sequence[Booking]) -> list[Clash]:
    """Names every booking that overlaps another on its table, or for one of its people.

    Each is set against the earlier one that ends last, so a pile of n makes n − 1 clashes, not every pair.
    """
    holders: dict[tuple[str, int], Booking] = {}
    found: dict[Clash, None] = {}
    for booking in sorted(bookings, key=lambda booking: (booking.start, booking.id)):
        needs: list[tuple[Literal["table", "person"], int]] = [("person", one) for one in booking.people]
        if booking.table is not None:
            needs.append(("table", booking.table))
        for kind, which in needs:
            holder = holders.get((kind, which))
            if holder and booking.start < holder.end:
                found[Clash(kind, holder.id, booking.id)] = None
            if holder is None or holder.end < booking.end:
                holders[kind, which] = booking
    return list(found)
