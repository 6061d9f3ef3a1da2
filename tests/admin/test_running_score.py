import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from tests.support.cup import Cup
from tests.support.game_night import Circuit

pytestmark = pytest.mark.django_db


def first_match(cup):
    match = cup.matches()[0]
    return match["status"], [side["score"] for side in match["sides"]]


def page_of(cup, name="match"):
    return reverse(f"admin:{name}", args=[cup.id, cup.matches()[0]["id"]])


@pytest.mark.parametrize(
    "started",
    [
        lambda **how: Cup.started("single-elimination", "ab", **how),
        lambda **how: Circuit.started("Ann", "Ben", game="golden-cup", **how),
    ],
)
def test_the_desk_shows_a_running_score_until_it_is_taken_back(desk, client, owner, started):
    cup = started(owner=owner)
    for page in (reverse("admin:desk", args=[cup.id]), page_of(cup)):
        assertContains(desk.get(page), 'name="running"')
    typed = {"version": cup.matches()[0]["version"], "home_score": 517, "running": ""}
    assertRedirects(desk.post(page_of(cup), typed), page_of(cup))
    assert first_match(cup) == ("playing", [517, 0])
    assertContains(client.get(f"/events/{cup.slug}/matches/1/overlay/"), "<b>517</b>")
    assertContains(desk.get(page_of(cup)), page_of(cup, "stop_playing"))
    desk.post(page_of(cup, "stop_playing"))
    assert first_match(cup) == ("ready", [None, None])


def test_a_running_score_never_replaces_a_result_or_goes_to_other_sides(desk, owner):
    cup = Cup.started("single-elimination", "abcd", owner=owner).play("a 1-0 d", "b 1-0 c")
    final = cup.match("a", "b")
    cup.play("a 0-1 d")
    for match in (final, cup.match("a", "d")):
        typed = {"version": match["version"], "home_score": 3, "away_score": 2, "running": ""}
        desk.post(reverse("admin:match", args=[cup.id, match["id"]]), typed)
    assert (first_match(cup), cup.matches(status="playing")) == (("done", [0, 1]), [])
    assertNotContains(desk.get(page_of(cup)), 'name="running"')


def test_a_game_with_only_a_winner_takes_no_running_score(desk, owner):
    cup = Circuit.started("Ann", "Ben", game="challengers", owner=owner)
    desk.post(page_of(cup), {"version": cup.matches()[0]["version"], "winner": 0, "running": ""})
    assert first_match(cup) == ("ready", [None, None])
