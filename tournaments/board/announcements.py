"""The part of a board, or of a league's document, that presents it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils.formats import date_format

from tournaments.board.match_document import utc_text
from tournaments.board.shapes import Announced, Board, EventAnnounced
from tournaments.models import Event, League
from tournaments.store.announcements import Announcement, announcement_of, handed_down

_NAMING = ("slug", "name", "visibility", "time_zone")


def event_announced(event: Event) -> EventAnnounced:
    inherited = handed_down(event)
    names = [name.removesuffix("_hash") for name, value in inherited._asdict().items() if value]
    return {**_document(announcement_of(event, inherited), "event_logo", event.slug), "inherited": names}


def league_announced(league: League) -> Announced:
    return _document(announcement_of(league), "league_logo", league.slug)


def heading_of(row: Event | League) -> dict[str, Any]:
    """Return as much of its board or document as its heading shows, without building the rest."""
    announced = event_announced(row) if isinstance(row, Event) else league_announced(row)
    return {name: getattr(row, name) for name in _NAMING} | dict(announced)


def heading_on(board: Board) -> dict[str, Any]:
    return {name: value for name, value in board.items() if name in (*_NAMING, *Announced.__annotations__)}


def announced_date(subject: Mapping[str, Any]) -> str:
    if not subject["starts_at"]:
        return ""
    local = datetime.fromisoformat(subject["starts_at"]).astimezone(ZoneInfo(subject["time_zone"]))
    return f"{date_format(local, 'D j M Y, H:i')} {local.tzname()}"


def date_and_place(subject: Mapping[str, Any]) -> str:
    return " · ".join(filter(None, [announced_date(subject), subject["location"]]))


def _document(shown: Announcement, logo_route: str, slug: str) -> Announced:
    return {
        "starts_at": utc_text(shown.starts_at) if shown.starts_at else None,
        "location": shown.location,
        "description": shown.description,
        "colour": shown.colour,
        "language": shown.language,
        "logo": f"{reverse(logo_route, args=[slug])}?v={shown.logo_hash}" if shown.logo_hash else None,
    }
