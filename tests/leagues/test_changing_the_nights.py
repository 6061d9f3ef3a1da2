"""Nights that are set again leave tonight, and what was rearranged by hand, as they are."""

from datetime import datetime

import pytest
from cachetools import LRUCache
from django.urls import reverse
from django.utils import timezone

from tests.admin.desk import submit
from tests.support.club import Club
from tests.support.marks import exhaustive
from tests.support.requests import send
from tournaments.board import cache
from tournaments.board.leagues.digest import digest_of

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="class")
def club(class_api):
    """Five Tuesdays from 6 January 2026, each with two sittings in New York, at 19:00 and 20:00."""
    club = Club(class_api, time_zone="America/New_York")
    club.cup = club.round_robin("A", "abcdef")
    club.nights("2026-01-06T19:00", tables=2)
    return club


@pytest.fixture
def it_is(monkeypatch):
    # With the clock stopped, two tests' changes to the event would have the same version and time.
    monkeypatch.setattr(cache, "_boards", LRUCache(100))
    digest_of.cache_clear()
    return lambda local: monkeypatch.setattr(
        timezone, "now", lambda: datetime.fromisoformat(f"{local}-05:00")
    )


def dates(club):
    return {match["number"]: (match["starts_at"], match["table"]) for match in club.cup.matches()}


def days(club, round_number):
    """In UTC, where these nights fall on the next day."""
    return {match["starts_at"][5:10] for match in club.cup.matches(round=round_number)}


def play(club, round_number, count):
    club.cup.play_together(
        *("{} 1-0 {}".format(*pair) for pair in club.cup.pairs(round=round_number)[:count])
    )


def change_the_nights(desk, club, **changes):
    answer = submit(desk, reverse("admin:nights", args=[club.id, 1]), **changes)
    assert answer.status_code == 302


def ask(club, number, action, body=None):
    [match] = club.cup.matches(number=number)
    assert send(club.api, "POST", f"matches/{match['id']}/{action}/", body).status_code == 200


class TestFiveTuesdays:
    @pytest.mark.parametrize(
        ("now", "played"),
        [
            ("01-13T20:10", 2),
            ("01-14T00:30", 1),
            *exhaustive(("01-13T09:00", 0), ("01-13T19:10", 0), ("01-13T18:00", 3)),
        ],
    )
    def test_saving_the_form_as_it_opens_moves_nothing(self, desk, club, it_is, now, played):
        play(club, 1, 3)
        play(club, 2, played)
        before = dates(club)
        it_is(f"2026-{now}")
        for _time in range(2):
            change_the_nights(desk, club)
            assert dates(club) == before

    @pytest.mark.parametrize(
        ("changes", "first_round", "second_round"),
        [
            ({"blocked": "2026-01-13"}, "01-07", "01-21"),
            ({"first": "2026-01-15T19:00"}, "01-07", "01-16"),
            ({"first": "2026-01-06T21:00"}, "01-07", "01-14"),
            ({"move_tonight": "on"}, "01-14", "01-21"),
            ({"blocked": "2026-01-06"}, "01-14", "01-21"),
        ],
    )
    def test_tonight_moves_only_when_that_is_asked_for(
        self, desk, club, it_is, changes, first_round, second_round
    ):
        it_is("2026-01-06T19:10")
        change_the_nights(desk, club, **changes)
        assert (days(club, 1), days(club, 2)) == ({first_round}, {second_round})

    def test_rearranged_fixtures_stay_and_no_round_closes_up(self, desk, club, it_is):
        for number in (1, 7, 8, 9):  # one of the first round, and the whole of the third
            ask(club, number, "move", {"starts_at": f"2026-03-{number:02}T12:00"})
        ask(club, 10, "postpone")
        ask(club, 11, "postpone")
        before = dates(club)
        it_is("2026-01-02T12:00")
        change_the_nights(desk, club)
        after, by_hand = dates(club), (1, 7, 8, 9, 10, 11)
        assert [after[number] for number in by_hand] == [before[number] for number in by_hand]
        assert (days(club, 2), after[12][0][5:10], days(club, 5)) == ({"01-14"}, "01-28", {"02-04"})
        change_the_nights(desk, club, reset="on")
        assert [days(club, number) for number in (1, 3, 4)] == [{"01-07"}, {"01-21"}, {"01-28"}]

    def test_new_nights_go_around_a_moved_fixture_and_one_in_play(self, club):
        ask(club, 15, "move", {"starts_at": "2026-03-03T19:00", "table": 1})
        send(club.api, "PUT", f"matches/{club.cup.matches()[0]['id']}/progress/", {"scores": [1, 0]})
        before = dates(club)
        fixtures = club.nights("2026-03-03T19:00", tables=2)
        assert [number for number, slot in dates(club).items() if slot == before[number]] == [1, 15]
        assert not any(fixture["clash"] for fixture in fixtures)
