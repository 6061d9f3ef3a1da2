"""A voided result returns whenever the same entrants stand in its match again."""

from collections import Counter
from decimal import Decimal

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from tests.support.cup import Cup, story
from tests.support.forms import form_in
from tests.support.game_night import GameNight, by_hand
from tests.support.marks import exhaustive
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.errors import VoidsResults
from tournaments.services.results.adjustments import adjust_points
from tournaments.services.results.ties import settle_tie

pytestmark = pytest.mark.django_db


def results_of(cup):
    """A group's fixtures may come back in another order."""
    matches, placings = story(cup.board)
    return Counter((status, frozenset(sides)) for _key, status, sides in matches), placings


@pytest.mark.parametrize(
    ("format_name", "options"),
    [
        ("single-elimination", {"third_place": True}),
        ("groups-knockout", {"groups": 2}),
        *exhaustive(("double-elimination", {}), ("groups-knockout", {"groups": 2, "legs": 2})),
    ],
)
@pytest.mark.parametrize("detours", [["21345678"], *exhaustive(["21436587", "13572468", "81234567"])])
def test_after_reseeding_back(format_name, options, detours):
    cup = Cup.started(format_name, 8, **options).play_favourites()
    before = results_of(cup)
    for order in detours:
        cup.reseed(order, confirm=True)
    assert results_of(cup) != before
    assert results_of(cup.reseed("12345678")) == before


def test_after_a_tie_is_settled_as_before():
    cup = Cup.started("groups-knockout", "A:ab B:cd").play("a 1-1 b", "c 1-0 d")
    cup.decide("ab")
    before = story(cup.play_favourites().board)
    cup.decide("ba", confirm=True)
    assert cup.board["status"] == "running"
    cup.decide("ab")
    assert story(cup.board) == before


def test_after_an_adjustment_is_taken_back():
    cup = Cup.started("groups-knockout", "A:abc B:def").play_favourites()
    before = story(cup.board)
    adjust_points(cup.id, cup.entrant("a"), Decimal(-7), "Fine", by=COMMAND_LINE, confirm=True)
    adjust_points(cup.id, cup.entrant("a"), Decimal(7), "Appeal", by=COMMAND_LINE)
    assert story(cup.board) == before
    assert cup.event.history.filter(action="restored").count() == 3


def test_what_was_played_meanwhile_is_voided_in_its_turn_and_can_return_too():
    cup = Cup.started("single-elimination", 4).play_favourites().play("4 1-0 1", "4 3-0 2", confirm=True)
    with pytest.raises(VoidsResults, match="1 voided result returns: Match 3, Final: 1 v 2, 1–0") as preview:
        cup.play("1 2-0 4")
    assert preview.value.voids.keys() == preview.value.returning.keys() == {cup.match("4", "2")["id"]}
    assert cup.play("1 2-0 4", confirm=True).placings[0] == (1, "1")
    assert cup.play("4 2-0 1", confirm=True).placings[0] == (1, "4")


def test_a_cleared_result_stays_away():
    cup = Cup.started("single-elimination", 4).play_favourites().play("4 1-0 1", "1 1-0 4", confirm=True)
    cup.clear("1", "2")
    assert cup.play("4 1-0 1", "1 1-0 4").match("1", "2")["status"] == "ready"


def test_the_finals_result_is_not_taken_for_the_third_place():
    cup = Cup.started("single-elimination", 4, third_place=True).play_favourites()
    assert cup.play("4 1-0 1", "3 1-0 2", confirm=True).match("1", "2")["status"] == "ready"


def test_swapping_two_eliminated_teams_at_a_table_costs_no_knockout_result():
    night = GameNight.started(teams=by_hand()).order_as_placed()

    def rank_the_thirds():
        thirds = [night.table("entrant", group=group)[2] for group in range(6)]
        settle_tie(night.id, [[third] for third in thirds], "As at the table", by=COMMAND_LINE)

    rank_the_thirds()
    knockout = night.play_favourites().matches(group=None)
    night.order(6, 1, 2, 4, 3, confirm=True)
    rank_the_thirds()
    assert [match["sides"] for match in night.matches(group=None)] == [match["sides"] for match in knockout]
    assert night.board["status"] == "finished"


def test_the_admin_says_what_returns_before_and_after(desk, owner):
    cup = Cup.started("single-elimination", 4, owner=owner).play_favourites()
    match = cup.play("4 1-0 1", "4 3-0 2", confirm=True).match("1", "4")
    url = reverse("admin:match", args=[cup.id, match["id"]])
    preview = desk.post(url, {"version": match["version"], "home_score": 2, "away_score": 0})
    assertContains(preview, "1 voided result returns")
    assertContains(
        desk.post(url, form_in(preview, "voids"), follow=True), "returns: Match 3, Final: 1 v 2, 1–0"
    )
