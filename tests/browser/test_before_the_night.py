"""From an announcement with nobody in it to a champion, with a program listening."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults
from tests.support.browsing import enter_result, fill_in_event
from tests.support.receiver import Receiver
from tests.support.smtp import MailServer

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


@pytest.fixture
def post_office():
    with MailServer() as running:
        yield running


@pytest.fixture
def installation(installation, post_office):
    installation.env |= Receiver.ENV | post_office.environment
    return installation


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def says(phone, text):
    expect(phone.locator(".prompt")).to_contain_text(text)
    expect(phone.locator(".prompt")).to_be_in_viewport(ratio=1)


def announce(page, server):
    """Return the address of the event's page."""
    fill_in_event(page, server, "Spring Cup", "Single elimination", [])
    button(page, "Create the event").click()
    page.get_by_role("link", name="Let people sign up").click()
    page.get_by_label("Places").fill("2")
    page.get_by_label("Your own questions").fill("Lunch?")
    button(page, "Save").click()
    expect(page.locator("#sign-up-state")).to_contain_text("2 of 2 places are left")
    return page.locator("#sign-up-link").get_attribute("href").removesuffix("sign-up/")


def fill_in(phone, name):
    invitation = phone.locator(".invitation a")
    expect(invitation).to_be_in_viewport(ratio=1)
    invitation.tap()
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label("Email address").fill(f"{name.lower()}@example.org")
    phone.get_by_label("Lunch?").fill("No nuts")
    return phone.locator(".sign-up button")


def test_an_empty_event_fills_from_phones_and_is_played_while_a_program_listens(
    page, server, open_page, post_office
):
    address = announce(page, server)
    with Receiver() as receiver:
        page.goto(page.url.replace("sign-ups/", "webhooks/"))
        page.locator("#id_kind").select_option("json")
        page.locator("#id_url").fill(receiver.url)
        button(page, "Add the webhook").click()
        receiver.secret = page.locator("code.secret").inner_text()
        phones = {name: open_page(address, **PHONE) for name in ("Ann", "Ben", "Cy", "Di")}
        for name, phone in phones.items():
            fill_in(phone, name).tap()
            phone.wait_for_url("**/seats/**")
        ann, ben, cy, di = phones.values()
        says(ben, "You have a place")
        says(di, "number 2 on the waiting list")
        assert (serious_faults(di), scrolls_sideways(di)) == ([], False)
        assert post_office.wait_for("cy@example.org")[0].links == [cy.url]

        ann.get_by_text("I can’t come").tap()
        button(ann, "Take me off the list").tap()
        says(ann, "no longer on the list")
        says(cy, "You have a place")
        says(di, "number 1 on the waiting list")
        assert post_office.wait_for("cy@example.org", 2)[1].subject == "You have a place in Spring Cup"

        page.get_by_role("link", name="Desk", exact=True).click()
        button(page, "Open check-in").click()
        button(cy, "Check in").tap()
        button(page, "Check in Ben").click()
        expect(page.get_by_text("2 of 2 checked in")).to_be_visible()
        page.get_by_role("link", name="See the draw and start").click()
        expect(page.locator("#sign-up-ends")).to_contain_text("1 person still waits")
        button(page, "Start the event").click()
        expect(cy.get_by_role("heading", name="Your next match")).to_be_in_viewport()
        says(di, "started without a place for you")
        enter_result(page, {"Ben": 1, "Cy": 2})
        expect(cy.locator(".champion")).to_contain_text("1 of 2")

        messages = receiver.wait_for("event.finished")
    assert sorted(receiver.types[:4]) == [*["entrant.added"] * 3, "entrant.left"]
    assert receiver.types[4:] == ["event.started", "match.ready", "match.finished", "event.finished"]
    assert [side["score"] for side in messages[-2]["data"]["match"]["sides"]] == [1, 2]
    assert not any(word in one.body for one in receiver.requests for word in (b"example.org", b"nuts"))


def test_a_dropped_connection_a_double_tap_and_a_second_tab_make_one_sign_up(hall, open_page):
    event = {"name": "Cup", "format": "swiss", "sign_up": {"open": True, "questions": [{"text": "Lunch?"}]}}
    hall.api("POST", "events/", event)
    phone = open_page(f"{hall.url}/events/cup/", color_scheme="dark", **PHONE)
    send = fill_in(phone, "Ann")
    assert (serious_faults(phone), scrolls_sideways(phone)) == ([], False)
    phone.context.set_offline(True)
    send.tap()
    expect(phone.get_by_text("No answer came")).to_be_in_viewport()
    expect(phone.get_by_label("Your name")).to_have_value("Ann")
    phone.context.set_offline(False)
    phone.route("**/sign-up/", lambda route: (route.fetch(max_redirects=0), route.abort()), times=1)
    with phone.expect_event("requestfailed"):  # it arrives, and its answer is lost
        send.tap()
    send.dblclick()
    says(phone, "You have a place")

    second_tab = open_page(f"{hall.url}/events/cup/", signed_in_as=phone, **PHONE)
    second_tab.get_by_role("link", name="Find your own page").tap()
    second_tab.get_by_role("link", name="Open that page").tap()
    expect(second_tab).to_have_url(phone.url)
    assert [row["name"] for row in hall.api("GET", "events/cup/sign-ups/")[1]] == ["Ann"]
