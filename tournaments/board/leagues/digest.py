"""What a league needs from one event's board, kept for as long as the event doesn't change."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, TypeAlias

from cachetools import LRUCache, cached

from tournaments.board.cache import board_of
from tournaments.board.order_of_play import all_matches, entrants_in
from tournaments.board.shapes import Board, BoardMatch, Standing
from tournaments.engine.names import name_key
from tournaments.hosts.catalogue import HOSTS
from tournaments.models import Event, Result

Who: TypeAlias = tuple[int | None, str]  # an entrant, or None for a manager, and the key of a name


class Contest(NamedTuple):
    at: datetime
    order: int  # among those at one time
    places: Mapping[Who, int]


@dataclass(frozen=True, slots=True)
class Digest:
    game: str | None
    places: Mapping[Who, int]  # once it is finished, and without the disqualified
    contests: Sequence[Contest]
    standings: Sequence[Standing]


@cached(
    LRUCache(4096), key=lambda event: (event.uuid, event.version, event.changed_at), lock=threading.Lock()
)
def digest_of(event: Event) -> Digest:
    board = board_of(event).document()
    game = board["game"]["name"] if board["game"] else None
    entered, places = _first_entered(event), _places(board)
    if game and HOSTS[game].has_managers:  # its matches are between teams, so the whole event is the contest
        contests = (
            [Contest(max(entered.values()), 0, places)] if places and entered and _is_earned(board) else []
        )
    else:
        contests = list(_matches(board, entered))
    groups = board["stages"][0]["groups"] if board["stages"] else []
    return Digest(game, places, contests, groups[0]["standings"] if groups else [])


def _is_earned(board: Board) -> bool:
    """Whether the managers' places rest on no simulated match of one of their teams."""
    managers = {person["name"] for person in board["managers"]}
    teams = {entrant["id"] for entrant in board["entrants"] if entrant.get("manager") in managers}
    return not any(match["simulated"] and entrants_in(match) & teams for match in all_matches(board))


def _first_entered(event: Event) -> dict[int, datetime]:
    """By match. A result that was cleared, voided or simulated says nothing of when its match was played."""
    entered: dict[int, datetime] = {}
    standing: set[int] = set()
    rows = Result.objects.filter(match__event=event).order_by("match_version")
    for match, kind, simulated, at in rows.values_list("match", "kind", "simulated", "created_at"):
        if kind != Result.Kind.RECORDED or simulated:
            standing.discard(match)
        elif match not in standing:
            standing.add(match)
            entered[match] = at
    return entered


def _places(board: Board) -> dict[Who, int]:
    if board["managers"] and board["game"]:
        by_name = HOSTS[board["game"]["name"]].managers_places(board) if board["placings"] else {}
        return {(None, name_key(name)): place for name, place in by_name.items()}
    entrants = {entrant["id"]: entrant for entrant in board["entrants"] if not entrant["disqualified"]}
    return {
        (row["entrant"], name_key(name)): row["rank"]
        for row in board["placings"]
        if row["entrant"] in entrants
        for name in [member["name"] for member in entrants[row["entrant"]].get("members", ())]
        or [row["name"]]
    }


def _matches(board: Board, entered: Mapping[int, datetime]) -> Iterator[Contest]:
    """Those that two sides really played: no walkover, and nothing simulated."""
    for match in all_matches(board):
        sides, was_played = match["sides"], match["status"] == "done" and not match["simulated"]
        if was_played and len(sides) == 2 and not any(side["forfeit"] for side in sides):
            places = {
                (side["entrant"], name_key(side["played_by"] or side["name"] or "")): 1
                + (side["entrant"] != match["winner"])
                for side in sides
            }
            yield Contest(_when(match, entered[match["id"]]), match["number"], places)


def _when(match: BoardMatch, entered: datetime) -> datetime:
    """A result typed in late counts from its match's date. A correction never moves it."""
    return min(entered, datetime.fromisoformat(match["starts_at"])) if match["starts_at"] else entered
