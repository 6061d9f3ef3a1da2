"""What follows any step of a refereed game: its record, its clock, the seats' versions and the workers."""

import hashlib
import json
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.core.game import REFEREE, Action
from tournaments.models import Event, Job, Move, Participant, Play
from tournaments.services.change import Change
from tournaments.store.plays import StoredPlay, read_play

BOTS = 0  # in a job, for the id of whichever game among bots is next


def record(play: StoredPlay, account: Sequence[str]) -> Move:
    return Move(
        play_id=play.row.pk,
        number=play.move_count,
        seed_number=len(play.event.earlier_seeds),
        account=account,
        packed_view=Move.packed(play.sitting.game.view(play.sitting.state, None)),
    )


def make(play: StoredPlay, seat: int, action: Action) -> Move:
    move = record(play, play.sitting.move(seat, action))
    move.seat, move.action, move.by_bot = seat, action, seat != REFEREE and seat in play.bots
    return move


def store_moves(change: Change, play: StoredPlay, moves: Sequence[Move]) -> None:
    game, row = play.sitting.game, play.row
    Move.objects.bulk_create(moves)
    change.moved = True
    row.state, row.state_version = game.save(play.sitting.state), game.state_version
    row.status = Play.Status.OVER if play.sitting.is_over else Play.Status.LIVE
    carry_on(change, play)


def seats_changed(change: Change, **which: object) -> None:
    """After a seat changes hands, or the event is closed or reopened. A stopped clock starts afresh."""
    for pk in change.event.plays.filter(status=Play.Status.LIVE, **which).values_list("id", flat=True):
        if play := read_play(change.event, pk=pk):
            carry_on(change, play)


def carry_on(change: Change, play: StoredPlay) -> None:
    _set_the_clock(change, play)
    play.row.save()
    _raise_versions(play)
    wake_workers(change, play)


def _set_the_clock(change: Change, play: StoredPlay) -> None:
    row = play.row
    timer = play.sitting.game.deadline(play.sitting.state) if play.is_live and play.has_people else None
    if timer is None:
        row.timer_key, row.deadline = "", None
    elif timer.key != row.timer_key:
        row.timer_key, row.deadline = timer.key, timezone.now() + timedelta(seconds=timer.seconds)
        change.enqueue(Job.Kind.PLAY, due_at=row.deadline, play=row.pk)


def _raise_versions(play: StoredPlay) -> None:
    changed = []
    for seat, player in enumerate(play.players):
        offered = play.offered(seat)
        digest = hashlib.sha256(json.dumps(offered, sort_keys=True).encode()).hexdigest() if offered else ""
        if digest != player.actions_digest:
            player.version, player.actions_digest = player.version + 1, digest
            changed.append(player)
    Participant.objects.bulk_update(changed, ["version", "actions_digest"])


def wake_workers(change: Change, play: StoredPlay) -> None:
    if not play.is_live or play.sitting.automatic_seat(play.bots, time_is_up=play.time_is_up()) is None:
        return
    if play.has_people or play.row.pod:  # pods go side by side
        change.enqueue(Job.Kind.PLAY, play=play.row.pk)
    else:
        wake_the_bots(change)


def wake_the_bots(change: Change) -> None:
    """An event's games among bots share one job, so that people never queue behind hundreds of them."""
    if not change.event.jobs.filter(
        kind=Job.Kind.PLAY, status=Job.Status.PENDING, arguments__play=BOTS
    ).exists():
        change.enqueue(Job.Kind.PLAY, play=BOTS)


def next_among_bots(event: Event) -> int | None:
    live = event.plays.filter(status=Play.Status.LIVE).exclude(
        seats__participant__kind=Participant.Kind.HUMAN
    )
    live = live.exclude(~Q(key=""), match=None)  # each pod has jobs of its own
    return None if event.closed else live.order_by("id").values_list("id", flat=True).first()
