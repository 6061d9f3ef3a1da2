import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults
from tests.support.browsing import create_and_start, enter_result, fill_in_event

pytestmark = pytest.mark.browser

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]


def stage(page, title):
    return page.get_by_role("group", name=title, exact=True)


def press(within, button):
    within.get_by_role("button", name=button).press("Enter")


def play_favourites(page, count):
    for _match in range(count):
        forms = page.locator("#ready form").filter(has=page.get_by_label("Score of"))
        scores = forms.first.get_by_label("Score of")
        expect(scores).to_have_count(2)
        names = sorted(one.get_attribute("aria-label").removeprefix("Score of ") for one in scores.all())
        enter_result(page, dict(zip(names, (1, 0), strict=True)))


def test_groups_into_gold_and_silver_cups_are_built_on_a_phone_and_played_out(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    fill_in_event(page, server, "Cups", "Your own chain of stages", NAMES)
    page.get_by_label("ready-made chain").select_option(label="A league with play-offs")
    press(page, "Use this chain")
    figures = page.locator(".figures dd")
    expect(figures.first).to_have_text("31")

    stage(page, "1. League").get_by_label("Groups").fill("2")
    stage(page, "1. League").get_by_label("Stage’s name").fill("<b>Pools")
    stage(page, "2. Play-offs").get_by_label("To place").fill("2")
    stage(page, "2. Play-offs").get_by_label("Stage’s name").fill("Gold")
    press(page, "Add a stage")
    expect(stage(page, "3. Stage 3").get_by_label("Stage’s name")).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.type("Silver\n")
    silver = stage(page, "3. Silver")
    silver.get_by_label("Takes from").select_option(label="<b>Pools")
    expect(silver).to_contain_text("Place 1 of “<b>Pools” is taken twice")

    press(page, "Create the event")
    expect(silver.locator(".fault")).to_be_focused()
    silver.get_by_label("From place").fill("3")
    silver.get_by_label("To place").fill("4")
    page.get_by_label("Tables", exact=True).fill("1")
    expect(figures).to_have_text(["18", "4", "9 h"])
    expect(page.locator(".flow")).to_contain_text("3rd to 4th of each group in <b>Pools")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        page.evaluate("dark => document.documentElement.classList.toggle('dark', dark)", scheme == "dark")
        assert serious_faults(page) == []
    assert not scrolls_sideways(page)

    page.set_viewport_size({"width": 1280, "height": 900})
    create_and_start(page)
    play_favourites(page, 18)
    expect(page.get_by_text("The event is finished")).to_be_visible()
    page.get_by_role("link", name="Public page").click()
    expect(page.locator(".champion").first).to_contain_text("Ann")
