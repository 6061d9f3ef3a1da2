from cachetools import LRUCache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.club import Club
from tests.support.markup import texts
from tournaments.board import cache
from tournaments.board.leagues import contests, digest


def test_a_league_pages_queries_do_not_grow_with_its_seasons(api, client, monkeypatch):
    club, counts = Club(api), []
    club.round_robin("One", "abc")
    for season in range(1, 5):
        club.event_of("One").play("a 1-0 b", "a 1-0 c", "b 1-0 c")
        digest.digest_of.cache_clear()
        monkeypatch.setattr(cache, "_boards", LRUCache(100))
        monkeypatch.setattr(contests, "_known", LRUCache(100))
        with CaptureQueriesContext(connection) as queries:
            page = client.get(f"/leagues/{club.slug}/")
        counts.append(len(queries))
        assert f"1 a {2 * season} " in texts(page, "#ratings")[0]  # every season's matches are rated
        club.do("POST", f"seasons/{season}/next/", {})
    assert len(set(counts)) == 1
