"""Building the board and drawing the event's page, for a small bracket and a large one."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.measuring import Finding, seconds_for
from benchmarks.writes import draft
from tournaments.board.cache import board_of
from tournaments.engine.scores import Scoreline
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.drawing import start_event
from tournaments.services.results.recording import Report, record_results

_TURNS = 15


def _half_played(size: int) -> Event:
    event = start_event(draft("single-elimination", size).pk, by=COMMAND_LINE)
    first_round = {m.pk: Report(Scoreline.of(1, 0), m.version) for m in event.matches.filter(round__number=1)}
    record_results(event.pk, first_round, by=COMMAND_LINE)
    return event


def _page(event: Event) -> None:
    assert Client(headers={"host": "localhost"}).get(event.get_absolute_url()).status_code == 200


def _from_cold(read: Callable[[Event], object], event: Event) -> tuple[int, float]:
    event.changed_at = timezone.now()  # so that the cached board is out of date
    event.save(update_fields=["changed_at"])
    with CaptureQueriesContext(connection) as queries:
        seconds = seconds_for(partial(read, event))
    return len(queries), seconds


def building() -> Iterator[Finding]:
    events = _half_played(64), _half_played(512)
    reads: dict[str, Callable[[Event], object]] = {
        "Board build": board_of,
        "Event page, with its board": _page,
    }
    for name, read in reads.items():
        turns = [[_from_cold(read, event) for event in events] for _ in range(_TURNS)]
        (few, small), (many, large) = (
            map(median, zip(*size, strict=True)) for size in zip(*turns, strict=True)
        )
        work = f"{name}, 512 entrants against 64"
        yield Finding(work, f"{many} queries against {few}", "the same", many == few)
        measured = f"{large / small:.1f} times ({large * 1000:.0f} ms, {small * 1000:.0f} ms)"
        yield Finding(work, measured, "at most 10", large <= 10 * small)
