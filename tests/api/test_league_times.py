"""What a league's routes do to the times of its fixtures."""

import pytest

from tests.access.world import client_with_token
from tests.support.club import Club
from tests.support.requests import send
from tournaments.services.accounts import organiser_named

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="class")
def club(class_db):
    club = Club(client_with_token(organiser_named("owner")))
    club.round_robin("First", "ab")
    club.nights("2040-01-02T19:30")
    return club


class TestOneFixture:
    @pytest.mark.parametrize(("keep", "in_utc"), [(None, "19:30"), (True, "10:30")])
    def test_a_new_zone_keeps_the_moments_or_the_clock_times(self, club, keep, in_utc):
        club.do("PATCH", "", {"time_zone": "Asia/Tokyo", "keep_clock_times": keep})
        assert club.fixtures()[0]["match"]["starts_at"] == f"2040-01-02T{in_utc}:00Z"

    @pytest.mark.parametrize(
        ("reset", "starts_at"), [(None, "2040-03-03T12:00:00Z"), (True, "2040-01-09T19:30:00Z")]
    )
    def test_new_nights_keep_a_move_unless_reset(self, api, club, reset, starts_at):
        send(
            api,
            "POST",
            f"matches/{club.fixtures()[0]['match']['id']}/move/",
            {"starts_at": "2040-03-03T12:00"},
        )
        [fixture] = club.nights("2040-01-09T19:30", reset=reset)
        assert fixture["match"]["starts_at"] == starts_at
