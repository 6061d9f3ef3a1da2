"""Chess, cards and table tennis, at the desk by keyboard and on a phone by touch."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults
from tests.support.fingers import Finger

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PLAYERS = [
    "Ann Whitfield",
    "Ben",
    "Catherine Fernández-Oyelaran",
    "Dan",
    "Eve",
    "Fay",
    "Gus",
    "Hal",
    "Ida",
    "Jo",
]


class Night:
    def __init__(self, page, server, sport, format_name="swiss"):
        self.server, self.page = server, page
        entrants = [{"name": name} for name in PLAYERS[: 10 if format_name == "swiss" else 4]]
        self.slug = server.started(format_name, entrants, name=sport, options={"sport": sport})["slug"]
        page.goto(f"{server.url}/admin/tournaments/event/")
        page.goto(server.url + page.get_by_role("link", name=sport, exact=True).first.get_attribute("href"))

    @property
    def matches(self):
        return self.server.api("GET", f"events/{self.slug}/board/")[1]["stages"][0]["matches"]

    @property
    def scores(self):
        return [[side["score"] for side in match["sides"]] for match in self.matches]

    def seat(self, match, side):
        seats = self.server.api("GET", f"events/{self.slug}/seats/")[1]
        entrant = self.matches[match]["sides"][side]["entrant"]
        return next(f"{self.server.url}/seats/{one['key']}/" for one in seats if one["entrant"] == entrant)

    def expect_ready(self, count):
        expect(self.page.get_by_role("heading", name=f"Ready to play ({count})")).to_be_visible()


def test_three_nights_in_one_hall(page, server, open_page):
    """They share a server, which takes longer to start than they take to play."""
    for night in (
        chess_takes_one_key_a_board,
        a_double_tap_saves_one_card_match,
        table_tennis_follows_its_sets,
    ):
        night(page, server, open_page)


def chess_takes_one_key_a_board(page, server, open_page):
    night = Night(page, server, "chess")
    page.keyboard.type("/2\n5/\n\n")  # Enter alone saves nothing
    night.expect_ready(4)
    page.locator(".taps").first.focus()
    page.keyboard.type("105")
    night.expect_ready(1)
    assert night.scores == [[1, 0], [0.5, 0.5], [0, 1], [0.5, 0.5], [None, None]]

    black = open_page(night.seat(4, 1), **PHONE)
    assert (serious_faults(black), scrolls_sideways(black)) == ([], False)
    black.get_by_role("button", name="I won").tap()
    expect(black.locator(".report")).to_contain_text("You reported: you won.")
    page.get_by_role("button", name="Accept").click()
    night.expect_ready(0)
    assert night.scores[4] == [0, 1]
    black.close()

    night = Night(page, server, "chess", "single-elimination")
    page.locator(".taps").first.focus()
    page.keyboard.press("5")
    expect(page.get_by_text("Who won the tiebreak?").first).to_be_visible()
    page.keyboard.press("0")
    expect(page.get_by_text("½–½ (0–1 in the tiebreak)")).to_be_visible()


def a_double_tap_saves_one_card_match(page, server, open_page):
    night = Night(page, server, "cards")
    page.keyboard.type("/1\n1\n0\n")  # Enter presses no button but Save
    night.expect_ready(4)
    desk = open_page(page.url, signed_in_as=page, **PHONE)
    assert not scrolls_sideways(desk)
    finger = Finger(desk).hover(desk.get_by_role("button", name="2–1").first)
    assert finger.tap()
    expect(desk.get_by_role("heading", name="Ready to play (3)")).to_be_visible()
    assert not finger.tap(after=300)
    assert night.scores[:3] == [[1, 0], [2, 1], [None, None]]

    phone = open_page(night.seat(2, 1), **PHONE)
    assert (serious_faults(phone), scrolls_sideways(phone)) == ([], False)
    phone.get_by_role("group", name="I lost").get_by_role("button", name="1–2").tap()
    expect(page.locator("#unconfirmed")).to_contain_text("2–1")
    desk.close()
    phone.close()


def table_tennis_follows_its_sets(page, server, open_page):
    night = Night(page, server, "table-tennis")
    page.keyboard.type("/1\n7 -9 5-3")
    expect(page.get_by_label("Each game’s score").first).to_have_value("7 -9 5-3")
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("The running score is 1–1 (11–7, 9–11, 5–3).")).to_be_visible()
    expect(page.get_by_label("Each game’s score").first).to_have_value("11–7, 9–11, 5–3")
    page.get_by_label("Each game’s score").first.fill("7 -9 10 11-10")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("11–10 can't be right")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect(page.get_by_text("3–1 (11–7, 9–11, 12–10, 11–1)")).to_be_visible()

    teller, other = (open_page(night.seat(1, side), **PHONE) for side in (1, 0))
    teller.get_by_label("Game 1").first.tap()
    teller.keyboard.type("1179111210110")
    expect(teller.get_by_role("button", name="Send")).to_be_focused()
    assert (serious_faults(teller), scrolls_sideways(teller)) == ([], False)
    teller.get_by_role("button", name="Send").tap()
    expect(other.locator(".report")).to_contain_text("you lost 1–3: 7–11, 11–9, 10–12, 0–11.")
    other.get_by_role("button", name="That’s right").tap()
    night.expect_ready(3)
    assert night.scores[:2] == [[3, 1], [1, 3]]
