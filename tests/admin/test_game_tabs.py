import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.game_night import Circuit, GameNight

pytestmark = pytest.mark.django_db


def test_a_game_has_an_entrants_tab_only_if_something_can_be_done_there(desk, owner):
    teams = GameNight.draft("Ann", "Ben", owner=owner)
    players = Circuit.draft("Ann", "Ben", game="golden-cup", owner=owner)
    for night, check in (teams, assertNotContains), (players, assertContains):
        check(desk.get(reverse("admin:desk", args=[night.id])), reverse("admin:entrants", args=[night.id]))
