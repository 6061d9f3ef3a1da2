"""When matches are played."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from django.utils.translation import ngettext

from tournaments.models import LogEntry
from tournaments.services.actors import Actor
from tournaments.services.change import changing


def set_dates(event_id: int, dates: Mapping[int, date], *, by: Actor) -> None:
    """Give matches a day, or a day and time. A time with no zone is in the event's."""
    with changing(event_id, by=by) as change:
        zone = ZoneInfo(change.event.time_zone)
        on_the_same_date = defaultdict(list)
        for match_id, when in dates.items():
            on_the_same_date[when].append(match_id)
        for when, match_ids in on_the_same_date.items():
            if isinstance(when, datetime):
                moment, date_only = when.replace(tzinfo=when.tzinfo or zone), False
            else:  # in UTC, so that the day stays the same when the event's zone changes
                moment, date_only = datetime.combine(when, time.min, UTC), True
            change.event.matches.filter(pk__in=match_ids).update(starts_at=moment, date_only=date_only)
        if dates:
            subject = ngettext("%d match", "%d matches", len(dates)) % len(dates)
            change.log(LogEntry.Action.SCHEDULED, subject=subject)
