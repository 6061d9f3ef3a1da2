"""Holds open streams, which announce an event's version. One holds no thread and no database connection."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.live.asgi import Headers, Message, Receive, Send, refuse
from tournaments.live.right_of_way import desk
from tournaments.live.topics import Topic, versions_of
from tournaments.live.watch import watch

STREAM_HEADERS = {"Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
_KEEP_ALIVE_SECONDS = 20
# A burst of results is announced once, so that the server isn't kept from everything else.
_PAUSE_FOR_EACH_STREAM, _LONGEST_PAUSE = 0.00005, 0.4


@dataclass
class _Channel:
    version: int | None  # None once it has ended
    listeners: int = 0
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    woken_at: float = field(default_factory=time.monotonic)

    def stir(self) -> None:
        self.woken.set()
        self.woken, self.woken_at = asyncio.Event(), time.monotonic()


def announcement(version: int) -> bytes:
    return b'data: {"version": %d}\n\n' % version


def _piece(body: bytes) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": True}


class _Hub:
    def __init__(self) -> None:
        self._channels: dict[Topic, _Channel] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self.open = 0

    def end_all(self) -> None:
        self._announce(dict.fromkeys(self._channels))

    async def serve(self, topic: Topic, version: int, headers: Headers, receive: Receive, send: Send) -> None:
        if self.open >= settings.CUPBOARD_MAX_STREAMS:
            detail = _("This server has all the streams that it can hold. Try again, or poll the board.")
            return await refuse(
                send, HTTPStatus.TOO_MANY_REQUESTS, "too_many_streams", detail, [(b"retry-after", b"30")]
            )
        self._loop = asyncio.get_running_loop()
        watch.keep_calling(self._look)
        channel = self._channels.get(topic) or self._channels.setdefault(topic, _Channel(version))
        channel.listeners, self.open = channel.listeners + 1, self.open + 1
        telling = asyncio.create_task(_tell(channel, version, headers, send))
        try:
            while (await receive())["type"] != "http.disconnect":  # which also follows a finished answer
                pass
        finally:
            telling.cancel()
            channel.listeners, self.open = channel.listeners - 1, self.open - 1
            if not channel.listeners and self._channels.get(topic) is channel:
                del self._channels[topic]
        return None

    def _look(self) -> float | None:
        """On the watch's thread."""
        if not (self._loop and (channels := self._channels.copy())):
            return None
        versions = versions_of(list(channels))
        for topic, channel in channels.items():
            if (versions[topic] or 0) < (channel.version or 0):  # restored, and a stream never counts down
                versions[topic] = None
        changed = {
            topic: channel for topic, channel in channels.items() if channel.version != versions[topic]
        }
        for topic in changed:
            watch.outdate(topic.slug)  # first, so that whoever hears of a version gets its board
        self._loop.call_soon_threadsafe(self._announce, versions)
        return min(_LONGEST_PAUSE, _PAUSE_FOR_EACH_STREAM * sum(one.listeners for one in changed.values()))

    def _announce(self, versions: Mapping[Topic, int | None]) -> None:
        quiet_since = time.monotonic() - _KEEP_ALIVE_SECONDS
        for topic, version in versions.items():
            if (channel := self._channels.get(topic)) is None:
                continue
            if channel.version != version or channel.woken_at < quiet_since:
                channel.version = version
                channel.stir()
            if version is None:
                del self._channels[topic]


hub = _Hub()


async def _tell(channel: _Channel, sent: int, headers: Headers, send: Send) -> None:
    """While a client is slow to read, nothing queues for it: it gets the latest version when it can."""
    await send({"type": "http.response.start", "status": HTTPStatus.OK.value, "headers": headers})
    await send(_piece(announcement(sent)))
    while channel.version is not None:
        if channel.version > sent:
            await send(_piece(announcement(sent := channel.version)))
            continue
        await channel.woken.wait()
        await desk.readers_turn()
        if channel.version is not None and channel.version <= sent:
            await send(_piece(b": still here\n\n"))
    await send({"type": "http.response.body"})
