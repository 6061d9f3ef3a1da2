"""Looks things up in the board, for the forms."""

from tournaments.hosts.base import Document
from tournaments.models import Entrant


def entrants_of(board: Document, match: Document) -> list[Document | None]:
    entrants = {entrant["id"]: entrant for entrant in board["entrants"]}
    return [entrants.get(side["entrant"]) for side in match["sides"]]


def is_against_the_stand_in(board: Document, match: Document) -> bool:
    sides = [entrant["kind"] for entrant in entrants_of(board, match) if entrant]
    return len(sides) == 2 and Entrant.Kind.AUTOMA in sides


def details_before(board: Document, match: Document, entrant: int) -> list[Document]:
    """Those of the entrant's side in each earlier match."""
    earlier = (other for other in board["stages"][0]["matches"] if other["number"] < match["number"])
    return [
        side.get("details", {}) for other in earlier for side in other["sides"] if side["entrant"] == entrant
    ]
