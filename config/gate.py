"""Bounds what reaches Django: how large a request may be, and how many it works on at once."""

import asyncio
from http import HTTPStatus

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.board.live.asgi import Application, Message, Receive, Scope, Send, answer, refuse
from tournaments.exchange.reading.limits import MAX_UPLOAD_BYTES, MEGABYTE

# Django gives each request a thread and a database connection of its own. The others wait their turn.
MOST_AT_ONCE = 24
_LARGEST_UPLOAD = 2 * MAX_UPLOAD_BYTES + 2 * MEGABYTE  # results, entrants and the form around them


class Gate:
    """A turn begins once the request is in and ends before the answer leaves: a slow client holds none."""

    def __init__(self, application: Application) -> None:
        self._application, self._turns = application, asyncio.Semaphore(MOST_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        is_an_upload = headers.get(b"content-type", b"").lower().startswith(b"multipart/")
        room = _LARGEST_UPLOAD if is_an_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        is_too_large, has_a_turn = int(headers.get(b"content-length", 0)) > room, False
        answered: list[Message] = []

        async def counted() -> Message:
            nonlocal room, is_too_large, has_a_turn
            message = await receive()
            room -= len(message.get("body", b""))
            if is_too_large := room < 0:
                return {"type": "http.disconnect"}
            is_whole = message["type"] == "http.request" and not message.get("more_body")
            if is_whole and scope["path"] != "/healthz":  # a busy server is still a healthy one
                has_a_turn = await self._turns.acquire()
            return message

        async def kept(message: Message) -> None:
            answered.append(message)

        try:
            if not is_too_large:
                await self._application(scope, counted, kept)
        finally:
            if has_a_turn:
                self._turns.release()
        if is_too_large:
            await refuse(
                send, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", _("The request is too large.")
            )
        elif answered:
            status, sent_headers = answered[0]["status"], answered[0]["headers"]
            body = b"".join(message.get("body", b"") for message in answered)
            answered.clear()
            await answer(send, status, sent_headers, body)
