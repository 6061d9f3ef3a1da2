from datetime import UTC, datetime

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from common.errors import BadInput
from tests.leagues.quick_club import QuickClub
from tests.support.club import Club, named
from tests.support.forms import form_in
from tests.support.reading import text_of
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.mending import mend_options
from tournaments.services.scheduling.timetable import move_match

pytestmark = pytest.mark.django_db

TABLE = {"name": "League", "format": "round-robin"}


def ending_in(first, last, format_name="single-elimination", carry=False, **options):
    source = {"stage": "League", "first": first, "last": last}
    return [
        TABLE,
        {"name": "Play-offs", "format": format_name, "options": options, "from": [source], "carry": carry},
    ]


def days(club, season=1):
    """Return the days of the table's fixtures, and each play-off's."""
    dated = [(one["play_off"], one["match"]["starts_at"][:10]) for one in club.fixtures(season)]
    return sorted({day for name, day in dated if not name}), [day for name, day in dated if name]


@pytest.fixture
def club(api):
    return QuickClub(api)


def test_play_offs_decide_the_order_and_who_goes_up_and_the_next_season_keeps_them(club):
    club.round_robin("Top", "xyz", relegated=2).play_favourites()
    low = club.round_robin("Low", "abcd", promoted=2, stages=ending_in(2, 4)).play_favourites(group="")
    assert club.table("Low", "name", "move")[:2] == [("a", "up"), ("b", "up")]
    page = text_of(club.api.get(f"/leagues/{club.slug}/").text)
    assert "Place 2 goes to Final Places 3 to 4 go to Semi-final See the play-offs" in page
    assert f"#{low.match('c', 'd', group=None)['number']} Low · Play-offs Semi-final" in page
    assert "Champion" not in page
    low.play("d 1-0 c", "d 1-0 b", group=None)
    assert "Champion of Low a" in text_of(club.api.get(f"/leagues/{club.slug}/").text)
    assert club.table("Low", "rank", "name", "points", "move") == [
        (1, "a", 9, "up"),
        (2, "d", 0, "up"),
        (3, "b", 6, None),
        (4, "c", 3, None),
    ]
    assertContains(club.api.get(f"/leagues/{club.slug}/"), "follows the play-offs")
    club.do("POST", "seasons/1/next/", {})
    assert club.table("Top", "name") == [*"xad"]
    assert [stage["name"] for stage in club.event_of("Low").board["stages"]] == ["League", "Play-offs"]


def test_play_offs_get_the_nights_after_the_table_and_make_room_for_a_newcomer(club, desk):
    cup = club.round_robin("Top", "abcd", stages=ending_in(1, 4, legs=2))
    club.nights("2040-01-02T19:00", tables=2)
    assert days(club) == (
        ["2040-01-02", "2040-01-09", "2040-01-16"],
        [*["2040-01-23"] * 2, *["2040-01-30"] * 2, "2040-02-06"],
    )
    assertContains(desk.get(reverse("admin:nights", args=[club.id, 1])), "Semi-final, second leg")
    assertContains(desk.get(f"/leagues/{club.slug}/"), "Top · Play-offs")
    assertContains(desk.get(f"/leagues/{club.slug}/calendar.ics"), "BEGIN:VEVENT", count=11)
    joining = f"divisions/{club.division_id('Top')}/players/"
    club.do("POST", joining, {"name": "e"})
    table, play_offs = days(club)
    assert (len(cup.matches(group="")), len(play_offs)) == (10, 5)
    assert table[-1] < play_offs[0]
    cup.play_favourites(group="").play("a 1-0 d", leg=1)
    assert club.ask("POST", joining, {"name": "f"}).json()["code"] == "stage_begun"


def test_a_final_follows_its_semi_finals_on_one_night(api):
    club = Club(api)
    club.round_robin("Top", "abcd", stages=ending_in(1, 4))
    fixtures = club.nights("2040-01-02T19:00", rounds_a_night=3)
    assert [one["match"]["starts_at"][5:16] for one in fixtures[6:]] == [*["01-09T19:00"] * 2, "01-09T20:00"]


def test_play_offs_for_everyone_grow_with_the_table(club):
    cup = club.round_robin("Top", "abc", stages=ending_in(1, None))
    club.do("POST", f"divisions/{club.division_id('Top')}/players/", {"name": "d"})
    assert cup.play_favourites(group="").pairs(status="ready") == [["a", "d"], ["b", "c"]]


