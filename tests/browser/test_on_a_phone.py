import pytest
from playwright.sync_api import expect

from tests.support.browsing import create_and_start, enter_result, fill_in_event

pytestmark = pytest.mark.browser


def test_an_entrants_links_and_the_round_in_play_are_in_view(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    fill_in_event(page, server, "Cup", "Single elimination", ["Ann", "Ben", "Cat"])
    create_and_start(page)
    enter_result(page, {"Ben": 1, "Cat": 0})
    page.get_by_role("link", name="Entrants", exact=True).click()
    expect(page.get_by_role("link", name="Withdraw").first).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Public page").click()
    expect(page.locator(".bracket #match-3")).to_be_in_viewport(ratio=0.99)
