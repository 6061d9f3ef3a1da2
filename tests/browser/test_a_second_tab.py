import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways
from tests.support.browsing import fill_in_event

pytestmark = [pytest.mark.browser, pytest.mark.processes]


def test_settings_opened_earlier_keep_a_walk_in_and_a_private_event(page, server, open_page):
    page.set_viewport_size({"width": 360, "height": 740})
    fill_in_event(page, server, "Cup", "Round robin", ["Ann", "Ben", "Jon"])
    page.get_by_role("button", name="Create the event").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Name").first.fill("Friday cup")
    page.locator("#id_entrants").fill("Ann\nBen\nJohn")

    other = open_page(page.url, signed_in_as=page)
    other.locator("#id_entrants").fill("Ann\nBen\nJon\nWalk-in")
    other.get_by_label("Visibility").select_option("private")
    other.get_by_role("button", name="Save").click()
    expect(other.get_by_text("Saved.")).to_be_visible()

    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Entrants now includes “Walk-in”")).to_be_in_viewport()
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("“Jon” is now “John”")).to_be_visible()
    page.get_by_role("link", name="Settings").click()
    expect(page.locator("#id_name")).to_have_value("Friday cup")
    expect(page.locator("#id_entrants")).to_have_value("Ann\nBen\nJohn\nWalk-in")
    expect(page.get_by_label("Visibility")).to_have_value("private")
