import pytest
from playwright.sync_api import expect

from tests.support.fingers import PHONE, Finger
from tests.support.hall import matches_of, named, report, seat_links

pytestmark = pytest.mark.browser

ONLINE = {"options": {"mode": "online"}, "random_seed": "1"}
SLIP, PURPOSE = 450, 700  # milliseconds before a second tap
START_A_LONG_CLOCK = """
from datetime import timedelta
from django.db import transaction
from django.utils import timezone
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.games.plays import make_move

with transaction.atomic():
    ann = Participant.objects.get()
    while not Play.objects.get().deadline:
        run_pending_jobs(ann.event_id)
        ann.refresh_from_db()
        if not Play.objects.get().deadline:
            make_move(ann.key, {"ready": True}, seen_version=ann.version)
    later = timezone.now() + timedelta(hours=2)
    Play.objects.update(deadline=later)
    Job.objects.filter(kind="play", status="pending").update(due_at=later)
"""


def button(page, name):
    return page.get_by_role("button", name=name).first


def move_with(finger):
    moves = finger.page.locator("[data-move]")
    turn = moves.get_attribute("data-move")
    assert finger.tap()
    expect(moves).not_to_have_attribute("data-move", turn)


def open_desk(page, server):
    page.goto(f"{server.url}/admin/tournaments/event/1/desk/")


def checking_in(server, *names):
    _status, board = server.api(
        "POST", "events/", {"name": "Cup", "format": "swiss", "entrants": named(*names)}
    )
    server.api("PATCH", f"events/{board['slug']}/house-rules/", {"check_in": True})
    return board


def test_a_second_tap_on_check_in_does_not_check_out_but_a_later_one_does(hall, open_page):
    links = seat_links(hall, checking_in(hall, "Ann", "Ben"))
    for name, how, device in (("Ann", "touch", PHONE), ("Ben", "mouse", {})):
        page = open_page(links[name], **device)
        finger = Finger(page, how).hover(button(page, "Check in"))
        assert finger.tap()
        expect(page.get_by_text("You are checked in.")).to_be_visible()
        assert finger.over == "I can’t play after all"
        assert not finger.tap(after=150)
        assert not finger.tap(after=300)
        assert finger.tap(after=PURPOSE)
        expect(page.get_by_text("Check in, or you will be left out.")).to_be_visible()

        page.clock.resume()
        button(page, "Check in").click()  # which waits until the button can be pressed
        expect(page.get_by_text("You are checked in.")).to_be_visible()


def test_a_second_tap_confirms_no_unread_result(hall, open_page):
    board = hall.started("round-robin", named("Ann", "Ben", "Cat"))
    links = seat_links(hall, board)
    for match in matches_of(hall, board):
        if "Ann" in (names := {side["name"] for side in match["sides"]}):
            report(hall, links[(names - {"Ann"}).pop()], match, 3, 0)
    page = open_page(links["Ann"], **PHONE)
    finger = Finger(page).hover(button(page, "That’s right"))
    assert finger.tap()
    expect(page.get_by_role("button", name="That’s right")).to_have_count(1)
    assert finger.over == "That’s right"
    assert not finger.tap(after=SLIP)
    assert [match["status"] for match in matches_of(hall, board)].count("done") == 1


def test_a_second_tap_makes_no_second_move_in_any_game(hall, open_page):
    def seat(game, *names, **more):
        page = open_page(seat_links(hall, hall.started(game, named(*names), **more))["Ann"], **PHONE)
        return page, Finger(page)

    page, finger = seat("golden-cup", "Ann", "Ben", **ONLINE)
    move_with(finger.hover(button(page, "Keep")))
    page.clock.run_for(PURPOSE)
    move_with(finger.hover(button(page, "Train Attack")))
    assert finger.over
    assert not finger.tap(after=SLIP)

    page, finger = seat("challengers", "Ann", **ONLINE)
    for label in ("Pick", "Pick", "Pick no more"):
        page.clock.run_for(PURPOSE)
        move_with(finger.hover(button(page, label), across=0.25, down=0.85))
        assert not finger.tap(after=SLIP)
    assert finger.over == "Ready for the match"

    page, finger = seat("cuphead", "Ann")
    for battle in (1, 2, 3):  # the first two move the buttons, by a new line and by a fold
        page.clock.run_for(PURPOSE)
        assert finger.hover(button(page, "We lost")).tap()
        expect(page.locator(".last-battle")).to_contain_text(f"Battle {battle}")
        assert not finger.tap(after=SLIP)
    assert finger.over == "We lost"
    expect(page.locator(".saved")).to_have_attribute("data-text", "Saved. Battle 3: lost to Boss 1")
    expect(page.locator(".saved")).to_be_in_viewport()


