"""A move in one pod of an online game, in a small event and a large one."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from http import HTTPStatus
from itertools import product
from statistics import median

from django.test import Client, override_settings

from benchmarks.measuring import Finding, seconds_for
from benchmarks.writes import draft
from games.core.game import Action
from tournaments.board.seats import read_seat
from tournaments.models import Event, Participant
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.drawing import start_event
from tournaments.services.games.plays import make_move
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.store.plays import read_play

_MOVES_TIMED = 48  # fewer than the shortest game has
_POD_SIZE = 4
_PHONE = Client(headers={"Prefer": "return=representation", "Host": "localhost"})

_Mover = Callable[[Participant, Action], None]


def pod_moves() -> Iterator[Finding]:
    movers: dict[str, _Mover] = {"and the seat's page": _from_a_phone, "and the seat's data": _from_a_program}
    for game, (answer, mover) in product(("golden-cup", "challengers"), movers.items()):
        drafts = (draft(game, pods * _POD_SIZE, mode="online", pod_size=_POD_SIZE) for pods in (2, 16))
        few, many = (start_event(event.pk, by=COMMAND_LINE) for event in drafts)
        # Taking turns spreads any drift in the machine's speed over both.
        with override_settings(CUPBOARD_WRITES_PER_MINUTE=0):
            times = [(_move(few, mover), _move(many, mover)) for _ in range(_MOVES_TIMED)]
        small, large = map(median, zip(*times, strict=True))
        measured = f"{large / small:.2f} times ({large * 1000:.1f} ms, {small * 1000:.1f} ms)"
        work = f"A move in {game} {answer}, 16 pods against 2"
        yield Finding(work, measured, "at most 1.5", large <= 1.5 * small)


def _move(event: Event, mover: _Mover) -> float:
    """Time the next move in the top seed's pod with its answer, and what the workers then do."""
    play = read_play(event, seats__participant__entrant__seed=1)
    assert play
    seat = play.sitting.waiting_for()[0]
    steps = partial(mover, play.players[seat], play.offered(seat)[-1]), partial(run_pending_jobs, event.pk)
    return seconds_for(lambda: [step() for step in steps])


def _from_a_phone(person: Participant, action: Action) -> None:
    """Post the move as the page's script does, which is answered with the new page."""
    form = {"version": person.version, "part": json.dumps(action)}
    answer = _PHONE.post(person.get_absolute_url(), form)
    assert answer.status_code == HTTPStatus.OK


def _from_a_program(person: Participant, action: Action) -> None:
    make_move(person.key or "", action, seen_version=person.version)
    read_seat(person.key or "")
