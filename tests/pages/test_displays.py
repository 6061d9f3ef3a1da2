import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.game_night import Campaign, Circuit, GameNight, WizardsNight, by_hand
from tests.support.marks import exhaustive
from tests.support.markup import texts
from tests.support.timetable import plan
from tournaments.links import qr_code
from tournaments.models import Event, League
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.scheduling.progress import note_progress
from tournaments.services.scheduling.timetable import postpone_match

pytestmark = pytest.mark.django_db

DISPLAY = "/events/cup/display/"
FRAMED = ["/events/cup/embed/", "/events/cup/matches/1/overlay/", "/events/cup/tables/1/overlay/"]


def slides(answer):
    return re.findall(r'<section class="slide" id="([^"]+)"', answer.text)


def alter(cup, **columns):
    Event.objects.filter(pk=cup.id).update(**columns, version=F("version") + 1)


def test_a_display_goes_from_entrants_to_pairings_to_placings(client):
    Cup.draft("single-elimination", "abcd")
    assert texts(client.get(DISPLAY), "li") == ["1 a", "2 b", "3 c", "4 d"]
    Event.objects.all().delete()
    cup = Cup.started("single-elimination", "abcd").play("a 2-0 d")
    page = client.get(DISPLAY)
    assert slides(page) == ["pairings-1", "bracket-1-1"]
    assert texts(page, ".pairing") == ["Match 1 a 2–0 d", "Match 2 b v c"]
    assert texts(page, ".slide-head")[0] == "Semi-final 1 of 2 played"
    cup.play("b 0-1 c", "a 0-3 c")
    page = client.get(DISPLAY)
    assert slides(page) == ["placings-1", "bracket-1-1"]
    assert (texts(page, ".crowned"), texts(page, "li")[0]) == (["Champion c"], "2 a")


def test_pairings_give_the_table_the_local_time_and_the_running_score(client):
    cup = plan(Cup.started("single-elimination", "abcd"), tables=2)
    alter(cup, time_zone="Asia/Tokyo")
    note_progress(cup.match("a", "d")["id"], [3, 1], by=COMMAND_LINE)
    assert texts(client.get(DISPLAY), ".pairing") == ["Table 1 a 3–1 Playing d", "Table 2 b 6 May 19:00 c"]


def test_a_round_robin_moves_on_past_a_postponed_match(client):
    cup = Cup.started("round-robin", 4)
    assert texts(client.get(DISPLAY), ".pairing-place") == ["Match 1", "Match 2"]
    (home, away), _other = cup.pairs(round=1)
    cup.play(f"{home} 1-0 {away}")
    postpone_match(cup.matches(round=1)[1]["id"], by=COMMAND_LINE)
    page = client.get(DISPLAY)
    assert (texts(page, "h2")[0], texts(page, ".pairing-place")) == ("Round 2", ["Match 3", "Match 4"])


def test_long_lists_are_paged_and_leave_nobody_out(client):
    Cup.started("swiss", 61)
    page, everyone = client.get(DISPLAY), [str(seed) for seed in range(1, 62)]
    assert slides(page) == ["pairings-1", "pairings-2", "tables-1-1", "tables-1-2", "tables-1-3"]
    assert sorted(texts(page, ".pairing-side")) == sorted([*everyone, "Bye"])
    assert sorted(name for name in texts(page, ".ladder-name") if name != "Name") == sorted(everyone)


def test_a_big_bracket_shows_only_the_parts_in_play(client):
    cup = Cup.started("single-elimination", 128)
    assert slides(client.get(DISPLAY, {"show": "bracket"})) == [f"bracket-1-{part}" for part in range(1, 9)]
    cup.finish()
    assert not [slide for slide in slides(client.get(DISPLAY)) if slide.startswith("bracket")]


def test_a_bracket_numbers_the_matches_that_its_open_sides_name(client):
    Cup.started("single-elimination", "abcd").play("a 1-0 d")
    page = client.get(DISPLAY, {"show": "bracket"}).text
    assert "Winner of match 2" in page
    assert re.findall(r'"tree-number">(.*?)<', page) == ["#2", "#3"]


