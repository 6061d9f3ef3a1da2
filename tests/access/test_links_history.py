"""A link opens its seat's secrets, so every door that hands one out says so in the history."""

import pytest
from django.urls import reverse

from tests.support.cup import Cup
from tests.support.game_night import GameNight
from tests.support.requests import send
from tournaments.models import LogEntry

pytestmark = pytest.mark.django_db


def looks(night):
    return list(night.event.history.filter(action=LogEntry.Action.REVEALED).values_list("actor", "after"))


@pytest.mark.parametrize("page", ["seats", "seat_cards"])
@pytest.mark.parametrize("begin", [GameNight.draft, GameNight.started], ids=["draft", "started"])
def test_a_page_of_links_is_noted_with_whose_they_were(desk, owner, page, begin):
    night = begin("Ann", "Ben", mode="online", owner=owner)
    version = night.event.version
    for search in ("", "ben", "nobody"):
        desk.get(reverse(f"admin:{page}", args=[night.id]), {"q": search})
    assert (looks(night), night.event.version) == ([("owner", "Ben"), ("owner", "Ann, Ben")], version)


@pytest.mark.parametrize(
    ("method", "route", "body", "whose"),
    [
        ("GET", "", None, "Ann, Ben"),
        ("PATCH", "{}/", {"kind": "human"}, "Ann"),
        ("POST", "{}/revoke/", None, "Ann"),
    ],
)
def test_an_answer_of_the_api_that_holds_a_link_is_noted(api, owner, method, route, body, whose):
    night = GameNight.started("Ann", "Ben", mode="online", owner=owner)
    answer = send(api, method, "events/cup/seats/" + route.format(night.person("Ann").pk), body)
    assert (night.person("Ann").key in answer.text, looks(night)) == (True, [("owner", whose)])


def test_links_that_open_no_secrets_are_not_noted(desk, owner):
    cup = Cup.started("round-robin", "ab", owner=owner)
    assert desk.get(reverse("admin:seats", args=[cup.id])).context["seats"]
    assert looks(cup) == []
