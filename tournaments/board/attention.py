"""What a running event is waiting on its organiser for."""

from typing import NamedTuple

from tournaments.board.kinds import kind_of
from tournaments.board.seating import seats_rounds
from tournaments.board.shapes import Board, BoardTie
from tournaments.engine.matches import PLAYABLE


class DueRound(NamedTuple):
    stage: str  # its name
    number: int
    is_seated: bool


def rounds_to_pair(board: Board) -> list[DueRound]:
    due = []
    for stage in board["stages"] if board["status"] == "running" else ():
        if kind_of(stage).pairer and "pairing" not in stage and len(stage["groups"][0]["standings"]) > 1:
            paired = max((match["round"] for match in stage["matches"]), default=0)
            if paired < stage["rounds"] and not any(m["status"] in PLAYABLE for m in stage["matches"]):
                due.append(DueRound(stage["name"], paired + 1, seats_rounds(kind_of(stage))))
    return due


def blocking_ties(board: Board) -> list[BoardTie]:
    return [tie for stage in board["stages"] for tie in stage["ties"] if tie["blocking"]]
