import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults
from tests.support.fingers import PHONE
from tests.support.hall import matches_of, named, report, seat_links, update

pytestmark = pytest.mark.browser


def answer_with(status):
    return lambda route: route.fulfill(status=status, content_type="text/html", body="<main>Sorry</main>")


def lose_the_answer(route):
    route.fetch(max_redirects=0)
    route.abort()


FAILURES = [lambda route: route.abort(), *map(answer_with, (500, 429, 503))]


def send_through(page, handler, button):
    page.route("**/*", lambda route: handler(route) if route.request.method == "POST" else route.fallback())
    with page.expect_request(lambda request: request.method == "POST"):
        button.click()
    expect(page.locator("form[inert]")).to_have_count(0)


def test_a_report_that_fails_or_is_refused_stays_with_its_message_until_it_is_sent(hall, open_page):
    board = hall.started("single-elimination", named("Ann", "Ben"))
    links = seat_links(hall, board)
    page = open_page(links["Ann"], **PHONE)
    send, alert, own = (
        page.get_by_role("button", name="Send"),
        page.get_by_role("alert"),
        page.get_by_label("Score of Ann"),
    )
    own.fill("2")
    page.get_by_label("Score of Ben").fill("2")
    for failure in FAILURES:
        send_through(page, failure, send)
        update(hall, board, page)
        expect(alert).to_contain_text("That wasn’t sent")
        expect(alert).to_be_in_viewport(ratio=1)
        expect(own).to_have_value("2")
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)

    page.unroute_all()
    send.click()
    expect(alert).to_contain_text("needs a winner")
    report(hall, links["Ben"], matches_of(hall, board)[0], 5, 0)
    expect(page.get_by_text("Your opponent says")).to_be_visible()
    expect(alert).to_contain_text("needs a winner")
    expect(own).to_have_value("2")

    own.fill("3")
    send.click()
    expect(page.get_by_text("You reported: you won 3–2")).to_be_visible()
    expect(alert).to_have_count(0)


def test_a_move_that_fails_stays_chosen_and_one_whose_answer_is_lost_counts_once(hall, open_page):
    board = hall.started("golden-cup", named("Ann", "Ben"), options={"mode": "online"}, random_seed="1")
    link = seat_links(hall, board)["Ann"]
    page = open_page(link, **PHONE)
    page.get_by_role("button", name="Keep").first.click()
    scout, alert = page.get_by_role("button", name="Scout new Champions"), page.get_by_role("alert")
    send_through(page, answer_with(503), scout)
    update(hall, board, page)
    expect(alert).to_contain_text("That wasn’t sent")
    expect(alert).to_be_in_viewport(ratio=1)
    expect(scout).to_have_attribute("data-chosen", "")

    page.route(
        link, lambda route: (lose_the_answer if route.request.method == "POST" else FAILURES[0])(route)
    )
    scout.click()
    expect(alert).to_contain_text("Check your connection")
    page.unroute_all()
    expect(alert).to_have_count(0)  # the update shows that the move was made
    moves = hall.api("GET", f"seats/{link.split('/')[-2]}/")[1]["actions"]
    assert {action["move"] for action in moves} == {3}


def test_a_battle_sent_again_after_its_answer_was_lost_is_recorded_once(hall, open_page):
    board = hall.started("cuphead", named("Ann"))
    page = open_page(**PHONE)
    page.route("**/stream/", lambda route: None)  # so the page doesn't learn that it arrived
    page.goto(link := seat_links(hall, board)["Ann"])
    page.get_by_label("Health left").fill("3")
    knockout = page.get_by_role("button", name="Knockout")
    send_through(page, lose_the_answer, knockout)
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Health left")).to_have_value("3")
    page.route(link, lambda route: route.continue_())
    knockout.click()
    expect(page.locator(".last-battle")).to_contain_text("Battle 1")
    expect(page.get_by_label("Health left")).to_be_empty()
    assert [match["status"] for match in matches_of(hall, board)] == ["done", "ready"]


def test_the_desk_keeps_a_score_that_was_not_saved_and_says_to_try_again(page, server):
    board = server.started("round-robin", named("Ann", "Ben"))
    page.set_viewport_size(PHONE["viewport"])
    page.goto(f"{server.url}/admin/tournaments/event/1/desk/")
    page.get_by_label("Score of Ann").fill("4")
    page.get_by_label("Score of Ben").fill("1")
    save, alert = page.get_by_role("button", name="Save"), page.get_by_role("alert")
    for failure in FAILURES:
        send_through(page, failure, save)
        update(server, board, page)
        expect(alert).to_contain_text("Try again")
        expect(alert).to_be_in_viewport()
        expect(page.get_by_label("Score of Ann")).to_have_value("4")
    page.unroute_all()
    save.click()
    expect(page.get_by_text("Saved: Ann v Ben, 4–1.")).to_be_visible()


@pytest.mark.parametrize(
    "update_is", [lambda _route: None, lambda route: route.abort()], ids=["slow", "lost"]
)
def test_a_move_does_not_wait_for_an_update(hall, open_page, update_is):
    board = hall.started("golden-cup", named("Ann", "Ben"), options={"mode": "online"}, random_seed="1")
    links = seat_links(hall, board)
    page = open_page(links["Ann"], **PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(120)

    def is_an_update(request):
        return (request.method, request.resource_type) == ("GET", "fetch")

    page.route("**/*", lambda route: update_is(route) if is_an_update(route.request) else route.fallback())
    with page.expect_request(is_an_update):
        page.reload()
    page.get_by_role("button", name="Keep").first.press("Enter")
    expect(page.get_by_role("button", name="Scout new Champions")).to_be_visible()
