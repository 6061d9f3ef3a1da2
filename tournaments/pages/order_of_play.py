"""Which of a board's matches the room needs to know about now."""

from collections.abc import Iterable
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.formats import date_format

from tournaments.board.shapes import Board, BoardMatch
from tournaments.engine.resolver import PLAYABLE
from tournaments.engine.rules import StageKind
from tournaments.templatetags.board import local_start


def all_matches(board: Board) -> list[BoardMatch]:
    return [match for stage in board["stages"] for match in stage["matches"]]


def has_a_bye(match: BoardMatch) -> bool:
    return any(side["bye"] for side in match["sides"])


def in_playing_order(matches: Iterable[BoardMatch]) -> list[BoardMatch]:
    """No result changes it, so a match keeps its place on a screen."""
    return sorted(
        matches,
        key=lambda match: (
            has_a_bye(match),
            match["starts_at"] or "~",
            match["round"],
            match["table"] is None,
            match["table"],
            match["number"],
        ),
    )


def current_matches(board: Board) -> list[BoardMatch]:
    """The round in play with its results so far, and whatever else is on or could start now."""
    if (position := board["current"]["stage"]) is None:
        return []
    due = _due(board)
    stage = board["stages"][position]
    if stage["kind"] == StageKind.LEADERBOARD:  # everyone goes at their own pace
        return due
    due_ids = {match["id"] for match in due}
    # The board's current round would stay at a postponed match for as long as it waits.
    rounds = (match["round"] for match in stage["matches"] if match["id"] in due_ids)
    number = min(rounds, default=board["current"]["round"])
    in_round = [m for m in stage["matches"] if m["round"] == number and m["status"] != "cancelled"]
    return in_playing_order({match["id"]: match for match in (*in_round, *due)}.values())


def _due(board: Board) -> list[BoardMatch]:
    """A round robin's matches are all ready from the start, but only each entrant's first is due."""
    due: list[BoardMatch] = []
    busy: set[int | None] = set()
    for match in in_playing_order(_playable(all_matches(board))):
        entrants = {side["entrant"] for side in match["sides"]}
        if match["status"] == "playing" or busy.isdisjoint(entrants):
            due.append(match)
        busy |= entrants
    return due


def _playable(matches: Iterable[BoardMatch]) -> list[BoardMatch]:
    return [match for match in matches if match["status"] in PLAYABLE and not match["postponed"]]


def match_at(board: Board, table: int) -> BoardMatch | None:
    """The one being played there, or else the next that is ready, or else the last one played."""
    there = [
        m for stage in board["stages"] for m in in_playing_order(stage["matches"]) if m["table"] == table
    ]
    playing = [match for match in there if match["status"] == "playing"]
    played = [match for match in reversed(there) if match["status"] == "done"]
    return next(iter(playing or _playable(there) or played), None)


def day_and_time(match: BoardMatch, time_zone: str) -> tuple[str, str]:
    """Today needs no date, and a match may have no time."""
    start = local_start(match, time_zone)
    if start is None or match["postponed"]:
        return "", ""
    is_today = start.date() == timezone.localdate(timezone=ZoneInfo(time_zone))
    return "" if is_today else date_format(start, "j M"), "" if match["date_only"] else f"{start:%H:%M}"
