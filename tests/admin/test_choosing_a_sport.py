"""The sport and its rules, in the admin's forms."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from tests.admin.test_builder import url
from tests.support.cup import Cup
from tests.support.forms import form_in
from tournaments.models import Event

pytestmark = pytest.mark.django_db


def test_what_is_left_empty_follows_the_sport_and_what_is_typed_wins(desk):
    page = reverse("admin:tournaments_event_add")
    typed = {"name": "Cup", "format": "round-robin", "entrants": "a\nb", "match-sport": "volleyball"}
    typed |= {"match-set_points": "21", "round-robin-best_of": "1"}
    assert desk.post(page, form_in(desk.get(page), "entrants") | typed).status_code == 302
    assert Event.objects.get().options == {"sport": "volleyball", "set_points": 21, "best_of": 1}


@pytest.mark.exhaustive
def test_its_rules_can_change_after_the_start_but_not_the_sport(desk, owner):
    cup = Cup.started("round-robin", "abc", owner=owner, sport="ice-hockey").play("a 2-1 b")

    def mend(**typed):
        return desk.post(url("rules", cup), form_in(desk.get(url("rules", cup)), "shown") | typed)

    assertContains(mend(sport="basketball"), "scored by another sport")
    assertContains(mend(try_bonus="3"), "This sport has no such rule")
    assert mend(close_points="3, 0").status_code == 302
    assert cup.event.options == {"sport": "ice-hockey", "close_points": [3, 0]}
    assert cup.board["stages"][0]["sport"]["close_points"] == [3, 0]


@pytest.mark.exhaustive
def test_a_swiss_that_becomes_chess_gets_boards_and_may_have_no_half_point_byes(desk, owner):
    cup = Cup.started("swiss", "abcd", owner=owner)
    typed = form_in(desk.get(url("rules", cup)), "shown") | {"sport": "chess", "half_byes": "0"}
    assert desk.post(url("rules", cup), typed).status_code == 302
    assert cup.event.options == {"sport": "chess", "half_byes": 0}
    assert [match["table"] for match in cup.matches()] == [1, 2]


@pytest.mark.exhaustive
def test_the_builder_keeps_a_stages_own_sport_and_rules(desk, owner):
    stages = [{"name": "Cup", "format": "single-elimination", "options": {"sport": "tennis", "set_cap": 0}}]
    cup = Cup.draft("stages", "abcd", owner=owner, stages=stages, sport="badminton")
    page = url("tournaments_event_change", cup)
    assert desk.post(page, form_in(desk.get(page), "entrants") | {"name": "Other"}).status_code == 302
    assert (cup.event.name, cup.event.options) == ("Other", {"stages": stages, "sport": "badminton"})
