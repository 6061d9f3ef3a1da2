"""The write path, on a small event and a large one."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.measuring import Finding, seconds_for
from tournaments.engine.scores import Scoreline
from tournaments.models import Entrant, Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.bank_events import made_up_teams
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event
from tournaments.services.events.setup import Details, Setup
from tournaments.services.results.recording import record_result

_RESULTS_TIMED = 31
_STARTS_TIMED = 7


def draft(format_name: str, size: int, **options: object) -> Event:
    setup = Setup(format_name, made_up_teams(size, Entrant.Kind.HUMAN), options)
    return create_event(Details("Benchmark"), setup, by=COMMAND_LINE)


def recording() -> Iterator[Finding]:
    yield from _recording("Knockout result", lambda size: draft("single-elimination", size))
    yield from _recording("Knockout result with a plate to feed", _with_a_plate)


def _with_a_plate(size: int) -> Event:
    main = {"name": "Main", "format": "single-elimination"}
    plate = {**main, "name": "Plate", "from": [{"stage": "Main", "first": size // 2 + 1, "last": size}]}
    return draft("stages", size, stages=[main, plate])


def _recording(name: str, make: Callable[[int], Event]) -> Iterator[Finding]:
    entries, queries = {}, {}
    for size in (64, 2048):
        event = start_event(make(size).pk, by=COMMAND_LINE)
        first, *entries[size] = (
            partial(record_result, match.pk, Scoreline.of(1, 0), seen_version=match.version, by=COMMAND_LINE)
            for match in event.matches.all()[: _RESULTS_TIMED + 1]
        )
        with CaptureQueriesContext(connection) as captured:
            first()
        queries[size] = len(captured)
    # Taking turns spreads any drift in the machine's speed over both.
    times = [(seconds_for(small), seconds_for(large)) for small, large in zip(*entries.values(), strict=True)]
    small, large = map(median, zip(*times, strict=True))
    work = f"{name}, 2,048 entrants against 64"
    yield Finding(
        work, f"{queries[2048]} queries against {queries[64]}", "the same", queries[2048] == queries[64]
    )
    measured = f"{large / small:.2f} times ({large * 1000:.1f} ms, {small * 1000:.1f} ms)"
    yield Finding(work, measured, "at most 2", large <= 2 * small)


def starting() -> Iterator[Finding]:
    def start(size: int) -> float:
        return seconds_for(partial(start_event, draft("double-elimination", size).pk, by=COMMAND_LINE))

    small, large = map(median, zip(*((start(256), start(2048)) for _ in range(_STARTS_TIMED)), strict=True))
    measured = f"{large / small:.1f} times ({large:.2f} s, {small:.3f} s)"
    yield Finding(
        "Starting double elimination, 2,048 against 256", measured, "at most 10", large <= 10 * small
    )
