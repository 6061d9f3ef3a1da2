"""The little of ASGI that the layers in front of Django need."""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, TypeAlias

from tournaments.live.long_answers import PIECE, in_pieces

Scope: TypeAlias = dict[str, Any]
Message: TypeAlias = Mapping[str, Any]
Headers: TypeAlias = Sequence[tuple[bytes, bytes]]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]
Application: TypeAlias = Callable[[Scope, Receive, Send], Awaitable[None]]


async def answer(send: Send, status: int, headers: Headers, body: bytes) -> None:
    """A long body goes in pieces, so that the server never copies all of it for a slow client."""
    await send({"type": "http.response.start", "status": status, "headers": headers})
    if len(body) <= PIECE:
        return await send({"type": "http.response.body", "body": body})
    async with in_pieces(body) as pieces:
        for piece, more in pieces:
            await send({"type": "http.response.body", "body": piece, "more_body": more})
    return None


async def refuse(send: Send, status: int, code: str, detail: str, headers: Headers = ()) -> None:
    body = json.dumps({"code": code, "detail": detail}).encode()
    own = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await answer(send, status, [*own, (b"access-control-allow-origin", b"*"), *headers], body)
