"""Creating and playing out 2,048 entrants in memory, against npm's brackets-manager."""

from collections.abc import Iterator
from statistics import median

from benchmarks.measuring import Finding, ask_peer, seconds_for
from tournaments.engine.formats import FORMATS
from tournaments.engine.matches import Status
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.scores import Scoreline

_SIZE = 2048


def _play_out() -> int:
    """One result at a time, each checked and advanced as the write path does it. First sides win."""
    draw = Draw(tuple(Entry(EntrantId(seed), seed) for seed in range(1, _SIZE + 1)), "benchmark")
    event = MemoryEvent.drawn(FORMATS["double-elimination"].plan(draw, {}), draw.entries)
    for match in event.matches:
        if match.state.status is Status.READY:
            scoreline = event.stages[0].terms_of(match.plan, match.state).checked(Scoreline.of(1, 0))
            event.record({match: scoreline})
    return sum(match.state.status is Status.DONE for match in event.matches)


def playing_out() -> Iterator[Finding]:
    ours = median(seconds_for(_play_out) for _ in range(7))
    peer = ask_peer("double-elimination.js", {"size": _SIZE})
    assert peer["played"] == _play_out() == 2 * _SIZE - 2
    theirs = peer["seconds"]
    measured = f"{theirs / ours:.0f} times as fast ({ours:.3f} s, {theirs:.1f} s)"
    yield Finding(
        "Double elimination of 2,048, against brackets-manager", measured, "at least 5", theirs >= 5 * ours
    )
