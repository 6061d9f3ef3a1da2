"""What a list says of each event. A page of any length takes the same few queries, and builds no board."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Case, Exists, Func, IntegerField, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce, NullIf

from tournaments.board.cache import cached_board
from tournaments.board.winners import winners_of
from tournaments.engine.names import unaccented_key
from tournaments.models import Entrant, Event, FinalPlaces, LogEntry, Match

_folded = lru_cache(20_000)(unaccented_key)


@dataclass(frozen=True, slots=True)
class ListedEvent:
    event: Event
    starts_at: datetime | None  # as announced, by it or by its league
    location: str
    moment: datetime | None  # in the event's time zone
    entrant_count: int
    winners: list[str] | None  # None until it is finished, and they have been worked out
    simulated: bool

    @property
    def date(self) -> date | None:
        return self.moment.date() if self.moment else None

    @property
    def time(self) -> str:
        """Return the time that was announced or planned for it, unless it is over."""
        is_planned = self.moment and self.moment in (self.starts_at, self.event.day_starts_at)
        return f"{self.moment:%H:%M}" if is_planned and self.event.status != Event.Status.FINISHED else ""


def _of_the_league(column: str) -> Case:
    """As store/announcements.py hands it down."""
    is_open = Q(division__season__league__visibility__in=[Event.Visibility.PUBLIC, Event.Visibility.UNLISTED])
    return Case(
        When(is_open | Q(visibility=Event.Visibility.PRIVATE), then=f"division__season__league__{column}")
    )


def _with_place(events: QuerySet[Event]) -> QuerySet[Any]:
    return events.annotate(
        place=Coalesce(NullIf("location", Value("")), _of_the_league("location"), Value(""))
    )


def with_moment(events: QuerySet[Event]) -> QuerySet[Any]:
    """Add when each is: as announced, or else by its timetable, its first dated match or its start.

    A league's date comes last, since it is that of only the first of many nights.
    """
    matches = Match.objects.filter(event=OuterRef("pk"), starts_at__isnull=False).order_by("starts_at")
    starts = LogEntry.objects.filter(event=OuterRef("pk"), action=LogEntry.Action.STARTED)
    started = Coalesce(Subquery(starts.order_by("event_version").values("at")[:1]), "created_at")
    return events.annotate(
        moment=Coalesce(
            "starts_at",
            "day_starts_at",
            Subquery(matches.values("starts_at")[:1]),
            Case(When(~Q(status=Event.Status.DRAFT), then=started)),
            _of_the_league("starts_at"),
        )
    )


def ids_fitting(rows: QuerySet[Any], search: str, *columns: str) -> Sequence[int] | QuerySet[Any, int]:
    """Return, in order, the ids of the rows that have each of its words somewhere in those columns.

    Names are folded here, since neither database folds them as Cupboard does.
    """
    if not (words := unaccented_key(search).split()):
        return rows.values_list("pk", flat=True)
    texts = ((pk, " ".join(map(_folded, own))) for pk, *own in rows.values_list("pk", *columns))
    return [pk for pk, text in texts if all(word in text for word in words)]


def events_fitting(events: QuerySet[Event], search: str) -> Sequence[int] | QuerySet[Any, int]:
    return ids_fitting(_with_place(events), search, "name", "place")


def read_listed(events: QuerySet[Event], ids: Sequence[int]) -> list[ListedEvent]:
    """Return those of the events that have these ids, in the ids' order."""
    entrants = (
        Entrant.objects.filter(event=OuterRef("pk"))
        .exclude(kind=Entrant.Kind.AUTOMA)
        .filter(Q(departure="") | ~Q(event__status=Event.Status.DRAFT))
    )
    places = FinalPlaces.objects.filter(event=OuterRef("pk"), event_changed_at=OuterRef("changed_at"))
    rows = (
        with_moment(_with_place(events))
        .annotate(
            announced_at=Coalesce("starts_at", _of_the_league("starts_at")),
            entrant_count=Subquery(
                entrants.order_by().values(count=Func("pk", function="COUNT", output_field=IntegerField()))
            ),
            winners=Subquery(places.values("winners")),
            simulated=Exists(Match.objects.filter(event=OuterRef("pk"), result__simulated=True)),
        )
        .in_bulk(ids)
    )
    return [_listed(rows[pk]) for pk in ids if pk in rows]


def _listed(row: Any) -> ListedEvent:
    winners = row.winners
    # A worker stores them a moment after each change. Meanwhile, someone may have asked for the board.
    if winners is None and row.status == Event.Status.FINISHED and (board := cached_board(row)):
        winners = winners_of(board.document())
    moment = row.moment and row.moment.astimezone(ZoneInfo(row.time_zone))
    return ListedEvent(row, row.announced_at, row.place, moment, row.entrant_count, winners, row.simulated)
