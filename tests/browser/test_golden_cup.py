import pytest
from playwright.sync_api import expect

from tests.support.browsing import create_and_start, enter_result, fill_in_event
from tests.support.first_timer import SMALL_PHONE
from tests.support.hall import matches_of, named, seat_links

pytestmark = pytest.mark.browser


def test_three_players_at_a_table_run_to_a_champion_with_the_worker_playing_the_automa(page, server):
    fill_in_event(page, server, "Golden", "Golden Cup", ["Ann", "Ben", "Cat"])
    create_and_start(page)
    for number in range(1, 7):
        tiles = page.locator(".tile", has_text=f"Round {number}")
        expect(tiles).to_have_count(2)
        names = tiles.filter(has_not_text="Automa").locator(".versus bdi").all_inner_texts()
        enter_result(page, dict.fromkeys(names, 1))
        tiles.get_by_role("link", name="Have Cupboard play it").click()
        page.get_by_role("button", name="Play the match").click()
        expect(tiles).to_have_count(0)
    expect(page.locator(".steps li").first).to_be_visible()
    for name, fame in {"Ann": "21", "Ben": "30", "Cat": "25"}.items():
        page.get_by_label(f"{name}: Fame").fill(fame)
    page.get_by_role("button", name="Save").click()
    enter_result(page, {"Ben": 2, "Cat": 2}, penalties={"Ben": 1, "Cat": 2})
    page.get_by_role("link", name="Public page").click()
    expect(page.locator(".champion")).to_have_text("Champion Cat")
    expect(page.get_by_text("How it went")).to_have_count(6)


def test_in_pods_a_player_sees_their_field_at_once_and_enter_moves_on_at_the_desk(page, server, open_page):
    board = server.started("golden-cup", named(*(f"P{number}" for number in range(1, 15))))
    first = next(m for m in matches_of(server, board) if m["group"] == "C" and m["round"] == 1)
    home, away = (side["name"] for side in first["sides"])
    phone = open_page(seat_links(server, board)[home], **SMALL_PHONE)
    expect(phone.get_by_text(f"Field {first['table']}", exact=True).first).to_be_in_viewport(ratio=1)

    page.goto(f"{server.url}/events/{board['slug']}/")
    page.goto(server.url + page.get_by_role("link", name="Open the desk").get_attribute("href"))
    tile = page.locator(f".tile[id^=match-{first['id']}-]")
    tile.get_by_label(f"Score of {home}", exact=True).focus()
    for key in ("2", "Enter", "1", "Enter"):
        page.keyboard.press(key)
    expect(phone.get_by_role("heading", name=f"You won 2–1 against {away}")).to_be_visible()
