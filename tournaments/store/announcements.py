"""Reads an event's date, place, description, colour, language and logo, with what its league hands down."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from tournaments.models import Event, League, Logo
from tournaments.store.compiled import Compiled, Given


class Announcement(NamedTuple):
    starts_at: datetime | None = None
    location: str = ""
    description: str = ""
    colour: str = ""
    language: str = ""
    logo_hash: str = ""


@Compiled
def _of_the_league(division: Given) -> QuerySet[League, tuple[Any, ...]]:
    return League.objects.filter(seasons__divisions=division).values_list("visibility", *Announcement._fields)


def own_announcement(row: Event | League) -> Announcement:
    return Announcement(*(getattr(row, name) for name in Announcement._fields))


def handed_down(event: Event) -> Announcement:
    """Return the values that it takes from its league, for want of its own. The others are empty."""
    for visibility, *values in _of_the_league(event.division_id) if event.division_id else ():
        if visibility != Event.Visibility.PRIVATE or event.visibility == Event.Visibility.PRIVATE:
            offered = zip(Announcement._fields, values, strict=True)
            return Announcement(**{name: value for name, value in offered if not getattr(event, name)})
    return Announcement()


def announcement_of(row: Event | League, inherited: Announcement | None = None) -> Announcement:
    """Return what is shown of it. `inherited` spares a query to a caller who has read that already."""
    if isinstance(row, League):
        return own_announcement(row)
    pairs = zip(own_announcement(row), inherited or handed_down(row), strict=True)
    return Announcement._make(own or other for own, other in pairs)


def read_logo(row: Event | League) -> bytes | None:
    """Return the logo that is shown of it, as a PNG."""
    if isinstance(row, League):
        logos = Logo.objects.filter(league=row)
    elif handed_down(row).logo_hash:
        logos = Logo.objects.filter(league__seasons__divisions=row.division_id)
    else:
        logos = Logo.objects.filter(event=row)
    return next(map(bytes, logos.values_list("content", flat=True)), None)
