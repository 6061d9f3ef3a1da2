"""What a client that is slow to read may keep in memory."""

import asyncio
import tracemalloc
from functools import partial

from config.gate import Gate
from tournaments.live import long_answers
from tournaments.live.asgi import answer

MEGABYTE, PIECE = 2**20, 128 * 1024


async def until(check):
    """Nothing here waits for a clock or a thread, so it needs only to let the other tasks run."""
    async with asyncio.timeout(60):
        while not check():
            await asyncio.sleep(0)


class Reader:
    """Takes as many pieces of the body as it is allowed, and then waits."""

    def __init__(self, body=b"", pieces=0, through=None):
        self.taken, self.is_waiting, self._allowed = 0, False, asyncio.Semaphore(pieces)
        self.task = asyncio.create_task(through(self._take) if through else answer(self._take, 200, [], body))

    async def _take(self, message):
        if "body" in message:
            self.is_waiting = True
            await self._allowed.acquire()
            self.taken, self.is_waiting = self.taken + len(message["body"]), False

    async def stalled(self):
        await until(lambda: self.is_waiting)
        return self

    async def read(self, pieces=2000):
        wanted = self.taken + pieces * PIECE
        for _ in range(pieces):
            self._allowed.release()
        await until(lambda: self.taken == wanted or self.task.done())
        return self.taken


def test_a_client_that_stops_reading_is_let_go(monkeypatch):
    monkeypatch.setattr(long_answers, "_SECONDS_TO_TAKE_AN_ANSWER", 0.05)

    async def scenario():
        reader = Reader(bytes(4 * MEGABYTE), pieces=1)
        await reader.task
        return reader.taken

    assert asyncio.run(scenario()) == PIECE
    assert not long_answers._unsent


def test_past_128_megabytes_whoever_has_read_nothing_for_longest_is_let_go():
    async def scenario():
        bodies = [bytes([filling]) * 32 * MEGABYTE for filling in range(5)]
        first, second, third, fourth = [await Reader(body).stalled() for body in bodies[:4]]
        await first.read(1)
        fifth = await Reader(bodies[4]).stalled()
        return [await reader.read() for reader in (first, second, third, fourth, fifth)]

    assert [taken // MEGABYTE for taken in asyncio.run(scenario())] == [32, 0, 32, 32, 32]
    assert not long_answers._unsent


def test_a_board_counts_once_however_many_are_reading_it():
    async def scenario():
        board = bytes(4 * MEGABYTE)
        readers = [Reader(board) for _ in range(50)]
        await readers[-1].stalled()
        return {await reader.read() for reader in readers}

    assert asyncio.run(scenario()) == {4 * MEGABYTE}


def test_equal_answers_from_django_are_held_once_and_all_sent_whole():
    async def django(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": bytes(4 * MEGABYTE)})

    async def scenario():
        gate, scope = Gate(django), {"headers": [], "path": "/", "method": "GET"}
        readers = [await Reader(through=partial(gate, scope, None)).stalled() for _ in range(50)]
        held, _peak = tracemalloc.get_traced_memory()
        return held, {await reader.read() for reader in readers}

    tracemalloc.start()
    try:
        held, taken = asyncio.run(scenario())
    finally:
        tracemalloc.stop()
    assert taken == {4 * MEGABYTE}
    assert held < 4 * MEGABYTE + 50 * 2 * PIECE


def test_an_answer_larger_than_the_bound_is_sent_whole_beside_others():
    async def scenario():
        export = await Reader(bytes(129 * MEGABYTE)).stalled()
        board = await Reader(bytes(MEGABYTE)).stalled()
        return await export.read(), await board.read()

    assert asyncio.run(scenario()) == (129 * MEGABYTE, MEGABYTE)
