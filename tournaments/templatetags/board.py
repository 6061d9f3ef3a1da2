"""Template filters for the board document."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django import template
from django.utils.formats import date_format

from tournaments.board import wording
from tournaments.board.shapes import Board, BoardMatch
from tournaments.board.timetable import table_name

register = template.Library()

for phrase in (
    wording.criterion_title,
    wording.format_title,
    wording.group_title,
    wording.match_note,
    wording.order_of,
    wording.side_name,
    wording.tiebreak_note,
    table_name,
):
    register.filter(phrase)


@register.filter
def kick_off(match: BoardMatch, time_zone: str) -> str:
    if match["starts_at"] is None:
        return ""
    moment = datetime.fromisoformat(match["starts_at"])
    if match["date_only"]:
        return date_format(moment, "j M Y")
    return date_format(moment.astimezone(ZoneInfo(time_zone)), "j M Y, H:i")


@register.filter
def has_dates(board: Board) -> bool:
    return any(m["starts_at"] or m["postponed"] for stage in board["stages"] for m in stage["matches"])


@register.filter
def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−") if number else "0"
