"""The list on the wall, in which everyone finds their own name."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.board.shapes import Board, BoardMatch
from tournaments.board.wording import side_name
from tournaments.engine.names import name_key
from tournaments.engine.resolver import OPEN
from tournaments.models import Entrant, SitOut
from tournaments.pages.order_of_play import has_a_bye


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    opponents: list[str]
    match: BoardMatch | None  # None for whoever doesn't play


def pairings_by_name(board: Board, matches: Sequence[BoardMatch], *, latest_only: bool) -> list[Call]:
    stand_ins = {entrant["id"] for entrant in board["entrants"] if entrant["kind"] == Entrant.Kind.AUTOMA}
    calls = [
        Call(
            side["name"],
            [side_name(other) for other in match["sides"] if other is not side],
            None if has_a_bye(match) else match,
        )
        for match in matches
        for side in match["sides"]
        if side["name"] and side["entrant"] not in stand_ins
    ]
    if latest_only:  # whoever is through to a later match wants that one
        calls.sort(key=lambda call: (bool(call.match), bool(call.match and call.match["status"] in OPEN)))
        calls = list({call.name: call for call in calls}.values())
    rounds = {match["round"] for match in matches if match["group"] is not None}
    calls += [
        Call(row["name"], [_("Absent")], None)
        for row in board["sit_outs"]
        if row["round"] in rounds and row["kind"] == SitOut.Kind.ABSENCE
    ]
    return sorted(calls, key=lambda call: alphabetical(call.name))


def alphabetical(name: str) -> list[str | int]:
    """Émile comes among the Es, and Team 9 before Team 10."""
    plain = "".join(c for c in unicodedata.normalize("NFD", name_key(name)) if not unicodedata.combining(c))
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"([0-9]+)", plain))]
