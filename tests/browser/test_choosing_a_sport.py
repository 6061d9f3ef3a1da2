import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults
from tests.support.browsing import create_and_start, fill_in_event

pytestmark = pytest.mark.browser


def test_a_sport_shows_its_usual_values_and_its_criteria_can_be_reordered(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    fill_in_event(page, server, "Cup", "Round robin", ["Ann", "Ben", "Cat"])
    own_rules, options = page.get_by_text("Change this sport’s rules"), page.locator(".options:visible")
    expect(own_rules).to_be_hidden()
    page.get_by_label("Sport", exact=True).select_option(label="Volleyball")
    expect(page.locator("#id_round-robin-best_of")).to_have_attribute("placeholder", "5")
    meanings = options.locator(".meanings li")
    expect(meanings.nth(2)).to_have_text("Set ratio. The sets won, divided by those lost.")

    own_rules.click()
    expect(page.get_by_text("0 for no such bonus").first).to_be_hidden()
    expect(page.get_by_label("A deciding set goes to")).to_have_attribute("placeholder", "15")
    page.get_by_label("A set goes to").fill("21")
    options.get_by_label("Win", exact=True).fill("4")
    options.get_by_label("Ranking", exact=True).select_option(label="My own list of criteria")
    options.get_by_role("button", name="Move up: Points").click()
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
    expect(options.locator(".inputs select:visible")).to_have_count(6)

    create_and_start(page)
    assert server.api("GET", "events/cup/board/")[1]["options"] == {
        "sport": "volleyball",
        "set_points": 21,
        "points": [4, 1, 0],
        "ranking": ["points", "wins", "set-ratio", "point-ratio", "head-to-head-points"],
    }
