import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import create_and_start, fill_in_event, open_seat
from tests.support.first_timer import FirstTimer

pytestmark = pytest.mark.browser

TITLE = "The World Cup Tournament Football Game"


def test_one_person_plays_an_olympic_game_to_the_end_against_two_bots(page, server):
    fill_in_event(page, server, "Olympics", TITLE, [])
    page.get_by_label("Mode").locator("visible=true").select_option("online")
    page.get_by_label("Board", exact=True).select_option("olympics")
    page.get_by_label("Managers").fill("Ann")
    page.get_by_label("Bots to add").locator("visible=true").fill("2")
    create_and_start(page)
    open_seat(page)
    page.evaluate("window.neverReloaded = true")
    expect(page.get_by_role("status")).to_contain_text("Your turn")
    page.get_by_role("radio").first.check()
    page.keyboard.press("Enter")  # which must not choose a field
    expect(page.locator(".field .card:not(.empty)", has_text="Ann")).to_have_count(0)
    assert re.search("wins?, with|No manager wins", FirstTimer(page).play())
    expect(page.get_by_role("status")).to_have_text("The game is over.")
    assert page.evaluate("[window.neverReloaded, document.documentElement.scrollWidth]") == [True, 360]

    page.get_by_role("link", name="Step through the game").click()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"Move 1 of \d+\."))
    page.get_by_role("slider").press("End")
    expect(page.get_by_role("status")).to_contain_text("Final:")


def test_a_table_game_is_tapped_in_and_a_worker_draws_what_nobody_played(page, server):
    fill_in_event(page, server, "Olympics", TITLE, [])
    page.get_by_label("Year").select_option("1966")
    page.get_by_role("button", name="Create the event").click()
    page.get_by_role("link", name="Check your box and start").click()
    page.get_by_role("button", name="Start the event").click()
    tile = page.locator(".tile").first
    tile.get_by_text("have cards drawn").click()
    tile.get_by_role("button", name="Draw the empty fields").click()
    page.get_by_role("button", name="Simulate").click()

    def save_with(button):
        saved = page.locator(f"#{tile.get_attribute('id')}")
        tile.get_by_role("button", name=button).first.click()
        expect(saved).to_have_count(0)

    for left in (3, 2, 1):
        expect(page.get_by_role("button", name="Save this order")).to_have_count(left)
        if left == 3:  # a total that is typed and then left is no conflict with the places that are saved
            tile.get_by_text("have cards drawn").click()
            tile.get_by_role("spinbutton").first.fill("2")
        for side in range(3):
            tile.get_by_role("radiogroup").nth(side).get_by_label(str(side + 1)).check()
        save_with("Save this order")
    for _game in range(8):
        save_with("won")
    expect(page.get_by_text("The event is finished")).to_be_visible()
