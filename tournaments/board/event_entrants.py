"""An event's entrants for its board. While their rows stay as they were, later boards share the models."""

import threading
from typing import Any, NamedTuple
from uuid import UUID

from cachetools import LRUCache

from tournaments.models import Entrant, Event
from tournaments.store.queries import entrant_rows

_MOST_ENTRANTS = 10_000  # of all events together


class _Read(NamedTuple):
    rows: list[Any]
    entrants: dict[int, Entrant]


_last_read: LRUCache[UUID, _Read] = LRUCache(_MOST_ENTRANTS, getsizeof=lambda read: len(read.rows) + 1)
_lock = threading.Lock()


def entrants_of_event(event: Event) -> dict[int, Entrant]:
    """Return them by id, in seed order. Nothing in them may be changed."""
    rows = entrant_rows.unconverted(event.pk)
    with _lock:
        last = _last_read.get(event.uuid)
    if last is None or last.rows != rows:
        last = _Read(rows, {entrant.pk: entrant for entrant in entrant_rows.converted(rows, event.pk)})
        with _lock:
            _last_read[event.uuid] = last
    return last.entrants
