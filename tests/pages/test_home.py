from datetime import UTC, datetime, timedelta

import pytest
from cachetools import LRUCache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.game_night import GameNight, by_hand
from tests.support.markup import texts
from tests.support.requests import send
from tournaments.board import cache
from tournaments.board.subjects import find_home
from tournaments.engine.scores import Line
from tournaments.models import Event, FinalPlaces, Match
from tournaments.services.leagues.final_places import store_final_places

pytestmark = pytest.mark.django_db


def announced(name, **columns):
    return Event.objects.create(slug=f"e{Event.objects.count()}", name=name, format="round-robin", **columns)


def listed(client, field, query=""):
    return [row[field] for row in client.get(f"/api/v1/events/{query}").json()["results"]]


def stored_winners(client):
    """As a process that has built no board lists them, once a worker has had its turn."""
    store_final_places()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "_boards", LRUCache(100))
        patch.setattr(cache, "build_board", None)
        return listed(client, "winners")[0]


def test_what_is_coming_is_soonest_first_and_what_missed_its_date_is_last(client):
    for name, days in {"Missed": -3, "Later": 9, "Undated": None, "Soon": 1}.items():
        announced(name, starts_at=days and timezone.now() + timedelta(days=days))
    assert texts(client.get("/"), "strong") == ["Soon", "Later", "Undated", "Missed"]


def test_a_date_is_the_announced_one_or_the_best_there_is_in_the_events_zone(client):
    Cup.started("round-robin", "abc")
    late = datetime(2030, 5, 3, 20, 30, tzinfo=UTC)  # 05:30 the next day in Tokyo
    assert listed(client, "date") == [timezone.now().date().isoformat()]
    Event.objects.update(time_zone="Asia/Tokyo", location="Town hall")
    Match.objects.filter(number=2).update(starts_at=late - timedelta(days=2))
    assert listed(client, "date") == ["2030-05-02"]
    Event.objects.update(starts_at=late)
    assert texts(client.get("/"), ".facts") == ["Sat 4 May 2030, 05:30 · Town hall · 3 entrants"]


def test_search_folds_names_and_finds_places(client):
    announced("Straße Cup", location="Café Zoë")
    announced("100% Open")
    for typed, found in {"cup STRASSE": "Straße Cup", "cafe": "Straße Cup", "%25": "100% Open"}.items():
        assert texts(client.get(f"/?q={typed}"), "strong") == listed(client, "name", f"?q={typed}") == [found]
    assert "Nothing fits “<bdi>&lt;b&gt;</bdi>”" in client.get("/?q=<b>").text
    assert client.get(f"/api/v1/events/?q={'x' * 121}").status_code == 400


@pytest.mark.sweep
def test_a_leagues_event_is_shown_and_found_at_the_leagues_place(api, client):
    Club(api, location="The Crown").round_robin("First", "ab")
    assert listed(client, "location", "?q=crown") == ["The Crown"]


def test_each_list_has_pages_and_the_queries_do_not_grow(client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/"), client.get("/api/v1/events/?q=night")
        return len(made)

    announced("Night 0", status="finished")
    few = queries()
    for number in range(1, 14):
        announced(f"Night {number}", status="finished")
    assert queries() == few
    assert 'href="?q=night&amp;finished=2#finished"' in client.get("/?q=night").text
    assert texts(client.get("/?q=night&finished=2"), "strong") == ["Night 1", "Night 0"]


def test_winners_follow_corrections_renames_and_reopening(client, api, owner):
    cup = Cup.started("round-robin", "ab", owner=owner).play("a 1-0 b")
    before = find_home().state
    assert stored_winners(client) == ["a"]
    assert find_home().state != before  # or the shared page would stay without them
    cup.play("b 1-0 a")
    assert listed(client, "winners") == [None]  # never the old one
    assert cup.placings[0] == (1, "b")
    assert listed(client, "winners") == [["b"]]  # from the board that was just read
    send(api, "PATCH", f"events/cup/entrants/{cup.entrant('b')}/", {"name": "Bea"})
    assert stored_winners(client) == ["Bea"]
    cup.play("a 1-1 Bea")
    assert stored_winners(client) == ["a", "Bea"]
    assert texts(client.get("/"), ".winners") == ["Sharing first place: a, Bea"]
    cup.clear("a", "Bea")
    assert stored_winners(client) is None


@pytest.mark.sweep
def test_places_stored_by_the_first_release_gain_their_winners(client):
    event = Cup.started("round-robin", "ab").play("b 1-0 a").event
    FinalPlaces.objects.create(event=event, event_changed_at=event.changed_at, places=[], is_earned=True)
    assert stored_winners(client) == ["b"]


@pytest.mark.sweep
def test_a_knockout_whose_final_went_unplayed_has_no_winner(client):
    Cup.started("single-elimination", "abcd").play("a 1-0 d").finish()
    assert stored_winners(client) == []


@pytest.mark.sweep
def test_the_world_cup_game_is_won_by_the_champions_manager(client):
    night = GameNight.started("Ann", "Ben", teams=by_hand("ABCD"))
    night.order_as_placed()
    while ready := night.heads(status="ready"):
        lines = [Line(details={"place": place}) for place in (1, 2)]
        night.enter_in(ready[0], *lines)
    champion = night.placings[0][1]
    assert stored_winners(client) == [champion]  # until its owner is known
    night.own(**{champion: "Ben"})
    assert stored_winners(client) == ["Ben"]
