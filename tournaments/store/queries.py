"""The queries that nearly every change and every board makes."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db.models import Exists, OuterRef, QuerySet, prefetch_related_objects

from tournaments.engine.matches import OPEN
from tournaments.models import (
    Adjustment,
    Berth,
    DecisionPlace,
    Entrant,
    Event,
    Group,
    Match,
    Participant,
    Side,
    SitOut,
    Stage,
    Webhook,
)
from tournaments.store.compiled import Compiled, Given, OneOf

OwnRow = TypeVar("OwnRow", Entrant, Participant, Stage)


def event_with(pk: int) -> Event:
    for event in _event(pk):
        return event
    raise Event.DoesNotExist


def stages_of(event: Event) -> list[Stage]:
    return belonging_to(event, _stages(event.pk))


def entrants_of(event: Event) -> list[Entrant]:
    """Return them in seed order."""
    return belonging_to(event, entrant_rows(event.pk))


def participants_of(event: Event) -> list[Participant]:
    return belonging_to(event, _participants(event.pk))


def with_members(entrants: Iterable[Entrant]) -> list[Entrant]:
    """Return them with their `member_names` read: in one query, or in none if nobody has any."""
    rows = list(entrants)
    prefetch_related_objects([entrant for entrant in rows if entrant.has_members], "participants")
    return rows


def belonging_to(event: Event, rows: list[OwnRow]) -> list[OwnRow]:
    """Give each row the event itself, as a related manager would."""
    for row in rows:
        row.event = event
    return rows


@Compiled
def _event(pk: Given) -> QuerySet[Event]:
    return Event.objects.filter(pk=pk)


@Compiled
def locked_event(pk: Given) -> QuerySet[Event]:
    webhooks = Webhook.objects.filter(event=OuterRef("pk"), enabled=True)
    return Event.objects.select_for_update().filter(pk=pk).annotate(has_webhooks=Exists(webhooks))


@Compiled
def _stages(event: Given) -> QuerySet[Stage]:
    return Stage.objects.filter(event=event)


@Compiled
def entrant_rows(event: Given) -> QuerySet[Entrant]:
    return Entrant.objects.filter(event=event)


@Compiled
def _participants(event: Given) -> QuerySet[Participant]:
    return Participant.objects.filter(event=event)


@Compiled
def team_members(event: Given) -> QuerySet[Participant, Any]:
    people = Participant.objects.filter(event=event, entrant__has_members=True)
    return people.values_list("entrant", "name", "kind")


@Compiled
def entrants_with(ids: Given) -> QuerySet[Entrant]:
    return Entrant.objects.filter(OneOf("id", ids))


@Compiled
def leavers(event: Given) -> QuerySet[Entrant, Any]:
    gone = Entrant.objects.filter(event=event, departure__in=Entrant.Departure.values).order_by()
    return gone.values_list("id", "left_in_stage", "passed_over", "results_struck")


@Compiled
def groups(stage: Given) -> QuerySet[Group, Any]:
    return Group.objects.filter(stage=stage).values_list("id", "name")


@Compiled
def members(groups: Given) -> QuerySet[Any, Any]:
    rows = Group.entrants.through.objects.filter(OneOf("group", groups))
    return rows.order_by("entrant__seed").values_list("group_id", "entrant_id")


@Compiled
def berths(stage: Given) -> QuerySet[Berth, Any]:
    return Berth.objects.filter(stage=stage).values_list(
        "group__name", "expected", "entrant", "origin", "seed"
    )


@Compiled
def decided_places(stage: Given) -> QuerySet[DecisionPlace, Any]:
    rows = DecisionPlace.objects.filter(decision__stage=stage).order_by("decision_id")
    return rows.values_list("decision_id", "decision__kind", "decision__reason", "entrant_id", "place")


@Compiled
def adjustments(event: Given) -> QuerySet[Adjustment]:
    return Adjustment.objects.filter(event=event)


@Compiled
def sit_outs(event: Given) -> QuerySet[SitOut, Any]:
    return SitOut.objects.filter(entrant__event=event).values_list("entrant", "stage", "round_number", "kind")


@Compiled
def matches_of_stage(stage: Given) -> QuerySet[Match, Any]:
    return Match.objects.filter(round__stage=stage).order_by().values_list("id")


@Compiled
def matches_after(feeders: Given) -> QuerySet[Side, Any]:
    return Side.objects.filter(OneOf("path__from_match", feeders)).values_list("match_id")


@Compiled
def an_open_match(event: Given) -> QuerySet[Match, Any]:
    return Match.objects.filter(event=event, status__in=OPEN).order_by().values_list("id")[:1]
