"""When matches are played."""

from collections.abc import Mapping
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.utils.translation import ngettext

from tournaments.models import LogEntry
from tournaments.services.actors import Actor
from tournaments.services.change import changing


def set_dates(event_id: int, dates: Mapping[int, date], *, by: Actor) -> None:
    """Give matches a day, or a day and time. One with no zone is in the event's."""
    with changing(event_id, by=by) as change:
        zone = ZoneInfo(change.event.time_zone)
        for match_id, when in dates.items():
            moment = when if isinstance(when, datetime) else datetime.combine(when, time.min)
            change.event.matches.filter(pk=match_id).update(
                starts_at=moment.replace(tzinfo=moment.tzinfo or zone),
                date_only=not isinstance(when, datetime),
            )
        if dates:
            subject = ngettext("%d match", "%d matches", len(dates)) % len(dates)
            change.log(LogEntry.Action.SCHEDULED, subject=subject)
