"""What a game adds to the board."""

from datetime import datetime

from tournaments.board.plays import StoredPlay
from tournaments.board.shapes import BoardGame, BoardPlay
from tournaments.hosts.base import AnyHost, Document
from tournaments.models import Event

_LATEST_MOVES = 8


def game_document(event: Event, host: AnyHost, play: StoredPlay | None, summary: Document) -> BoardGame:
    return {
        "name": host.game.name,
        "mode": host.options.mode,
        "pack": event.pack.name or None,
        "summary": dict(summary),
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
