"""The notice that an organiser puts on every phone and screen. An event has one at a time."""

from datetime import datetime, timedelta

from django.utils import timezone

from common.errors import BadInput
from common.phrases import phrase as _
from tournaments.engine.limits import MAX_NOTICE_LENGTH, MAX_NOTICE_MINUTES
from tournaments.engine.names import checked_text
from tournaments.models import Event, Job, LogEntry
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.errors import Stale


def post_notice(event_id: int, text: str, minutes: int | None = None, *, by: Actor) -> Event:
    """Replace any notice with this one, for that many minutes. Posting the same again changes nothing."""
    text = checked_text("text", text, longest=MAX_NOTICE_LENGTH)
    if minutes is not None and not 1 <= minutes <= MAX_NOTICE_MINUTES:
        raise BadInput({"minutes": _("Give from 1 to %d minutes.") % MAX_NOTICE_MINUTES})
    with changing(event_id, by=by) as change:
        event, now = change.event, timezone.now()
        if (text, minutes) != (event.notice, _minutes_of(event)):
            _replace(change, text, now)
            if minutes:
                change.end_notice_at(now + timedelta(minutes=minutes))
    return change.event


def take_down_notice(event_id: int, *, by: Actor, seen: str | None = None) -> Event:
    """`seen` is the text of the one that is meant, so that a newer one stays up."""
    with changing(event_id, by=by) as change:
        if change.event.notice:
            if seen not in (None, change.event.notice):
                raise Stale(_("Another notice has been posted since, and is still up."))
            _replace(change, "", None)
    return change.event


def take_down_if_due(change: Change) -> None:
    if (ends_at := change.event.notice_ends_at) and ends_at <= timezone.now():
        _replace(change, "", None)


def _minutes_of(event: Event) -> float | None:
    if event.notice_posted_at and event.notice_ends_at:
        return (event.notice_ends_at - event.notice_posted_at) / timedelta(minutes=1)
    return None


def _replace(change: Change, text: str, posted_at: datetime | None) -> None:
    event = change.event
    action = LogEntry.Action.NOTICE_POSTED if text else LogEntry.Action.NOTICE_ENDED
    change.log(action, subject=event.name, before=event.notice, after=text)
    event.notice, event.notice_posted_at, event.notice_ends_at = text, posted_at, None
    event.jobs.filter(kind=Job.Kind.END_NOTICE).delete()
