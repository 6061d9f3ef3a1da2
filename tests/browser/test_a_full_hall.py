"""What phones ask for as results come in, and what they then show."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.fingers import PHONE
from tests.support.hall import matches_of, named, seat_links

pytestmark = pytest.mark.browser

PHONES = Path(__file__).parents[2] / "benchmarks" / "phones.py"
STREAM = "/api/v1/events/cup/stream/"
FIELD = named(*(f"Player {number}" for number in range(1, 41)))
MARKS = """() => [...document.querySelectorAll("[aria-current], .own, .ahead, .latest, .travelled, [open]")]
    .map((one) => [one.id, one.getAttribute("class"), one.getAttribute("d"), one.textContent].join())"""


def enter_next(server, board):
    match = next(match for match in matches_of(server, board) if match["status"] == "ready")
    result = {"version": match["version"], "sides": [{"score": 2}, {"score": 1}]}
    assert server.api("PUT", f"matches/{match['id']}/result/", result)[0] == 200
    return server.api("GET", f"events/{board['slug']}/board/")[1]["version"]


@pytest.mark.parametrize("device", ["page", "follower", "seat", "display"])
def test_an_emulated_phone_asks_for_what_a_real_one_does(hall, open_page, installation, device):
    board = hall.started("swiss", FIELD)
    seat = seat_links(hall, board)["Player 1"].removeprefix(hall.url)
    emulated = {
        "page": ["page", "/events/cup/", STREAM],
        "follower": ["follower", "/events/cup/?q=Player+1", STREAM],
        "seat": ["page", seat, f"/api/v1{seat}stream/"],
        "display": ["display", "/events/cup/display/", STREAM],
    }[device]
    (listed := installation.folder / "devices.json").write_text(json.dumps([emulated]))
    page, asked, streams = open_page(**PHONE), [], []

    def note(answer):
        path, wants = answer.url.removeprefix(hall.url), answer.request.headers.get("a-im")
        if answer.request.resource_type == "fetch":
            asked.append([path, wants, answer.status if wants == "lines" else 200])
        elif answer.request.resource_type == "eventsource":
            streams.append(path)

    page.on("response", note)
    page.goto(hall.url + emulated[1])
    command = [sys.executable, PHONES, hall.url.rpartition(":")[2], listed, "--log"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as phone:
        try:
            expected, version = [], board["version"]
            for _result in range(4):
                while (line := json.loads(phone.stdout.readline()))[0] != version:
                    expected += [line] if isinstance(line[0], str) else []
                while len(asked) < len(expected):
                    page.wait_for_timeout(50)
                assert sorted(asked) == sorted(expected)
                version = enter_next(hall, board)
        finally:
            phone.kill()
    assert streams == [emulated[2]]


@pytest.mark.parametrize("format_name", ["double-elimination", "swiss"])
def test_a_followed_page_that_has_been_updated_is_the_one_that_the_server_would_send(
    hall, open_page, format_name
):
    board = hall.started(format_name, FIELD)
    first = next(match for match in matches_of(hall, board) if match["status"] == "ready")
    address = f"{hall.url}/events/cup/?q={first['sides'][0]['name']}"
    page = open_page(address, **PHONE)
    before = page.evaluate(MARKS)
    for _result in range(3):
        version = enter_next(hall, board)
        expect(page.locator("main")).to_have_attribute("data-version", str(version))
    fresh = open_page(address, java_script_enabled=False, **PHONE)
    assert before != page.evaluate(MARKS) == fresh.evaluate(MARKS)
    assert page.locator("main").text_content() == fresh.locator("main").text_content()


def test_the_home_page_and_a_leagues_update_by_themselves(hall, open_page):
    hall.api("POST", "leagues/", {"name": "Club"})
    hall.api("POST", "leagues/club/seasons/1/divisions/", {"name": "One", "players": named("Ann", "Ben")})
    home, league = (open_page(hall.url + path, **PHONE) for path in ("/", "/leagues/club/"))
    [event] = hall.api("GET", "leagues/club/")[1]["seasons"][0]["divisions"][0]["events"]
    enter_next(hall, event)
    hall.started("swiss", FIELD, name="Late entry")
    expect(home.get_by_role("link", name="Late entry")).to_be_visible()
    expect(league.locator("#ratings")).to_contain_text("1516")
    hall.api("PATCH", "leagues/club/", {"visibility": "private"})
    expect(league.locator("main")).not_to_contain_text("Ann")
    expect(home.get_by_role("link", name="Club")).to_have_count(0)


def test_a_followed_page_closes_when_its_event_turns_private(page, server, open_page, installation):
    server.started("swiss", FIELD)
    with (phone := open_page(**PHONE)).expect_response("**/followed/*"):
        phone.goto(f"{server.url}/events/cup/?q=Player+1")
    expect(phone.locator("#found")).to_contain_text("Next match")
    installation.output("shell", "-v", "0", "--command", "Event.objects.update(visibility='private')")
    expect(phone.get_by_role("heading", name="Not found")).to_be_visible()


def test_a_typed_score_does_not_pass_to_a_new_opponent(hall, open_page):
    board = hall.started("single-elimination", named("Ann", "Ben", "Cat", "Dan"))
    for _semi_final in range(2):
        enter_next(hall, board)
    page = open_page(seat_links(hall, board)["Ann"], **PHONE)
    page.get_by_label("Score of Ann").fill("5")
    page.get_by_label("Score of Ben").fill("2")
    semi_final = matches_of(hall, board)[1]
    turned = {"version": semi_final["version"], "sides": [{"score": 0}, {"score": 1}]}
    assert hall.api("PUT", f"matches/{semi_final['id']}/result/", turned)[0] == 200
    expect(page.get_by_label("Score of Cat")).to_be_empty()
    expect(page.get_by_label("Score of Ann")).to_be_empty()


def test_a_match_that_is_being_typed_stays_in_place_on_the_desk(page, server):
    board = server.started("swiss", FIELD)
    page.goto(f"{server.url}/admin/tournaments/event/1/desk/")
    (score := page.locator("form.fixture").nth(12).get_by_role("spinbutton").first).fill("6")
    score, top = page.locator(f"#{score.get_attribute('id')}"), score.bounding_box()["y"]
    for _result in range(3):
        expect(page.locator(".desk")).to_have_attribute("data-version", str(enter_next(server, board)))
    assert (score.input_value(), score.bounding_box()["y"]) == ("6", pytest.approx(top, abs=2))
    for _twice in range(2):
        page.keyboard.press("/")
    expect(page.get_by_role("searchbox", name="Name, table")).to_be_empty()