def test_options_choose_slides_and_pace_and_nonsense_is_ignored(client):
    Cup.started("round-robin", 4)
    assert slides(client.get(DISPLAY, {"show": "tables"})) == ["tables-1-1"]
    assert slides(client.get(DISPLAY, {"show": "bracket", "slide": "\0"})) == ["pairings-1", "tables-1-1"]
    for asked, used in (("30", 30), ("0", 2), ("99999", 600), ("soon", 12)):
        assert f'data-seconds="{used}"' in client.get(DISPLAY, {"seconds": asked}).text


def test_without_javascript_each_slide_asks_for_the_next(client):
    Cup.started("round-robin", 4)
    query, seen = "?seconds=5", []
    for _turn in range(3):
        page = client.get(DISPLAY + query).text
        seen += re.findall(r'<section class="slide" id="([^"]+)"[^>]*">', page)  # those not hidden
        query = re.search(r'content="5;url=([^"]+)"', page)[1].replace("&amp;", "&")
    assert seen == ["pairings-1", "tables-1-1", "pairings-1"]


def test_the_timer_says_when_it_ends_until_the_event_ends(client, monkeypatch):
    cup, now = Cup.started("round-robin", 4), datetime(2030, 1, 5, 19, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)
    alter(cup, timer_ends_at=now + timedelta(seconds=605))
    assert texts(page := client.get(DISPLAY), ".while-running") == ["Time left", "Ends at 19:10"]
    assert 'data-ends-at="2030-01-05T19:10:05Z"' in page.text
    cup.finish()
    assert texts(client.get(DISPLAY), ".countdown") == []


def test_a_check_is_answered_in_full_only_after_a_change(client, monkeypatch):
    cup, now = Cup.started("single-elimination", "abcd"), timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    seen = {"If-None-Match": client.get(DISPLAY)["ETag"]}
    assert client.get(DISPLAY, headers=seen).status_code == 304
    cup.play("a 1-0 d")
    assert client.get(DISPLAY, headers=seen).status_code == 200


def test_a_match_among_four_and_a_battle_of_one(client):
    night = GameNight.started("Ann", "Ben", teams=by_hand()).order(1, 2, 1, 3, 4)
    page = client.get(DISPLAY)
    assert texts(page, ".pairing")[1] == "Match 2 Argentina USSR Romania Cameroon Group B"
    assert texts(page, "tr")[1] == "1 Czechoslovakia , in a qualifying place"
    assert len(texts(client.get(FRAMED[1]), ".scorebug-side")) == 4
    night.event.delete()
    Campaign.started("Ann", "Ben").fight("Ann", boss=1, health=3)
    assert texts(client.get(DISPLAY), ".pairing") == ["Match 2 Ben Battle 1", "Match 3 Ann Battle 2"]


def test_secret_points_are_marked_and_a_game_keeps_its_own_words(client):
    Circuit.started("Ann", "Ben", "Cy", "Di", game="challengers")
    page = client.get(DISPLAY)
    assert texts(page, ".pairing-place") == ["Beach 1", "Beach 2"]
    heading, *rows = texts(page, "tr")
    assert heading.endswith("Fans")
    assert [row.endswith("0 + ?") for row in rows] == [True] * 4


@pytest.mark.parametrize(
    "draft",
    [
        lambda: Cup.draft("double-elimination", 5),
        lambda: Cup.draft("swiss", 5, top_cut=2, best_of=3),
        lambda: GameNight.draft("Ann", "Ben"),
        lambda: Circuit.draft("Ann", "Bot", game="challengers", mode="online"),
        lambda: WizardsNight.draft("single-elimination", "Ann", "Ben", "Cy"),
        lambda: Campaign.draft("Ann"),
        *exhaustive(
            lambda: Cup.draft("groups-knockout", 12, groups=3, best_thirds=2),
            lambda: GameNight.draft("Ann", "Bot", mode="online"),
            lambda: Circuit.draft("Ann", "Ben", "Cy", game="golden-cup"),
        ),
    ],
)
def test_every_kind_of_event_shows_and_prints_at_every_stage(client, draft):
    cup = draft()
    name = cup.board["entrants"][0]["name"]
    assert name in texts(client.get(DISPLAY), "bdi")
    assert "until the event has started" in client.get("/events/cup/print/").text
    for step in (Circuit.start, Cup.finish):
        step(cup)
        for address in (DISPLAY, FRAMED[0]):
            assert name in texts(client.get(address), "bdi")
        assert texts(client.get(FRAMED[1]), ".scorebug-side")
        assert texts(client.get("/events/cup/print/", {"round": "all"}), "h1") == ["Print · Cup"]


