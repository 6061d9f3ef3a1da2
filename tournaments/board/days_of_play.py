"""Groups matches with times into days of play. A day of play may run past midnight, and may run late."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from operator import itemgetter
from zoneinfo import ZoneInfo

from tournaments.board.shapes import BoardMatch

_LATEST_FINISH = timedelta(hours=6)  # after the planned end
_NOON, _AFTERNOON = (
    time(12),
    timedelta(hours=8),
)  # stand in for the time and length of a match with only a date


@dataclass(slots=True)
class DayOfPlay:
    date: date  # on which it begins, in the event's zone
    over_at: datetime
    matches: list[BoardMatch]


def days_of_play(matches: Iterable[BoardMatch], time_zone: str) -> list[DayOfPlay]:
    """Return the days in order. Each ends at midnight, or six hours after its last match if that is later."""
    zone = ZoneInfo(time_zone)
    timed = [(*_span(match, match["starts_at"], zone), match) for match in matches if match["starts_at"]]
    days: list[DayOfPlay] = []
    for start, end, match in sorted(timed, key=itemgetter(0)):
        if not days or start >= days[-1].over_at:
            begins = start.astimezone(zone).date()
            days.append(DayOfPlay(begins, datetime.combine(begins + timedelta(days=1), time.min, zone), []))
        days[-1].over_at = max(days[-1].over_at, end + _LATEST_FINISH)
        days[-1].matches.append(match)
    return days


def _span(match: BoardMatch, starts_at: str, zone: ZoneInfo) -> tuple[datetime, datetime]:
    start = datetime.fromisoformat(starts_at)
    if match["date_only"]:
        noon = datetime.combine(start.date(), _NOON, zone).astimezone(UTC)
        return noon, noon + _AFTERNOON
    return start, start + timedelta(minutes=match["minutes"] or 0)
