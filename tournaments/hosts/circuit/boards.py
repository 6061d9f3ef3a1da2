"""Looks things up in the board, for the forms, the stories and the pages."""

from tournaments.engine.matches import OPEN
from tournaments.hosts.base import Document
from tournaments.models import Entrant


def pods_of(board: Document) -> list[Document]:
    """Return the games of an event that is split, as far as their players are known."""
    return list((board["game"] or {}).get("pods", ()))


def game_in_pod(board: Document, pod: Document) -> Document:
    """Return the board that the pod would have if it were the whole event, with the pod as `pod`."""
    rounds, finals = board["stages"][pod["stage"] :][:2]
    name, known = pod["group"], {entrant["id"]: entrant for entrant in board["entrants"]}
    own_rounds = {
        **rounds,
        "groups": [group for group in rounds["groups"] if group["name"] == name],
        "ties": [tie for tie in rounds["ties"] if tie["group"] == name],
        "matches": [match for match in rounds["matches"] if match["group"] == name],
    }
    final = [match for match in finals["matches"] if (match["pool"] or "") == name]
    return {
        **board,
        "pod": pod,
        "status": board["status"] if final[0]["status"] in OPEN else "finished",
        "entrants": [{**known[entrant["id"]], **entrant} for entrant in pod["entrants"]],
        "stages": [own_rounds, {**finals, "matches": final}],
        "game": {**board["game"], "summary": pod["summary"], "play": pod["play"], "pods": []},
    }


def games_of(board: Document) -> list[Document]:
    """Return a board for each pod, or just this one if it is all one game."""
    return [game_in_pod(board, pod) for pod in pods_of(board)] if "pods" in board["game"] else [board]


def pods_with(board: Document, entrant: int | None) -> list[Document]:
    return [pod for pod in pods_of(board) if any(one["id"] == entrant for one in pod["entrants"])]


def game_of_entrant(board: Document, entrant: int | None) -> Document:
    """Return the board of their latest game."""
    return game_in_pod(board, own[-1]) if (own := pods_with(board, entrant)) else board


def game_of_match(board: Document, match: Document) -> Document:
    own = (pod for pod in pods_of(board) if pod["group"] == match.get("pod"))
    return next((game_in_pod(board, pod) for pod in own), board)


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
