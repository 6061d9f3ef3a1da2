"""Bounds what reaches Django: how large and slow a request may be, how many at once, and whose first."""

import asyncio
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.db import Error
from django.utils.translation import gettext as _
from rest_framework.permissions import SAFE_METHODS

from config.request_heads import are_too_long, names_a_strange_charset
from config.uploaders import has_an_account
from tournaments.api.errors import TOO_LARGE, UNAVAILABLE
from tournaments.exchange.reading.limits import MAX_UPLOAD_BYTES, MEGABYTE
from tournaments.live.asgi import Application, Headers, Message, Receive, Scope, Send, answer, refuse
from tournaments.live.long_answers import one_copy_of
from tournaments.live.right_of_way import desk

# Django gives each request a thread and a database connection of its own. The others wait their turn.
MOST_AT_ONCE = 24
# In a queue of their own. Threads share one interpreter, so more would only slow the desk.
READERS_AT_ONCE = 2
_HEALTH_CHECKS_AT_ONCE = 2  # in a queue of their own, since a busy server is still a healthy one
_LARGEST_UPLOAD = MAX_UPLOAD_BYTES + MEGABYTE  # an export and its form; docker/nginx.conf says the same
_SECONDS_TO_THE_REDRAW = 0.015  # a desk asks for its page as soon as it has saved
_SECONDS_TO_SEND, _SECONDS_TO_UPLOAD, _SECONDS_TO_DISCARD = 120, 30 * 60, 10


class _Allowance(NamedTuple):
    size: int
    seconds: float


class _Refused(Exception):
    def __init__(self, status: HTTPStatus, code: str, detail: str, headers: Headers = ()) -> None:
        super().__init__(status, code, detail, headers)


def _too_large() -> _Refused:
    return _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", str(TOO_LARGE))


def _check_headers(headers: Headers) -> None:
    if are_too_long(headers):
        raise _too_large()
    if names_a_strange_charset(headers):
        detail = _("The Content-Type names a charset that isn't read here. Send UTF-8.")
        raise _Refused(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "unsupported_media_type", detail)


async def _discard_body(receive: Receive) -> None:
    """Closing on a client that is still sending gives it a broken pipe in place of the answer."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_DISCARD):
            while (await receive()).get("more_body"):
                pass


class Gate:
    """A turn begins once the request is in and ends before the answer leaves: a slow client holds none."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._turns = asyncio.Semaphore(MOST_AT_ONCE)
        self._readers_turns = asyncio.Semaphore(READERS_AT_ONCE)
        self._health_turns = asyncio.Semaphore(_HEALTH_CHECKS_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked = dict(scope["headers"])
        try:
            _check_headers(scope["headers"])
            allowance = await self._allowance(asked)
        except _Refused as refusal:
            if asked.get(b"connection", b"").lower() == b"close" and b"expect" not in asked:
                await _discard_body(receive)
            return await refuse(send, *refusal.args)
        try:
            answered = await self._pass_on(scope, receive, allowance)
        except _Refused as refusal:
            return await refuse(send, *refusal.args)
        if answered:
            status, headers = answered[0]["status"], answered[0]["headers"]
            body = one_copy_of(b"".join(message.get("body", b"") for message in answered))
            answered.clear()
            await answer(send, status, headers, body)
        return None

    async def _allowance(self, headers: Mapping[bytes, bytes]) -> _Allowance:
        size = int(headers.get(b"content-length", 0))
        if size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return _Allowance(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, _SECONDS_TO_SEND)
        if size > _LARGEST_UPLOAD or not headers.get(b"content-type", b"").lower().startswith(b"multipart/"):
            raise _too_large()
        try:
            async with self._turns:
                if await asyncio.to_thread(has_an_account, list(headers.items())):
                    return _Allowance(size, _SECONDS_TO_UPLOAD)
        except Error as error:
            detail, wait = str(UNAVAILABLE), [(b"retry-after", b"5")]
            raise _Refused(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", detail, wait) from error
        detail, how = (
            _("To upload a file, sign in or send a valid token."),
            [(b"www-authenticate", b"Bearer")],
        )
        raise _Refused(HTTPStatus.UNAUTHORIZED, "not_authenticated", detail, how)

    async def _pass_on(self, scope: Scope, receive: Receive, allowance: _Allowance) -> list[Message]:
        is_a_write, is_the_admins = scope["method"] not in SAFE_METHODS, scope["path"].startswith("/admin/")
        is_the_desks, is_a_save = is_a_write or is_the_admins, is_a_write and is_the_admins
        turns = self._turns if is_the_desks else self._readers_turns
        if scope["path"] == "/healthz":
            turns = self._health_turns
        room, deadline = allowance.size, asyncio.get_running_loop().time() + allowance.seconds
        has_a_turn, refusal, turn = False, None, ExitStack()
        answered: list[Message] = []

        async def counted() -> Message:
            nonlocal room, has_a_turn, refusal
            if has_a_turn:
                return await receive()
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                detail, close = _("The request took too long to arrive."), [(b"connection", b"close")]
                refusal = _Refused(HTTPStatus.REQUEST_TIMEOUT, "too_slow", detail, close)
                return {"type": "http.disconnect"}
            if (room := room - len(message.get("body", b""))) < 0:
                refusal = _too_large()
                return {"type": "http.disconnect"}
            if message["type"] == "http.request" and not message.get("more_body"):
                has_a_turn = await turns.acquire()
                turn.callback(turns.release)
                if is_the_desks:
                    turn.enter_context(desk.working(and_then=_SECONDS_TO_THE_REDRAW * is_a_save))
                elif turns is self._readers_turns and desk.has_the_way:
                    await desk.readers_turn()
            return message

        async def kept(message: Message) -> None:
            answered.append(message)

        with turn:
            await self._application(scope, counted, kept)
        if refusal:
            raise refusal
        return answered
