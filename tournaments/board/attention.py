"""What a running event is waiting on its organiser for."""

from tournaments.board.shapes import Board, BoardTie
from tournaments.engine.resolver import PLAYABLE
from tournaments.engine.rules import StageKind


def round_to_pair(board: Board) -> int | None:
    for stage in board["stages"]:
        if stage["kind"] == StageKind.SWISS and board["status"] == "running":
            paired = max(match["round"] for match in stage["matches"])
            if paired < stage["rounds"] and not any(m["status"] in PLAYABLE for m in stage["matches"]):
                return paired + 1
    return None


def blocking_ties(board: Board) -> list[BoardTie]:
    return [tie for stage in board["stages"] for tie in stage["ties"] if tie["blocking"]]
