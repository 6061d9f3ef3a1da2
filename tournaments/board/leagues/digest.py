"""What a league needs from one event's board, kept for as long as the event doesn't change."""

import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from cachetools import LRUCache, cached

from tournaments.board.cache import board_of
from tournaments.board.leagues.line_ups import last_to_play
from tournaments.board.order_of_play import all_matches, entrants_in
from tournaments.board.shapes import Board, BoardOnward, Standing, TableScoring
from tournaments.board.sports import scoring_of
from tournaments.board.winners import winners_of
from tournaments.board.wording import is_undecided
from tournaments.engine.names import name_key
from tournaments.hosts.catalogue import HOSTS
from tournaments.models import Event

Who: TypeAlias = tuple[int | None, str]  # an entrant, or None for a manager, and the key of a name


@dataclass(frozen=True, slots=True)
class Digest:
    places: Mapping[Who, int]  # once it is finished, and without the disqualified
    is_earned: bool  # no place of a manager's rests on a simulated match of one of their teams
    standings: Sequence[Standing]  # of a division's table, in the final order once play-offs have given one
    by_play_offs: bool
    onward: Sequence[BoardOnward]  # from a division's table to its play-offs
    champion: int | None  # the entrant who won them
    scoring: TableScoring | None
    winners: Sequence[str]


@cached(
    LRUCache(4096), key=lambda event: (event.uuid, event.version, event.changed_at), lock=threading.Lock()
)
def digest_of(event: Event) -> Digest:
    board = board_of(event).document()
    groups = board["stages"][0]["groups"] if board["stages"] else []
    standings = groups[0]["standings"] if groups else []
    later = (match for stage in board["stages"][1:] for match in stage["matches"])
    by_play_offs = bool(board["placings"]) and any(match["status"] == "done" for match in later)
    rows = _as_placed(standings, board) if by_play_offs else standings
    onward = board["stages"][0]["onward"] if groups else []
    first = [row["entrant"] for row in board["placings"] if row["rank"] == 1]
    champion = first[0] if by_play_offs and len(first) == 1 and not is_undecided(board) else None
    scoring = scoring_of(board["stages"][0]) if groups else None
    return Digest(
        _places(event, board),
        _is_earned(board),
        rows,
        by_play_offs,
        onward,
        champion,
        scoring,
        winners_of(board),
    )


def _as_placed(standings: Sequence[Standing], board: Board) -> list[Standing]:
    """Those who share a place keep the table's order."""
    ranks = {row["entrant"]: row["rank"] for row in board["placings"]}
    sharing, rows = Counter(ranks.values()), []
    for row in (row.copy() for row in standings):
        row["rank"] = ranks.get(row["entrant"], row["rank"])
        row["shared"] = sharing[row["rank"]] > 1
        if row["qualifying"]:  # the table's tiebreaks no longer explain their place
            row["decided_by"], row["tiebreaks"] = None, []
        rows.append(row)
    return sorted(rows, key=lambda row: row["rank"])


def _is_earned(board: Board) -> bool:
    managers = {person["name"] for person in board["managers"]}
    teams = {entrant["id"] for entrant in board["entrants"] if entrant.get("manager") in managers}
    return not any(match["simulated"] and entrants_in(match) & teams for match in all_matches(board))


def _places(event: Event, board: Board) -> dict[Who, int]:
    if board["managers"] and board["game"]:
        by_name = HOSTS[board["game"]["name"]].managers_places(board) if board["placings"] else {}
        return {(None, name_key(name)): place for name, place in by_name.items()}
    entrants = {entrant["id"]: entrant for entrant in board["entrants"] if not entrant["disqualified"]}
    members = {pk: [one["name"] for one in entrant.get("members", ())] for pk, entrant in entrants.items()}
    played = last_to_play(event) if board["placings"] and any(members.values()) else {}
    return {
        (row["entrant"], name_key(name)): row["rank"]
        for row in board["placings"]
        if row["entrant"] in entrants
        for name in played.get(row["entrant"]) or members[row["entrant"]] or [row["name"]]
    }
