"""How fast one account, seat or invitation may write. Never one address: a whole hall may share it."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import TTLCache
from django.conf import settings

from tournaments.models import User
from tournaments.services.errors import TooManyWrites

_MINUTE = 60
_MOST_WRITERS = 100_000


@dataclass(slots=True)
class _Minute:
    ends_at: float
    writes: int = 0


class WriteCounter:
    """One count for each writer, for the minute from their first write. It lives in this process alone."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._minutes: TTLCache[int | str, _Minute] = TTLCache(_MOST_WRITERS, _MINUTE, clock)
        self._lock = threading.Lock()

    def count(self, writer: int | str) -> None:
        if not (allowed := settings.CUPBOARD_WRITES_PER_MINUTE):
            return
        with self._lock:
            now = self._clock()
            if (minute := self._minutes.get(writer)) is None:
                minute = self._minutes[writer] = _Minute(now + _MINUTE)
            if minute.writes >= allowed:
                raise TooManyWrites(max(1, math.ceil(minute.ends_at - now)))
            minute.writes += 1


_counter = WriteCounter()


def count_write(writer: User | str) -> None:
    """An account's tokens and sessions share one count. A key must be real, or guesses would fill memory."""
    _counter.count(writer if isinstance(writer, str) else writer.pk)
