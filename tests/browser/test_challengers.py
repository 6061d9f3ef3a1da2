import pytest
from playwright.sync_api import expect

from tests.support.browsing import create_and_start, fill_in_event

pytestmark = pytest.mark.browser

TITLE = "Challengers! Beach Cup"


def test_five_players_at_a_table_run_to_a_champion_with_the_worker_playing_the_robot(page, server):
    names = ["Ann", "Ben", "Cat", "Dan", "Eve"]
    fill_in_event(page, server, "Beach", TITLE, names)
    create_and_start(page)
    for number in range(1, 8):
        tiles = page.locator(".tile", has_text=f"Round {number}")
        expect(tiles).to_have_count(3)
        expect(tiles.first).to_contain_text("starts")
        for left in (2, 1):
            tiles.filter(has_not_text="Robot").first.get_by_role("button", name="won").first.click()
            expect(tiles).to_have_count(left)
        tiles.get_by_role("link", name="Have Cupboard play it").click()
        page.get_by_role("button", name="Play the match").click()
        expect(page.get_by_role("heading", name="Last played by a worker")).to_be_visible()
        expect(tiles).to_have_count(0)
        expect(page.get_by_text("A worker is playing")).to_have_count(0)
    for fans, name in enumerate(names, 20):
        page.get_by_label(f"{name}: Fans").fill(str(fans))
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Dan won").click()
    expect(page.get_by_text("The event is finished")).to_be_visible()
    page.get_by_role("link", name="Public page").click()
    expect(page.locator(".champion")).to_have_text("Champion Dan")
    expect(page.get_by_text("How it went")).to_have_count(7)
