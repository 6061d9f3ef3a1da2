from collections import Counter, defaultdict
from itertools import pairwise

import icalendar
import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from tests.admin.desk import submit
from tests.leagues.quick_club import QuickClub
from tests.support.club import Club
from tests.support.marks import exhaustive
from tests.support.requests import send

pytestmark = pytest.mark.django_db


def starts(fixtures):
    return Counter(fixture["match"]["starts_at"] for fixture in fixtures)


def check_nothing_is_double_booked(fixtures):
    matches = [fixture["match"] for fixture in fixtures]
    taken = [
        (m["starts_at"], what)
        for m in matches
        for what in (m["table"], *(side["name"] for side in m["sides"]))
    ]
    assert len(taken) == len(set(taken))
    assert not any(fixture["clash"] for fixture in fixtures)


def test_a_night_keeps_its_time_when_the_clocks_change(api):
    club = Club(api, time_zone="Europe/Berlin")
    club.round_robin("A", "abcd")
    assert starts(club.nights("2026-10-20T19:00")) == {
        "2026-10-20T17:00:00Z": 2,
        "2026-10-27T18:00:00Z": 2,
        "2026-11-03T18:00:00Z": 2,
    }


def test_a_night_in_the_hour_that_does_not_exist_is_refused(api):
    club = QuickClub(api, time_zone="America/New_York")
    club.round_robin("A", "abcd")
    answer = club.ask("PUT", "seasons/1/nights/", {"first": "2027-03-07T02:30"})
    assert ("no 02:30 on 2027-03-14" in answer.json()["detail"], starts(club.fixtures())) == (True, {None: 6})
    assert len(starts(club.nights("2027-03-07T02:30", blocked=["2027-03-14"]))) == 3


@pytest.fixture(scope="class")
def four(class_api):
    club = Club(class_api)
    club.round_robin("A", "abcd")
    return club


class TestADivisionOfFour:
    def test_fortnightly_nights_of_two_rounds_skip_blocked_dates(self, four):
        fixtures = four.nights(
            "2030-01-01T19:00", every_weeks=2, rounds_a_night=2, match_minutes=45, blocked=["2030-01-15"]
        )
        assert starts(fixtures) == {
            "2030-01-01T19:00:00Z": 2,
            "2030-01-01T19:45:00Z": 2,
            "2030-01-29T19:00:00Z": 2,
        }

    @pytest.mark.parametrize(
        "body",
        [
            {"every_weeks": 3},
            {"tables": 0},
            {"match_minutes": 1000, "tables": 1},
            {"first": "2030-01-01T19:00Z"},
            {"first": "9999-12-30T19:00"},
        ],
    )
    def test_nights_that_cannot_be_are_refused(self, four, body):
        assert four.ask("PUT", "seasons/1/nights/", {"first": "2030-01-01T19:00", **body}).status_code == 400
        assert four.document["seasons"][0]["nights"] is None


@pytest.fixture(scope="class")
def overlapping(class_api):
    club = Club(class_api)
    club.round_robin("A", "abcdef")
    club.round_robin("B", "avwxy")
    return club


class TestOverlappingDivisions:
    @pytest.mark.parametrize("tables", [1, 3, 9])
    def test_divisions_share_the_tables_and_a_player_in_two_is_one_person(self, overlapping, tables):
        fixtures = overlapping.nights("2030-01-01T12:00", tables=tables)
        check_nothing_is_double_booked(fixtures)
        assert {fixture["match"]["table"] for fixture in fixtures} == set(range(1, min(tables, 5) + 1))
        for match in (fixture["match"] for fixture in fixtures):
            assert match["starts_at"][:10] == f"2030-01-{7 * match['round'] - 6:02}"


@pytest.mark.parametrize(("size", "legs"), [(4, 1), (6, 2), *exhaustive((6, 1), (10, 1), (4, 2), (10, 2))])
def test_home_and_away_have_the_fewest_breaks_by_date(api, size, legs):
    club = QuickClub(api)
    club.round_robin("A", "abcdefghij"[:size], options={"legs": legs})
    sides = defaultdict(list)
    for fixture in club.nights("2030-01-01T19:00"):
        for position, side in enumerate(fixture["match"]["sides"]):
            sides[side["name"]].append(position)
    breaks = sum(one == other for own in sides.values() for one, other in pairwise(own))
    assert breaks == (size - 2 if legs == 1 else 3 * size - 6)
    assert all(abs(own.count(0) - own.count(1)) <= 2 - legs for own in sides.values())


