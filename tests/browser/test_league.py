import pytest
from playwright.sync_api import expect

from tests.support.browsing import enter_result

pytestmark = pytest.mark.browser


def test_a_two_division_league_goes_through_a_season_into_the_next(page, server):
    def press(name):
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).last.click()

    def names_in(division):
        return page.get_by_role("region", name=division).locator("td bdi")

    page.goto(f"{server.url}/admin/tournaments/league/add/")
    page.locator("#id_name").fill("Thursday Club")
    page.get_by_label("Time zone").select_option("Europe/Berlin")
    press("Create the league")
    expect(page.get_by_role("link", name="Add a round robin")).to_be_visible()
    season = page.url
    for name, players, moving in (("Top", "Ann\nBen\nCat", "Relegated"), ("Low", "Dan\nEve", "Promoted")):
        press("Add a round robin")
        page.locator("#id_name").fill(name)
        page.locator("#id_players").fill(players)
        page.get_by_label(moving).fill("1")
        page.locator("#id_game").select_option("wizards-cup")
        page.locator("#id_mode").select_option("online")
        page.locator("#id_game").select_option("")
        expect(page.locator("#id_mode")).to_be_hidden()
        press("Add the division")
    press("Confirm them")
    press("Confirm them all")
    press("Fixtures")
    page.get_by_label("First night").fill("2030-01-03T19:00")
    page.get_by_label("Tables").fill("2")
    press("Set the dates")
    expect(page.get_by_role("heading", name="Thursday 17 January 2030")).to_be_visible()
    for division, results in (
        ("Top", [{"Ann": 2, "Ben": 0}, {"Ann": 1, "Cat": 0}]),
        ("Low", [{"Eve": 3, "Dan": 1}]),
    ):
        page.goto(season)
        page.get_by_role("region", name=division).get_by_role("link", name="Enter results").click()
        for scores in results:
            enter_result(page, scores)
    page.goto(season)
    press("Settle unplayed fixtures")
    page.get_by_label("Top: ").select_option(label="Cat wins")
    press("Settle unplayed fixtures")
    press("Start next season")
    expect(page.get_by_label("Ben").locator(":checked")).to_have_text("Low")
    page.get_by_label("First night").fill("2030-09-05T19:00")
    press("Start next season")
    expect(page.get_by_role("heading", name="Season 2").last).to_be_visible()
    expect(names_in("Top")).to_have_text(["Ann", "Cat", "Eve"])
    expect(names_in("Low")).to_have_text(["Ben", "Dan"])
    press("Public page")
    expect(page.get_by_text("Thursday 5 September 2030")).to_be_visible()
    page.get_by_role("link", name="Ann").first.click()
    expect(page.get_by_role("img", name="From 1500 to 1531 in 2 matches")).to_be_visible()
