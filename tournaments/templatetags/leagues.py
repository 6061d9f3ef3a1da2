"""Template filters for a league's documents."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NamedTuple

from django import template

from tournaments.board.days_of_play import days_of_play
from tournaments.board.leagues.shapes import DivisionDocument, Fixture
from tournaments.board.shapes import BoardMatch
from tournaments.board.sport_standings import SportStandings
from tournaments.models import Event
from tournaments.templatetags.board import local_start

register = template.Library()


class Night(NamedTuple):
    date: date | None
    fixtures: list[Fixture]


@register.filter
def by_night(fixtures: Iterable[Fixture], time_zone: str) -> list[Night]:
    """A night that runs past midnight is one night. Fixtures with no date come last."""
    by_id = {one["match"]["id"]: one for one in fixtures}
    days = days_of_play((one["match"] for one in by_id.values()), time_zone)
    nights = [Night(day.date, [by_id[match["id"]] for match in day.matches]) for day in days]
    undated = [one for one in by_id.values() if not one["match"]["starts_at"]]
    return [*nights, Night(None, undated)] if undated else nights


@register.filter
def competition(fixture: Fixture) -> str:
    return " · ".join(filter(None, (fixture["division"], fixture["play_off"])))


@register.filter
def sport_standings(division: DivisionDocument) -> SportStandings | None:
    return SportStandings(division["scoring"]) if "scoring" in division else None


@register.filter
def cells_of(sport: SportStandings, row: Mapping[str, Any]) -> list[str]:
    return sport.cells(row)


@register.filter
def time_of_day(match: BoardMatch, time_zone: str) -> str:
    start = local_start(match, time_zone)
    return f"{start:%H:%M}" if start and not match["date_only"] else ""


@register.filter
def at(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def status_title(status: str) -> str:
    return str(Event.Status(status).label)
