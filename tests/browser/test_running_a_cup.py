import pytest
from playwright.sync_api import expect

from tests.support.browsing import create_and_start, enter_result, fill_in_event

pytestmark = pytest.mark.browser


def test_a_four_team_cup_from_the_admin_to_its_champion_on_a_phone(page, server):
    page.context.clear_cookies()  # the one test that signs in by the form
    page.goto(f"{server.url}/admin/")
    page.get_by_label("Username").fill("admin")
    page.locator("#id_password").fill(server.password)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url(f"{server.url}/admin/")
    fill_in_event(page, server, "Spring Cup", "Single elimination", ["Ants", "Bees", "Crows", "Deer"])
    expect(page.locator("#id_round-robin-legs")).to_be_hidden()
    page.locator("#id_single-elimination-third_place").check()
    create_and_start(page)
    enter_result(page, {"Ants": 2, "Deer": 0})
    enter_result(page, {"Bees": 1, "Crows": 1}, penalties={"Bees": 3, "Crows": 4})
    enter_result(page, {"Deer": 0, "Bees": 1})
    enter_result(page, {"Ants": 0, "Crows": 3})
    expect(page.get_by_text("The event is finished")).to_be_visible()

    page.context.clear_cookies()
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(server.url)
    page.get_by_role("link", name="Spring Cup").click()
    expect(page.locator(".champion")).to_have_text("Champion Crows")
    expect(page.locator("#placings li")).to_have_text(["1Crows", "2Ants", "3Bees", "4Deer"])
    expect(page.locator(".bracket path")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_api_docs_list_the_routes(page, server):
    page.goto(f"{server.url}/api/v1/docs/")
    expect(page.get_by_text("/api/v1/events/{slug}/board/")).to_be_visible()
