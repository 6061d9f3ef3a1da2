"""Bank events played out by one Celery worker and by two, on PostgreSQL and Redis."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import psycopg

from benchmarks.measuring import Finding
from benchmarks.processes import Installation

_EVENTS, _TEAMS, _TURNS, _LONGEST_SECONDS = 200, 16, 3, 900
_MAKE_EVENTS = f"""
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.bank_events import made_up_teams
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event
from tournaments.services.events.setup import Details, Setup
for number in range({_EVENTS}):
    setup = Setup("single-elimination", made_up_teams({_TEAMS}, "bank"), random_seed=str(number))
    start_event(create_event(Details("Cup"), setup, by=COMMAND_LINE).pk, by=COMMAND_LINE)
"""


class _Clocks(NamedTuple):
    seconds: float
    busy: float  # summed over the cores
    withheld: float  # by a virtual machine's host, from cores that had work

    @classmethod
    def now(cls) -> "_Clocks":
        ticks = map(int, Path("/proc/stat").read_text().split()[1:9])
        user, nice, system, _idle, _waiting, *interrupts, stolen = ticks
        return cls(time.perf_counter(), (user + nice + system + sum(interrupts)) / 100, stolen / 100)

    def __str__(self) -> str:
        busy, withheld = self.busy / self.seconds, self.withheld / self.seconds
        return f"{self.seconds:.0f} s with {busy:.2f} cores busy and {withheld:.2f} withheld by the host"


def _played_out(workers: int) -> _Clocks:
    """From the first result to the last."""
    with Installation(shared=True) as installation:
        installation.run("shell", "--no-imports", "--command", _MAKE_EVENTS)
        with psycopg.connect(installation.env["DATABASE_URL"], autocommit=True) as database:

            def wait_until(condition: str) -> _Clocks:
                deadline = time.monotonic() + _LONGEST_SECONDS
                while not database.execute(f"SELECT {condition}").fetchall()[0][0]:
                    assert time.monotonic() < deadline, f"never: {condition}"
                    time.sleep(0.2)
                return _Clocks.now()

            database.execute("ANALYZE")  # as autovacuum would have, in a database in use
            for _ in range(workers):
                installation.worker("--concurrency", "1")  # or one worker would fill two cores
            began = wait_until("EXISTS (SELECT FROM tournaments_result)")
            ended = wait_until("NOT EXISTS (SELECT FROM tournaments_event WHERE status <> 'finished')")
    return _Clocks(*(after - before for before, after in zip(began, ended, strict=True)))


def two_workers() -> Iterator[Finding]:
    turns = [(_played_out(1), _played_out(2)) for _ in range(_TURNS)]
    one, two = (median_low(runs) for runs in zip(*turns, strict=True))
    ratio, each = one.seconds / two.seconds, ", ".join(f"{a.seconds / b.seconds:.2f}" for a, b in turns)
    measured = f"{ratio:.2f} times as fast ({two}; {one}; turn by turn {each})"
    yield Finding(f"{_EVENTS} bank events, two workers against one", measured, "at least 1.4", ratio >= 1.4)
