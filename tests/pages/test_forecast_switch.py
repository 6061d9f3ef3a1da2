"""Which events show a forecast, and which have one made."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.cup import Cup
from tests.support.forecasts import RatedCup, work
from tests.support.requests import resubmit, send
from tournaments.models import Job
from tournaments.services.jobs import forecasts
from tournaments.services.jobs.running import MAX_FAILURES

pytestmark = pytest.mark.django_db

ROUTE = "/api/v1/events/cup/forecast/"


@pytest.mark.parametrize("format_name", ["single-elimination", "swiss"])
def test_without_ratings_there_is_no_word_of_one_and_no_work(client, format_name):
    Cup.started(format_name, "abcd")
    assert ("forecast" in client.get("/events/cup/").text.lower(), Job.objects.count()) == (False, 0)


def test_one_rating_brings_it(api, client, owner):
    cup = Cup.started("single-elimination", "abcd", owner=owner)
    send(api, "PATCH", f"events/cup/entrants/{cup.entrant('a')}/", {"rating": 1700})
    work()
    assertContains(client.get("/events/cup/"), "by the entrants’ ratings")


def test_switched_on_without_ratings_it_says_so(desk, client, owner):
    cup = Cup.started("single-elimination", "abcd", owner=owner)
    switch = reverse("admin:switch_forecast", args=[cup.id])
    assertContains(desk.get(reverse("admin:screens", args=[cup.id])), switch)
    resubmit(desk, switch, show_forecast="always")
    work()
    assertContains(client.get("/events/cup/"), "Nobody has a rating")
    assertNotContains(client.get("/events/cup/"), "entrants’ ratings")


def test_switched_off_it_is_nowhere_in_public(api, client, owner):
    cup = RatedCup.started("single-elimination", "abcd", owner=owner)
    work()
    board = send(api, "PATCH", "events/cup/house-rules/", {"show_forecast": "never"}).json()
    cup.play("a 1-0 d")
    assertNotContains(client.get("/events/cup/"), "Forecast")
    assert (board["show_forecast"], client.get(ROUTE).json()["code"]) == ("never", "no_forecast")
    assert Job.objects.count() == 0


def test_a_program_that_polls_gets_one_for_an_event_without_ratings(client):
    cup = Cup.started("single-elimination", "abcd")
    for result in ("a 1-0 d", "b 1-0 c"):
        cup.play(result)
        assert Job.objects.count() == 0
        assert [client.get(ROUTE).json()["current"] for _poll in range(2)] == [False, False]
        work()
        assert (client.get(ROUTE).json()["current"], Job.objects.count()) == (True, 0)
    assertNotContains(client.get("/events/cup/"), "Forecast")


def test_polling_does_not_start_a_failed_forecast_again(client, monkeypatch):
    Cup.started("single-elimination", "abcd")
    monkeypatch.setattr(forecasts, "forecast", lambda *arguments, **named: 1 / 0)
    for _try in range(MAX_FAILURES):
        client.get(ROUTE)
        work()
    client.get(ROUTE)
    assert list(Job.objects.values_list("status", flat=True)) == ["failed"]
