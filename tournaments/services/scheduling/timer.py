"""The round timer. It only tells the room: nothing is decided when it runs out."""

from datetime import timedelta

from django.utils import timezone

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.engine.limits import MAX_TIMER_MINUTES
from tournaments.models import Event, LogEntry
from tournaments.services.actors import Actor
from tournaments.services.change import changing


def start_timer(event_id: int, minutes: int, *, by: Actor, extend: bool = False) -> Event:
    """To `extend` adds the minutes to what is left."""
    if not 1 <= minutes <= MAX_TIMER_MINUTES:
        raise BadInput({"minutes": _("Give from 1 to %d minutes.") % MAX_TIMER_MINUTES})
    with changing(event_id, by=by) as change:
        event, now = change.event, timezone.now().replace(microsecond=0)
        if event.status == Event.Status.FINISHED:
            raise Conflict(_("The event is over, so there is nothing to time."), code="finished")
        if extend:
            now = max(now, event.timer_ends_at or now)
        else:
            event.timer_minutes = minutes
        event.timer_ends_at = now + timedelta(minutes=minutes)
        told = _("%d more minutes") if extend else _("%d minutes")
        change.log(LogEntry.Action.TIMED, subject=event.name, after=told % minutes)
    return change.event


def stop_timer(event_id: int, *, by: Actor) -> Event:
    with changing(event_id, by=by) as change:
        if change.event.timer_ends_at:
            change.event.timer_ends_at = None
            change.log(LogEntry.Action.TIMED, subject=change.event.name, after=_("Stopped"))
    return change.event
