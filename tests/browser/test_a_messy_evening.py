import pytest
from playwright.sync_api import expect

from tests.support.browsing import create_and_start, enter_result, fill_in_event

pytestmark = pytest.mark.browser


def test_a_swiss_evening_with_a_late_entry_and_a_drop_out(page, server):
    fill_in_event(page, server, "Club Night", "Swiss", ["Ants", "Bees", "Crows"])
    create_and_start(page)
    page.get_by_role("link", name="Entrants").click()
    page.get_by_role("link", name="Add an entrant").click()
    page.get_by_label("Name").fill("Deer")
    page.get_by_role("button", name="Add an entrant").click()
    page.get_by_role("button", name="Pair Deer with Crows").click()

    page.get_by_label("Score of Crows").fill("4")
    enter_result(page, {"Ants": 1, "Bees": 0})
    expect(page.get_by_label("Score of Crows")).to_have_value("4")
    enter_result(page, {"Crows": 4, "Deer": 0})
    page.get_by_role("button", name="Pair round 2").click()
    enter_result(page, {"Ants": 0, "Crows": 2})
    page.get_by_role("link", name="Entrants").click()
    page.get_by_role("row", name="Bees").get_by_role("link", name="Withdraw").click()
    page.get_by_role("button", name="Withdraw").click()
    page.get_by_role("link", name="Public page").click()
    expect(page.locator(".champion")).to_have_text("Champion Crows")
    expect(page.get_by_text("Bees forfeited")).to_be_visible()


def test_a_correction_asks_before_voiding_and_undo_restores_it_all(page, server):
    fill_in_event(page, server, "Cup", "Double elimination", ["Ants", "Bees", "Crows"])
    create_and_start(page)
    enter_result(page, {"Bees": 1, "Crows": 0})
    enter_result(page, {"Ants": 3, "Bees": 0})
    page.get_by_role("link", name="Results").click()
    page.locator(".fixture", has_text="Crows").get_by_role("link", name="Correct").click()
    enter_result(page, {"Bees": 0, "Crows": 1})
    expect(page.get_by_text("Winners’ final: Ants v Bees, 3–0")).to_be_visible()
    page.get_by_role("button", name="Void and go ahead").click()
    page.get_by_role("link", name="History").click()
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("link", name="Results").click()
    expect(page.locator(".versus")).to_have_text(["Ants 30 Bees", "Bees 10 Crows"])
