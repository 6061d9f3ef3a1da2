"""Remembers for a moment what strangers were admitted to, so that most of their requests need no query."""

import asyncio
import time
import weakref
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from django.db import Error, connection

from tournaments.board.cache import BuiltBoard
from tournaments.board.subjects import Subject
from tournaments.live.watch import watch

_MOST_KNOWN = 2000
_TRUSTED_FOR_SECONDS = 0.75  # another process's write must show within a second

_T = TypeVar("_T")


class Ticket(NamedTuple):
    """What a request asks to see, and with which display key."""

    find: Callable[[str, str], Subject | None]
    slug: str
    key: str
    watched: str  # the event whose changes matter, or "" for any


@dataclass(slots=True)
class Admitted:
    subject: Subject | None
    stamp: int
    checked_at: float
    # An event's, once read. Weak, so that the cache's bound holds.
    board: weakref.ref[BuiltBoard] | None = None

    def is_as_new_as(self, stamp: int, moment: float) -> bool:
        return self.stamp >= stamp and self.checked_at > moment - _TRUSTED_FOR_SECONDS


class Together:
    """Runs work on other threads. Those who ask for the same thing at once share one run."""

    def __init__(self, threads: Executor) -> None:
        self._threads = threads
        self._running: dict[Hashable, asyncio.Future[Any]] = {}

    def run(self, name: Hashable, work: Callable[..., _T], *arguments: Any) -> asyncio.Future[_T]:
        """A caller that leaves doesn't cancel the run, since others may be waiting for it too."""
        if (future := self._running.get(name)) is None:
            future = asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)
            self._running[name] = future
            future.add_done_callback(lambda _done: self._running.pop(name))
        return asyncio.shield(future)


class Admission:
    def __init__(self) -> None:
        self._known: dict[Ticket, Admitted] = {}
        self._together = Together(ThreadPoolExecutor(4, "boards"))

    def at_hand(self, ticket: Ticket) -> Admitted | None:
        """The path of nearly every request."""
        known = self._known.get(ticket)
        return known if known and known.is_as_new_as(watch.stamp(ticket.watched), time.monotonic()) else None

    async def admit(self, ticket: Ticket) -> Subject | None:
        stamp, now, known = watch.stamp(ticket.watched), time.monotonic(), self._known.get(ticket)
        while not (known and known.is_as_new_as(stamp, now)):
            known = await self.query(ticket, _check, ticket)
            if known and known.subject:
                if len(self._known) >= _MOST_KNOWN:
                    self._known.clear()  # which costs each a query that it was soon due
                self._known[ticket] = known
            elif not known:
                return None
        return known.subject

    async def query(self, name: Hashable, work: Callable[..., _T], *arguments: Any) -> _T | None:
        """Do work that reads the database. None means that it failed, and Django will say why."""
        return await self._together.run(name, _with_database, work, *arguments)


def _check(ticket: Ticket) -> Admitted:
    stamp, now = watch.stamp(ticket.watched), time.monotonic()
    return Admitted(ticket.find(ticket.slug, ticket.key), stamp, now)


def _with_database(work: Callable[..., _T], *arguments: Any) -> _T | None:
    try:
        return work(*arguments)
    except Error:
        return None
    finally:
        connection.close()
