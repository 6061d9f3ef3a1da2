"""While the database is locked, what was typed is kept and the page says to try again."""

import pytest
from django.db import OperationalError, connection
from django.urls import reverse

from tests.support.cup import Cup
from tests.support.forms import form_in

pytestmark = pytest.mark.django_db


def locked():
    def refuse_writes(execute, sql, *more):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database is locked")
        return execute(sql, *more)

    return connection.execute_wrapper(refuse_writes)


def refused(desk, url, typed, **how):
    with locked():
        answer = desk.post(url, typed, **how)
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")
    assert "Try again" in answer.text
    return answer


def test_a_score_comes_back_in_its_form_and_can_be_saved(desk, owner):
    cup = Cup.started("round-robin", "ab", owner=owner)
    url = reverse("admin:match", args=[cup.id, cup.match("a", "b")["id"]])
    typed = {"version": cup.match("a", "b")["version"], "home_score": 7, "away_score": 3}
    assert refused(desk, url, typed, headers={"Accept": "application/json"}).json()["code"] == "unavailable"
    desk.post(url, form_in(refused(desk, url, typed), "home_score"))
    assert [side["score"] for side in cup.match("a", "b")["sides"]] == [7, 3]


def test_a_new_events_list_of_entrants_comes_back(desk):
    url = reverse("admin:tournaments_event_add")
    typed = form_in(desk.get(url), "entrants") | {"name": "Cup", "entrants": "Ann\r\nBen"}
    assert form_in(refused(desk, url, typed), "entrants")["entrants"].split() == ["Ann", "Ben"]


def test_any_other_page_offers_to_send_it_again_unless_it_holds_a_password(admin_client, stranger):
    url = reverse("admin:tournaments_user_change", args=[stranger.pk])
    assert form_in(refused(admin_client, url, {"username": "renamed"})) == {"username": "renamed"}
    typed = {"username": "new", "password1": "a long secret", "password2": "a long secret"}
    assert "a long secret" not in refused(admin_client, reverse("admin:tournaments_user_add"), typed).text
