"""Files at the limits, against smaller ones and the first release, and the size of a long game's export."""

import io
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from django.db import OperationalError
from openpyxl import Workbook

from benchmarks.measuring import Finding
from tournaments.engine.limits import MAX_MATCHES
from tournaments.engine.matches import Status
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
_RUNS_EACH_SIDE = 3


def _groups(matches: int) -> list[list[str]]:
    pairs = list(combinations(range(_GROUP_SIZE), 2))
    return [
        [str(group), f"Team {group} {home}", f"Team {group} {away}", f"{(home + group) % 4}-{away % 3}"]
        for group in range(matches // len(pairs))
        for home, away in pairs
    ]


def _csv(rows: list[list[str]], header: list[str] = _HEADER) -> Source:
    return Source("file", "Benchmark", "\n".join(map(",".join, [header, *rows])).encode())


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
        env=os.environ | {"CUPBOARD_HOME": home, "PYTHONDONTWRITEBYTECODE": ""},  # as an installation has it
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


def _unpack_first_release(folder: Path) -> None:
    archive = subprocess.run(["git", "archive", _FIRST_RELEASE], cwd=_TREE, capture_output=True, check=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)


def _seconds_in_a_copy(tree: Path, home: str, *arguments: str) -> float:
    with TemporaryDirectory(prefix="cupboard-bench-") as copy:
        return _seconds_of_command(tree, shutil.copytree(home, copy, dirs_exist_ok=True), *arguments)


def _seconds_beside_a_desk(*command: str) -> tuple[float, list[float], int]:
    """Return its processor time, the wait for each save meanwhile, and how many saves were refused."""
    desk = load_event(Load(_csv([["", "Ants", "Bees", ""]] * 2)), by=COMMAND_LINE).matches.all()[0]
    saves, refused, start = list[float](), 0, _children_seconds()
    process = _manage(_TREE, os.environ["CUPBOARD_HOME"], *command)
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


def _swiss() -> Source:
    """Return 25 rounds among 2,000, with no rematch."""
    tables = 1000
    rows = [
        [
            str(number + 1),
            f"Player {home}",
            f"Player {tables + (home + number) % tables}",
            f"{home % 4}-{number % 3}",
        ]
        for number in range(MAX_MATCHES // tables)
        for home in range(tables)
    ]
    return _csv(rows, ["round", *_HEADER[1:]])


def _groups_and_knockout() -> Source:
    """Return 128 groups with no ties, and the bracket that follows from them."""
    rows = [["group", *row[:3], f"{1 + number % 3}-0"] for number, row in enumerate(_groups(128 * 190))]
    header = ["stage", *_HEADER]
    played = Load(_csv(rows, header), format="groups-knockout").understand().played
    assert played
    while ready := [match for match in played.event.open_matches if match.state.status is Status.READY]:
        names = ([played.event.entrants()[one].name for one in match.state.entrants] for match in ready)
        rows += [["knockout", "", *sides, "1-0"] for sides in names]
        played.event.record(dict.fromkeys(ready, Scoreline.of(1, 0)))
    return _csv(rows, header)


def big_load() -> Iterator[Finding]:
    """Both releases load the same files by command, on SQLite, from start to exit."""
    league = _groups(MAX_MATCHES)
    files = {"round-robin": _csv(league), "swiss": _swiss(), "groups-knockout": _groups_and_knockout()}
    with TemporaryDirectory(prefix="cupboard-bench-") as name:
        folder, old_home, home = Path(name), f"{name}/old-home", f"{name}/home"
        _unpack_first_release(folder)
        (folder / "short.csv").write_bytes(_csv(league[:1]).content)
        for tree, its_home in ((folder, old_home), (_TREE, home)):  # to compile each
            _seconds_of_command(tree, its_home, "migrate")
            _seconds_of_command(tree, its_home, "load", f"{name}/short.csv", "--time-zone", "UTC")
        for format_name, file in files.items():
            (path := folder / f"{format_name}.csv").write_bytes(file.content)
            load = ["load", str(path), "--format", format_name, "--time-zone", "UTC"]
            # The machine's speed drifts within seconds, so the short runs surround the long one.
            runs = [_seconds_in_a_copy(_TREE, home, *load) for _run in range(_RUNS_EACH_SIDE)]
            before, count = _seconds_in_a_copy(folder, old_home, *load), file.content.count(b"\n")
            runs += [_seconds_in_a_copy(_TREE, home, *load) for _run in range(_RUNS_EACH_SIDE)]
            now = fmean(runs)
            yield Finding(
                f"Loading {count:,} matches as {format_name}, against release 0.1.0",
                f"{before / now:.1f} times as fast ({now:.1f} s, {before:.1f} s; "
                f"the runs took {min(runs):.1f} to {max(runs):.1f} s)",
                f"at least {_TIMES_AS_FAST}",
                before / now >= _TIMES_AS_FAST,
            )
            yield _desk_finding("A desk's saves meanwhile", *_seconds_beside_a_desk(*load)[1:])
        loaded = Event.objects.filter(name="round-robin").latest("id")
        (folder / "export.json").write_bytes(export_event(loaded.pk))
        again = _seconds_beside_a_desk("load", f"{name}/export.json")
        yield _desk_finding(f"A desk's saves while its export loads, in {again[0]:.1f} s", *again[1:])
        drawn = load_event(Load(_csv([[*row[:3], ""] for row in league])), by=COMMAND_LINE)
        script = (
            f"from benchmarks.loading import add_file; add_file({drawn.pk}, {f'{name}/round-robin.csv'!r})"
        )
        added = _seconds_beside_a_desk("shell", "--command", script)
        yield _desk_finding(f"A desk's saves while its results are added, in {added[0]:.1f} s", *added[1:])


def add_file(event_id: int, path: str) -> None:
    """For a process of its own, since no command adds results."""
    add_results(Event.objects.get(pk=event_id), Source.at(Path(path), "file"), Reading(), by=COMMAND_LINE)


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
