"""Files at the limits, against smaller ones and the first release, and the size of a long game's export."""

import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import OperationalError
from openpyxl import Workbook

from benchmarks.measuring import Finding
from tournaments.engine.limits import MAX_MATCHES
from tournaments.engine.scores import Scoreline
from tournaments.exchange.adding import add_results
from tournaments.exchange.event_export.writing import export_event
from tournaments.exchange.loading import Load, load_event
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.models import Event, Move
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.bank_events import simulate_event
from tournaments.services.results.recording import record_result

_HEADER = ["group", "home", "away", "score"]
_GROUP_SIZE = 20
_MOST_TIMES = 7.5
_TREE = Path(__file__).parents[1]
_FIRST_RELEASE, _TIMES_AS_FAST = "ee38a43", 5
_SECONDS_BETWEEN_SAVES = 0.5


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


def _manage(tree: Path, home: str, *arguments: str) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "manage.py", *arguments],
        cwd=tree,
        env=os.environ | {"CUPBOARD_HOME": home},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def _children_seconds() -> float:
    """Return the processor time of the commands that have ended."""
    times = os.times()
    return times.children_user + times.children_system


def _seconds_of_command(tree: Path, home: str, *arguments: str) -> float:
    start = _children_seconds()
    assert _manage(tree, home, *arguments).wait() == 0
    return _children_seconds() - start


def _unpack_first_release(folder: Path, home: str) -> None:
    archive = subprocess.run(["git", "archive", _FIRST_RELEASE], cwd=_TREE, capture_output=True, check=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    _seconds_of_command(folder, home, "migrate")


def _seconds_beside_a_desk(load: list[str]) -> tuple[float, list[float], int]:
    """Return the load's processor time, the wait for each save meanwhile, and how many saves were refused."""
    desk = load_event(Load(_csv([["", "Ants", "Bees", ""]] * 2)), by=COMMAND_LINE).matches.all()[0]
    saves, refused, start = list[float](), 0, _children_seconds()
    process = _manage(_TREE, os.environ["CUPBOARD_HOME"], *load)
    while process.poll() is None:
        began = time.perf_counter()
        try:
            desk.refresh_from_db()
            record_result(
                desk.pk, Scoreline.of(len(saves) % 9, 0), seen_version=desk.version, by=COMMAND_LINE
            )
        except OperationalError:
            refused += 1
        saves.append(time.perf_counter() - began)
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_BETWEEN_SAVES)
    assert process.returncode == 0
    return _children_seconds() - start, saves, refused


def big_load() -> Iterator[Finding]:
    """Both releases load the same file by command, on SQLite. A file of one row shows what starting costs."""
    with TemporaryDirectory(prefix="cupboard-bench-") as name:
        folder, home, rows = Path(name), f"{name}/home", _groups(MAX_MATCHES)
        (folder / "long.csv").write_bytes(_csv(rows).content)
        (folder / "short.csv").write_bytes(_csv(rows[:1]).content)
        long, short = (["load", f"{name}/{file}.csv", "--time-zone", "UTC"] for file in ("long", "short"))
        _unpack_first_release(folder, home)
        start_before, before = (_seconds_of_command(folder, home, *load) for load in (short, long))
        start_now = _seconds_of_command(_TREE, os.environ["CUPBOARD_HOME"], *short)
        now, saves, refused = _seconds_beside_a_desk(long)
        (folder / "export.json").write_bytes(export_event(Event.objects.filter(name="long").latest("id").pk))
        again = _seconds_beside_a_desk(["load", f"{name}/export.json"])
    ratio = (before - start_before) / (now - start_now)
    yield Finding(
        f"Loading {len(rows):,} matches, against release 0.1.0",
        f"{ratio:.1f} times as fast ({now - start_now:.1f} s, {before - start_before:.1f} s), "
        f"and {before / now:.1f} with the command's start ({now:.1f} s, {before:.1f} s)",
        f"at least {_TIMES_AS_FAST}",
        ratio >= _TIMES_AS_FAST,
    )
    yield _desk_finding("A desk's saves meanwhile", saves, refused)
    yield _desk_finding(f"A desk's saves while its export loads, in {again[0]:.1f} s", *again[1:])


def _desk_finding(work: str, saves: list[float], refused: int) -> Finding:
    measured = f"{refused} of {len(saves)} refused, and the slowest took {max(saves):.1f} s"
    return Finding(work, measured, "none refused", not refused)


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
