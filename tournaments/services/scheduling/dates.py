"""Stores when and where matches are played. It leaves their versions alone, so no result goes stale."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from common.phrases import counted as ngettext
from tournaments.engine.timetable import Booking
from tournaments.models import LogEntry, Match
from tournaments.services.change import Change
from tournaments.services.errors import NotFound
from tournaments.store.matches import Slot


def store_bookings(change: Change, bookings: Sequence[Booking], by_hand: Collection[int] = ()) -> None:
    """Gives the event's matches these times, lengths and tables. Those that have them are left alone."""
    if moved := store_slots(change, slots_of(bookings, by_hand)):
        change.log(LogEntry.Action.SCHEDULED, subject=ngettext("%d match", "%d matches", moved) % moved)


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
        hosting = (
            change.hosting_in(match.round.stage.position) if change.hosting.in_a_chain else change.hosting
        )
        stays = hosting.keeps_its_table(match.pool or match.group_id)
        slot = replace(slots[pk], table=match.table) if stays else slots[pk]
        columns = {name: getattr(slot, name) for name in Slot.COLUMNS}
        if any(getattr(match, name) != value for name, value in columns.items()):
            for name, value in columns.items():
                setattr(match, name, value)
            match.revisions += 1
            moved.append(match)
    change.about_to_write([match.pk for match in moved])
    # Every row exists, so this is an update, and a far quicker one than `bulk_update` makes.
    Match.objects.bulk_create(
        moved, update_conflicts=True, unique_fields=["id"], update_fields=[*Slot.COLUMNS, "revisions"]
    )
    return len(moved)
