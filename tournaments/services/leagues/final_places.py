"""Stores finished events' places and winners. Looking for those that lack them covers every way in."""

from contextlib import suppress

from django.db.models import Exists, OuterRef, QuerySet

from tournaments.board.leagues.digest import digest_of
from tournaments.models import Event, FinalPlaces
from tournaments.services.actors import WORKER
from tournaments.services.change import changing
from tournaments.services.errors import NotFound

_AT_ONCE = 5


def events_lacking_final_places() -> QuerySet[Event]:
    finished = Event.objects.filter(status=Event.Status.FINISHED)
    stored = FinalPlaces.objects.filter(
        event=OuterRef("pk"), event_changed_at=OuterRef("changed_at"), winners__isnull=False
    )
    # The latest first, so that tonight's winner doesn't wait behind the old events of an upgrade.
    return finished.exclude(Exists(stored)).order_by("-changed_at")


def store_final_places() -> None:
    for event in events_lacking_final_places()[:_AT_ONCE]:
        digest = digest_of(event)
        places = [[*who, place] for who, place in digest.places.items()]
        with suppress(NotFound), changing(event.pk, by=WORKER):
            FinalPlaces(
                event=event,
                event_changed_at=event.changed_at,
                places=places,
                is_earned=digest.is_earned,
                winners=digest.winners,
            ).save()