def test_settling_goes_on_to_the_play_offs_or_ends_them(club, desk):
    cup = club.round_robin("Top", "abc", stages=ending_in(1, 2)).play_together("a 1-0 b", "a 1-0 c")
    assert club.ask("POST", "seasons/1/settle/", {"outcome": "void", "play_on": True}).status_code == 400
    page = reverse("admin:settle", args=[club.id, 1])
    unplayed = cup.match("b", "c")
    winner = "home" if unplayed["sides"][0]["name"] == "b" else "away"
    desk.post(page, form_in(desk.get(page)) | {str(unplayed["id"]): winner})
    assert cup.pairs(status="ready") == [["a", "b"]]
    exception = {"id": cup.match("a", "b")["id"], "outcome": "away"}
    club.do("POST", "seasons/1/settle/", {"outcome": "void", "matches": [exception]})
    assert club.table("Top", "name") == [*"bac"]


def test_a_division_opens_with_one_table_of_everyone(club):
    seeds_join = [TABLE, {**TABLE, "name": "B", "from": [{"first": 1, "last": 2}]}]
    for body in (
        {"stages": [{"name": "Cup", "format": "swiss"}]},
        {"stages": [TABLE | {"options": {"groups": 2}}]},
        {"stages": seeds_join},
        {"stages": "none"},
        {"stages": [TABLE], "kind": "series"},
        {"options": {"groups": 2}},
    ):
        answer = club.ask("POST", "seasons/1/divisions/", {"name": "Top", "players": named("abcd"), **body})
        assert answer.status_code == 400
    cup = club.round_robin("Top", "abcd")
    with pytest.raises(BadInput, match="one table"):
        mend_options(cup.id, {"groups": 2}, by=COMMAND_LINE)


def test_the_admin_adds_a_division_with_play_offs(club, desk):
    page = reverse("admin:add_round_robin", args=[club.id, 1])
    typed = form_in(desk.get(page)) | {
        "name": "Top",
        "players": "a\nb\nc\nd",
        "legs": 2,
        "play_off_legs": "2 2",
    }
    assertContains(desk.post(page, typed | {"play_off_size": 8}), "too few entrants")
    desk.post(page, typed | {"play_off_size": 2, "play_off_first": 3})
    table, play_offs = club.event_of("Top").board["stages"]
    assert (len(table["matches"]), [match["leg"] for match in play_offs["matches"]]) == (12, [1, 2])
    assert play_offs["sources"] == [{"stage": "League", "first": 3, "last": 4, "best": None}]


def record_of(club, name):
    return {one["name"]: (one["won"], one["drawn"], one["lost"]) for one in club.player(name)["head_to_head"]}


def test_each_leg_counts_by_its_own_score(club):
    cup = club.series().night("ab", options={"final_legs": 2})
    cup.play("a 3-0 b", leg=1).play("a 0-1 b", leg=2)
    assert record_of(club, "a") == {"b": (1, 0, 1)}
    # 1516 after the first, and then 32 × 1 / (1 + 10^(−32/400)) = 17.5 less.
    assert club.ratings() == {"b": 1501, "a": 1499}
    assert club.table("Series", "name") == [*"ab"]


def test_a_carried_result_counts_once(club):
    cup = club.round_robin("Top", "abc", stages=ending_in(1, 2, "round-robin", carry=True)).play_favourites()
    assert [row["played"] for row in cup.board["stages"][1]["groups"][0]["standings"]] == [2, 2]
    assert record_of(club, "a")["b"] == (2, 0, 0)  # once in the table, and once after it


def test_a_division_of_a_game_has_play_offs_and_takes_a_newcomer(club):
    cup = club.round_robin("Top", "abc", stages=ending_in(1, 2), options={"game": "wizards-cup"})
    club.do("POST", f"divisions/{club.division_id('Top')}/players/", {"name": "d"})
    assert [len(stage["matches"]) for stage in cup.board["stages"]] == [6, 1]


def test_a_play_off_moved_by_hand_stays_and_the_next_round_follows_it(club):
    cup = club.round_robin("Top", "abcd", stages=ending_in(1, 4))
    club.nights("2040-01-02T19:00")
    semi_final = cup.matches(label="Semi-final")[0]
    move_match(semi_final["id"], starts_at=datetime(2040, 2, 8, 19, tzinfo=UTC), by=COMMAND_LINE)
    club.nights("2040-01-02T19:00")
    assert days(club)[1] == ["2040-01-23", "2040-02-08", "2040-02-13"]


def test_a_division_that_has_begun_gains_play_offs_and_keeps_its_results(club, desk):
    cup = club.round_robin("Top", "abc").play("a 1-0 b")
    played, address = cup.match("a", "b"), reverse("admin:rules", args=[cup.id])
    page = desk.get(address)
    refused = desk.post(address, form_in(page) | {"play_off_size": 4})
    assertContains(refused, "has only places 1 to 3")
    assert desk.post(address, form_in(page) | {"play_off_size": 2}).status_code == 302
    assert [stage["name"] for stage in cup.board["stages"]] == ["League", "Play-offs"]
    assert cup.match("a", "b") == played
    cup.play_favourites(group="").play("b 1-0 a", group=None)
    assert club.table("Top", "name") == [*"bac"]
