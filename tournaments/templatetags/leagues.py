"""Template filters for a league's documents."""

from collections.abc import Iterable, Mapping
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from django import template

from tournaments.board.leagues.shapes import Fixture
from tournaments.board.shapes import BoardMatch
from tournaments.models import Event
from tournaments.templatetags.board import local_start

register = template.Library()


class Night(NamedTuple):
    date: date | None
    fixtures: list[Fixture]

    @property
    def is_played(self) -> bool:
        return all(fixture["match"]["status"] == "done" for fixture in self.fixtures)


@register.filter
def by_night(fixtures: Iterable[Fixture], time_zone: str) -> list[Night]:
    def day(fixture: Fixture) -> date | None:
        start = local_start(fixture["match"], time_zone)
        return start.date() if start else None

    return [Night(when, list(own)) for when, own in groupby(fixtures, day)]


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