@pytest.mark.parametrize(("players", "nights"), [("abc", 3), ("abcd", 4)])
def test_a_newcomer_meets_everyone_and_no_other_fixture_moves(api, players, nights):
    club = QuickClub(api)
    club.round_robin("A", players)
    before = club.nights("2030-01-01T19:00", tables=2)
    club.do("POST", f"divisions/{club.division_id('A')}/players/", {"name": "z"})
    after = club.fixtures()
    check_nothing_is_double_booked(after)
    added = [[side["name"] for side in one["match"]["sides"]] for one in after if one not in before]
    assert sorted(name for pair in added for name in pair) == sorted(players + "z" * len(players))
    assert abs(2 * sum(pair[0] == "z" for pair in added) - len(players)) <= 1
    assert len({start[:10] for start in starts(after)}) <= nights


def test_setting_the_nights_again_leaves_played_fixtures_and_fits_in_the_leftovers(api):
    club = QuickClub(api)
    cup = club.round_robin("A", "abcdef")
    club.nights("2030-01-01T19:00")
    cup.play_together(*("{} 1-0 {}".format(*pair) for pair in cup.pairs(round=1)[:2]))
    days = Counter(start[:10] for start in starts(club.nights("2030-03-05T19:00")).elements())
    assert days == {"2030-01-01": 2, "2030-03-05": 4, "2030-03-12": 3, "2030-03-19": 3, "2030-03-26": 3}


def test_a_moved_match_moves_in_the_feeds_and_a_clash_across_divisions_is_flagged(api, client):
    club = QuickClub(api)
    club.round_robin("A", "ab")
    club.round_robin("B", "cd")
    first, second = (fixture["match"] for fixture in club.nights("2030-01-01T19:00", tables=1))

    def feed(path):
        entries = icalendar.Calendar.from_ical(client.get(path).content).walk("VEVENT")
        return {entry["uid"]: f"{entry.decoded('dtstart'):%H:%M}" for entry in entries}

    before = feed("/leagues/club/calendar.ics")
    send(
        api,
        "POST",
        f"matches/{second['id']}/move/",
        {"starts_at": "2030-01-01T19:30", "table": first["table"]},
    )
    assert [fixture["clash"] for fixture in club.fixtures()] == [True, True]
    assert (list(before.values()), feed("/leagues/club/calendar.ics")) == (
        ["19:00", "20:00"],
        dict(zip(before, ["19:00", "19:30"], strict=True)),
    )
    assert list(feed(f"/leagues/club/players/{club.players['c']}/calendar.ics").values()) == ["19:30"]


def test_someone_who_was_replaced_has_none_of_their_substitutes_fixtures(api, client):
    club = QuickClub(api)
    cup = club.round_robin("A", "abc").play("a 1-0 b")
    club.nights("2030-01-01T19:00", tables=1)
    send(api, "POST", f"events/{cup.slug}/entrants/{cup.entrant('a')}/substitute/", {"name": "z"})
    feeds = [client.get(f"/leagues/club/players/{club.players[name]}/calendar.ics").text for name in "az"]
    assert [(feed.count("CONFIRMED"), feed.count("CANCELLED")) for feed in feeds] == [(0, 1), (1, 0)]


def test_an_organiser_who_moves_a_fixture_is_shown_the_clash_with_another_division(api, desk):
    club = QuickClub(api)
    club.round_robin("A", "ab")
    cup = club.round_robin("B", "cd")
    club.nights("2030-01-01T19:00", tables=1)
    move = reverse("admin:move", args=[cup.id, cup.match("c", "d")["id"]])
    answer = submit(desk, move, starts_at="2030-01-01T19:30")
    assertContains(desk.get(answer.url), ">Clash<", count=2)
