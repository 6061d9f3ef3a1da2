"""Readers wait for the desk, but not for ever."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from tournaments.live import right_of_way


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    # The thread that watches for changes may be running since an earlier test, and sleeps by this module.
    monkeypatch.setattr(right_of_way, "time", SimpleNamespace(monotonic=lambda: now[0], sleep=time.sleep))
    return now


def test_a_write_cuts_in_on_a_crowd_which_then_goes_on_in_order(clock):
    async def scenario():
        desk, served = right_of_way._Desk(), []

        async def reader(number):
            await desk.readers_turn()
            served.append(number)

        crowd = asyncio.gather(*map(reader, range(1000)))
        while not served:
            await asyncio.sleep(0)
        with desk.working():
            await asyncio.sleep(0.05)
            assert len(served) <= 100
        await crowd
        assert served == list(range(1000))

    asyncio.run(scenario())


@pytest.mark.parametrize("pause", [0, 0.01])
def test_a_desk_that_never_rests_leaves_readers_a_third_of_the_time(clock, pause):
    desk, has_the_way = right_of_way._Desk(), []
    for _request in range(600):
        with desk.working():
            has_the_way.append(desk.has_the_way)
            clock[0] += 0.03 - pause
        clock[0] += pause
    assert has_the_way.count(False) == pytest.approx(200, abs=30)
