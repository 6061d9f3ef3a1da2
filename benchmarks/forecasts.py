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
from tournaments.engine.ledger import Ledger
from tournaments.engine.paths import UNDECIDED, EntrantId, Occupant, Vacancy
from tournaments.engine.plan import MatchPlan
from tournaments.engine.qualification import Qualification
from tournaments.engine.ranking import Verdict
from tournaments.engine.resolver import Outcome, resolve_from_scratch
from tournaments.engine.rules import StageRules
from tournaments.engine.simulation import simulate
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
        self.fraction = random.Random(1).random  # type: ignore[method-assign]


def _loop(position: Position, champions: Counter[EntrantId | None], chance: Chance) -> None:
    drawn = position.tables
    assert drawn
    in_groups, in_knockout = StageRules(table=drawn.table_rules), StageRules()
    fixtures = [match.plan for match in position.matches if match.plan.group is not None]
    bracket = [match.plan for match in position.knockout]

    def play(plan: MatchPlan, occupants: tuple[Occupant, ...]) -> Outcome:
        assert UNDECIDED not in occupants
        home, away = (side for side in occupants if not isinstance(side, Vacancy))
        rules = in_knockout if plan.group is None else in_groups
        return Outcome((home, away), simulate(position.ratings[home], position.ratings[away], chance, rules))

    for _ in range(_LOOP_RUNS):
        ledger = Ledger(
            resolve_from_scratch(fixtures, seeds={}, outcome_of=play).values(), drawn.table_rules.points
        )
        tables = Qualification(drawn.groups, ledger, drawn.table_rules, drawn.advancement)
        if ties := [tie.entrants for tie in tables.ties() if tie.blocking]:
            lots = [sorted(tie, key=lambda _: chance.fraction()) for tie in ties]
            tables = tables.with_verdicts([Verdict({e: order.index(e) for e in order}) for order in lots])
        states = resolve_from_scratch(bracket, seeds={}, outcome_of=play, qualifier=tables.occupant)
        champions[states[bracket[-1].key].winner] += 1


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
