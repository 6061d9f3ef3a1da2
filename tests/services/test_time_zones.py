from datetime import UTC, date, datetime

import pytest

from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.timetable import plan, set_dates
from tournaments.models import League, Match, Season
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.change import changing
from tournaments.services.scheduling.time_zones import keep_clock_times, keep_moments_of_nights
from tournaments.services.scheduling.timetable import postpone_match

pytestmark = pytest.mark.django_db


def rezone(cup, new):
    with changing(cup.id, by=COMMAND_LINE) as change:
        keep_clock_times(change, "UTC", new)


def test_every_time_keeps_its_reading_and_a_day_stays_its_day():
    cup = plan(Cup.started("round-robin", "ABCD"), 2)
    _first, winter, postponed, all_day, *_rest = cup.matches()
    set_dates(
        cup.id, {winter["id"]: datetime(2090, 1, 7, 19, 30, tzinfo=UTC), all_day["id"]: date(2090, 6, 1)}
    )
    postpone_match(postponed["id"], by=COMMAND_LINE)
    rezone(cup, "America/New_York")
    assert [match["starts_at"] for match in cup.matches()[:4]] == [
        "2090-05-06T14:00:00Z",
        "2090-01-08T00:30:00Z",
        None,
        "2090-06-01T00:00:00Z",
    ]
    assert cup.board["timetable"]["starts_at"] == "2090-05-06T14:00:00Z"
    assert f"{Match.objects.get(pk=postponed['id']).postponed_from:%H:%M}" == "14:30"


def test_a_time_that_the_new_zone_skips_falls_an_hour_later():
    cup = Cup.started("single-elimination", "AB")
    set_dates(cup.id, {cup.matches()[0]["id"]: datetime(2027, 3, 14, 2, 30, tzinfo=UTC)})
    rezone(cup, "America/New_York")
    assert cup.matches()[0]["starts_at"] == "2027-03-14T07:30:00Z"  # 03:30, summer time


def test_nights_that_keep_their_moments_take_their_blocked_dates_across_midnight(api):
    club = Club(api)
    club.round_robin("Top", "ABCD")
    club.nights("2090-01-03T19:00", blocked=["2090-01-10"])
    keep_moments_of_nights(League.objects.get(), "UTC", "Asia/Tokyo")
    schedule = Season.objects.get().schedule
    assert (schedule["first"], schedule["blocked"]) == ("2090-01-04T04:00:00", ["2090-01-11"])
