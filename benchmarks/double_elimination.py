"""Creating and playing out 2,048 entrants in memory, against npm's brackets-manager."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from benchmarks.measuring import Finding, ask_peer, seconds_for
from tournaments.engine.formats import FORMATS
from tournaments.engine.paths import EntrantId, MatchSource
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.resolver import LiveMatch, Outcome, Status, advance, resolve_from_scratch
from tournaments.engine.scores import Scoreline, check_scoreline

_SIZE = 2048


def _play_out() -> int:
    """One result at a time, each checked and advanced as the write path does it. First sides win."""
    seeds = {seed: EntrantId(seed) for seed in range(1, _SIZE + 1)}
    draw = Draw(tuple(Entry(entrant, seed) for seed, entrant in seeds.items()), "benchmark")
    [stage] = FORMATS["double-elimination"].plan(draw, {})
    states = resolve_from_scratch(stage.matches, seeds=seeds)
    matches = [LiveMatch(plan, number, states[plan.key]) for number, plan in enumerate(stage.matches)]
    fed_by = defaultdict(list)
    for match in matches:
        for key in {source.match for source in match.plan.sources if isinstance(source, MatchSource)}:
            fed_by[key].append(match)
    for match in matches:
        if match.state.status is Status.READY:
            check_scoreline(scoreline := Scoreline.of(1, 0), stage.rules)
            edit = replace(match.state, outcome=Outcome(match.state.entrants, scoreline))
            for changed, state in advance({match: edit}, lambda feeder: fed_by[feeder.plan.key]).items():
                changed.state = state
    return sum(match.state.status is Status.DONE for match in matches)


def playing_out() -> Iterator[Finding]:
    ours = median(seconds_for(_play_out) for _ in range(7))
    peer = ask_peer("double-elimination.js", {"size": _SIZE})
    assert peer["played"] == _play_out() == 2 * _SIZE - 2
    theirs = peer["seconds"]
    measured = f"{theirs / ours:.0f} times as fast ({ours:.3f} s, {theirs:.1f} s)"
    yield Finding(
        "Double elimination of 2,048, against brackets-manager", measured, "at least 5", theirs >= 5 * ours
    )
