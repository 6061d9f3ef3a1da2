"""Draws each shared page once for each change, on one thread, and keeps it for everyone who asks."""

import asyncio
import io
import pickle
import time
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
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

from tournaments.board.current import current_board
from tournaments.board.live.addresses import Origin, Route
from tournaments.board.live.copies import Copy
from tournaments.board.live.right_of_way import desk
from tournaments.board.live.shared import SUBJECT
from tournaments.board.subjects import STRANGER, Subject

_MOST_BYTES, _BYTES_BESIDES_A_BODY = 48 * 2**20, 4000
_PATIENCE_SECONDS, _OLDEST_SECONDS = 2, 60


class Address(NamedTuple):
    origin: Origin
    route: Route
    language: str
    identity: Hashable


@dataclass(slots=True)
class _Kept:
    copy: Copy
    drawn_for: Hashable
    shown: bytes | None
    current_at: float


@dataclass(slots=True)
class _Drawing:
    asked_at: float
    copy: Copy | None = None
    done: asyncio.Event = field(default_factory=asyncio.Event)
    done_or_slow: asyncio.Event = field(default_factory=asyncio.Event)


class SharedPages:
    def __init__(self) -> None:
        self._kept: LRUCache[Address, _Kept] = LRUCache(
            _MOST_BYTES,
            getsizeof=lambda kept: min(
                kept.copy.body.size + len(kept.shown or b"") + _BYTES_BESIDES_A_BODY, _MOST_BYTES
            ),
        )
        self._drawings: dict[Address, _Drawing] = {}
        self._thread = ThreadPoolExecutor(1, "pages")

    def at_hand(self, address: Address, subject: Subject) -> Copy | None:
        now, kept = time.time(), self._kept.get(address)
        if kept is None or kept.drawn_for != (subject.state, now // 60):
            return None
        kept.current_at = now
        return kept.copy

    async def draw(self, address: Address, subject: Subject, *, may_be_older: bool) -> Copy | None:
        """Return the page, or the last one if this takes too long. None leaves the answer to Django."""
        now, older = time.time(), self._kept.get(address)
        while True:  # one drawing at a time for an address, so that the queue can't grow with the results
            drawing = self._drawings.get(address) or self._begin(address, subject, now)
            if may_be_older and older and older.current_at > now - _OLDEST_SECONDS:
                await drawing.done_or_slow.wait()
                if not drawing.done.is_set():
                    return older.copy
            await drawing.done.wait()
            if drawing.copy is None or drawing.asked_at >= now:
                return drawing.copy
            if copy := self.at_hand(address, subject):
                return copy

    def _begin(self, address: Address, subject: Subject, now: float) -> _Drawing:
        def keep(work: asyncio.Future[_Kept | None]) -> None:
            if kept := work.result():
                self._kept[address], drawing.copy = kept, kept.copy
            else:
                self._kept.pop(address, None)
            del self._drawings[address]
            patience.cancel()
            drawing.done.set()
            drawing.done_or_slow.set()

        loop = asyncio.get_running_loop()
        drawing = self._drawings[address] = _Drawing(now)
        patience = loop.call_later(_PATIENCE_SECONDS, drawing.done_or_slow.set)
        work = loop.run_in_executor(self._thread, self._draw, address, subject, self._kept.get(address))
        work.add_done_callback(keep)
        return drawing

    def _draw(self, address: Address, subject: Subject, before: _Kept | None) -> _Kept | None:
        desk.let_pass()
        drawn_for = subject.state, time.time() // 60
        try:
            shown = _shown(address.route, subject)
            if before and shown and shown == before.shown:
                copy: Copy | None = before.copy.at_version(subject.row.version)
            else:
                copy = _answer(address, subject, before.copy if before else None)
                if shown and copy and copy.version != subject.row.version:  # it has changed again meanwhile
                    shown = None
        except Exception:  # Django is asked next, and answers or reports it as for any request
            return None
        finally:
            if len(self._drawings) <= 1:  # so that an idle server holds no connection for this
                connection.close()
        return _Kept(copy, None if copy.is_fleeting else drawn_for, shown, time.time()) if copy else None


def _shown(route: Route, subject: Subject) -> bytes | None:
    if route.sharing.shows and (current := current_board(subject.row)).is_of(subject.row):
        shown = route.sharing.shows(current, route.asked, route.seat)
        return None if shown is None else pickle.dumps(shown)
    return None


def _answer(address: Address, subject: Subject, before: Copy | None) -> Copy | None:
    """Call the view as a stranger. The middleware would double its cost, so only that of the headers runs."""
    scope = address.origin.scope(address.route.path, address.route.query) | {SUBJECT: subject}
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
