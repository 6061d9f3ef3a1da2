"""Stores when and where matches are played. It leaves their versions alone, so no result goes stale."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from common.phrases import counted as ngettext
from tournaments.board.timetable import pinned_table
from tournaments.engine.clock import moment_of
from tournaments.engine.timetable import Booking
from tournaments.models import LogEntry, Match
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.errors import NotFound
from tournaments.store.matches import Slot

__all__ = ["has_tiles", "pinned_table", "set_dates", "slots_of", "store_bookings", "store_slots"]


def set_dates(event_id: int, dates: Mapping[int, date], *, by: Actor) -> None:
    """Give matches a day, or a day and time. A time with no zone is in the event's."""
    with changing(event_id, by=by) as change:
        slots = {}
        for match in change.matches(change.event.matches.all()):
            when = dates.get(match.id)
            if isinstance(when, datetime):
                slots[match.id] = match.slot.at(moment_of(when, change.event.time_zone, "date"))
            elif when:  # in UTC, so that the day stays the same when the event's zone changes
                slots[match.id] = match.slot.at(datetime.combine(when, time.min, UTC), date_only=True)
        _log(change, store_slots(change, slots))


def store_bookings(change: Change, bookings: Sequence[Booking], by_hand: Collection[int] = ()) -> None:
    """Gives the event's matches these times, lengths and tables. Those that have them are left alone."""
    _log(change, store_slots(change, slots_of(bookings, by_hand)))


def slots_of(bookings: Sequence[Booking], by_hand: Collection[int] = ()) -> dict[int, Slot]:
    """`by_hand` has the ids of those that still count as moved by hand."""
    return {
        one.id: Slot(
            one.table, one.start, (one.end - one.start) // timedelta(minutes=1), by_hand=one.id in by_hand
        )
        for one in bookings
    }


def store_slots(change: Change, slots: Mapping[int, Slot]) -> int:
    """Returns how many matches moved, for the caller to log. A table that a game's tiles print stays."""
    matches, moved = change.event.matches.in_bulk(slots), []
    if len(matches) < len(slots):
        raise NotFound
    for pk, match in matches.items():
        slot = replace(slots[pk], table=match.table) if has_tiles(change) and match.group_id else slots[pk]
        columns = {name: getattr(slot, name) for name in Slot.COLUMNS}
        if any(getattr(match, name) != value for name, value in columns.items()):
            for name, value in columns.items():
                setattr(match, name, value)
            match.revisions += 1
            moved.append(match)
    # Every row exists, so this is an update, and a far quicker one than `bulk_update` makes.
    Match.objects.bulk_create(
        moved, update_conflicts=True, unique_fields=["id"], update_fields=[*Slot.COLUMNS, "revisions"]
    )
    return len(moved)


def has_tiles(change: Change) -> bool:
    return change.format_host is not None and change.format_host.uses_tiles


def _log(change: Change, moved: int) -> None:
    if moved:
        change.log(LogEntry.Action.SCHEDULED, subject=ngettext("%d match", "%d matches", moved) % moved)
