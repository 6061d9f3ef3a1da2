"""What pages add to the rows of a table."""

from collections.abc import Iterable
from typing import Any

from tournaments.board.chains import is_chain
from tournaments.board.place_standings import figures_of
from tournaments.board.shapes import Board, BoardStage, Standing
from tournaments.pages.destinations import Destinations


def clubs_of(board: Board) -> dict[int, str]:
    return {entrant["id"]: entrant["club"] for entrant in board["entrants"] if entrant["club"]}


def destinations_of(board: Board, stage: BoardStage) -> Destinations:
    size = max((len(group["standings"]) for group in stage["groups"]), default=0)
    return Destinations(stage["onward"], size, names_stages=is_chain(board))


def shown_rows(
    rows: Iterable[Standing], destinations: Destinations, clubs: dict[int, str]
) -> list[dict[str, Any]]:
    """Each has its entrant's club and where it leads, and its `figures` if it comes from places at tables."""
    return [
        {**row, "club": clubs.get(row["entrant"]), **destinations.marks(row)}
        | ({"figures": figures} if "stats" in row and (figures := figures_of(row)) else {})
        for row in rows
    ]
