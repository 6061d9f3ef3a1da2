"""Answers what every stranger is told alike: boards, streams, pages and files. The rest goes to Django."""

import io
import re
import time
from collections.abc import Mapping
from functools import lru_cache
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import parse_qs

from cachetools import LRUCache
from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware

from tournaments.board.cache import BuiltBoard, board_of, cached_board
from tournaments.board.live.addresses import LONGEST_ADDRESS, Origin, Route, language_for, route_of
from tournaments.board.live.admission import Admission, Ticket
from tournaments.board.live.asgi import Application, Headers, Receive, Scope, Send, answer
from tournaments.board.live.copies import TAKES_GZIP, Reply
from tournaments.board.live.drawing import Address
from tournaments.board.live.files import StaticFiles
from tournaments.board.live.hub import STREAM_HEADERS, hub
from tournaments.board.live.pages import SharedPages
from tournaments.board.live.right_of_way import desk
from tournaments.board.live.topics import Topic
from tournaments.board.live.watch import watch
from tournaments.board.seats import event_of_seat
from tournaments.board.subjects import find_event
from tournaments.models import Event

_API_ROUTE = re.compile(r"/api/v1/events/([-a-zA-Z0-9_]{1,80})/(board|stream)/")
_STREAM = [(name.lower().encode(), value.encode()) for name, value in STREAM_HEADERS.items()]
_JSON, _VARY = (b"content-type", b"application/json"), (b"vary", b"Accept-Encoding")
_PUBLIC, _PRIVATE = (b"cache-control", b"no-cache"), (b"cache-control", b"private, no-cache")
_FOR_THE_DESK = ("/admin/", "/static/", "/healthz")
_MOST_SEATS = 20_000

_Asked = Mapping[bytes, bytes]


class Front:
    def __init__(self, application: Application) -> None:
        self._application, self._admission, self._pages = application, Admission(), SharedPages()
        self._seats: LRUCache[str, str] = LRUCache(_MOST_SEATS)  # where to look for a key. It admits nobody
        self._files = StaticFiles()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, query, reply = scope.get("path", ""), scope.get("query_string", b""), None
        if scope.get("method") == "GET" and len(path) + len(query) < LONGEST_ADDRESS:
            if desk.has_the_way and not path.startswith(_FOR_THE_DESK):
                await desk.readers_turn()
            asked = dict(scope["headers"])
            origin = Origin(scope["scheme"], asked.get(b"host"), asked.get(b"x-forwarded-proto"))
            if (shared := _shared_headers(origin)) is None or path.startswith("/admin/"):
                pass
            elif path.startswith("/api/"):
                # A bad token is refused even here.
                if (found := _API_ROUTE.fullmatch(path)) and b"authorization" not in asked:
                    ticket = Ticket(find_event, found[1], _display_key(query) if query else "", found[1])
                    if found[2] == "board":
                        reply = await self._board(ticket, asked, shared)
                    elif subject := await self._admission.admit(ticket):
                        return await _stream(subject.row, ticket.key, shared, receive, send)
            elif path.startswith("/static/"):
                if not (settings.DEBUG or b"range" in asked) and (
                    copy := await self._files.copy(origin, path)
                ):
                    reply = copy.reply(asked)
            elif path == "/now":
                reply = _time_now(shared)
            elif route := route_of(path, query):
                reply = await self._page(origin, route, asked)
        return await (answer(send, *reply) if reply else self._application(scope, receive, send))

    async def _board(self, ticket: Ticket, asked: _Asked, shared: Headers) -> Reply | None:
        if not (subject := self._admission.at_hand(ticket) or await self._admission.admit(ticket)):
            return None
        event = subject.row
        if not (board := cached_board(event)):
            board = await self._admission.query(subject[1:], _built, event)
            await desk.readers_turn()
        if board and not board.is_of(event):  # a later change may have made it private
            watch.outdate(event.slug)
            subject = await self._admission.admit(ticket)
        return _for_board(board, subject.row, asked, shared) if board and subject else None

    async def _page(self, origin: Origin, route: Route, asked: _Asked) -> Reply | None:
        if route.sharing.knows_organisers and _is_signed_in(asked):
            return None
        slug = await self._slug_of(route.seat) if route.seat else route.slug
        if slug is None:
            return None
        is_an_event = bool(route.seat) or route.sharing.find is find_event
        ticket = Ticket(route.sharing.find, slug, route.asked.get("key", ""), slug if is_an_event else "")
        if not (subject := self._admission.at_hand(ticket) or await self._admission.admit(ticket)):
            return None
        language = language_for(asked.get(b"accept-language", b"")[:200])
        address = Address(origin, route, language, subject.identity)
        if not (copy := self._pages.at_hand(address, subject)):
            # A seat's older page would offer again what its holder has just done.
            copy = await self._pages.draw(address, subject, may_be_older=not route.seat)
            await desk.readers_turn()
            still = self._admission.at_hand(ticket) or await self._admission.admit(ticket)
            if not (copy and still and still.identity == subject.identity):
                return None
        return copy.reply(asked)

    async def _slug_of(self, seat: str) -> str | None:
        if not (slug := self._seats.get(seat)) and (
            slug := await self._admission.query(seat, event_of_seat, seat)
        ):
            self._seats[seat] = slug
        return slug


