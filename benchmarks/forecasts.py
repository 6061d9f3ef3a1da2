"""A whole World Cup forecast with NumPy, against a loop over the plain ranking and resolver."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.measuring import Finding, seconds_for
from common.chance import Chance
from tournaments.engine.forecast import chances
from tournaments.engine.forecast.position import Position
from tournaments.engine.forecast.replays import play_out
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.paths import EntrantId
from tournaments.models import Entrant
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.bank_events import made_up_teams
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event
from tournaments.services.events.setup import Details, Setup
from tournaments.store.position import read_position

_LOOP_RUNS, _ARRAY_RUNS, _TIMINGS = 500, 100_000, 7
_MILLION = 1_000_000


class _QuickChance(Chance):
    """So that the loop isn't slowed by hashing each draw, which a forecast has no need of."""

    def __init__(self) -> None:
        super().__init__("benchmark")  # for the rare drawing of lots
        self.fraction = random.Random(1).random  # type: ignore[method-assign]


def _loop(position: Position, champions: Counter[EntrantId | None], chance: Chance) -> None:
    for _ in range(_LOOP_RUNS):
        play_out(event := MemoryEvent.copy_of(position.view.event), position, chance)
        champions[event.matches[-1].state.winner] += 1


def _peak_megabytes(slug: str) -> float:
    """Of the whole command, in a process of its own."""
    arguments = ["forecast", slug, "--runs", str(_MILLION), "--json"]
    with subprocess.Popen([sys.executable, "manage.py", *arguments], stdout=subprocess.PIPE) as command:
        assert command.stdout
        assert json.load(command.stdout)["runs"] == _MILLION
        usage = os.wait4(command.pid, 0)[2]
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def forecast() -> Iterator[Finding]:
    setup = Setup("world-cup-2022", made_up_teams(32, Entrant.Kind.HUMAN), random_seed="benchmark")
    event = start_event(create_event(Details("Benchmark"), setup, by=COMMAND_LINE).pk, by=COMMAND_LINE)
    position, champions = read_position(event), Counter[EntrantId | None]()
    loop = partial(_loop, position, champions, _QuickChance())
    arrays = partial(chances.forecast, position, _ARRAY_RUNS, "benchmark")
    times = [(seconds_for(loop), seconds_for(arrays)) for _ in range(_TIMINGS)]
    loop_seconds, array_seconds = map(median, zip(*times, strict=True))
    slow, fast = _LOOP_RUNS / loop_seconds, _ARRAY_RUNS / array_seconds
    for entrant, own in arrays().chances.items():
        assert abs(champions[entrant] / champions.total() - own.win) < 0.025, "they must do the same work"
    measured = f"{fast / slow:.0f} times as fast ({fast:,.0f} runs a second, {slow:,.0f})"
    yield Finding("A 32-team World Cup, against a plain loop", measured, "at least 30", fast >= 30 * slow)
    peak = _peak_megabytes(event.slug)
    yield Finding("Peak memory at a million runs", f"{peak:.0f} MB", "under 500 MB", peak < 500)
