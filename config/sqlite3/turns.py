"""The turn to write to one SQLite file: first come, first served in a process, and one process at a time."""

import threading
import time
from collections import deque

from filelock import FileLock, Timeout

_ASK_EVERY_SECONDS = 0.005


class Turns:
    def __init__(self, database: str) -> None:
        self._queue: deque[threading.Event] = deque()  # the first holds the turn
        self._guard = threading.Lock()
        self._file = FileLock(f"{database}-writer", thread_local=False)

    def take(self, seconds: float) -> bool:
        """Wait for the turn, and say whether it came in time."""
        own, deadline = threading.Event(), time.monotonic() + seconds
        with self._guard:
            self._queue.append(own)
            self._queue[0].set()
        try:
            if own.wait(seconds):
                self._file.acquire(max(0, deadline - time.monotonic()), _ASK_EVERY_SECONDS)
                return True
        except Timeout:
            pass
        except BaseException:
            self._leave(own)
            raise
        self._leave(own)
        return False

    def give_back(self) -> None:
        self._file.release()
        self._leave(self._queue[0])

    def _leave(self, own: threading.Event) -> None:
        with self._guard:
            self._queue.remove(own)
            if self._queue:
                self._queue[0].set()


_by_database: dict[str, Turns] = {}


def turns_at(database: str) -> Turns:
    return _by_database.get(database) or _by_database.setdefault(database, Turns(database))
