"""Has readers wait while a write or an admin page is under way, since all of them share one interpreter."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

# In seconds. A desk that never rests takes turns with the readers, so that it can't starve them.
_DESKS_TURN, _READERS_TURN, _SHORTEST_REST = 0.4, 0.2, 0.05
_LOOK_AGAIN = 0.002
_READERS_AT_A_TIME = 48  # in one pass of the event loop, which is how long a write may go unnoticed


class _Desk:
    def __init__(self) -> None:
        self._at_work, self._began_at, self._ends_at = 0, 0.0, 0.0
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._releasing_on: asyncio.AbstractEventLoop | None = None

    @contextmanager
    def working(self, *, and_then: float = 0) -> Iterator[None]:
        """Use it on the event loop. `and_then` keeps the way some seconds more, for a request to follow."""
        if not self._at_work and time.monotonic() > self._ends_at + _SHORTEST_REST:
            self._began_at = time.monotonic()
        self._at_work += 1
        try:
            yield
        finally:
            self._ends_at = max(self._ends_at, time.monotonic() + and_then)
            self._at_work -= 1

    @property
    def has_the_way(self) -> bool:
        now = time.monotonic()
        is_busy = self._at_work > 0 or now < self._ends_at
        return is_busy and (now - self._began_at) % (_DESKS_TURN + _READERS_TURN) < _DESKS_TURN

    def let_pass(self) -> None:
        """Wait for it, on any other thread."""
        while self.has_the_way:
            time.sleep(_LOOK_AGAIN)

    def readers_turn(self) -> asyncio.Future[None]:
        """Wait for it on the event loop. A crowd goes on a few at a time, so that a write can cut in."""
        loop = asyncio.get_running_loop()
        if self._releasing_on is not loop:
            self._releasing_on, self._waiting = loop, deque()
            loop.call_soon(self._release, loop)
        self._waiting.append(turn := loop.create_future())
        return turn

    def _release(self, loop: asyncio.AbstractEventLoop) -> None:
        if self.has_the_way:
            loop.call_later(_LOOK_AGAIN, self._release, loop)
            return
        for _ in range(min(_READERS_AT_A_TIME, len(self._waiting))):
            if not (turn := self._waiting.popleft()).done():  # or its reader has left
                turn.set_result(None)
        if self._waiting:
            loop.call_soon(self._release, loop)
        else:
            self._releasing_on = None


desk = _Desk()
