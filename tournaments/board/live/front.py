"""Answers for a public event's board and stream, without Django. Anything else is passed on to it."""

import io
import re
from functools import lru_cache
from http import HTTPStatus
from typing import Any, cast

from corsheaders.middleware import CorsMiddleware
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware

from tournaments.board.cache import BuiltBoard
from tournaments.board.live.asgi import Application, Headers, Receive, Scope, Send, answer
from tournaments.board.live.hub import STREAM_HEADERS, hub
from tournaments.board.live.public_events import PublicEvents
from tournaments.board.live.topics import Topic

_ROUTE = re.compile(r"/api/v1/events/([-a-zA-Z0-9_]{1,80})/(board|stream)/")
_TAKES_GZIP = re.compile(rb"gzip(?! *; *q=0(\.0*)? *(,|$))")
_STREAM = [(name.lower().encode(), value.encode()) for name, value in STREAM_HEADERS.items()]
_BOARD = [(b"cache-control", b"no-cache"), (b"vary", b"Accept-Encoding")]
_JSON = (b"content-type", b"application/json")


class Front:
    def __init__(self, application: Application) -> None:
        self._application, self._events = application, PublicEvents()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET" and (route := _ROUTE.fullmatch(scope["path"])):
            asked = dict(scope["headers"])
            shared = _shared_headers(scope["scheme"], asked.get(b"host"), asked.get(b"x-forwarded-proto"))
            if shared and b"authorization" not in asked:  # a bad token is refused even here
                slug = route[1]
                if route[2] == "stream":
                    if event := await self._events.event(slug):
                        topic = Topic(event.pk, slug, event.visibility)
                        return await hub.serve(topic, event.version, [*shared, *_STREAM], receive, send)
                elif board := self._events.board_at_hand(slug) or await self._events.board(slug):
                    reply = _for_board(board, asked, shared)
                    del board  # so that a slow client holds only the bytes that it is sent
                    return await answer(send, *reply)
        return await self._application(scope, receive, send)


def _for_board(board: BuiltBoard, asked: dict[bytes, bytes], shared: Headers) -> tuple[int, Headers, bytes]:
    etag = board.etag.encode()
    headers = [*shared, *_BOARD, (b"etag", etag)]
    if (seen := asked.get(b"if-none-match")) and (etag in seen or seen == b"*"):
        return 304, headers, b""
    body = board.body
    if (codings := asked.get(b"accept-encoding")) and _TAKES_GZIP.search(codings):
        body = board.gzipped()
        headers.append((b"content-encoding", b"gzip"))
    return 200, [*headers, _JSON, (b"content-length", b"%d" % len(body))], body


@lru_cache(64)
def _shared_headers(scheme: str, host: bytes | None, forwarded: bytes | None) -> Headers | None:
    """What the middleware adds to any answer of the API, or None if it would refuse or redirect this one."""
    given = {b"host": host, b"x-forwarded-proto": forwarded, b"origin": b"null"}
    scope = {"method": "GET", "path": "/api/v1/", "scheme": scheme}
    request = ASGIRequest(scope | {"headers": [pair for pair in given.items() if pair[1]]}, io.BytesIO())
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
