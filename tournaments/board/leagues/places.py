"""Where everyone came in a league's events. Those that a worker has stored take one query together."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import F

from tournaments.board.leagues.digest import Who, digest_of
from tournaments.models import Event, FinalPlaces


class Places(NamedTuple):
    by_person: Mapping[Who, int]
    is_earned: bool


class EventPlaces:
    def __init__(self, events: Iterable[Event]) -> None:
        current = FinalPlaces.objects.filter(event__in=events, event_changed_at=F("event__changed_at"))
        self._stored = current.in_bulk()

    def of(self, event: Event) -> Places:
        if event.status != Event.Status.FINISHED:
            return Places({}, is_earned=False)
        if stored := self._stored.get(event.pk):
            return Places({(entrant, key): place for entrant, key, place in stored.places}, stored.is_earned)
        digest = digest_of(event)
        return Places(digest.places, digest.is_earned)