def test_a_tables_overlay_follows_its_matches_and_a_matchs_stays(client):
    cup = Cup.started("single-elimination", "abcd")

    def at_table_one():
        return texts(client.get(FRAMED[2]), ".scorebug-side")

    assert at_table_one() == []
    plan(cup, tables=2)
    note_progress(cup.match("a", "d")["id"], [1, 0], by=COMMAND_LINE)
    assert at_table_one() == ["a 1", "d 0"]
    cup.play("a 2-0 d")
    assert at_table_one() == ["a 2", "d 0"]
    cup.play("b 1-0 c")
    assert at_table_one() == ["a –", "b –"]
    assert texts(client.get(FRAMED[1]), ".scorebug-side") == ["a 2", "d 0"]
    assert client.get("/events/cup/matches/4/overlay/").status_code == 404


def test_only_the_embed_and_the_overlays_may_be_framed(api, desk, owner):
    night, club = Circuit.started("Ann", "Ben", game="golden-cup", owner=owner), Club(api)
    for address in FRAMED:
        answer = desk.get(address)
        assert (answer.status_code, answer.get("X-Frame-Options")) == (200, None)
    for address in (
        *("/", "/events/cup/", DISPLAY, "/events/cup/print/", "/events/cup/moves/", "/nowhere/"),
        *(f"/leagues/{club.slug}/", f"/leagues/{club.slug}/display/", f"/seats/{night.person('Ann').key}/"),
        *("/admin/", "/admin/login/", reverse("admin:desk", args=[night.id])),
        *("/api/v1/docs/", "/api/v1/events/cup/board/"),
    ):
        assert desk.get(address)["X-Frame-Options"] == "DENY", address


@pytest.mark.parametrize("address", [DISPLAY, *FRAMED, "/events/cup/print/"])
def test_a_private_event_needs_its_key_and_passes_it_on(client, address):
    cup = Cup.started("single-elimination", 4, visibility="private")
    alter(cup, display_key="sesame")
    assert [client.get(address, query).status_code for query in ({}, {"key": "barley"})] == [404, 404]
    assert '/?key=sesame"' in client.get(address, {"key": "sesame"}).text
    alter(cup, display_key=None)
    assert client.get(address, {"key": "sesame"}).status_code == 404


def test_a_qr_code_holds_the_key_only_when_asked_to(client):
    cup = Cup.started("round-robin", 4)
    alter(cup, display_key="sesame")
    assert qr_code("http://testserver/events/cup/") in client.get(f"{DISPLAY}?key=sesame&share=key").text
    alter(cup, visibility="private")
    assert "QR code" not in client.get(f"{DISPLAY}?key=sesame").text
    shared = client.get(f"{DISPLAY}?key=sesame&share=key")
    assert qr_code("http://testserver/events/cup/?key=sesame") in shared.text


def test_a_display_on_the_servers_own_screen_gives_the_network_address(client, settings):
    Cup.started("round-robin", 4)
    local = {"Host": "localhost:8000"}
    assert "This computer only" in client.get(DISPLAY, headers=local).text
    settings.CUPBOARD_NETWORK_URL = "http://hall.example:8000"
    assert qr_code("http://hall.example:8000/events/cup/") in client.get(DISPLAY, headers=local).text


def test_a_leagues_display_goes_through_its_divisions(api, client):
    club = Club(api, visibility="private")
    address = f"/leagues/{club.slug}/display/"
    League.objects.update(display_key="sesame")
    assert texts(client.get(address, {"key": "sesame"}), ".screen-message")[0].startswith("There is nothing")
    club.round_robin("Top", "ab", relegated=1).play("b 2-0 a")
    club.round_robin("Lower", "cd", promoted=1)
    club.series().night("xy").play("x 1-0 y")
    assert client.get(address).status_code == 404
    page = client.get(address, {"key": "sesame"})
    assert texts(page, "h2") == ["Top", "Lower", "Lower", "Series"]
    assert texts(page, "tr")[1:3] == ["1 b 1 1 0 0 +2 3", "2 a ↓ 1 0 0 1 −2 0"]
    assert sorted(texts(page, ".pairing-side")) == ["c", "d"]
