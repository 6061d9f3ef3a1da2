"""A move in one pod of an online game, in a small event and a large one."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.measuring import Finding, seconds_for
from benchmarks.writes import draft
from tournaments.board.seats import read_seat
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.drawing import start_event
from tournaments.services.games.plays import make_move
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.store.plays import read_play

_MOVES_TIMED = 48  # fewer than the shortest game has
_POD_SIZE = 4


def pod_moves() -> Iterator[Finding]:
    for game in ("golden-cup", "challengers"):
        drafts = (draft(game, pods * _POD_SIZE, mode="online", pod_size=_POD_SIZE) for pods in (2, 16))
        few, many = (start_event(event.pk, by=COMMAND_LINE) for event in drafts)
        # Taking turns spreads any drift in the machine's speed over both.
        times = [(_move(few), _move(many)) for _ in range(_MOVES_TIMED)]
        small, large = map(median, zip(*times, strict=True))
        measured = f"{large / small:.2f} times ({large * 1000:.1f} ms, {small * 1000:.1f} ms)"
        yield Finding(f"A move in {game}, 16 pods against 2", measured, "at most 1.5", large <= 1.5 * small)


def _move(event: Event) -> float:
    """Time the next move in the top seed's pod, what the workers then do, and reading the seat again."""
    play = read_play(event, seats__participant__entrant__seed=1)
    assert play
    seat = play.sitting.waiting_for()[0]
    key, version = play.players[seat].key or "", play.players[seat].version
    steps = (
        partial(make_move, key, play.offered(seat)[-1], seen_version=version),
        partial(run_pending_jobs, event.pk),
        partial(read_seat, key),
    )
    return seconds_for(lambda: [step() for step in steps])
