"""The little of ASGI that the layers in front of Django need."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

Scope: TypeAlias = dict[str, Any]
Message: TypeAlias = Mapping[str, Any]
Headers: TypeAlias = Sequence[tuple[bytes, bytes]]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]
Application: TypeAlias = Callable[[Scope, Receive, Send], Awaitable[None]]

_PIECE = 128 * 1024
_SECONDS_TO_TAKE_AN_ANSWER = 120


async def answer(send: Send, status: int, headers: Headers, body: bytes) -> None:
    """A long body goes in pieces, so that the server never copies all of it for a slow client."""
    await send({"type": "http.response.start", "status": status, "headers": headers})
    if len(body) <= _PIECE:
        return await send({"type": "http.response.body", "body": body})
    with suppress(TimeoutError):  # the server closes a connection whose answer is left unfinished
        async with asyncio.timeout(_SECONDS_TO_TAKE_AN_ANSWER):
            for end in range(_PIECE, len(body) + _PIECE, _PIECE):
                await send(
                    {
                        "type": "http.response.body",
                        "body": body[end - _PIECE : end],
                        "more_body": end < len(body),
                    }
                )
    return None


async def refuse(send: Send, status: int, code: str, detail: str, headers: Headers = ()) -> None:
    body = json.dumps({"code": code, "detail": detail}).encode()
    own = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await answer(send, status, [*own, (b"access-control-allow-origin", b"*"), *headers], body)
