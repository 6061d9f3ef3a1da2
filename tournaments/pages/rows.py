"""What pages add to the rows of a table."""

from collections.abc import Iterable
from typing import Any

from tournaments.board.chains import is_chain
from tournaments.board.shapes import Board, Standing


def clubs_of(board: Board) -> dict[int, str]:
    return {entrant["id"]: entrant["club"] for entrant in board["entrants"] if entrant["club"]}


def shown_rows(board: Board, rows: Iterable[Standing], clubs: dict[int, str]) -> list[dict[str, Any]]:
    """Each has its entrant's club and, in a chain, the stage that it leads to."""
    named = is_chain(board)
    return [{**row, "club": clubs.get(row["entrant"]), "leads_to": named and row["goes_to"]} for row in rows]
