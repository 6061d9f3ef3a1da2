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
from django.middleware.security import SecurityMiddleware

from tournaments.board.seats import event_of_seat
from tournaments.board.subjects import find_event
from tournaments.live.addresses import LONGEST_ADDRESS, Origin, Route, language_for, route_of
from tournaments.live.admission import Admission, Ticket
from tournaments.live.asgi import Application, Headers, Receive, Scope, Send, answer
from tournaments.live.boards import JSON, board_reply, read_board
from tournaments.live.copies import Reply
from tournaments.live.drawing import Address
from tournaments.live.files import StaticFiles
from tournaments.live.hub import STREAM_HEADERS, hub
from tournaments.live.pages import SharedPages
from tournaments.live.right_of_way import desk
from tournaments.live.topics import Topic
from tournaments.models import Event

_API_ROUTE = re.compile(r"/api/v1/events/([-a-zA-Z0-9_]{1,80})/(board|stream)/")
_STREAM = [(name.lower().encode(), value.encode()) for name, value in STREAM_HEADERS.items()]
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
        if scope.get("method") != "GET" or len(path) + len(query) > LONGEST_ADDRESS:
            return await self._application(scope, receive, send)
        if desk.has_the_way and not path.startswith(_FOR_THE_DESK):
            await desk.readers_turn()
        asked = dict(scope["headers"])
        origin = scope["scheme"], asked.get(b"host"), asked.get(b"x-forwarded-proto")
        if (shared := _shared_headers(origin)) is None:
            return await self._application(scope, receive, send)
        ticket, is_a_stream = _api_route(path, query)
        if ticket is None:
            reply = await self._outside_the_api(Origin(*origin), path, query, asked, shared)
        elif b"authorization" in asked:  # a bad token is refused even here
            pass
        elif is_a_stream:
            if subject := await self._admission.admit(ticket):
                return await _stream(subject.row, ticket.key, shared, receive, send)
        else:
            known = self._admission.at_hand(ticket)
            if board := (known and known.board and known.board()) or await read_board(
                self._admission, ticket
            ):
                reply = board_reply(board, ticket, asked, shared)
            del board  # so that a slow client holds only the bytes that it is sent
        return await (answer(send, *reply) if reply else self._application(scope, receive, send))

    async def _outside_the_api(
        self, origin: Origin, path: str, query: bytes, asked: _Asked, shared: Headers
    ) -> Reply | None:
        if path.startswith("/static/"):
            copy = None if settings.DEBUG or b"range" in asked else await self._files.copy(origin, path)
            return copy.reply(asked) if copy else None
        if path == "/now":
            return _time_now(shared)
        route = None if path.startswith(("/admin/", "/api/")) else route_of(path, query)
        return await self._page(origin, route, asked) if route else None

    async def _page(self, origin: Origin, route: Route, asked: _Asked) -> Reply | None:
        if route.sharing.knows_organisers and _is_signed_in(asked):
            return None
        slug = await self._slug_of(route.seat) if route.seat else route.slug
        if slug is None:
            return None
        is_an_event = bool(route.seat) or route.sharing.find is find_event
        ticket = Ticket(route.sharing.find, slug, route.asked.get("key", ""), slug if is_an_event else "")
        if not (subject := await self._admission.admit(ticket)):
            return None
        language = language_for(asked.get(b"accept-language", b"")[:200])
        address = Address(origin, route, language, subject.identity)
        if not (copy := self._pages.at_hand(address, subject)):
            # A seat's older page would offer again what its holder has just done.
            copy = await self._pages.draw(address, subject, may_be_older=not route.seat)
            await desk.readers_turn()
            still = await self._admission.admit(ticket)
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


@lru_cache(4096)
def _api_route(path: str, query: bytes) -> tuple[Ticket | None, bool]:
    """Return what a request for a board or a stream asks to see, and whether it is the stream."""
    if (found := _API_ROUTE.fullmatch(path)) is None:
        return None, False
    key = parse_qs(query.decode(errors="replace")).get("key", [""])[-1]
    return Ticket(find_event, found[1], key, found[1]), found[2] == "stream"


async def _stream(event: Event, key: str, shared: Headers, receive: Receive, send: Send) -> None:
    topic = Topic(event.pk, event.slug, event.visibility, key if event.visibility == "private" else "")
    await hub.serve(topic, event.version, [*shared, *_STREAM], receive, send)


def _time_now(shared: Headers) -> Reply:
    """In milliseconds, for timer.js. A shared page can't say what the time is."""
    body = b"%d" % (time.time() * 1000)
    own = [JSON, (b"cache-control", b"no-store"), (b"content-length", b"%d" % len(body))]
    return 200, [*shared, *own], body


@lru_cache(64)
def _shared_headers(origin: tuple[str, bytes | None, bytes | None]) -> Headers | None:
    """What the middleware adds to any answer of the API, or None if it would refuse or redirect this one."""
    scope = Origin(*origin).scope("/api/v1/")
    scope["headers"].append((b"origin", b"null"))
    request = ASGIRequest(scope, io.BytesIO())
    try:
        request.get_host()
    except DisallowedHost:
        return None
    response = SecurityMiddleware(cast(Any, CorsMiddleware(lambda _request: HttpResponse())))(request)
    if not isinstance(response, HttpResponse) or response.status_code != HTTPStatus.OK:
        return None
    # The answer is the same for every origin, and is no page. Every header takes time.
    for name in ("Content-Type", "Vary", "Referrer-Policy", "Cross-Origin-Opener-Policy"):
        del response[name]
    return [(name.lower().encode(), value.encode()) for name, value in response.items()]
