"""What a page lists as calling its player. tests/browser/test_telling_the_room.py hears it."""

import re

import pytest
from django.utils import timezone

from tests.support.cup import Cup
from tests.support.game_night import Circuit, WizardsNight
from tests.support.requests import send
from tournaments.pages.seat_drawing import seat_shows
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.notices import post_notice
from tournaments.services.scheduling.progress import note_progress

pytestmark = pytest.mark.django_db


def calls(client, cup, name):
    """Those on their own page, which the public page must agree with."""
    pages = f"/seats/{cup.event.participants.get(name=name).key}/", f"/events/cup/?q={name}"
    own, public = (re.search('data-calls="(.*?)"', client.get(page).text)[1].split() for page in pages)
    assert own == public
    return own


def test_with_no_timetable_a_match_calls_once_both_players_are_free(client):
    cup = Cup.started("round-robin", "abcd")
    (first, second), other = cup.pairs(round=1)
    assert len(before := calls(client, cup, first)) == 1
    note_progress(cup.head(first, second)["id"], [1, 0], by=COMMAND_LINE)
    assert calls(client, cup, first) == before
    assert calls(client, cup.play(f"{first} 1-0 {second}"), first) == []
    [call] = calls(client, cup.play(" 1-0 ".join(other)), first)
    assert call not in before


@pytest.mark.sweep
def test_with_a_timetable_it_waits_to_be_called(client, api, owner):
    cup = Cup.started("round-robin", "ab", owner=owner)
    day = {"tables": 1, "starts_at": timezone.now().isoformat(), "match_minutes": 10}
    assert send(api, "POST", "events/cup/timetable/", day).status_code == 200
    assert calls(client, cup, "a") == []
    send(api, "POST", "events/cup/call-next/", {"table": 1})
    assert len(calls(client, cup, "a")) == 1


@pytest.mark.sweep
def test_online_it_is_their_turn_that_calls(client):
    night = WizardsNight.started("single-elimination", "Ann", "Ben", mode="online").work()
    assert calls(client, night, "Ann") == ["turn"]
    while night.seat("Ann")["actions"]:
        night.act("Ann")
    assert (calls(client, night, "Ann"), calls(client, night, "Ben")) == ([], ["turn"])


@pytest.mark.sweep
def test_a_notice_reaches_a_seat_in_an_online_pod(client):
    night = Circuit.started(*"abcdefgh", game="challengers", mode="online", pod_size=4).work()
    key = night.person("a").key
    assert calls(client, night, "a") == ["turn"]
    before = seat_shows(night.event, {}, key)
    post_notice(night.id, "Lunch", by=COMMAND_LINE)
    assert seat_shows(night.event, {}, key) != before  # or the shared page would be served again
    assert "<bdi>Lunch</bdi>" in client.get(f"/seats/{key}/").text
    assert "<bdi>Lunch</bdi>" in client.get("/events/cup/").text
