"""The notice, the sound, the home page and the docs' scoreboard, on pages that are left open."""

import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults
from tests.support.hall import matches_of, named, seat_links, update
from tests.support.installation import eventually

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 640}}
NOTES = 3  # in one chime
# Notes still sound. Chromium here allows that with no tap, so the rule that phones have is put back.
LISTEN = """
    Object.assign(window, { notes: 0, buzzes: 0, wasTapped: false });
    addEventListener("pointerdown", () => (wasTapped = true), { capture: true });
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };
    navigator.vibrate = () => (buzzes += 1);
    window.AudioContext = class extends AudioContext {
        get state() { return wasTapped ? super.state : "suspended"; }
    };
"""


def listening(open_page, address, script=""):
    page = open_page(**PHONE)
    page.add_init_script(LISTEN + script)
    page.goto(address)
    return page


def switch_on(page):
    page.get_by_role("switch").check()
    page.wait_for_function(f"notes === {NOTES}")  # the sample
    page.evaluate("notes = buzzes = 0")


def heard(server, board, page):
    """Return the chimes and buzzes so far, after one more redraw."""
    update(server, board, page)
    return page.evaluate(f"[notes / {NOTES}, buzzes]")


def win(server, match):
    body = {"version": match["version"], "sides": [{"score": 1}, {"score": 0}]}
    assert server.api("PUT", f"matches/{match['id']}/result/", body)[0] == 200


def test_a_notice_reaches_scrolled_phones_and_the_display(page, server, open_page):
    board = server.started("round-robin", named(*"abcdefgh"))
    phones = [
        open_page(url, **PHONE) for url in (f"{server.url}/events/cup/", seat_links(server, board)["a"])
    ]
    screens = [*phones, open_page(f"{server.url}/events/cup/display/")]
    for phone in phones:
        phone.evaluate("scrollTo(0, 400)")
    page.goto(f"{server.url}/admin/tournaments/event/1/desk/")
    page.get_by_role("link", name="Notice").click()
    page.get_by_label("Notice").fill(text := "<i>Lunch</i> until 13:30")
    page.get_by_role("button", name="Post it").dblclick()
    for screen in screens:
        expect(screen.get_by_text(text)).to_be_in_viewport(ratio=1)
    assert [(serious_faults(phone), scrolls_sideways(phone)) for phone in phones] == [([], False)] * 2
    page.get_by_role("button", name="Take it down").click()
    for screen in screens:
        expect(screen.get_by_text(text)).to_have_count(0)


def test_a_call_sounds_once_on_phones_that_asked_for_it(hall, open_page):
    board = hall.started("round-robin", named("Ann", "Ben"))
    day = {"tables": 1, "starts_at": datetime.now(UTC).isoformat(), "match_minutes": 10}
    hall.api("POST", "events/cup/timetable/", day)
    links = seat_links(hall, board)
    own, silent = listening(open_page, links["Ann"]), listening(open_page, links["Ben"])
    iphone = listening(open_page, f"{hall.url}/events/cup/?q=ben", "navigator.vibrate = undefined;")
    switch_on(own)
    switch_on(iphone)
    own.reload()
    expect(own.get_by_role("switch")).to_be_checked()
    expect(own.get_by_text("Tap anywhere")).to_be_in_viewport()
    own.locator("h1").click()
    expect(own.get_by_text("Tap anywhere")).to_be_hidden()
    assert heard(hall, board, own) == [0, 0]

    own.evaluate("""Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"))""")
    assert hall.api("POST", "events/cup/call-next/", {"table": 1})[0] == 200
    assert [heard(hall, board, page) for page in (own, iphone, silent)] == [[1, 1], [1, 0], [0, 0]]
    own.evaluate(
        "delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))"
    )  # reconnects
    assert heard(hall, board, own) == [1, 1]
    expect(iphone.get_by_role("switch")).to_be_checked()


def test_a_turn_sounds_unless_their_own_move_brought_it(hall, open_page):
    options = {"game": "wizards-cup", "mode": "online"}
    board = hall.started("single-elimination", named("Ann", "Ben"), options=options, random_seed="1")
    links = seat_links(hall, board)
    routes = {name: f"seats/{link.split('/')[-2]}/" for name, link in links.items()}

    def play_on(name):
        while (seat := hall.api("GET", routes[name])[1])["actions"]:
            move = {"version": seat["version"], "action": seat["actions"][0]}
            assert hall.api("POST", f"{routes[name]}actions/", move)[0] == 200
            if name == "Ben" and hall.api("GET", routes["Ann"])[1]["actions"]:
                return

    phone = listening(open_page, links["Ann"])
    expect(phone.locator(".prompt.yours")).to_be_visible()
    switch_on(phone)
    play_on("Ann")
    assert heard(hall, board, phone) == [0, 0]
    play_on("Ben")
    assert heard(hall, board, phone) == [1, 1]

    # Redraws as the seat's script makes them: the answer to a tap, and then others' moves against a clock.
    redraw = """async ([calls, asked]) => {
        const { morph } = await import("/static/tournaments/morph.js");
        const fresh = document.querySelector("main").cloneNode(true);
        fresh.querySelector("[data-calls]").dataset.calls = calls;
        morph(document.querySelector("main"), fresh, { asked });
        return buzzes;
    }"""
    steps = [
        ("", True),
        ("turn", True),
        ("clock-1", False),
        ("", False),
        ("clock-1", False),
        ("clock-2", False),
    ]
    assert [phone.evaluate(redraw, list(step)) for step in steps] == [1, 1, 2, 2, 2, 3]


def test_the_home_page_gains_a_winner_by_itself(hall, open_page):
    board = hall.started("round-robin", named("Ann", "Ben"), location="Café Zoë")
    phone = open_page(**PHONE)
    phone.clock.install()
    phone.goto(f"{hall.url}/?q=cafe")
    expect(phone.locator("#running")).to_contain_text("Café Zoë · 2 entrants")
    win(hall, match := board["stages"][0]["matches"][0])
    eventually(lambda: b"Winner" in hall.fetch("/?q=cafe")[1])
    phone.clock.fast_forward(5000)
    expect(phone.locator("#finished")).to_contain_text(f"Winner: {match['sides'][0]['name']}")
    assert (serious_faults(phone), scrolls_sideways(phone)) == ([], False)


def test_the_docs_scoreboard_follows_an_event_from_another_origin(hall, installation, page):
    [html] = re.findall("```html\n(.*?)```", Path("docs/scoreboard.md").read_text(), re.DOTALL)
    html = html.replace("http://localhost:8000", hall.url).replace("winter-cup", "cup")
    board = hall.started("single-elimination", named(name := "<img src=x onerror=alert(1)>", "Ben", "Cy"))
    (file := installation.folder / "scoreboard.html").write_text(html)
    page.goto(file.as_uri())
    expect(page.get_by_role("row").last).to_contain_text(name)
    win(hall, next(match for match in matches_of(hall, board) if match["status"] == "ready"))
    expect(page.get_by_role("row").first).to_contain_text("Ben1Cy0")

    page.route("**/board/", lambda request: request.abort())
    hall.api("PUT", "events/cup/notice/", {"text": "Lunch"})
    expect(page.get_by_role("status")).to_contain_text("No connection")
    page.unroute_all()
    expect(page.locator("#notice")).to_have_text("Lunch")

    installation.kill_everything()
    expect(page.get_by_role("status")).to_contain_text("No connection")
    installation.serve("--port", hall.url.rpartition(":")[2])
    hall.api("DELETE", "events/cup/notice/")
    expect(page.locator("#notice")).to_be_empty()
    expect(page.get_by_role("status")).to_be_empty()
