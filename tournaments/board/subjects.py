"""Finds what a public page is about, if its reader may see it, and says whether that has changed."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, F, Max, OuterRef, QuerySet, Subquery, Sum

from tournaments.models import Event, Forecast, League, User
from tournaments.store.compiled import Compiled, Given

Reader = User | AnonymousUser
STRANGER = AnonymousUser()


class Subject(NamedTuple):
    row: Any  # the event or league
    identity: Hashable  # differs for another that takes its address
    state: Hashable  # differs after any change that a page of it could show


def _with_its_state(events: QuerySet[Event], slug: Given) -> QuerySet[Any]:
    return (
        events.filter(slug=slug)
        .annotate(
            forecast_made_at=Subquery(Forecast.objects.filter(event=OuterRef("pk")).values("made_at")),
            league_version=F("division__season__league__version"),
        )
        .order_by()
    )


@Compiled
def _public_event(slug: Given) -> QuerySet[Any]:
    return _with_its_state(Event.objects.visible_to(STRANGER), slug)


def find_event(slug: str, key: str = "", reader: Reader = STRANGER) -> Subject | None:
    sees_more = key or reader.is_authenticated
    for event in (
        _with_its_state(Event.objects.visible_to(reader, key), slug) if sees_more else _public_event(slug)
    ):
        state = event.version, event.changed_at, event.forecast_made_at, event.league_version
        return Subject(event, event.uuid, state)
    return None


def find_seated_event(slug: str, _key: str = "") -> Subject | None:
    """Whatever its visibility: a seat's page admits only a key that the event holds at this version."""
    for event in Event.objects.filter(slug=slug).order_by():
        return Subject(event, event.uuid, (event.version, event.changed_at))
    return None


def find_league(slug: str, key: str = "", reader: Reader = STRANGER) -> Subject | None:
    for league in League.objects.visible_to(reader, key).filter(slug=slug):
        return Subject(league, league.uuid, (league.version, *_changes(league.events)))
    return None


def find_home(_slug: str = "", _key: str = "") -> Subject:
    """What is listed is its identity, so that an older copy never names an event that has turned private."""
    events, leagues = Event.objects.listed_for(STRANGER), League.objects.listed_for(STRANGER)
    listed = tuple(tuple(rows.aggregate(Count("id"), Sum("id")).values()) for rows in (events, leagues))
    # A worker stores an event's winners with no change to its version.
    with_winners = events.filter(
        final_places__event_changed_at=F("changed_at"), final_places__winners__isnull=False
    )
    state = *_changes(events), with_winners.count(), *leagues.aggregate(Sum("version")).values()
    return Subject(None, listed, state)


def _changes(events: Any) -> tuple[Hashable, ...]:
    return tuple(events.aggregate(Count("id"), Sum("version"), Max("changed_at")).values())
