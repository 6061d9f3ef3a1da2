"""Which fixtures stay when a season's nights are set again: tonight's, and those rearranged by hand."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone

from tournaments.board.leagues.fixtures import SeasonMatch
from tournaments.engine.leagues.nights import Nights
from tournaments.engine.resolver import PLAYABLE
from tournaments.engine.timetable import Booking
from tournaments.models import Match, Season
from tournaments.services.leagues.change import round_robins_of

_NIGHT_LASTS = timedelta(hours=12)
_DAWN = time(6)


def changed_by_hand(season: Season) -> set[int]:
    """Return the ids of the fixtures still to be played that were moved or postponed."""
    to_play = Match.objects.filter(event__in=round_robins_of(season), status__in=PLAYABLE)
    return set(to_play.filter(Q(by_hand=True) | Q(postponed=True)).values_list("id", flat=True))


def fixtures_tonight(season: Season, matches: Sequence[SeasonMatch]) -> list[Booking]:
    """Return those still to be played today, in the small hours, or on a night that may still go on."""
    since, until = _tonight(season.league.time_zone)
    return [
        one.booking for one in matches if one.is_open and one.booking and since <= one.booking.start < until
    ]


def next_night(season: Season, matches: Sequence[SeasonMatch]) -> datetime:
    """Return the night of the first round after tonight. Nights set again from there move no round."""
    zone, by_hand = ZoneInfo(season.league.time_zone), changed_by_hand(season)
    _since, until = _tonight(season.league.time_zone)
    starts = (
        one.booking.start for one in matches if one.is_open and one.booking and one.match["id"] not in by_hand
    )
    soonest = min((start for start in starts if start >= until), default=until)
    coming = (
        night
        for night in Nights.from_stored(season.schedule).by_the_clock()
        if night.replace(tzinfo=zone) >= until
    )
    return next(night for night, after in pairwise(coming) if after.replace(tzinfo=zone) > soonest)


def _tonight(zone: str) -> tuple[datetime, datetime]:
    now = timezone.localtime(timezone=ZoneInfo(zone))
    midnight = datetime.combine(now.date(), time.min, now.tzinfo)
    return min(midnight, now - _NIGHT_LASTS), datetime.combine(
        now.date() + timedelta(days=1), _DAWN, now.tzinfo
    )


def staying_tonight(season: Season, matches: Sequence[SeasonMatch], nights: Nights) -> set[int]:
    """Return the ids of tonight's fixtures, unless the new nights start tonight or block it."""
    zone = season.league.time_zone
    if next(nights.starts(zone)) < _tonight(zone)[1]:
        return set()
    called_off = set(nights.blocked).difference(
        Nights.from_stored(season.schedule).blocked if season.schedule else ()
    )
    tonight = fixtures_tonight(season, matches)
    return {one.id for one in tonight if one.start.astimezone(ZoneInfo(zone)).date() not in called_off}
