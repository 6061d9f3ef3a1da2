"""The baseline: an ASGI app that only sends a file's bytes, holds streams and broadcasts on a PUT."""

import asyncio
import socket
import sys
from pathlib import Path
from typing import Any

import uvicorn

_BODY = Path(sys.argv[1]).read_bytes()
_HEADERS = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(_BODY))]
_listeners: list[asyncio.Queue[bytes]] = []


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["path"].endswith("/stream/"):
        await send(
            {
                "type": "http.response.start",
                "status": 200,
                "headers": [(b"content-type", b"text/event-stream")],
            }
        )
        _listeners.append(queue := asyncio.Queue[bytes]())
        message = b'data: {"version": 1}\n\n'
        while True:
            await send({"type": "http.response.body", "body": message, "more_body": True})
            message = await queue.get()
    if scope["method"] == "PUT":
        for queue in _listeners:
            queue.put_nowait(b'data: {"version": 2}\n\n')
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    await send({"type": "http.response.body", "body": _BODY})


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(uvicorn.Config(application, lifespan="off", log_config=None, access_log=False)).run(
        [listener]
    )
