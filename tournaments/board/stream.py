"""Server-sent events that announce an event's version.

Django decides who may listen and sends the first message. The stream then carries on out here, where it
holds no thread and no database connection. One thread in each process watches the versions for all of them.
"""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from tournaments.models import Event, League, Participant

_Message: TypeAlias = Mapping[str, Any]
_Receive: TypeAlias = Callable[[], Awaitable[_Message]]
_Send: TypeAlias = Callable[[_Message], Awaitable[None]]

_SCOPE_KEY = "cupboard.follow"
_LOOK_EVERY_SECONDS = 0.25  # for changes made by other processes
_KEEP_ALIVE_SECONDS = 20

logger = logging.getLogger(__name__)


class _Topic(NamedTuple):
    """A stream ends when the visibility changes or its key is revoked, to be checked again."""

    event_id: int
    visibility: str
    key: str  # a seat's or a display's


@dataclass
class _Channel:
    version: int | None  # None once it has ended
    listeners: int = 0
    changed: asyncio.Future[None] = field(default_factory=asyncio.Future)

    def announce(self, version: int | None) -> None:
        self.version = version
        woken, self.changed = self.changed, asyncio.Future()
        woken.set_result(None)


def _message(version: int) -> bytes:
    return b'data: {"version": %d}\n\n' % version


def stream_response(request: HttpRequest, event: Event, key: str = "") -> HttpResponse:
    """Without `Streams` around Django it ends after one message, and a browser connects again."""
    getattr(request, "scope", {}).get(_SCOPE_KEY, []).append(
        (_Topic(event.pk, event.visibility, key), event.version)
    )
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return HttpResponse(_message(event.version), content_type="text/event-stream", headers=headers)


class _Hub:
    def __init__(self) -> None:
        self._channels: dict[_Topic, _Channel] = {}
        self._look_now = threading.Event()
        self._watching: asyncio.AbstractEventLoop | None = None

    def look_now(self) -> None:
        self._look_now.set()

    def end_all(self) -> None:
        for channel in self._channels.values():
            channel.announce(None)
        self._channels.clear()

    async def follow(self, topic: _Topic, sent: int, receive: _Receive, send: _Send) -> None:
        if self._watching is not (loop := asyncio.get_running_loop()):
            self._watching = loop
            threading.Thread(target=self._watch, args=[loop], name="versions", daemon=True).start()
        channel = self._channels.setdefault(topic, _Channel(sent))
        channel.listeners += 1
        gone = asyncio.ensure_future(receive())  # the request has been read, so only a disconnect is left
        try:
            while channel.version is not None and not gone.done():
                if channel.version > sent:
                    sent = channel.version
                    await _send_body(send, _message(sent))
                    continue
                waiting: list[asyncio.Future[Any]] = [channel.changed, gone]
                done, _ = await asyncio.wait(
                    waiting, timeout=_KEEP_ALIVE_SECONDS, return_when="FIRST_COMPLETED"
                )
                if not done:
                    await _send_body(send, b": still here\n\n")
            await send({"type": "http.response.body"})
        finally:
            gone.cancel()
            channel.listeners -= 1
            if not channel.listeners and self._channels.get(topic) is channel:
                del self._channels[topic]

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        while not loop.is_closed():
            self._look_now.wait(_LOOK_EVERY_SECONDS)
            self._look_now.clear()
            if not (topics := list(self._channels)):
                connection.close()
                continue
            try:
                versions = _versions_of(topics)
            except Error as error:
                logger.warning("Streams can't reach the database: %s", error)
                connection.close()
            else:
                if not loop.is_closed():
                    loop.call_soon_threadsafe(self._announce, versions)

    def _announce(self, versions: Mapping[_Topic, int | None]) -> None:
        for topic, version in versions.items():
            if (channel := self._channels.get(topic)) and channel.version != version:
                channel.announce(version)
                if version is None:
                    del self._channels[topic]


hub = _Hub()


def _versions_of(topics: Sequence[_Topic]) -> dict[_Topic, int | None]:
    events = Event.objects.filter(pk__in={topic.event_id for topic in topics})
    found = {row[:2]: row[2] for row in events.values_list("id", "visibility", "version")}
    keys, used = {""}, {topic.key for topic in topics} - {""}
    for model, column in (
        ((Participant, "key"), (Event, "display_key"), (League, "display_key")) if used else ()
    ):
        keys.update(model._default_manager.filter(**{f"{column}__in": used}).values_list(column, flat=True))
    return {topic: found.get(topic[:2]) if topic.key in keys else None for topic in topics}


async def _send_body(send: _Send, body: bytes) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": True})


class Streams:
    """Wraps Django's ASGI application, and keeps open the answers made by `stream_response`."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application

    async def __call__(self, scope: dict[str, Any], receive: _Receive, send: _Send) -> None:
        followed: list[tuple[_Topic, int]] = []

        async def keep_open(message: _Message) -> None:
            if followed and "headers" in message:
                kept = [pair for pair in message["headers"] if pair[0].lower() != b"content-length"]
                message = {**message, "headers": kept}
            elif followed:
                message = {**message, "more_body": True}
            await send(message)

        if scope.get("method") == "GET":
            scope = {**scope, _SCOPE_KEY: followed}
        await self._application(scope, receive, keep_open)
        if followed:
            await hub.follow(*followed[0], receive, send)
