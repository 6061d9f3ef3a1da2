"""What a game adds to the board."""

from collections.abc import Sequence
from datetime import datetime

from tournaments.board.chains import part_title
from tournaments.board.shapes import BoardGame, BoardPlay, BoardPod, MatchPlay
from tournaments.engine.event import Pod
from tournaments.hosts.base import AnyHost, Document, Publicity
from tournaments.models import Event, Play, Seat
from tournaments.store.plays import StoredPlay

_LATEST_MOVES = 8


def game_document(event: Event, host: AnyHost, play: StoredPlay | None, summary: Document) -> BoardGame:
    return {
        "name": host.game.name,
        "mode": host.options.mode,
        "pack": event.pack.name or None,
        "summary": dict(summary),
        "play": play_document(play, None) if play else None,
    }


def pod_document(
    pod: Pod, advance: int, going_on: Sequence[int] | None, public: Publicity, play: StoredPlay | None
) -> BoardPod:
    return {
        "name": part_title(pod.group, is_a_pod=True) or pod.stage.name,
        "stage": pod.stage.position,
        "group": pod.group,
        "entrants": [{"id": pk, **public.entrants[pk]} for pk in pod.entrants],
        "advance": advance,
        "going_on": None if going_on is None else list(going_on),
        "summary": dict(public.summary),
        "play": play_document(play, None) if play else None,
    }


def play_document(play: StoredPlay, seat: int | None) -> BoardPlay:
    sitting, deadline = play.sitting, play.row.deadline
    latest = play.row.moves.order_by("-number").values_list("account", flat=True)[:_LATEST_MOVES]
    return {
        "moves": play.move_count,
        "waiting_for": play.waiting_for(),
        "deadline": datetime.isoformat(deadline) if deadline else None,
        "latest": [line for account in latest for line in reversed(account)],
        "view": dict(sitting.game.view(sitting.state, seat)),
    }


def match_plays(event: Event) -> dict[int, MatchPlay]:
    """By match. No state is read, since there may be thousands."""
    standing = event.plays.exclude(status=Play.Status.RETIRED)
    plays: dict[int, MatchPlay] = {
        match: {"waiting_for": []} for match in standing.values_list("match", flat=True)
    }
    due = Seat.objects.filter(play__event=event, play__status=Play.Status.LIVE)
    for match, name in due.exclude(participant__actions_digest="").values_list(
        "play__match", "participant__name"
    ):
        plays[match]["waiting_for"].append(name)
    return plays