def _is_signed_in(asked: _Asked) -> bool:
    return b"cookie" in asked and settings.SESSION_COOKIE_NAME.encode() in asked[b"cookie"]


def _display_key(query: bytes) -> str:
    return parse_qs(query.decode(errors="replace")).get("key", [""])[-1]


def _built(event: Event) -> BuiltBoard | None:
    try:
        board = board_of(event)
    except Event.DoesNotExist:
        return None
    board.gzipped()
    return board


async def _stream(event: Event, key: str, shared: Headers, receive: Receive, send: Send) -> None:
    topic = Topic(event.pk, event.slug, event.visibility, "" if event.visibility == "public" else key)
    await hub.serve(topic, event.version, [*shared, *_STREAM], receive, send)


def _for_board(board: BuiltBoard, event: Event, asked: _Asked, shared: Headers) -> Reply:
    etag = board.etag.encode()
    headers = [*shared, _PUBLIC if event.visibility == "public" else _PRIVATE, _VARY, (b"etag", etag)]
    if (seen := asked.get(b"if-none-match")) and (etag in seen or seen == b"*"):
        return 304, headers, b""
    body = board.body
    if (codings := asked.get(b"accept-encoding")) and TAKES_GZIP.search(codings):
        body = board.gzipped()
        headers.append((b"content-encoding", b"gzip"))
    return 200, [*headers, _JSON, (b"content-length", b"%d" % len(body))], body


def _time_now(shared: Headers) -> Reply:
    """In milliseconds, for timer.js. A shared page can't say what the time is."""
    body = b"%d" % (time.time() * 1000)
    own = [_JSON, (b"cache-control", b"no-store"), (b"content-length", b"%d" % len(body))]
    return 200, [*shared, *own], body


@lru_cache(64)
def _shared_headers(origin: Origin) -> Headers | None:
    """What the middleware adds to any answer of the API, or None if it would refuse or redirect this one."""
    scope = origin.scope("/api/v1/")
    scope["headers"].append((b"origin", b"null"))
    request = ASGIRequest(scope, io.BytesIO())
    try:
        request.get_host()
    except DisallowedHost:
        return None
    handler: Any = XFrameOptionsMiddleware(lambda _request: HttpResponse())
    response = SecurityMiddleware(cast(Any, CorsMiddleware(handler)))(request)
    if not isinstance(response, HttpResponse) or response.status_code != HTTPStatus.OK:
        return None
    # The answer is the same for every origin, and is no page. Every header takes time.
    for name in ("Content-Type", "Vary", "Referrer-Policy", "Cross-Origin-Opener-Policy"):
        del response[name]
    return [(name.lower().encode(), value.encode()) for name, value in response.items()]
