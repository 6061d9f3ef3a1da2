import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import create_and_start, fill_in_event, open_seat
from tests.support.first_timer import FirstTimer

pytestmark = pytest.mark.browser


def test_a_person_plays_a_bot_in_a_four_player_knockout(page, server):
    fill_in_event(page, server, "Wands", "Single elimination", ["Ann"])
    page.get_by_label("Game", exact=True).select_option(label="Wizards Cup")
    page.get_by_label("Mode").locator("visible=true").select_option("online")
    page.get_by_label("Bots to add").fill("3")
    page.get_by_label("Random seed").fill("1")
    create_and_start(page)
    open_seat(page)
    page.get_by_text("Element chart").click()
    expect(page.get_by_role("row", name=re.compile("^Fire"))).to_have_text(
        re.compile(r"Nature\s*Light\s*Water")
    )
    page.evaluate("scrollTo(0, 0)")
    FirstTimer(page).play()
    page.get_by_role("link", name="Public page").click()
    page.locator("#duels summary", has_text="#1 Ann").click()
    expect(page.locator("#duels details[open]")).to_contain_text(
        re.compile(r"Ann’s [\w ]+ (beats|and) Bot 3’s [\w ]+: \w")
    )
    expect(page.locator(".match", has_text="#1").locator(".winner span")).to_have_text("2")
