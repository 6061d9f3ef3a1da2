from urllib.parse import urljoin

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.game_night import Circuit, WizardsNight
from tests.support.reading import addresses_on
from tests.support.timetable import plan
from tournaments.models import Event, League

pytestmark = pytest.mark.django_db

KEY = "open-sesame"


def follow_links(client, start, depth):
    """Everything of the event's or league's own that a reader can reach, all of which must open."""
    seen, pages = {start}, {start: client.get(start)}
    for _ in range(depth):
        readable = {at: page for at, page in pages.items() if page["Content-Type"].startswith("text/html")}
        linked = {urljoin(at, link) for at, page in readable.items() for link in addresses_on(page)}
        own = {link for link in linked if "/events/" in link or "/leagues/" in link} - seen
        pages = {link: client.get(link) for link in own}
        assert {link: page.status_code for link, page in pages.items()} == dict.fromkeys(own, 200)
        seen |= own
    return " ".join(seen)


def lock(cup):
    Event.objects.filter(pk=cup.id).update(visibility="private", display_key=KEY)
    return f"/events/{cup.slug}/?key={KEY}"


def test_an_event_keeps_its_key_on_links_search_and_stream(client):
    address = lock(plan(Cup.started("groups-knockout", "abcd"), tables=2))
    reached = follow_links(client, address, depth=2)
    assert all(part in reached for part in ("/stream/", "/calendar.ics", "/entrants/", "q=a"))
    page = client.get(address)
    assertContains(page, f'<input type="hidden" name="key" value="{KEY}">')
    assert page["Referrer-Policy"] == "strict-origin"
    assert "private" in page["Cache-Control"]


def test_a_pager_keeps_the_key(client):
    assertContains(client.get(lock(Cup.draft("swiss", 257))), f'href="?key={KEY}&amp;entrants=2#entrants"')


def test_a_game_keeps_the_key_on_the_way_to_its_moves_and_back(client):
    whole = Circuit.draft("Ann", "Bo", game="golden-cup", mode="online").start()
    by_match = WizardsNight.draft("single-elimination", "Ann", "Bo", mode="online").start()
    by_match.work()
    for game in (whole, by_match):
        Event.objects.update(display_key=None)
        assert "/moves/" in follow_links(client, lock(game), depth=2)


def test_a_league_keeps_its_key_on_the_way_to_players_and_events(client, api):
    club = Club(api, visibility="private")
    club.round_robin("First", "abc").play("a 1-0 b")
    League.objects.update(display_key=KEY)
    reached = follow_links(client, f"/leagues/club/?key={KEY}", depth=2)
    assert all(part in reached for part in ("/players/", "/events/", "season=1"))


def test_an_events_own_key_offers_no_link_to_its_league(client, api):
    cup = Club(api, visibility="private").round_robin("First", "abc")
    assertNotContains(client.get(lock(cup)), "/leagues/")
