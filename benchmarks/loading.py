"""Files at the limits, each against one a fifth of its size, and the size of a long game's export."""

import io
import json
import time
from collections.abc import Callable, Iterator
from itertools import combinations

from openpyxl import Workbook

from benchmarks.measuring import Finding
from tournaments.engine.limits import MAX_MATCHES
from tournaments.exchange.adding import add_results
from tournaments.exchange.event_export.writing import export_event
from tournaments.exchange.loading import Load, load_event
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.models import Move
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.bank_events import simulate_event

_HEADER = ["group", "home", "away", "score"]
_GROUP_SIZE = 20
_MOST_TIMES = 7.5


def _groups(matches: int) -> list[list[str]]:
    pairs = list(combinations(range(_GROUP_SIZE), 2))
    return [
        [str(group), f"Team {group} {home}", f"Team {group} {away}", f"{(home + group) % 4}-{away % 3}"]
        for group in range(matches // len(pairs))
        for home, away in pairs
    ]


def _csv(rows: list[list[str]]) -> Source:
    return Source("file", "Benchmark", "\n".join(map(",".join, [_HEADER, *rows])).encode())


def _xlsx(rows: list[list[str]]) -> Source:
    workbook, content = Workbook(write_only=True), io.BytesIO()
    sheet = workbook.create_sheet()
    for row in (_HEADER, *rows):
        sheet.append(row)
    workbook.save(content)
    return Source("file", "Benchmark", content.getvalue())


def _processor_seconds(work: Callable[[], object]) -> float:
    """Each is run once, so the clock would show whatever else the machine is doing."""
    start = time.process_time()
    work()
    return time.process_time() - start


def _seconds(matches: int) -> dict[str, float]:
    workbook = _xlsx(_groups(matches))
    meetings = [["", "Ants", "Bees", f"{number % 29}-{number % 31}"] for number in range(matches)]
    rivalry = load_event(Load(_csv([[*row[:3], ""] for row in meetings])), by=COMMAND_LINE)
    results = _csv(meetings)
    seconds = {
        "Adding one pair's results": _processor_seconds(
            lambda: add_results(rivalry, results, Reading(), by=COMMAND_LINE)
        ),
        "Loading groups from xlsx": _processor_seconds(lambda: load_event(Load(workbook), by=COMMAND_LINE)),
    }
    export = Source("file", "Benchmark", export_event(rivalry.pk))
    return seconds | {
        "Loading an export": _processor_seconds(lambda: load_event(Load(export), by=COMMAND_LINE))
    }


def loading() -> Iterator[Finding]:
    small, large = _seconds(MAX_MATCHES // 5), _seconds(MAX_MATCHES)
    for work, seconds in large.items():
        ratio = seconds / small[work]
        yield Finding(
            f"{work}, 25,000 matches against 5,000",
            f"{ratio:.1f} times ({seconds:.1f} s, {small[work]:.1f} s)",
            f"at most {_MOST_TIMES}",
            ratio <= _MOST_TIMES,
        )


def export_size() -> Iterator[Finding]:
    """The largest of three campaigns of four bots, beside the views that its moves hold."""
    sizes = []
    for seed in ("1", "2", "3"):
        event = simulate_event("cuphead", 4, {}, f"benchmark {seed}")
        moves = Move.objects.filter(play__event=event)
        views = sum(len(json.dumps(move.view, separators=(",", ":"))) for move in moves.iterator())
        sizes.append(
            (len(export_event(event.pk)) / 10**6, moves.count(), event.matches.count(), views / 10**6)
        )
    measured = "{:.1f} MB for {} moves in {} battles, whose views are {:.0f} MB".format(*max(sizes))
    yield Finding("A four-player Cuphead campaign's export", measured, "under 4 MB", max(sizes)[0] < 4)
