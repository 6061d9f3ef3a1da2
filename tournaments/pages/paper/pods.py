"""The sheet that says who plays in which pod of a game, and at which tables."""

from typing import NamedTuple

from tournaments.board.shapes import Board
from tournaments.hosts.circuit.boards import game_in_pod, pods_of
from tournaments.pages.paper.pairings import alphabetical


class PrintedPod(NamedTuple):
    name: str
    first_table: int
    last_table: int
    players: list[tuple[str, int]]  # each one's name and tile


def pods_to_print(board: Board) -> list[PrintedPod]:
    """Return the latest round of pods whose players are known, or else the final game."""
    pods, printed = pods_of(board), []
    for game in (game_in_pod(board, pod) for pod in pods if pod["stage"] == pods[-1]["stage"]):
        tables = [stop["table"] for one in game["entrants"] for stop in one["tile"]["rounds"]]
        players = [(one["name"], one["tile"]["number"]) for one in game["entrants"]]
        players.sort(key=lambda player: alphabetical(player[0]))
        printed.append(PrintedPod(game["pod"]["name"], min(tables), max(tables), players))
    return printed
