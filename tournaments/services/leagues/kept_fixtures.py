"""Which fixtures stay when a season's nights are set again: tonight's, and those rearranged by hand."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone

from tournaments.board.days_of_play import DayOfPlay, days_of_play
from tournaments.board.leagues.fixtures import SeasonMatch
from tournaments.engine.leagues.nights import Nights
from tournaments.engine.matches import OPEN
from tournaments.models import Match, Season
from tournaments.services.leagues.change import round_robins_of


def changed_by_hand(season: Season) -> set[int]:
    """Return the ids of the fixtures still to be played that were moved or postponed."""
    to_play = Match.objects.filter(event__in=round_robins_of(season), status__in=OPEN)
    return set(to_play.filter(Q(by_hand=True) | Q(postponed=True)).values_list("id", flat=True))


def fixtures_tonight(season: Season, matches: Sequence[SeasonMatch]) -> set[int]:
    """Return the ids of those still to be played today, or on last night if that may still be going on."""
    return _still_to_play(_tonight(season, matches)[0])


def staying_tonight(season: Season, matches: Sequence[SeasonMatch], nights: Nights) -> set[int]:
    """Return the ids of tonight's fixtures, unless the new nights start tonight or block it."""
    days, over_at = _tonight(season, matches)
    if next(nights.starts(season.league.time_zone)) < over_at:
        return set()
    blocked_before = Nights.from_stored(season.schedule).blocked if season.schedule else ()
    return _still_to_play(
        [day for day in days if day.date not in nights.blocked or day.date in blocked_before]
    )


def next_night(season: Season, matches: Sequence[SeasonMatch]) -> datetime:
    """Return the night of the first round after tonight. Nights set again from there move no round."""
    zone, by_hand = ZoneInfo(season.league.time_zone), changed_by_hand(season)
    _days, over_at = _tonight(season, matches)
    planned = (one.booking for one in matches if one.is_open and one.match["id"] not in by_hand)
    soonest = min((one.start for one in planned if one and one.start >= over_at), default=over_at)
    nights = Nights.from_stored(season.schedule).by_the_clock()
    coming = (night for night in nights if night.replace(tzinfo=zone) >= over_at)
    return next(night for night, after in pairwise(coming) if after.replace(tzinfo=zone) > soonest)


def _tonight(season: Season, matches: Sequence[SeasonMatch]) -> tuple[list[DayOfPlay], datetime]:
    """Return the days of play that have begun and aren't over, and when today's play will be over."""
    now = timezone.localtime(timezone=ZoneInfo(season.league.time_zone))
    every_day = days_of_play((one.match for one in matches), season.league.time_zone)
    days = [day for day in every_day if day.date <= now.date() and now < day.over_at]
    midnight = datetime.combine(now.date() + timedelta(days=1), time.min, now.tzinfo)
    return days, max([midnight, *(day.over_at for day in days)])


def _still_to_play(days: Sequence[DayOfPlay]) -> set[int]:
    return {match["id"] for day in days for match in day.matches if match["status"] in OPEN}
