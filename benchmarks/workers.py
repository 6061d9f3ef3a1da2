"""Bank events played out by one Celery worker and by two, on PostgreSQL and Redis."""

import time
from collections.abc import Iterator
from pathlib import Path

import psycopg

from benchmarks.measuring import Finding
from benchmarks.processes import Installation

_EVENTS, _TEAMS, _LONGEST_SECONDS = 200, 16, 900
_MAKE_EVENTS = f"""
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.bank_events import made_up_teams
from tournaments.services.drawing import start_event
from tournaments.services.events import create_event
from tournaments.services.setup import Details, Setup
for number in range({_EVENTS}):
    setup = Setup("single-elimination", made_up_teams({_TEAMS}, "bank"), random_seed=str(number))
    start_event(create_event(Details("Cup"), setup, by=COMMAND_LINE).pk, by=COMMAND_LINE)
"""


def _busy_seconds() -> float:
    """Of all the machine's cores, from Linux."""
    user, nice, system, _idle, _waiting, *interrupts = map(int, Path("/proc/stat").read_text().split()[1:8])
    return (user + nice + system + sum(interrupts)) / 100


def _played_out(workers: int) -> tuple[float, float]:
    """The seconds from the first result to the last, and how many cores were busy meanwhile."""
    with Installation(shared=True) as installation:
        installation.run("shell", "--no-imports", "--command", _MAKE_EVENTS)
        with psycopg.connect(installation.env["DATABASE_URL"], autocommit=True) as database:

            def wait_until(condition: str) -> tuple[float, float]:
                deadline = time.monotonic() + _LONGEST_SECONDS
                while not database.execute(f"SELECT {condition}").fetchall()[0][0]:
                    assert time.monotonic() < deadline, f"never: {condition}"
                    time.sleep(0.2)
                return time.perf_counter(), _busy_seconds()

            database.execute("ANALYZE")  # as autovacuum would have, in a database in use
            for _ in range(workers):
                installation.worker()
            began, busy_before = wait_until("EXISTS (SELECT FROM tournaments_result)")
            ended, busy = wait_until("NOT EXISTS (SELECT FROM tournaments_event WHERE status <> 'finished')")
    return ended - began, (busy - busy_before) / (ended - began)


def two_workers() -> Iterator[Finding]:
    (one, cores_of_one), (two, cores_of_two) = _played_out(1), _played_out(2)
    measured = (
        f"{one / two:.2f} times as fast ({two:.0f} s with {cores_of_two:.2f} cores busy, "
        f"{one:.0f} s with {cores_of_one:.2f})"
    )
    yield Finding(
        f"{_EVENTS} bank events, two workers against one", measured, "at least 1.4", one >= 1.4 * two
    )
