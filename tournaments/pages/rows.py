"""What pages add to the rows of a table."""

from collections.abc import Iterable
from typing import Any

from tournaments.board.chains import is_chain
from tournaments.board.place_standings import figures_of
from tournaments.board.shapes import Board, BoardStage, Standing
from tournaments.board.sport_standings import SportStandings
from tournaments.pages.destinations import Destinations


def clubs_of(board: Board) -> dict[int, str]:
    return {entrant["id"]: entrant["club"] for entrant in board["entrants"] if entrant["club"]}


def destinations_of(board: Board, stage: BoardStage) -> Destinations:
    size = max((len(group["standings"]) for group in stage["groups"]), default=0)
    return Destinations(stage["onward"], size, names_stages=is_chain(board))


def shown_rows(
    rows: Iterable[Standing], destinations: Destinations, clubs: dict[int, str], sport: SportStandings | None
) -> list[dict[str, Any]]:
    """Each has its entrant's club and where it leads."""
    return [
        {**shown_row(row, sport), "club": clubs.get(row["entrant"]), **destinations.marks(row)}
        for row in rows
    ]


def shown_row(row: Standing, sport: SportStandings | None) -> dict[str, Any]:
    """Return it with a sport's `cells` and `note`, or the `figures` that come from places at tables.

    What isn't shown is left out, or a change in it would have the row drawn again.
    """
    shown: dict[str, Any] = {**row}
    shown.pop("stats", None)
    shown.pop("figures", None)
    if sport:
        return shown | {
            "cells": sport.cells(row),
            "note": sport.note(row),
            "decided_by": None,
            "tiebreaks": [],
        }
    return shown | {"figures": figures} if (figures := figures_of(row)) else shown
