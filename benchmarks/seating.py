"""Seating at tables of four: how long nobody meets twice, and how fast, against random seatings."""

import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, count
from statistics import median

from benchmarks.measuring import Finding, seconds_for
from tournaments.engine.formats import FORMATS
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.pairing.stage import pair_round, round_plans
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.view import EventView

_SEATS, _RANDOM_TRIES, _ROUNDS = 4, 1000, 6
_ASKED = {16: 5, 20: 5, 24: 5, 28: 6, 32: 7}
_KNOWN_LIMITS = {24: 7, 28: 9, 32: 10}


def _evening(players: int, rounds: int) -> tuple[list[Sequence[int]], float]:
    """Return every table of an event that is seated round by round, and the seconds that seating took."""
    entries = tuple(Entry(EntrantId(seed), seed) for seed in range(1, players + 1))
    event = MemoryEvent.drawn(FORMATS["pods"].plan(Draw(entries, "benchmark"), {"rounds": rounds}), entries)
    [stage], seconds = event.stages, 0.0
    for number in range(1, rounds + 1):
        view, start = EventView(event), time.perf_counter()
        seated = pair_round(view, stage, number)
        seconds += time.perf_counter() - start
        tables = event.add_round(stage, round_plans(view, stage, number, seated))
        event.record({table: _in_seat_order(len(table.plan.sources)) for table in tables})
    return [match.state.entrants for match in event.matches], seconds


def _in_seat_order(seats: int) -> Scoreline:
    return Scoreline(tuple(Line(place=place) for place in range(1, seats + 1)))


def _repeats(tables: Iterable[Sequence[int]]) -> int:
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return met.total() - len(met)


def _best_at_random(players: int, rounds: int) -> int:
    chance, order = random.Random(1), list(range(players))

    def tables() -> Iterator[Sequence[int]]:
        for _round in range(rounds):
            chance.shuffle(order)
            yield from (order[first : first + _SEATS] for first in range(0, players, _SEATS))

    return min(_repeats(tables()) for _try in range(_RANDOM_TRIES))


def seating() -> Iterator[Finding]:
    cases = [*_ASKED.items(), *((players, 3) for players in range(20, 201))]
    failed = [
        f"{players} over {rounds}" for players, rounds in cases if _repeats(_evening(players, rounds)[0])
    ]
    measured = f"repeats for {', '.join(failed)}" if failed else f"no repeat in {len(cases)} events"
    yield Finding("Tables of four, seated round by round", measured, "none", not failed)
    for players, limit in _KNOWN_LIMITS.items():
        most = next(rounds for rounds in count(_ASKED[players]) if _repeats(_evening(players, rounds)[0])) - 1
        work, measured = f"Rounds with no repeat for {players}", f"{most}, of the {limit} that are possible"
        yield Finding(work, measured, f"at least {_ASKED[players]}", most >= _ASKED[players])

    found: list[int] = []
    at_random = seconds_for(lambda: found.append(_best_at_random(200, _ROUNDS)))
    turns = [(_evening(200, _ROUNDS), _evening(2000, _ROUNDS)) for _turn in range(5)]
    ours, larger = (median(turn[size][1] for turn in turns) for size in (0, 1))
    repeats, work = _repeats(turns[0][0][0]), "200 players over 6 rounds, against the best of 1,000 at random"
    measured = f"{repeats} repeats in {ours:.2f} s, against {found[0]} in {at_random:.2f} s"
    yield Finding(work, measured, "fewer, in no more time", repeats < found[0] and ours <= at_random)
    measured = f"{larger / ours:.1f} times ({larger:.2f} s, {ours:.2f} s)"
    yield Finding("2,000 players against 200", measured, "at most 15", larger <= 15 * ours)
