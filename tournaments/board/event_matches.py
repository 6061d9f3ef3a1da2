"""An event's matches for its board. Those whose rows are as they were last time aren't worked out again."""

import threading
from collections import defaultdict
from typing import Any, NamedTuple
from uuid import UUID

from cachetools import LRUCache
from django.db import connection
from django.db.models import QuerySet

from tournaments.board.match_document import Setting, match_document
from tournaments.board.shapes import BoardMatch
from tournaments.models import Event, ResultLine, Side
from tournaments.store.matches import LINE_COLUMNS, MATCH_COLUMNS, SIDE_COLUMNS, StoredMatch, load_matches

_MOST_MATCHES = 4000  # of all events together, at about 6 kB each
_MOST_CHANGED = 500


class EventMatch(NamedTuple):
    """Later boards share it, so nothing in it may be changed."""

    stored: StoredMatch
    document: BoardMatch
    rows: list[Any]


class _Read(NamedTuple):
    setting: list[object]
    matches: dict[int, EventMatch]


_last_read: LRUCache[UUID, _Read] = LRUCache(_MOST_MATCHES, getsizeof=lambda read: len(read.matches) + 1)
_lock = threading.Lock()


def matches_of_event(event: Event, setting: Setting) -> list[EventMatch]:
    """Return them in playing order. Call it inside a snapshot."""
    rows, stamp = _rows_by_match(event), setting.stamp
    with _lock:
        last = _last_read.get(event.uuid)
    known = last.matches if last and last.setting == stamp else {}
    matches = {pk: known[pk] for pk, own in rows.items() if pk in known and known[pk].rows == own}
    changed = rows.keys() - matches.keys()
    wanted = event.matches.filter(pk__in=changed) if len(changed) <= _MOST_CHANGED else event.matches.all()
    for match in load_matches(wanted):
        matches[match.id] = EventMatch(match, match_document(match, setting), rows[match.id])
    if len(matches) < _MOST_MATCHES:
        with _lock:
            _last_read[event.uuid] = _Read(stamp, matches)
    return [matches[pk] for pk in rows]


def _rows_by_match(event: Event) -> dict[int, list[Any]]:
    """Return every value that `load_matches` would read, as the database gives it."""
    sides = Side.objects.filter(match__event=event).order_by("match_id", "position")
    lines = ResultLine.objects.filter(result__in=event.matches.values("result")).order_by(
        "result_id", "position"
    )
    rows = defaultdict(list)
    for query in (
        event.matches.values_list(*MATCH_COLUMNS),
        sides.values_list(*SIDE_COLUMNS),
        lines.values_list("result__match_id", *LINE_COLUMNS),
    ):
        for row in _unconverted(query):
            rows[row[0]].append(row)
    return rows


def _unconverted(query: QuerySet[Any, Any]) -> list[Any]:
    """Parsing the dates and the JSON takes three times as long as reading them."""
    with connection.cursor() as cursor:
        cursor.execute(*query.query.sql_with_params())
        return list(cursor.fetchall())