def test_the_desk_takes_quick_taps_on_different_people_but_no_second_on_one(page, server, open_page):
    checking_in(server, "Ann", "Ben", "Cat")
    phone = open_page(signed_in_as=page, **PHONE)
    open_desk(phone, server)
    finger = Finger(phone)
    button(phone, "Check in Cat").scroll_into_view_if_needed()
    for count, name in enumerate(("Ann", "Ben", "Cat"), 1):
        assert finger.hover(button(phone, f"Check in {name}")).tap()
        expect(phone.get_by_role("heading", name=f"{count} of 3 checked in")).to_be_visible()
    assert finger.over == "✓ Undo"
    assert not finger.tap(after=SLIP)

    button(phone, "Undo: Cat").press("Enter")
    expect(phone.get_by_role("heading", name="2 of 3 checked in")).to_be_visible()


def test_a_button_that_a_page_load_puts_under_the_finger_is_held(page, server):
    board = server.started("round-robin", named("Ann", "Ben"))
    page.goto(f"{server.url}/admin/tournaments/event/1/finish/")
    finger = Finger(page, "mouse").hover(button(page, "Finish now"))
    # Whatever the layout, a link to this page then lies just where its button will.
    page.evaluate(
        """() => {
            const button = document.querySelector(".desk .button.primary");
            button.outerHTML = `<a class="button primary" href="?again">${button.textContent}</a>`;
        }"""
    )
    with page.expect_navigation():
        finger.press()
    page.clock.run_for(20)
    assert finger.over == "Finish now"
    assert not finger.tap(after=SLIP)
    assert server.api("GET", f"events/{board['slug']}/board/")[1]["status"] == "running"

    page.clock.resume()
    button(page, "Finish now").click()
    expect(page.get_by_text("The event is finished.")).to_be_visible()


def test_someone_elses_change_holds_only_the_buttons_that_it_moves(page, server, open_page):
    board = server.started("single-elimination", named("Ann", "Ben", "Cat", "Dan"))
    links, (first, second) = seat_links(server, board), matches_of(server, board)[:2]
    report(server, links["Ann"], first, 1, 0)
    phone = open_page(links["Dan"], **PHONE)
    finger = Finger(phone).hover(button(phone, "That’s right"))
    report(server, links["Ann"], first, 9, 0)
    expect(phone.get_by_text("you lost 0–9")).to_be_visible()
    assert finger.over == "That’s right"
    assert not finger.tap(after=SLIP)

    open_desk(page, server)
    page.set_viewport_size({"width": 1280, "height": 1200})
    mouse = Finger(page, "mouse").hover(button(page, "Accept what Ann says"))
    report(server, links["Ann"], first, 8, 0)
    expect(page.get_by_text("8–0")).to_be_visible()
    assert mouse.over == "Accept"
    assert not mouse.tap(after=SLIP)

    page.clock.run_for(PURPOSE)
    report(server, links["Ben"], second, 2, 1)
    expect(button(page, "Accept what Ben says")).to_be_visible()
    assert mouse.tap()
    expect(page.get_by_text("Saved: Ann v Dan, 8–0.")).to_be_visible()


def test_timed_rolls_and_steps_through_a_game_can_be_tapped_as_fast_as_they_come(
    hall, installation, open_page
):
    board = hall.started("cuphead", named("Ann"), **ONLINE)
    link = seat_links(hall, board)["Ann"]
    installation.output("shell", "-v", "0", "--command", START_A_LONG_CLOCK)
    page = open_page(link, **PHONE)
    finger = Finger(page).hover(page.locator("#roll"))
    for _roll in range(4):
        move_with(finger)

    page.goto(f"{hall.url}/events/{board['slug']}/matches/1/moves/")
    finger.hover(button(page, "Next"))
    for step in (1, 2, 3):
        assert finger.tap()
        expect(page.get_by_role("status")).to_contain_text(f"Move {step} of")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_click_on_accept_ends_signed_in_at_the_desk(page, server, open_page, scripts):
    server.started("round-robin", named("Ann", "Ben"))
    page.goto(f"{server.url}/admin/tournaments/event/1/staff/")
    page.locator("button[name=role][value=scorekeeper]").click()
    link = page.get_by_text("/invitations/").inner_text()
    guest = open_page(link, java_script_enabled=scripts)
    guest.get_by_label("Username").fill("keeper")
    for field in ("password1", "password2"):
        guest.locator(f"[name={field}]").fill("a long one")
    box = button(guest, "Accept").bounding_box()
    guest.mouse.click(box["x"] + 20, box["y"] + 10, click_count=2, delay=150)
    expect(guest.get_by_role("heading", name="Ready to play")).to_be_visible()
    guest.get_by_role("link", name="More…").click()
    expect(guest.get_by_role("heading", name="Match 1")).to_be_visible()
