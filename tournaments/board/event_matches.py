"""An event's matches for its board. Those whose rows are as they were last time aren't worked out again."""

import threading
from collections import defaultdict
from typing import Any, NamedTuple
from uuid import UUID

from cachetools import LRUCache
from django.db.models import QuerySet
from django.db.models.functions import JSONArray

from tournaments.board.match_document import Setting, match_document
from tournaments.board.shapes import BoardMatch
from tournaments.models import Event, Match, ResultLine, Side
from tournaments.store.compiled import Compiled, Given
from tournaments.store.matches import LINE_COLUMNS, MATCH_COLUMNS, SIDE_COLUMNS, StoredMatch, matches_with

_MOST_MATCHES = 4000  # of all events together, at about 6 kB each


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
    for match in matches_with(rows.keys() - matches.keys()):
        matches[match.id] = EventMatch(match, match_document(match, setting), rows[match.id])
    if len(matches) < _MOST_MATCHES:
        with _lock:
            _last_read[event.uuid] = _Read(stamp, matches)
    return [matches[pk] for pk in rows]


def _rows_by_match(event: Event) -> dict[int, list[Any]]:
    """Return all that `matches_with` would read, each row as one text, which is far quicker to fetch."""
    rows = defaultdict(list)
    for query in (_match_rows, _side_rows, _line_rows):
        for match, row in query.unconverted(event.pk):
            rows[match].append(row)
    return rows


@Compiled
def _match_rows(event: Given) -> QuerySet[Match, Any]:
    return Match.objects.filter(event=event).values_list("id", JSONArray(*MATCH_COLUMNS))


@Compiled
def _side_rows(event: Given) -> QuerySet[Side, Any]:
    sides = Side.objects.filter(match__event=event).order_by("match_id", "position")
    return sides.values_list("match_id", JSONArray(*SIDE_COLUMNS))


@Compiled
def _line_rows(event: Given) -> QuerySet[ResultLine, Any]:
    lines = ResultLine.objects.filter(result__in=Match.objects.filter(event=event).values("result"))
    return lines.order_by("result_id", "position").values_list("result__match_id", JSONArray(*LINE_COLUMNS))
