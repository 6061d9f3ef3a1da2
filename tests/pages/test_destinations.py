"""Where a table's places lead, and what someone is told on the way there."""

import re

import pytest

from tests.pages.chains import GOLD_AND_SILVER, TWO_GROUPS
from tests.support.chains import stage
from tests.support.cup import Cup
from tests.support.reading import found_on, text_of
from tournaments.board.wording import side_name
from tournaments.pages.drawings import brackets_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def read(client):
    return lambda rest="", **query: client.get(f"/events/cup/{rest}", query)


def shades(page):
    return re.findall(r'<tr(?: class="([^"]*)")? data-entrant', page.text)


def table_into(format_name, last, **options):
    return [stage("Table", "round-robin"), stage("Cup", format_name, ("Table", 1, last), **options)]


def test_the_champions_league_tells_the_last_16_from_the_play_off(read):
    Cup.started("champions-league", 36)
    assert "Places 1 to 8 go to Round of 16 Places 9 to 24 go to Play-off Ranked" in text_of(read().text)


def test_places_that_start_in_different_rounds_have_different_shades(read):
    Cup.started("stages", 4, stages=table_into("single-elimination", 3)).play_favourites(group="")
    assert shades(read()) == ["qualifying", "qualifying shade-2", "qualifying shade-2", ""]
    assert "Place 1 goes to Cup · Final Places 2 to 3 go to Cup · Semi-final" in text_of(read().text)
    assert "→ Cup · Semi-final" in read("embed/").text


def test_only_those_who_are_clear_of_the_line_between_two_cups_are_shaded(read):
    cup = Cup.started("stages", TWO_GROUPS, stages=GOLD_AND_SILVER)
    assert shades(read()) == [""] * 8
    assert "Places 1 to 2 go to Gold Places 3 to 4 go to Silver" in text_of(read().text)
    cup.play_favourites(group="A")
    assert shades(read()) == [*["qualifying"] * 2, *["qualifying shade-2"] * 2, *[""] * 4]


def test_nobody_is_shaded_where_all_go_on_alike(read):
    Cup.started("stages", 4, stages=table_into("single-elimination", 4)).play("1 1-0 4")
    assert shades(read()) == [""] * 4


def test_a_place_in_the_table_stands_under_the_name_until_the_knockout(read):
    cup = Cup.started("stages", 4, stages=table_into("single-elimination", 4)).play("1 1-0 4")
    assert found_on(read(q="1")).startswith("1 Clear Table · Place 1 in the table Next match")
    cup.play_favourites(group="").play("4 1-0 1", group=None)
    assert found_on(read(q="1")).startswith("1 Clear No more matches to play. Show")


def test_whoever_is_out_is_told_so_while_a_later_stage_waits(read):
    stages = [stage("Main", "single-elimination"), stage("Last four", "round-robin", ("Main", 1, 4))]
    Cup.started("stages", 8, stages=stages).play("1 1-0 8")
    assert "No more matches to play." in found_on(read(q="8"))


def test_whoever_is_out_of_a_finished_group_is_told_so(read):
    Cup.started("groups-knockout", TWO_GROUPS).play_favourites(group="A")
    assert "No more matches to play." in found_on(read(q="5"))


def test_a_longer_final_says_so_on_the_page_and_on_paper(read):
    Cup.started("single-elimination", 4, finals_best_of=3, third_place=True)
    for page in (read(), read("print/", part="bracket")):
        assert re.findall(r">([^<>]*best of \d)</h3>", page.text) == ["Final · best of 3"]
        assert "Third place · best" not in page.text


def test_a_bracket_for_places_leaves_out_its_byes():
    cup = Cup.started("single-elimination", 6, places=6)
    (card,) = (card for column in brackets_of(cup.board)[1].columns for card in column.cards)
    numbers = [cup.match(*pair)["number"] for pair in ("45", "36")]
    assert [side_name(side) for side in card.match["sides"]] == [f"Loser of match {n}" for n in numbers]


def test_a_searched_match_carries_the_name_of_its_round(read):
    Cup.started("single-elimination", 4)
    assert re.findall(r'data-round="([^"]*)" class="match own latest"', read(q="1").text) == ["Semi-final"]
