import json
import re
from html import unescape

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.cup import Cup
from tests.support.game_night import Circuit, GameNight
from tournaments.board.cache import BuiltBoard

pytestmark = pytest.mark.django_db


def fields_offered(page):
    return {
        json.loads(unescape(part))["field"]
        for part in re.findall(r'<button name="part" value="([^"]+)"', page)
    }


@pytest.mark.sweep
def test_the_page_offers_exactly_the_legal_fields_and_plays_without_scripts(client):
    night = GameNight.started("Ann", "Bot", mode="online", board="olympics").work()
    url = night.person("Ann").get_absolute_url()
    for _move in range(8):
        seat = night.work().seat("Ann")
        assert fields_offered(client.get(url).text) == {action["field"] for action in seat["actions"]}
        action = seat["actions"][0]
        posted = {
            "version": seat["version"],
            "part": [json.dumps({name: action[name]}) for name in ("card", "field")],
        }
        assert client.post(url, posted).status_code == 302
    assertContains(client.get(url), "Waiting for Bot.")
    assert fields_offered(client.get(url).text) == set()
    assertContains(client.post(url, posted), "Your moves have changed", status_code=409)
    for junk in ({}, {"version": "x"}, {"version": 1, "part": "[1]"}, {"version": 1, "part": "{"}):
        assertContains(client.post(url, junk), "couldn&#x27;t be read", status_code=400)


def test_a_finished_game_is_stepped_through_and_names_stay_text(client):
    night = GameNight.started("Bot <b>", "Bot 2", mode="online", board="olympics", team_scoring=True).work()
    page = client.get("/events/cup/")
    assertContains(page, "Manager of the Series")
    assertContains(page, night.board["random_seed"])
    # 48 turns of two cards, then 8 games.
    for step, told, cards in [(1, "Move 0 of 104", 0), (4, "Move 3 of 104", 3), (105, "Final:", 96)]:
        page = client.get("/events/cup/moves/", {"step": step})
        assertContains(page, told)
        assertContains(page, "Laid by", count=cards)
        assertNotContains(page, "Bot <b>")


def test_a_seat_at_a_table_parses_the_board_once(client, monkeypatch):
    url = Circuit.started("Ann", "Ben", game="golden-cup").person("Ann").get_absolute_url()
    parsed, parse = [], BuiltBoard.document
    monkeypatch.setattr(BuiltBoard, "document", lambda built: parsed.append(built) or parse(built))
    assertContains(client.get(url), "Next: Round 1")
    assert len(parsed) == 1


def test_a_players_own_row_is_lit(client):
    cup = Cup.started("round-robin", "abc")
    page = client.get(cup.event.participants.get(name="b").get_absolute_url())
    assert re.findall(r'<tr [^>]*aria-current="true">.*?<bdi>(.*?)<', page.text, re.DOTALL) == ["b"]


def test_a_private_games_moves_are_for_its_seats(client):
    night = GameNight.started("Ann", "Ben", mode="online", visibility="private")
    assert client.get("/events/cup/moves/").status_code == 404
    assertContains(client.get(f"{night.person('Ann').get_absolute_url()}moves/"), "Move 0 of 0")


@pytest.mark.parametrize("options", [{}, {"deal_flags": True}, {"mode": "online"}])
def test_the_pages_open_before_and_after_the_start(client, options):
    for night in (
        GameNight.draft("Ann", "Ben", **options),
        GameNight.started("Ann", "Ben", **options).finish(),
    ):
        assertContains(client.get(f"/events/{night.slug}/"), "house defaults")
        assertContains(client.get(night.person("Ann").get_absolute_url()), night.board["random_seed_hash"])
