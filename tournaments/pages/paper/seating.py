"""The sheets of who sits at each table of several, and of standings."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournaments.board.chains import is_chain, title_in, within
from tournaments.board.order_of_play import has_a_bye
from tournaments.board.place_standings import goes_by_places, points_note, sitting_out_note
from tournaments.board.shapes import Board, BoardMatch, BoardStage
from tournaments.board.sport_standings import SportStandings
from tournaments.board.sports import scoring_of
from tournaments.pages.rows import clubs_of, destinations_of, shown_rows


class SeatingSheet(NamedTuple):
    title: str
    matches: list[BoardMatch]
    sitting_out: list[str]
    note: str  # on what they get


class StandingsSheet(NamedTuple):
    title: str
    rows: list[dict[str, Any]]
    ranking: list[str]
    note: str
    sport: SportStandings | None


def seating_sheets(board: Board, matches: Sequence[BoardMatch]) -> list[SeatingSheet]:
    """Return one for each round that has any of these matches at tables of several."""
    chosen, sheets = {match["id"]: match for match in matches if "by_places" in match}, []
    for stage in board["stages"]:
        own = [chosen[match["id"]] for match in stage["matches"] if match["id"] in chosen]
        own.sort(key=lambda match: (match["round"], match["table"] or 0, match["number"]))
        for label, same_round in groupby(own, itemgetter("label")):
            in_round = list(same_round)
            byes = (match for match in in_round if has_a_bye(match))
            idle = [side["name"] for match in byes for side in match["sides"] if side["name"]]
            tables = [match for match in in_round if not has_a_bye(match)]
            sheets.append(SeatingSheet(label, tables, idle, sitting_out_note(stage)))
    return sheets


def standings_sheets(board: Board) -> list[StandingsSheet]:
    return [
        StandingsSheet(
            within(stage["name"] * is_chain(board), title_in(stage, group["name"]), _("Standings")),
            shown_rows(group["standings"], destinations_of(board, stage), clubs_of(board), sport),
            stage["ranking"],
            points_note(stage),
            sport,
        )
        for stage in filter(has_standings_to_print, board["stages"])
        for sport in [SportStandings.of(stage)]
        for group in stage["groups"]
    ]


def has_standings_to_print(stage: BoardStage) -> bool:
    return bool(goes_by_places(stage) or scoring_of(stage)) and any(
        group["standings"] for group in stage["groups"]
    )
