"""Writes matches as iCalendar entries. An entry keeps its UID, so a calendar moves it with its match."""

import threading
from collections.abc import Collection, Hashable, Iterable, Iterator
from datetime import UTC, timedelta

import icalendar
from cachetools import LRUCache, cached
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.board.match_document import match_document
from tournaments.board.matches import StoredMatch, load_matches
from tournaments.board.plays import matches_played_by
from tournaments.board.shapes import BoardMatch
from tournaments.board.snapshot import snapshot
from tournaments.board.timetable import table_name
from tournaments.board.wording import group_title, side_name
from tournaments.engine.resolver import Status
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import host_of
from tournaments.models import Event

_REFRESH = "PT1H"
_MAX_BYTES = 32 * 2**20
_KEY_BYTES = 1024  # counted for each feed, so that empty ones can't pile up


class _Text(icalendar.vText):
    """The library takes a backslash and an N in someone's name for a line break."""

    def to_ical(self) -> bytes:
        return rb"\\".join(icalendar.vText(part).to_ical() for part in str(self).split("\\"))


def calendar_of(name: str, events: Iterable[tuple[Event, Collection[int] | None]]) -> bytes:
    """Each event comes with the ids of the entrants whose matches are wanted, or None for all."""
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Cupboard//Cupboard//EN")
    for standard_or_older in ("name", "x-wr-calname"):
        calendar.add(standard_or_older, _Text(name))
    calendar.add("x-published-ttl", _REFRESH)
    opening, end, closing = bytes(calendar.to_ical()).rpartition(b"END:VCALENDAR")
    return b"".join([opening, *(_written(event, entrants) for event, entrants in events), end, closing])


def _version_of(event: Event, only: Collection[int] | None) -> Hashable:
    return (
        event.uuid,
        event.version,
        event.changed_at,
        None if only is None else frozenset(only),
        get_language(),
    )


@cached(
    LRUCache(_MAX_BYTES, getsizeof=lambda content: len(content) + _KEY_BYTES), _version_of, threading.Lock()
)
def _written(event: Event, only: Collection[int] | None) -> bytes:
    """Kept until the event changes, since calendars poll and a large event takes seconds to write."""
    return b"".join(entry.to_ical() for entry in _entries(event, only))


def _entries(event: Event, only: Collection[int] | None) -> Iterator[icalendar.Event]:
    with snapshot():
        matches = load_matches(matches_played_by(event, only).filter(event=event))
        entrants = event.entrants.in_bulk()
    host = host_of(event)
    for match in matches:
        if match.slot.starts_at or (match.slot.postponed_from and match.is_postponed):
            yield _entry(event, match, match_document(match, entrants), host)


def _entry(event: Event, match: StoredMatch, document: BoardMatch, host: AnyHost | None) -> icalendar.Event:
    slot, entry = match.slot, icalendar.Event()
    start = slot.starts_at or slot.postponed_from
    assert start
    start = start.astimezone(UTC)
    entry.add("uid", f"{event.uuid}-{match.plan.key}@cupboard")
    entry.add("sequence", match.version - 1 + match.revisions)  # the version rises with its sides and status
    entry.add("dtstamp", event.changed_at)
    if slot.date_only:
        entry.add("dtstart", start.date())
        entry.add("dtend", start.date() + timedelta(days=1))
    else:
        entry.add("dtstart", start)
        if slot.minutes:
            entry.add("dtend", start + timedelta(minutes=slot.minutes))
    sides = _(" v ").join(map(side_name, document["sides"]))
    entry.add("summary", _Text(_("Postponed: %s") % sides if match.is_postponed else sides))
    group = group_title(match.plan.group) if match.plan.group else ""
    entry.add("description", _Text(", ".join(filter(None, [event.name, group, match.plan.label]))))
    if document["table"]:
        entry.add("location", table_name(document["table"], host))
    entry.add("status", _status(match))
    return entry


def _status(match: StoredMatch) -> str:
    """A match that is off stays in the feed, since some calendars never drop an entry that vanishes."""
    if match.state.status is Status.DONE:
        return "CANCELLED" if match.state.outcome and match.state.outcome.forfeiters else "CONFIRMED"
    if match.is_postponed or not match.is_to_be_played:
        return "CANCELLED"
    return "TENTATIVE" if match.state.status is Status.WAITING else "CONFIRMED"
