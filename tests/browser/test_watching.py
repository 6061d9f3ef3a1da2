"""A match is played on a phone and on a screen, and the seat explains itself."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults
from tests.support.first_timer import SMALL_PHONE
from tests.support.hall import matches_of, named, seat_links, update
from tests.support.installation import eventually

pytestmark = pytest.mark.browser


def move(hall, link, label):
    route = f"seats/{link.split('/')[-2]}/"
    seat = hall.api("GET", route)[1]
    action = next(action for action in seat["actions"] if action["label"].startswith(label))
    assert hall.api("POST", f"{route}actions/", {"version": seat["version"], "action": action})[0] == 200


@pytest.fixture
def played(hall):
    """Golden Cup between two people, after its first match: the board, their links and the match's steps."""
    board = hall.started("golden-cup", named("Ann", "Ben"), options={"mode": "online"}, random_seed="1")
    links = seat_links(hall, board)
    for labels in (["Keep", "Finish"], ["Ready"]):
        for link in links.values():
            for label in labels:
                move(hall, link, label)
    eventually(lambda: "account" in matches_of(hall, board)[0])
    return board, links, [step["text"] for step in matches_of(hall, board)[0]["account"]]


def with_its_clock_stopped(page, address):
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(address)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def test_a_match_plays_pauses_and_is_acknowledged_once_while_nobody_waits(hall, open_page, played):
    board, links, steps = played
    page = with_its_clock_stopped(open_page(**SMALL_PHONE), links["Ann"])
    caption, verdict = page.locator(".caption > :visible"), page.locator(".verdict")
    expect(caption).to_have_text(steps[0])
    expect(verdict).to_be_hidden()
    expect(page.get_by_role("status")).to_be_hidden()
    page.clock.run_for(600 + 14 * len(steps[0]))
    expect(caption).to_have_text(steps[1])
    press(page, "Pause")
    page.clock.run_for(20_000)
    move(hall, links["Ben"], "Keep the rest")
    update(hall, board, page)
    press(page, "Next")
    expect(caption).to_have_text(steps[2])
    expect(page.locator(".spaces .token:visible")).to_have_count(3)

    press(page, "Skip")
    expect(verdict).to_be_in_viewport(ratio=1)
    expect(page.locator(".spaces .token:visible")).to_have_count(len(steps))
    press(page, "Watch again")
    expect(caption).to_have_text(steps[0])
    page.clock.run_for(30_000)
    press(page, "Continue")
    for _now_and_after_a_reload in range(2):
        expect(page.locator(".seat-head")).to_contain_text("Round 2 of 6 against Ben")
        expect(verdict).to_be_hidden()
        page.reload()
    page.get_by_role("link", name="Watch").press("Enter")
    expect(caption).to_have_text(steps[0])


def test_there_is_no_motion_for_those_who_ask_for_none_and_no_need_of_a_script(open_page, played):
    _board, links, steps = played
    page = open_page(links["Ann"], reduced_motion="reduce", color_scheme="dark", **SMALL_PHONE)
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    assert serious_faults(page) == []
    press(page, "Watch again")
    expect(page.locator(".moment")).to_have_attribute("data-state", "paused")
    press(page, "Next")
    expect(page.locator(".caption > :visible")).to_have_text(steps[1])
    assert (page.evaluate("document.getAnimations().length"), serious_faults(page)) == (0, [])

    plain = open_page(links["Ann"], java_script_enabled=False, **SMALL_PHONE)
    expect(plain.get_by_role("button", name="Keep the rest and draw")).to_be_in_viewport()
    plain.get_by_role("link", name=re.compile("^Round 1 of 6: You")).click()
    expect(plain.locator(".verdict")).to_be_in_viewport()


def test_a_screen_plays_the_match_to_its_end_before_it_turns(hall, open_page, played):
    board, _links, steps = played
    page = with_its_clock_stopped(open_page(), f"{hall.url}/events/{board['slug']}/display/?seconds=2")
    page.clock.run_for(2000)
    expect(page.locator(".caption > :visible")).to_have_text(steps[0])
    page.clock.run_for(4000)
    expect(page.locator(".moment")).to_have_attribute("data-state", "playing")
    expect(page.locator(".cup-scene")).to_be_in_viewport(ratio=1)
    for _second in range(40):
        if page.locator(".verdict").is_visible():
            break
        page.clock.run_for(500)
    expect(page.locator(".cup-scene")).to_be_in_viewport(ratio=1)
    page.clock.run_for(4000)
    expect(page.locator(".moment")).to_be_hidden()


def test_a_screen_plays_the_persons_match_first_and_none_twice_while_another_waits(hall, open_page):
    entrants = [{"name": "Ann"}, *({"name": f"Bot {n}", "kind": "bot"} for n in range(1, 6))]
    board = hall.started("golden-cup", entrants, options={"mode": "online"}, random_seed="1")
    link = seat_links(hall, board)["Ann"]
    for label in ("Keep", "Finish"):
        move(hall, link, label)
    eventually(lambda: sum("account" in match for match in matches_of(hall, board)) == 2)
    page = with_its_clock_stopped(open_page(), f"{hall.url}/events/{board['slug']}/display/?seconds=2")
    shown = []

    def watch_until(count):
        while len(shown) < count:
            page.clock.run_for(1000)
            now = page.evaluate("document.querySelector('.slide:not([hidden]) .moment')?.id")
            if now and [now] != shown[-1:]:
                shown.append(now)

    watch_until(1)
    move(hall, link, "Ready")
    page.clock.resume()
    expect(page.locator(".moment")).to_have_count(3)
    watch_until(3)
    assert "Ann" in page.locator(f"#{shown[1]} .moment-head").text_content()
    assert len(set(shown)) == 3


def test_play_now_leads_to_a_seat_that_explains_itself_and_forgives(page, server):
    page.set_viewport_size(SMALL_PHONE["viewport"])
    page.goto(f"{server.url}/admin/")
    page.get_by_role("link", name="Play a game").click()
    page.locator("#game-golden-cup").get_by_role("button", name="Play now").click()
    page.get_by_role("button", name="How to play").click()
    expect(page.get_by_role("button", name="Got it")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Got it").click()
    page.get_by_role("button", name="Keep").first.click()
    page.locator(".figures").first.get_by_role("button", name="Stadium").click()
    expect(page.locator(":popover-open")).to_contain_text("4 a round at Bronze")
    press(page, "Close")

    page.get_by_role("button", name="Develop the Scout").click()
    expect(page.get_by_role("button", name="Take back: Develop the Scout")).to_be_visible()
    finish = page.get_by_role("button", name="Finish buying")
    box = finish.bounding_box()
    finish.click()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)  # a double tap
    expect(page.locator(":popover-open")).to_contain_text("Your last coin will be lost.")
    press(page, "Go back")
    page.get_by_role("button", name="Take back: Develop the Scout").click()
    expect(page.get_by_role("status")).to_contain_text("You have 4 coins")
    assert serious_faults(page) == []


def test_every_packs_form_fits_a_phone(page, server):
    page.set_viewport_size(SMALL_PHONE["viewport"])
    for game in ("world-cup-game", "golden-cup", "challengers", "wizards-cup", "cuphead"):
        page.goto(f"{server.url}/admin/tournaments/savedpack/add/{game}/change/")
        edges = page.locator(".grids :is(input, select)").evaluate_all(
            "fields => fields.map((field) => field.getBoundingClientRect().right)"
        )
        assert (max(edges) <= 360, scrolls_sideways(page)) == (True, False), game
