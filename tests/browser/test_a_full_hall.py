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
