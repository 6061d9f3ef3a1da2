"""A crowd of emulated phones and screens, which make the requests that the shipped scripts make.

Run as a script with a port and a JSON file that lists each device's kind, page and stream. It prints a line
whenever all of them show a new version. With `--log` it prints each request instead, which a Chromium test
compares with a real page's.
"""

import asyncio
import gzip
import json
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple, cast

import uvloop

_BEHIND_SECONDS, _DISPLAY_GAP_SECONDS, _DISPLAY_CHECK_SECONDS = 0.5, 0.4, 10
_BROWSER = "Host: 127.0.0.1\r\nAccept: */*\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: en-GB,en\r\n"


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Crowd:
    def __init__(self, port: int, size: int, *, logs: bool) -> None:
        self.port, self.size, self.logs = port, size, logs
        self._reached: Counter[int] = Counter()
        self._bytes: dict[int, list[int]] = defaultdict(list)

    def reached(self, versions: range, received: int) -> None:
        """One device has come to show these, the last of them for so many bytes."""
        self._bytes[versions[-1]].append(received)
        for version in versions:
            self._reached[version] += 1
            if self._reached[version] == self.size:
                sizes = self._bytes[version] or [0]
                print(
                    json.dumps([version, time.monotonic(), sum(sizes) / len(sizes), max(sizes)]), flush=True
                )


class Connection:
    """Kept alive between requests, as a browser's is."""

    def __init__(self, device: "Device") -> None:
        self._device = device
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, headers: dict[str, str]) -> asyncio.StreamReader:
        if self._streams is None or self._streams[0].at_eof():
            if self._streams:
                self._streams[1].close()
            self._streams = await asyncio.open_connection("127.0.0.1", self._device.crowd.port)
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self._streams[1].write(f"GET {path} HTTP/1.1\r\n{_BROWSER}{lines}\r\n".encode())
        return self._streams[0]

    async def get(self, path: str, headers: dict[str, str]) -> Answer:
        try:
            head = await (reader := await self.ask(path, headers)).readuntil(b"\r\n\r\n")
        except (asyncio.IncompleteReadError, ConnectionError):  # the server had just closed it as idle
            self._streams = None
            head = await (reader := await self.ask(path, headers)).readuntil(b"\r\n\r\n")
        first, *lines = head.decode().rstrip().split("\r\n")
        found = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        answer = Answer(
            int(first[9:12]), found, await reader.readexactly(int(found.get("content-length", 0)))
        )
        assert answer.status in (200, 226, 304), (path, answer)
        self._device.received += len(head) + len(answer.body)
        return answer


class Text:
    """As source.js's. It keeps the body only to know what to ask for next."""

    def __init__(self, device: "Device") -> None:
        self._crowd, self.connection, self._etag = device.crowd, Connection(device), ""
        self.body, self.stored_etag = b"", ""  # the second is of the copy in the browser's own cache

    async def read(self, path: str) -> int:
        """Return the version."""
        seen = self._etag or self.stored_etag
        headers = ({"If-None-Match": seen} if seen else {}) | {"A-IM": "lines" if self._etag else "identity"}
        answer = await self.connection.get(path, headers)
        if self._crowd.logs:
            print(json.dumps([path, headers["A-IM"], answer.status if self._etag else 200]), flush=True)
        if answer.status == 200:
            self.body = answer.body
        self._etag = answer.headers["etag"]
        return int(answer.headers["cupboard-version"])


class Device:
    """An event's page or a seat, as live.js keeps it."""

    def __init__(self, crowd: Crowd, address: str, stream: str) -> None:
        self.crowd, self.address, self._stream = crowd, address, stream
        self.newest = self.shown = self.received = 0
        self.announced, self.page = asyncio.Event(), Text(self)

    async def live(self) -> None:
        await self.open()
        await asyncio.gather(self._listen(), self.follow())

    async def open(self) -> None:
        headers = (await self.page.connection.get(self.address, {})).headers
        if "no-store" not in headers["cache-control"]:
            self.page.stored_etag = headers["etag"]

    async def _listen(self) -> None:
        connection = Connection(self)
        reader = await connection.ask(self._stream, {})
        while data := await reader.read(4096):
            self.received += len(data)
            if (at := data.rfind(b'"version": ')) >= 0:
                self.newest = int(data[at + 11 : data.index(b"}", at)])
                self.announced.set()
        raise ConnectionError(f"{self._stream} ended")

    async def follow(self) -> None:
        while await self.announced.wait():
            self.announced.clear()
            while (wanted := self.newest) > self.shown:
                await self.update()
                if self.shown < wanted:
                    await asyncio.sleep(_BEHIND_SECONDS)

    async def update(self) -> None:
        if (version := await self.read()) > self.shown:
            self.crowd.reached(range(self.shown + 1 if self.shown else version, version + 1), self.received)
            self.shown, self.received = version, 0

    async def read(self) -> int:
        return await self.page.read(self.address)


class Follower(Device):
    """A page with `?q=`, which is the shared one and what the search adds to it."""

    async def open(self) -> None:
        await self.page.connection.get(self.address, {})
        self._search, self._shared = Text(self), ""

    async def read(self) -> int:
        path, _, query = self.address.partition("?")
        known, body = self._shared, self._search.body
        search, *shared = await asyncio.gather(
            self._search.read(f"{path}followed/?{query}"), *([self.page.read(known)] if known else [])
        )
        if self._search.body is not body:
            self._shared = path + json.loads(gzip.decompress(self._search.body))["page"]
        if self._shared != known:
            shared = [await self.page.read(self._shared)]
        return min(search, *shared)


class Display(Device):
    """As follow.js keeps it."""

    async def follow(self) -> None:
        while True:
            await asyncio.wait(
                [waiting := asyncio.create_task(self.announced.wait())], timeout=_DISPLAY_CHECK_SECONDS
            )
            waiting.cancel()
            self.announced.clear()
            await self.update()
            if self.shown < self.newest:
                self.announced.set()
            await asyncio.sleep(_DISPLAY_GAP_SECONDS)


class Reloader(Device):
    """Fetches its whole address after every result, as a scoreboard does the board."""

    async def read(self) -> int:
        announced = self.newest
        return int(
            (await self.page.connection.get(self.address, {})).headers.get("cupboard-version", announced)
        )


_KINDS = {"page": Device, "follower": Follower, "display": Display, "reloader": Reloader}


async def main(port: int, listed: list[list[str]], *, logs: bool) -> None:
    crowd = Crowd(port, len(listed), logs=logs)
    await asyncio.gather(*(_KINDS[kind](crowd, address, stream).live() for kind, address, stream in listed))


if __name__ == "__main__":
    devices = cast(list[list[str]], json.loads(Path(sys.argv[2]).read_text()))
    uvloop.run(main(int(sys.argv[1]), devices, logs="--log" in sys.argv))
