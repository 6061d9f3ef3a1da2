from cachetools import LRUCache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.leagues.quick_club import QuickClub
from tests.support.game_night import ITALIA_90, GameNight, by_hand
from tests.support.markup import texts
from tournaments import tasks
from tournaments.board import cache
from tournaments.board.leagues import contests, digest
from tournaments.management import worker
from tournaments.models import FinalPlaces, Job
from tournaments.services.leagues.final_places import store_final_places


def cold(client, monkeypatch, address):
    """Return the page and its number of queries, once a worker has had its turn."""
    store_final_places()
    digest.digest_of.cache_clear()
    monkeypatch.setattr(cache, "_boards", LRUCache(100))
    monkeypatch.setattr(contests, "_known", LRUCache(100))
    with CaptureQueriesContext(connection) as queries:
        return client.get(address), len(queries)


def test_a_league_pages_queries_do_not_grow_with_its_seasons(api, client, monkeypatch):
    club, counts = QuickClub(api), set()
    club.round_robin("One", "abc")
    player = f"players/{club.players['b']}/"
    for season in range(1, 5):
        club.event_of("One").play_together("a 1-0 b", "a 1-0 c", "b 1-0 c")
        page, count = cold(client, monkeypatch, f"/leagues/{club.slug}/")
        assert f"1 a {2 * season} " in texts(page, "#ratings")[0]  # every season's matches are rated
        counts.add((count, cold(client, monkeypatch, f"/leagues/{club.slug}/{player}")[1]))
        assert [row["place"] for row in club.do("GET", player)["events"]] == [2] * season
        club.do("POST", f"seasons/{season}/next/", {})
    assert len(counts) == 1


def test_nor_with_the_world_cups_of_past_seasons(api, client, monkeypatch, owner):
    club, counts, managers = QuickClub(api).series(), set(), ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
    for season in range(1, 4):
        night = GameNight.started(*managers, teams=by_hand(), owner=owner)
        club.do("PUT", f"divisions/{club.division_id('Series')}/events/{night.slug}/")
        night.order_as_placed()
        night.finish().own(
            **{team: name for name, teams in zip(managers, ITALIA_90.values(), strict=True) for team in teams}
        )
        counts.add(cold(client, monkeypatch, f"/leagues/{club.slug}/")[1])
        assert len(club.player("Ann")["ratings"][0]["history"]) == season
        club.do("POST", f"seasons/{season}/next/", {})
    assert len(counts) == 1


def test_the_sweep_asks_for_final_places_until_a_task_has_stored_them(api, monkeypatch):
    QuickClub(api).series().night("ab").play("a 1-0 b")
    Job.objects.all().delete()
    asked = []
    monkeypatch.setattr(worker, "send_work_ahead", lambda: asked.append(tasks.work_ahead()))
    worker.supply_queues()
    worker.supply_queues()
    assert (len(asked), FinalPlaces.objects.count()) == (1, 1)


def test_stored_places_count_no_more_once_a_result_is_corrected(api):
    club = QuickClub(api).series()
    night = club.night("ab").play("a 1-0 b")
    store_final_places()
    night.play("b 1-0 a")
    for _before_and_after_the_worker in range(2):
        assert club.table("Series", "name") == ["b", "a"]
        store_final_places()
    assert {key: place for _entrant, key, place in FinalPlaces.objects.get().places} == {"a": 2, "b": 1}
