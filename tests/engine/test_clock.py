from datetime import datetime

import pytest

from common.errors import BadInput
from tournaments.engine.clock import moment_of


def moment(local, zone):
    return moment_of(datetime.fromisoformat(local), zone, "when").isoformat()


@pytest.mark.parametrize(
    ("local", "zone", "utc"),
    [
        ("2026-10-20 19:00", "Europe/Berlin", "2026-10-20T17:00"),
        ("2026-10-27 19:00", "Europe/Berlin", "2026-10-27T18:00"),
        ("2026-10-25 02:30", "Europe/Berlin", "2026-10-25T00:30"),  # shown twice, so the first
        ("2027-03-14 01:59", "America/New_York", "2027-03-14T06:59"),
        ("2027-03-14 03:00", "America/New_York", "2027-03-14T07:00"),
        ("2027-03-14 02:30-05:00", "America/New_York", "2027-03-14T07:30"),
        ("2026-10-25 02:30+01:00", "Europe/Berlin", "2026-10-25T01:30"),
    ],
)
def test_a_time_is_on_the_zones_clock_unless_it_has_an_offset(local, zone, utc):
    assert moment(local, zone) == f"{utc}:00+00:00"


@pytest.mark.parametrize(
    ("local", "zone", "named"),
    [
        ("2027-03-14 02:30", "America/New_York", "02:30 on 2027-03-14 in America/New_York"),
        ("2027-03-28 02:00", "Europe/Berlin", "02:00 on 2027-03-28"),
        ("2026-10-04 02:15", "Australia/Lord_Howe", "02:15"),  # half an hour is skipped
        ("2011-12-30 12:00", "Pacific/Apia", "2011-12-30"),  # and here a whole day was
        ("0001-01-01 00:00", "Asia/Tokyo", "1800 to 2999"),
        ("9999-12-31 23:59-10:00", "UTC", "1800 to 2999"),
    ],
)
def test_a_time_that_cannot_be_is_refused_by_name(local, zone, named):
    with pytest.raises(BadInput) as refusal:
        moment(local, zone)
    assert named in refusal.value.errors["when"][0]
