"""Requests to an ASGI application, made as a server would make them."""

import asyncio
import json

from django.db import connection

from config.asgi import application


class Visit:
    """One request. While `reading` is clear, the client takes nothing."""

    def __init__(self, path, app=application, method="GET", pieces=(b"",), **headers):
        named = [
            (name.replace("_", "-").encode(), value.encode())
            for name, value in ({"host": "localhost"} | headers).items()
        ]
        path, _mark, query = path.partition("?")
        scope = {"type": "http", "method": method, "scheme": "http", "path": path, "headers": named}
        scope["query_string"] = query.encode()
        self.incoming, self.reading, self.pieces, self.status = asyncio.Queue(), asyncio.Event(), [], None
        for left, piece in enumerate(pieces, 1 - len(pieces)):
            self.incoming.put_nowait({"type": "http.request", "body": piece, "more_body": left < 0})
        self.reading.set()
        self.task = asyncio.create_task(app(scope, self.incoming.get, self._take))

    async def _take(self, message):
        await self.reading.wait()
        if "status" in message:
            self.status, self.headers = (
                message["status"],
                {n.lower().decode(): v.decode() for n, v in message["headers"]},
            )
        else:
            self.pieces.append(message.get("body", b""))
            if not message.get("more_body"):
                self.leave()

    def leave(self):
        self.incoming.put_nowait({"type": "http.disconnect"})

    def __await__(self):
        yield from asyncio.wait_for(self.task, 60).__await__()
        return self

    @property
    def body(self):
        return b"".join(self.pieces)

    @property
    def versions(self):
        return [json.loads(piece[6:])["version"] for piece in self.pieces if piece.startswith(b"data:")]


async def until(check):
    async with asyncio.timeout(60):
        while not check():
            await asyncio.sleep(0.01)


async def do(work, *arguments, **more):
    def then_close():
        try:
            return work(*arguments, **more)
        finally:
            connection.close()

    return await asyncio.to_thread(then_close)
