"""The tables of a board that FIDE's report file can hold."""

from typing import NamedTuple

from tournaments.board.kinds import kind_of
from tournaments.board.shapes import Board, BoardStage
from tournaments.board.sports import rules_of_stage


class RatedTable(NamedTuple):
    position: int
    stage: str
    group: str


def rated_tables(board: Board) -> list[RatedTable]:
    """Return each chess Swiss and round robin that has its players, and one game to a match."""
    return [
        RatedTable(position, stage["name"], group["name"])
        for position, stage in enumerate(board["stages"])
        if "sport" in stage and _is_rated(stage)
        for group in stage["groups"]
    ]


def _is_rated(stage: BoardStage) -> bool:
    kind = kind_of(stage)
    has_rounds = (kind.pairer and not kind.takes_tables) or kind.all_play_all
    return (
        bool(has_rounds)
        and stage["has_entrants"]
        and stage["best_of"] == 1
        and rules_of_stage(stage).is_chess
    )
