"""The bounds on what reaches Django."""

import asyncio

from config.gate import MOST_AT_ONCE, Gate
from tests.support.visits import Visit, until
from tournaments.board.live import asgi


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
