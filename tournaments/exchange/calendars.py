"""Writes matches as iCalendar entries. An entry keeps its UID, so a calendar moves it with its match."""

import threading
from collections.abc import Collection, Hashable, Iterable
from datetime import UTC, datetime, timedelta

import icalendar
from cachetools import LRUCache, cached
from django.utils.translation import get_language

from tournaments.board.calendar_entries import Entry, EntryStatus, read_entries
from tournaments.looks.descriptions import as_plain_text
from tournaments.models import Event
from tournaments.store.announcements import announcement_of

_REFRESH = "PT1H"
_MAX_BYTES = 32 * 2**20
_KEY_BYTES = 1024  # counted for each feed, so that empty ones can't pile up


class _Text(icalendar.vText):
    """The library takes a backslash and an N in someone's name for a line break."""

    def to_ical(self) -> bytes:
        return rb"\\".join(icalendar.vText(part).to_ical() for part in str(self).split("\\"))


def calendar_of(
    name: str, events: Iterable[tuple[Event, Collection[int] | None]], name_keys: Collection[str] = ()
) -> bytes:
    """Each event comes with the ids of the entrants whose matches are wanted, or None for all.

    `name_keys` add the matches of someone who has since been replaced by a substitute.
    """
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Cupboard//Cupboard//EN")
    for standard_or_older in ("name", "x-wr-calname"):
        calendar.add(standard_or_older, _Text(name))
    calendar.add("x-published-ttl", _REFRESH)
    opening, end, closing = bytes(calendar.to_ical()).rpartition(b"END:VCALENDAR")
    entries = (_written(event, entrants, frozenset(name_keys)) for event, entrants in events)
    return b"".join([opening, *entries, end, closing])


def _version_of(event: Event, only: Collection[int] | None, name_keys: frozenset[str]) -> Hashable:
    entrants = None if only is None else frozenset(only)
    return event.uuid, event.version, event.changed_at, entrants, name_keys, get_language()


@cached(
    LRUCache(_MAX_BYTES, getsizeof=lambda content: len(content) + _KEY_BYTES), _version_of, threading.Lock()
)
def _written(event: Event, only: Collection[int] | None, name_keys: frozenset[str]) -> bytes:
    """Kept until the event changes, since calendars poll and a large event takes seconds to write."""
    entries = read_entries(event, only, name_keys)
    announced = _announced(event, event.starts_at).to_ical() if event.starts_at and only is None else b""
    return announced + b"".join(_component(event, entry, status).to_ical() for entry, status in entries)


def _announced(event: Event, starts_at: datetime) -> icalendar.Event:
    """Return the entry of the event itself. A date that is only its league's makes none."""
    shown = announcement_of(event)
    words = shown.description and as_plain_text(shown.description)
    entry = Entry("announced", event.version, starts_at, None, False, event.name, words, shown.location)
    return _component(event, entry, "CONFIRMED")


def _component(event: Event, entry: Entry, status: EntryStatus) -> icalendar.Event:
    start, written = entry.starts_at.astimezone(UTC), icalendar.Event()
    written.add("uid", f"{event.uuid}-{entry.key}@cupboard")
    written.add("sequence", entry.sequence)
    written.add("dtstamp", event.changed_at)
    if entry.date_only:
        written.add("dtstart", start.date())
        written.add("dtend", start.date() + timedelta(days=1))
    else:
        written.add("dtstart", start)
        if entry.minutes:
            written.add("dtend", start + timedelta(minutes=entry.minutes))
    written.add("summary", _Text(entry.summary))
    written.add("description", _Text(entry.description))
    if entry.location:
        written.add("location", _Text(entry.location))
    written.add("status", status)
    return written
