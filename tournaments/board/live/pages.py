"""Draws each shared page once for each change, on one thread, and keeps it for everyone who asks."""

import asyncio
import io
import time
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from typing import Any, NamedTuple

from cachetools import LRUCache
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpResponse
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware
from django.utils import translation

from tournaments.board.live.addresses import Origin, Route
from tournaments.board.live.admission import Together
from tournaments.board.live.copies import Copy
from tournaments.board.live.right_of_way import desk
from tournaments.board.live.shared import SUBJECT
from tournaments.board.subjects import STRANGER, Subject

_MOST_BYTES, _BYTES_BESIDES_A_BODY = 48 * 2**20, 4000
_PATIENCE_SECONDS, _OLDEST_SECONDS = 2, 60


class Address(NamedTuple):
    origin: Origin
    path: str
    route: Route
    language: str
    identity: Hashable


@dataclass(slots=True)
class _Kept:
    copy: Copy
    drawn_for: Hashable
    current_at: float


class SharedPages:
    def __init__(self) -> None:
        self._kept: LRUCache[Address, _Kept] = LRUCache(
            _MOST_BYTES, getsizeof=lambda kept: min(kept.copy.body.size + _BYTES_BESIDES_A_BODY, _MOST_BYTES)
        )
        self._drawing = Together(ThreadPoolExecutor(1, "pages"))

    def at_hand(self, address: Address, subject: Subject) -> Copy | None:
        now, kept = time.time(), self._kept.get(address)
        if kept is None or kept.drawn_for != (subject.state, now // 60):
            return None
        kept.current_at = now
        return kept.copy

    async def draw(self, address: Address, subject: Subject, *, may_be_older: bool) -> Copy | None:
        """Return the page, or the last one if this takes too long. None leaves the answer to Django."""
        now, older = time.time(), self._kept.get(address)
        # One drawing at a time for an address, so that a queue can't grow with the results.
        while address in self._drawing.running or not self.at_hand(address, subject):
            is_own = address not in self._drawing.running
            drawing = self._begin(address, subject) if is_own else self._drawing.running[address]
            is_recent = may_be_older and older and older.current_at > now - _OLDEST_SECONDS
            await asyncio.wait([drawing], timeout=_PATIENCE_SECONDS if is_recent else None)
            if not drawing.done():
                return older.copy if older else None
            kept: _Kept | None = drawing.result()
            if kept is None or is_own or kept.current_at >= now:
                return kept.copy if kept else None
        return self.at_hand(address, subject)

    def _begin(self, address: Address, subject: Subject) -> "asyncio.Future[_Kept | None]":
        def keep(done: "asyncio.Future[_Kept | None]") -> None:
            if kept := done.result():
                self._kept[address] = kept
            else:
                self._kept.pop(address, None)

        drawing = self._drawing.run(
            address, self._draw, address, subject, self._kept.get(address), time.time()
        )
        drawing.add_done_callback(keep)
        return drawing

    def _draw(
        self, address: Address, subject: Subject, before: _Kept | None, asked_at: float
    ) -> _Kept | None:
        desk.let_pass()
        drawn_for = subject.state, time.time() // 60
        try:
            copy = _answer(address, subject, before.copy if before else None)
        except Exception:  # Django is asked next, and answers or reports it as for any request
            copy = None
        finally:
            if len(self._drawing.running) <= 1:  # so that an idle server holds no connection for this
                connection.close()
        return _Kept(copy, None if copy.is_fleeting else drawn_for, asked_at) if copy else None


def _answer(address: Address, subject: Subject, before: Copy | None) -> Copy | None:
    """Call the view as a stranger. The middleware would double its cost, so only that of the headers runs."""
    scope = address.origin.scope(address.path, address.route.query) | {SUBJECT: subject}
    request = ASGIRequest(scope, io.BytesIO())
    request.user = STRANGER
    if translation.get_language() != address.language:
        translation.activate(address.language)  # nothing else runs on this thread
    response = address.route.view(request)
    for middleware in _header_middleware():
        middleware.process_response(request, response)
    return Copy(response, response.content, before) if response.status_code == HTTPStatus.OK else None


@cache
def _header_middleware() -> list[Any]:
    return [kind(lambda _request: HttpResponse()) for kind in (XFrameOptionsMiddleware, SecurityMiddleware)]
