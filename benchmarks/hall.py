"""A hall full of phones, and what it costs the desk."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from statistics import median, quantiles
from urllib.parse import urlencode

from benchmarks.evening import BOARD, PAGE, STREAM, Evening, evenings
from benchmarks.measuring import Finding

_RESULTS, _BASELINE_RESULTS, _EVERY_SECONDS, _IDLE_EVERY_SECONDS = 21, 9, 2, 0.5
_TURNS, _SCOREKEEPERS = 5, 20


def _p95(times: Sequence[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _within(work: str, what: str, own: float, baseline: float, most: float) -> Finding:
    measured = f"{what} {own / baseline:.2f} times ({own * 1000:.0f} ms, {baseline * 1000:.0f} ms)"
    return Finding(work, measured, f"at most {most}", own <= most * baseline)


def _searches(evening: Evening, kind: str, count: int) -> list[tuple[str, str, str]]:
    return [
        (kind, f"{PAGE}?{urlencode({'q': name})}", STREAM) for name in islice(cycle(evening.names), count)
    ]


def _hall(evening: Evening) -> list[tuple[str, str, str]]:
    keys = [link["key"] for link in json.loads(evening.server.api("GET", "events/cup/seats/"))]
    return [
        *[("page", PAGE, STREAM)] * 150,
        *_searches(evening, "follower", 450),
        *(("page", f"/seats/{key}/", f"/api/v1/seats/{key}/stream/") for key in islice(cycle(keys), 400)),
        *[("display", f"{PAGE}display/", STREAM)] * 5,
    ]


def full_hall() -> Iterator[Finding]:
    for name, evening in evenings():
        idle, memory = evening.play(_RESULTS, every=_IDLE_EVERY_SECONDS), evening.server.status("VmRSS")
        with evening.followed_by(_hall(evening)) as crowd:
            full = evening.play(_RESULTS, every=_EVERY_SECONDS, crowd=crowd)
            added = (evening.server.status("VmHWM") - memory) / 1024
        with evening.followed_by([("reloader", BOARD, STREAM)] * 1000) as crowd:
            api = evening.play(_BASELINE_RESULTS, every=_EVERY_SECONDS, crowd=crowd)
        work = f"1,005 phones and screens, {name}"
        yield _within(work, "a save's 95th percentile against idle", _p95(full.saves), _p95(idle.saves), 3)
        current = median(full.until_current), median(api.until_current)
        yield _within(work, "all current against 1,000 API displays", *current, 3)
        most = max(full.most_bytes)
        measured = f"{median(full.mean_bytes) / 1000:.1f} kB a device and result, {most / 1000:.1f} at most"
        yield Finding(work, measured, "at most 15", most <= 15_000)
        yield Finding(work, f"{added:.0f} MB added", "under 200", added < 200)


def searches() -> Iterator[Finding]:
    for name, evening in evenings():
        idle = evening.play(_RESULTS, every=_IDLE_EVERY_SECONDS)
        with evening.followed_by(_searches(evening, "reloader", 200)) as crowd:
            busy = evening.play(_BASELINE_RESULTS, every=_EVERY_SECONDS, crowd=crowd)
        saves = median(busy.saves), median(idle.saves)
        yield _within(f"200 reloading searches, {name}", "a save's median against idle", *saves, 4)


def page_reads() -> Iterator[Finding]:
    for name, evening in evenings():
        for coding in ("gzip", "identity"):
            header, measure = f"Accept-Encoding: {coding}", evening.server.requests_a_second
            rates = [(measure(PAGE, header), measure(BOARD, header)) for _ in range(_TURNS)]
            page, board = map(median, zip(*rates, strict=True))
            measured = f"{page / board:.0%} of the board's rate ({page:,.0f} a second, {board:,.0f})"
            yield Finding(f"An unchanged page, {coding}, {name}", measured, "50%", page >= board / 2)


def desk_redraw() -> Iterator[Finding]:
    for name, evening in evenings():
        idle = evening.play(_RESULTS, every=_IDLE_EVERY_SECONDS)
        times = median(idle.redraws), median(idle.saves)
        yield _within(f"The desk, {name}", "its redraw against a save", *times, 2)


def scorekeepers() -> Iterator[Finding]:
    """PostgreSQL has its own queue for a row's lock."""
    for name, evening in evenings({"embedded": False}):
        with ThreadPoolExecutor(_SCOREKEEPERS) as desks:
            saves = list(desks.map(evening.save, evening.ready()[:-1]))
        work = f"{_SCOREKEEPERS} scorekeepers saving without a pause, {name}"
        yield _within(work, "the worst save against the median", max(saves), median(saves), 3)
