"""The public events that displays are asking for, kept at hand so that a request needs no query."""

import asyncio
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import cast

from django.db import Error, connection
from django.db.models import QuerySet

from tournaments.board.cache import BuiltBoard, board_of, cached_board
from tournaments.board.live.watch import watch
from tournaments.models import Event

_MOST_KNOWN = 2000
_FORGOTTEN_AFTER_SECONDS = 120
_TRUSTED_FOR_SECONDS = 0.75  # another process's write must show within a second
_COLUMNS = ("id", "uuid", "version", "changed_at")


@dataclass(slots=True)
class _Known:
    event: Event | None  # None unless it is public
    stamp: int
    checked_at: float
    asked_at: float
    board: weakref.ref[BuiltBoard] | None = None  # weak, so that the cache's bound holds

    def is_as_new_as(self, stamp: int, moment: float) -> bool:
        return self.stamp >= stamp and self.checked_at > moment - _TRUSTED_FOR_SECONDS


class PublicEvents:
    def __init__(self) -> None:
        self._known: dict[str, _Known] = {}
        self._reading: dict[tuple[str, bool], asyncio.Future[tuple[_Known, BuiltBoard | None]]] = {}
        self._readers = ThreadPoolExecutor(4, "boards")

    def board_at_hand(self, slug: str) -> BuiltBoard | None:
        """The path of nearly every request. After None, wait for its `board`."""
        known, now = self._known.get(slug), time.monotonic()
        if known and known.board and known.is_as_new_as(watch.stamp(slug), now):
            known.asked_at = now
            return known.board()
        return None

    async def event(self, slug: str) -> Event | None:
        event, _board = await self._find(slug, with_board=False)
        return event

    async def board(self, slug: str) -> BuiltBoard | None:
        event, board = await self._find(slug, with_board=True)
        return board if event else None

    async def _find(self, slug: str, *, with_board: bool) -> tuple[Event | None, BuiltBoard | None]:
        """Those who ask together share one reading."""
        stamp, now = watch.stamp(slug), time.monotonic()
        known, board = None if with_board else self._known.get(slug), None
        while not (known and known.is_as_new_as(stamp, now)):
            known, board = await asyncio.shield(
                self._reading.get((slug, with_board)) or self._begin(slug, with_board)
            )
        known.asked_at = now
        return known.event, board

    def _begin(self, slug: str, with_board: bool) -> asyncio.Future[tuple[_Known, BuiltBoard | None]]:
        watch.keep_calling(self._look)
        reading = asyncio.get_running_loop().run_in_executor(self._readers, self._read, slug, with_board)
        self._reading[slug, with_board] = reading
        reading.add_done_callback(lambda _done: self._reading.pop((slug, with_board)))
        return reading

    def _read(self, slug: str, with_board: bool) -> tuple[_Known, BuiltBoard | None]:
        known, board = _Known(None, watch.stamp(slug), time.monotonic(), time.monotonic()), None
        try:
            known.event = _public().filter(slug=slug).only("slug", "visibility", *_COLUMNS).first()
            if known.event and with_board:
                board = board_of(known.event)
                board.gzipped()
                if not board.is_of(known.event):  # it may be private now
                    known.event = _public().filter(pk=known.event.pk).first()
                if known.event and board.is_of(known.event):  # or the watch would vouch for an old board
                    known.board = weakref.ref(board)
        except (Error, Event.DoesNotExist):  # Django will say what is wrong
            known.event = None
        finally:
            connection.close()
        if known.event and (slug in self._known or len(self._known) < _MOST_KNOWN):
            self._known[slug] = known
        return known, board

    def _look(self) -> float | None:
        """On the watch's thread."""
        now, watched = time.monotonic(), self._known.copy()
        current = set(_public().filter(slug__in=watched).values_list(*_COLUMNS)) if watched else set()
        for slug, known in watched.items():
            is_current = tuple(getattr(known.event, column) for column in _COLUMNS) in current
            if is_current and known.asked_at > now - _FORGOTTEN_AFTER_SECONDS:
                known.checked_at = now
                cached_board(cast(Event, known.event))  # which keeps it among the recently used
            elif self._known.get(slug) is known:
                del self._known[slug]
        return 0 if watched else None


def _public() -> QuerySet[Event]:
    return Event.objects.filter(visibility=Event.Visibility.PUBLIC).order_by()
