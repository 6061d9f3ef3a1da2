import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults
from tests.support.browsing import create_and_start, enter_result, fill_in_event

pytestmark = [pytest.mark.browser, pytest.mark.processes]

PHONE = {"width": 360, "height": 740}
AWKWARD = ["<script>alert(1)</script>", "W" * 80, "فريق النسور الذهبية"]


def start(page, server, format_title, names):
    fill_in_event(page, server, "Cup", format_title, names)
    create_and_start(page)


def stay_put(*pages):
    """Returns a check that none of them has loaded a page since."""
    for page in pages:
        page.evaluate("window.neverReloaded = true")
    return lambda: all(page.evaluate("window.neverReloaded") for page in pages)


def test_two_desks_stay_in_step_by_keyboard_alone_and_keep_what_is_being_typed(page, server, open_page):
    start(page, server, "Single elimination", ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"])
    other = open_page(page.url, signed_in_as=page)
    never_reloaded = stay_put(page, other)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press(*"/dan", "Enter")
    expect(page.get_by_label("Score of Dan")).to_be_focused()
    press("1")
    enter_result(other, {"Ann": 2, "Hal": 0})
    expect(page.locator(".desk")).to_have_attribute(
        "data-version", other.locator(".desk").get_attribute("data-version")
    )
    press("2", "Tab", "1", "2", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("A knockout match needs a winner")
    press("Backspace", "3", "Enter")
    expect(page.get_by_text("Saved: Dan v Eve, 12–13.")).to_be_visible()
    expect(page.get_by_role("searchbox")).to_be_focused()
    for desk in (page, other):
        expect(desk.get_by_role("heading", name="Ready to play (3)")).to_be_visible()

    page.get_by_label("Score of Ben").fill("7")
    enter_result(other, {"Ben": 0, "Gus": 1})
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(page.get_by_label("Score of Ben")).to_have_value("7")
    press("Tab", "0", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("has changed since you saw it")
    press("Escape")
    expect(page.get_by_label("Score of Ben")).to_have_count(0)

    page.get_by_label("Score of Cat").focus()
    press("1", "Tab", "0", "Enter")
    expect(page.locator("#ready input:focus")).to_have_accessible_name("Score of Ann")
    assert never_reloaded()


def test_a_result_reaches_a_display_and_a_phone_again_after_a_restart(page, server, open_page, installation):
    start(page, server, "Single elimination", ["Ann", "Ben", "Cat", "Dan"])
    display = open_page(
        f"{server.url}/events/cup/display/?show=bracket", viewport={"width": 1920, "height": 1080}
    )
    phone = open_page(f"{server.url}/events/cup/", viewport=PHONE)
    never_reloaded = stay_put(page, display, phone)
    enter_result(page, {"Ann": 517, "Dan": 0})
    for screen in (display, phone):
        expect(screen.locator("body")).to_contain_text("517")

    server.process.kill()
    server.process.wait()
    expect(page.get_by_text("No connection.")).to_be_visible()
    installation.serve("--port", server.url.rpartition(":")[2], worker=False)
    enter_result(page, {"Ben": 638, "Cat": 0})
    for screen in (display, phone):
        expect(screen.locator("body")).to_contain_text("638")
    assert never_reloaded()


def test_players_check_in_and_their_dispute_is_settled_at_the_desk(page, server, open_page):
    def check_the_desk():
        for scheme in ("light", "dark"):
            page.evaluate("dark => document.documentElement.classList.toggle('dark', dark)", scheme == "dark")
            page.wait_for_function("document.getAnimations().length === 0")
            assert (serious_faults(page), scrolls_sideways(page)) == ([], False)

    fill_in_event(page, server, "Cup", "Round robin", [*AWKWARD, "Absent"])
    page.get_by_role("button", name="Create the event").click()
    page.get_by_role("button", name="Open check-in").click()
    expect(page.get_by_role("heading", name="0 of 4 checked in")).to_be_visible()
    page.get_by_role("link", name="Seats").click()
    expect(page.get_by_role("link", name="/seats/")).to_have_count(4)
    links = [link.get_attribute("href") for link in page.get_by_role("link", name="/seats/").all()]
    phones = [open_page(link, viewport=PHONE) for link in links[:2]]
    page.get_by_role("link", name="Desk", exact=True).click()
    for phone in phones:
        phone.get_by_role("button", name="Check in").click()
    expect(page.get_by_role("heading", name="2 of 4 checked in")).to_be_visible()
    page.get_by_role("button", name=f"Check in {AWKWARD[2]}").click()
    expect(page.get_by_role("heading", name="3 of 4 checked in")).to_be_visible()
    check_the_desk()
    page.get_by_role("link", name="See the draw and start").click()
    expect(page.get_by_text("Left out for good: Absent")).to_be_visible()
    page.get_by_role("button", name="Start the event").click()
    page.get_by_role("button", name="Start the timer").click()

    for phone, (me, opponent) in zip(phones, (AWKWARD[:2], AWKWARD[1::-1]), strict=True):
        expect(phone.get_by_role("timer")).to_contain_text("29:")
        report = phone.locator(".report").filter(has=phone.locator("h3", has_text=opponent))
        if phone is phones[1]:
            expect(report).to_contain_text("Your opponent says: you lost 1–2")
            report.get_by_text("That’s wrong").click()
        elif not report.is_visible():
            phone.get_by_text("Played another match?").click()
        report.get_by_label(f"Score of {me}").fill("2")
        report.get_by_label(f"Score of {opponent}").fill("1")
        report.get_by_role("button", name="Send").click()
    expect(phones[0].get_by_text("Your reports differ")).to_be_visible()
    assert (serious_faults(phones[0]), scrolls_sideways(phones[0])) == ([], False)

    expect(page.get_by_text("Disputed")).to_be_visible()
    check_the_desk()
    page.goto(f"{server.url}/admin/")
    check_the_desk()
    page.get_by_role("link", name="See both reports").click()
    page.get_by_role("button", name=f"Accept what {AWKWARD[1]} says").click()
    expect(page.get_by_text("Disputed")).to_have_count(0)
    for phone in phones:
        expect(phone.get_by_role("row").nth(1)).to_contain_text(AWKWARD[1])
        expect(phone.get_by_role("heading", name="Your results")).to_be_visible()


def test_keys_typed_before_a_search_is_answered_go_to_its_match(page, server):
    start(page, server, "Single elimination", ["Ann", "Ben", "Cat", "Dan"])

    page.route("**/desk/?q=*", lambda route: None)
    for key in (*"/ben", "Enter", "1", "2", "Tab", "3", "Enter"):
        page.keyboard.press(key)
    page.unroute_all()  # which lets the held request go
    expect(page.get_by_text("Saved: Ben v Cat, 12–3.")).to_be_visible()

    page.get_by_label("Score of Ann").fill("4")
    page.get_by_label("Score of Dan").fill("1")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".fixture")).to_contain_text("Playing")
