import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways
from tests.support.browsing import fill_in_event
from tests.support.fingers import PHONE
from tests.support.hall import matches_of, named, seat_links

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


def test_typing_that_a_swap_outdates_is_explained_at_the_desk_and_on_a_phone(page, server, open_page):
    board = server.started("pods", named(*"ABCDEFGH"))
    one, other = matches_of(server, board)
    phone = open_page(seat_links(server, board)[one["sides"][0]["name"]], **PHONE)
    page.set_viewport_size(PHONE["viewport"])
    page.goto(f"{server.url}/admin/tournaments/event/1/desk/")
    for each in (page, phone):
        each.get_by_label(f"Score of {one['sides'][0]['name']}").fill("7")
    swap = {"leaving": one["sides"][1]["entrant"], "joining": other["sides"][0]["entrant"]}
    assert server.api("POST", f"matches/{one['id']}/swap/", swap)[0] == 200
    expect(phone.get_by_role("alert")).to_contain_text("changed while you were typing")
    page.get_by_role("button", name="Drop what I typed").press("Enter")
    expect(page.locator("#ready form.fixture")).to_have_count(2)
    expect(page.get_by_label(f"Score of {one['sides'][0]['name']}")).to_have_value("")


def test_a_total_that_another_desk_has_entered_meanwhile_is_not_dropped_in_silence(page, server):
    board = server.started("golden-cup", named("Ann", "Ben"))
    for match in matches_of(server, board)[:6]:
        version = next(one["version"] for one in matches_of(server, board) if one["id"] == match["id"])
        result = {"version": version, "sides": [{"score": 1}, {"score": 0}]}
        assert server.api("PUT", f"matches/{match['id']}/result/", result)[0] == 200
    page.goto(f"{server.url}/admin/tournaments/event/1/desk/")
    totals = page.locator("#facts input[type=number]")
    totals.first.fill("50")
    ann = {"totals": [{"entrant": board["entrants"][0]["id"], "points": 20}]}
    status, answer = server.api("PUT", "events/cup/totals/", ann)
    assert status == 200, answer
    expect(page.locator(".desk")).to_have_attribute("data-version", str(answer["version"]))
    page.locator("#facts").get_by_role("button", name="Save").press("Enter")
    expect(page.get_by_text("It became “20” after you opened this page")).to_be_visible()
