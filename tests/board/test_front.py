"""The layers in front of Django, driven as a server would drive them."""

import asyncio
import gzip
import json
import threading

import pytest
from django.db import connection

from config.asgi import application
from config.gate import MOST_AT_ONCE, Gate
from tests.support.cup import Cup
from tournaments.board import cache
from tournaments.board.live import asgi
from tournaments.board.live.hub import hub
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events import delete_event, edit_event
from tournaments.services.setup import Details

BOARD, STREAM = "/api/v1/events/cup/board/", "/api/v1/events/cup/stream/"


class Visit:
    """One request. While `reading` is clear, the client takes nothing."""

    def __init__(self, path, app=application, method="GET", pieces=(b"",), **headers):
        named = [
            (name.replace("_", "-").encode(), value.encode())
            for name, value in ({"host": "localhost"} | headers).items()
        ]
        scope = {"type": "http", "method": method, "scheme": "http", "path": path, "headers": named}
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


def run(scenario):
    """Each test is a coroutine, with Django's own work on a thread."""

    def test(cup, monkeypatch, settings):
        asyncio.run(scenario(cup, monkeypatch, settings))

    return pytest.mark.django_db(transaction=True)(test)


async def do(work, *arguments, **more):
    def then_close():
        try:
            return work(*arguments, **more)
        finally:
            connection.close()

    return await asyncio.to_thread(then_close)


@pytest.fixture
def cup(settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    yield Cup.started("round-robin", "abcd")
    application._events._known.clear()  # or the watch would go on querying during other tests


@run
async def test_the_answer_is_djangos_own(cup, monkeypatch, settings):
    thin, thick = (
        await Visit(BOARD, origin="http://a.example"),
        await Visit(BOARD, application._application, origin="http://a.example"),
    )
    assert (thin.status, thin.body) == (200, thick.body)
    for own in ("vary", "allow", "referrer-policy", "cross-origin-opener-policy"):
        thick.headers.pop(own, None)
    assert thick.headers.items() <= thin.headers.items()
    packed = await Visit(BOARD, accept_encoding="br, gzip")
    assert (packed.headers["content-encoding"], gzip.decompress(packed.body)) == ("gzip", thin.body)
    assert (await Visit(BOARD, accept_encoding="gzip;q=0")).body == thin.body
    assert (await Visit(BOARD, if_none_match=f"W/{thin.headers['etag']}")).status == 304
    assert (await Visit(BOARD, authorization="Bearer forged")).status == 401
    assert (await Visit(BOARD, host="rebound.example")).status == 400


@run
async def test_a_write_shows_at_once_and_is_built_and_compressed_once(cup, monkeypatch, settings):
    await Visit(BOARD)
    calls = []
    for module, name in ((cache, "build_board"), (gzip, "compress")):
        real = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *a, real=real, name=name, **k: calls.append(name) or real(*a, **k)
        )
    await do(cup.play, "a 1-0 b")
    visits = await asyncio.gather(*(Visit(BOARD, accept_encoding="gzip") for _ in range(200)))
    assert {json.loads(gzip.decompress(visit.body))["version"] for visit in visits} == {
        (await do(lambda: cup.event)).version
    }
    assert calls == ["build_board", "compress"]


@run
async def test_an_event_that_turns_private_or_is_deleted_is_gone_at_once(cup, monkeypatch, settings):
    stream = Visit(STREAM)
    await until(lambda: stream.versions)
    for visibility, status in (("public", 200), ("private", 404), ("public", 200)):
        await do(edit_event, cup.id, Details("Cup", visibility), by=COMMAND_LINE)
        assert (await Visit(BOARD)).status == status
        if visibility == "private":
            await stream
    await do(delete_event, cup.id, by=COMMAND_LINE)
    assert (await Visit(BOARD)).status == 404


@run
async def test_another_processs_change_is_noticed_with_no_message(cup, monkeypatch, settings):
    stream, _board = Visit(STREAM), await Visit(BOARD)
    await until(lambda: stream.versions)
    await do(Event.objects.update, name="Renamed", version=99)
    await until(lambda: 99 in stream.versions)
    assert json.loads((await Visit(BOARD)).body)["name"] == "Renamed"
    await do(Event.objects.update, visibility="private")
    await stream
    assert (await Visit(BOARD)).status == 404


@run
async def test_streams_are_counted_take_no_threads_and_queue_nothing_for_the_slow(cup, monkeypatch, settings):
    settings.CUPBOARD_MAX_STREAMS = 300
    slow, *others = streams = [Visit(STREAM) for _ in range(300)]
    await until(lambda: all(stream.versions for stream in streams))
    assert threading.active_count() < 30
    refused = await Visit(STREAM)
    assert (refused.status, json.loads(refused.body)["code"]) == (429, "too_many_streams")
    slow.reading.clear()
    [first] = slow.versions
    for number, result in enumerate(("a 1-0 b", "a 1-0 c", "a 1-0 d"), 1):
        await do(cup.play, result)
        await until(lambda number=number: all(stream.versions[-1] == first + number for stream in others))
    slow.reading.set()
    await until(lambda: slow.versions[-1] == first + 3)
    assert slow.versions == [first, first + 1, first + 3]
    slow.reading.clear()
    for stream in streams:
        stream.leave()
    await asyncio.gather(*streams)
    assert hub.open == 0


def test_a_client_that_stops_reading_a_long_answer_is_let_go(monkeypatch):
    monkeypatch.setattr(asgi, "_SECONDS_TO_TAKE_AN_ANSWER", 0.05)
    taken = []

    async def send(message):
        taken.append(len(message.get("body", b"")))
        if len(taken) > 1:
            await asyncio.Event().wait()

    asyncio.run(asgi.answer(send, 200, [], bytes(4_000_000)))
    assert sum(taken) == 128 * 1024


def test_the_gate_refuses_large_bodies_and_lets_only_so_many_work_at_once():
    working, carry_on = [], asyncio.Event()

    async def app(scope, receive, send):
        while (message := await receive()).get("more_body"):
            pass
        if message["type"] == "http.request":
            working.append(scope["path"])
            await carry_on.wait()
            await asgi.answer(send, 200, [], b"done")

    async def scenario():
        gate, megabyte = Gate(app), bytes(2**20)
        assert (await Visit("/", gate, "POST", content_length="3000000")).status == 413
        assert (await Visit("/", gate, "POST", [megabyte] * 3)).status == 413
        upload = Visit("/", gate, "POST", [megabyte] * 3, content_type="multipart/form-data")
        visits = [upload, *(Visit("/", gate) for _ in range(MOST_AT_ONCE + 5)), Visit("/healthz", gate)]
        await until(lambda: "/healthz" in working)
        assert len(working) == MOST_AT_ONCE + 1
        for visit in visits[:MOST_AT_ONCE]:
            visit.reading.clear()
        carry_on.set()
        assert {visit.body for visit in await asyncio.gather(*visits[MOST_AT_ONCE:])} == {b"done"}

    asyncio.run(scenario())
