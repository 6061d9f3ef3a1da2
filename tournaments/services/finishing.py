"""Ends an event as it stands, and takes that back."""

from django.utils.translation import gettext as _

from games.core.errors import Conflict
from tournaments.engine.resolver import OPEN, Status
from tournaments.models import Event, LogEntry
from tournaments.services.actors import Actor
from tournaments.services.advancing import settle_again
from tournaments.services.change import changing
from tournaments.services.facts import store_facts
from tournaments.services.play_upkeep import seats_changed


def finish_now(event_id: int, *, by: Actor) -> Event:
    with changing(event_id, by=by) as change:
        if change.event.status == Event.Status.DRAFT:
            raise Conflict(_("The event hasn't started, so there is nobody to place."), code="not_started")
        if change.event.status != Event.Status.FINISHED:
            change.event.closed = True
            change.log(LogEntry.Action.CLOSED, subject=change.event.name)
            settle_again(change, change.matches(change.event.matches.filter(status__in=OPEN)))
            seats_changed(change)
    return change.event


def reopen(event_id: int, *, by: Actor) -> Event:
    with changing(event_id, by=by) as change:
        if change.event.closed:
            change.event.closed = False
            change.log(LogEntry.Action.REOPENED, subject=change.event.name)
            settle_again(change, change.matches(change.event.matches.filter(status=Status.CANCELLED)))
            if change.host:
                store_facts(change.host.lapsed_facts(change.situation()))
            seats_changed(change)
    return change.event
