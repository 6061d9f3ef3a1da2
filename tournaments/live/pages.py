"""Keeps each shared page for everyone who asks, and has it drawn again once for each change."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice

from cachetools import LRUCache
from django.db import connection

from tournaments.board.subjects import Subject
from tournaments.live.copies import Copy
from tournaments.live.drawing import Address, Drawn, draw_page
from tournaments.live.right_of_way import desk

_MOST_BYTES = 48 * 2**20
_PATIENCE_SECONDS, _OLDEST_SECONDS = 2, 60
# Most pages take less time to check than to hand to a thread, so they go several at a time.
_MOST_IN_A_BATCH, _SECONDS_A_BATCH = 100, 0.015


@dataclass(slots=True)
class _Wanted:
    address: Address
    subject: Subject
    before: Drawn | None
    asked_at: float
    copy: Copy | None = None
    is_done: bool = False
    waiting: list[asyncio.Future[None]] = field(default_factory=list)

    def news(self) -> asyncio.Future[None]:
        """Wait until it is done, or has been found slow."""
        self.waiting.append(future := asyncio.get_running_loop().create_future())
        return future

    def tell(self) -> None:
        for future in self.waiting:
            if not future.done():
                future.set_result(None)
        self.waiting.clear()


class SharedPages:
    def __init__(self) -> None:
        self._kept: LRUCache[Address, Drawn] = LRUCache(
            _MOST_BYTES, getsizeof=lambda drawn: min(drawn.size, _MOST_BYTES)
        )
        self._queue: dict[Address, _Wanted] = {}  # one for each address, so it can't grow with the results
        self._thread = ThreadPoolExecutor(1, "pages")
        self._working: asyncio.Task[None] | None = None

    def at_hand(self, address: Address, subject: Subject) -> Copy | None:
        now, kept = time.time(), self._kept.get(address)
        if kept is None or kept.true_for != (subject.state, now // 60):
            return None
        kept.current_at = now
        return kept.copy

    async def draw(self, address: Address, subject: Subject, *, may_be_older: bool) -> Copy | None:
        """Return the page, or the last one if this takes too long. None leaves the answer to Django."""
        now = time.time()
        while True:
            wanted = self._ask_for(address, subject, now)
            older = wanted.before if may_be_older else None
            while not wanted.is_done:
                is_slow = time.time() >= wanted.asked_at + _PATIENCE_SECONDS
                if is_slow and older and older.current_at > now - _OLDEST_SECONDS:
                    return older.copy
                await wanted.news()
            if wanted.copy is None or wanted.asked_at >= now:
                return wanted.copy
            if copy := self.at_hand(address, subject):
                return copy

    def _ask_for(self, address: Address, subject: Subject, now: float) -> _Wanted:
        if (wanted := self._queue.get(address)) is None:
            wanted = self._queue[address] = _Wanted(address, subject, self._kept.get(address), now)
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_through())
        return wanted

    async def _work_through(self) -> None:
        loop, looked_at = asyncio.get_running_loop(), time.time()
        while batch := list(islice(self._queue.values(), _MOST_IN_A_BATCH)):
            drawing = loop.run_in_executor(self._thread, _draw_some, batch)
            while not drawing.done():
                await asyncio.wait([drawing], timeout=_PATIENCE_SECONDS / 4)
                if (now := time.time()) >= looked_at + _PATIENCE_SECONDS / 4:
                    looked_at = now
                    for wanted in self._queue.values():
                        if now >= wanted.asked_at + _PATIENCE_SECONDS:
                            wanted.tell()
            for wanted, drawn in zip(batch, drawing.result(), strict=False):
                self._keep(wanted, drawn)
        self._thread.submit(lambda: connection.close())  # looked up there, so that it is that thread's

    def _keep(self, wanted: _Wanted, drawn: Drawn | None) -> None:
        if drawn:
            self._kept[wanted.address], wanted.copy = drawn, drawn.copy
        else:
            self._kept.pop(wanted.address, None)
        del self._queue[wanted.address]
        wanted.is_done = True
        wanted.tell()


def _draw_some(batch: list[_Wanted]) -> list[Drawn | None]:
    desk.let_pass()
    done, until = list[Drawn | None](), time.monotonic() + _SECONDS_A_BATCH
    for wanted in batch:
        done.append(draw_page(wanted.address, wanted.subject, wanted.before))
        if time.monotonic() > until or desk.has_the_way:
            break
    return done
