import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.cup import Cup
from tests.support.game_night import GameNight, WizardsNight, by_hand
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import Job
from tournaments.services.jobs.running import run_pending_jobs

pytestmark = pytest.mark.django_db


def url(name, cup, *more):
    return reverse(f"admin:{name}", args=[cup.id, *more])


@pytest.mark.usefixtures("hasty_wizards")
@pytest.mark.parametrize(
    "start",
    [
        lambda owner: Cup.started("round-robin", "ab", owner=owner),
        lambda owner: Cup.started("round-robin", [NewEntrant("a"), NewEntrant("b", "bank")], owner=owner),
        lambda owner: WizardsNight.started("round-robin", "Ann", "Ben", owner=owner),
    ],
    ids=["two people", "a person and a bank team", "a game at a table"],
)
def test_where_a_person_plays_simulate_is_under_more_and_asks_first(desk, owner, start):
    cup = start(owner)
    [match] = cup.matches()
    simulate = url("simulate", cup, match["id"])
    assertNotContains(desk.get(url("desk", cup)), simulate)
    assertContains(desk.get(url("match", cup, match["id"])), simulate)
    assertContains(desk.get(simulate), "Simulate match 1?")
    for sent in ({}, {"home_score": 2, "away_score": 1}, {"sure": match["version"] - 1}):
        assertContains(desk.post(simulate, sent, headers={"Accept": "application/json"}), "Simulate match 1?")
    assert not Job.objects.filter(kind="simulate").exists()

    desk.post(simulate, {"sure": match["version"]})
    run_pending_jobs(cup.id)
    assert [match["status"] for match in cup.matches()] == ["done"]
    assertNotContains(desk.get(url("match", cup, match["id"])), simulate)


def test_a_match_between_bank_teams_is_simulated_from_the_desk_at_once(desk, owner):
    cup = Cup.started("round-robin", "ab", kind="bank", owner=owner)
    Job.objects.all().delete()
    simulate = url("simulate", cup, cup.matches()[0]["id"])
    assertContains(desk.get(url("desk", cup)), simulate)
    desk.post(simulate)
    assert Job.objects.filter(kind="simulate").count() == 1


def test_drawing_a_world_cup_games_cards_asks_first_and_keeps_the_totals_typed(desk, owner):
    night = GameNight.started("Ann", "Ben", teams=by_hand("ABCD"), owner=owner)
    match = night.matches()[0]
    typed = {"version": match["version"], "by_cards": "on", "goals_3": 9, "penalties_3": 0}
    question = desk.post(url("simulate", night, match["id"]), typed)
    for name, value in typed.items():
        assertContains(question, f'<input type="hidden" name="{name}" value="{value}">')
    assert night.work().matches()[0]["status"] == "ready"
