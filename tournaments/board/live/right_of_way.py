"""Has work for readers wait while a write or an admin page is under way, since all share one interpreter."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_WAIT = 0.2  # and then readers go on for as long, so that a desk that never rests can't starve them


class _Desk:
    def __init__(self) -> None:
        self._at_work, self._readers_turn_ends = 0, 0.0
        self._idle = threading.Event()
        self._idle.set()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Use it on the event loop."""
        self._at_work += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._at_work -= 1
            if not self._at_work:
                self._idle.set()

    @property
    def has_the_way(self) -> bool:
        return self._at_work > 0 and time.monotonic() > self._readers_turn_ends

    def let_pass(self) -> None:
        """Wait for it. Use this on any other thread."""
        if self.has_the_way and not self._idle.wait(_LONGEST_WAIT):
            self._readers_turn_ends = time.monotonic() + _LONGEST_WAIT


desk = _Desk()
