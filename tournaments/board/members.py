"""The members of pairs, teams and parties, on a board."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tournaments.board.shapes import Board, BoardEntrant
from tournaments.engine.names import name_key


class Member(NamedTuple):
    name: str
    team: BoardEntrant


def add_members(entrants: Iterable[BoardEntrant], members: Iterable[tuple[int, str, str]]) -> None:
    """Each member is an entrant's id, a name and a kind."""
    by_id = {entrant["id"]: entrant for entrant in entrants}
    for entrant, name, kind in members:
        by_id[entrant].setdefault("members", []).append({"name": name, "kind": kind})


def add_members_to_tables(board: Board) -> None:
    teams = {entrant["id"]: entrant["members"] for entrant in board["entrants"] if "members" in entrant}
    for group in (group for stage in board["stages"] for group in stage["groups"]):
        group["standings"] = [
            {**row, "members": teams[row["entrant"]]} if row["entrant"] in teams else row
            for row in group["standings"]
        ]


def members_to_show(entrant: Mapping[str, Any]) -> list[str]:
    """Return the members of an entrant or of its row in a table, unless its name has them all."""
    names = [member["name"] for member in entrant.get("members", ())]
    return [] if all(f" {name} " in f" {entrant['name']} " for name in names) else names


def members_called(board: Board, wanted: str) -> list[Member]:
    """Return those whose name holds this key, whole names first."""
    members = (Member(one["name"], team) for team in board["entrants"] for one in team.get("members", ()))
    found = [member for member in members if wanted in name_key(member.name)] if wanted else []
    return sorted(found, key=lambda member: name_key(member.name) != wanted)
