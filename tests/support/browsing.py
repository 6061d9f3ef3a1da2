"""What an organiser does in the admin, for the browser tests."""

from playwright.sync_api import expect


def fill_in_event(page, server, name, format_title, entrants):
    page.goto(f"{server.url}/admin/tournaments/event/add/")
    page.locator("#id_name").fill(name)
    page.locator("#id_format").select_option(label=format_title)
    page.locator("#id_entrants").fill("\n".join(entrants))


def create_and_start(page):
    page.get_by_role("button", name="Create the event").click()
    page.get_by_role("button", name="Start the event").click()
    expect(page.get_by_text("The draw is made.")).to_be_visible()


def enter_result(page, scores, penalties=None):
    home, away = scores
    form = page.locator("form").filter(has=page.get_by_label(f"Score of {home}"))
    form = form.filter(has=page.get_by_label(f"Score of {away}"))
    for label, numbers in (("Score", scores), ("Penalties", penalties or {})):
        for name, number in numbers.items():
            form.get_by_label(f"{label} of {name}").fill(str(number))
    form.get_by_role("button", name="Save").click()
    expect(form).to_have_count(0)


def open_seat(page):
    """The first person's, on a phone and signed out."""
    page.get_by_role("link", name="Seats").click()
    expect(page.get_by_role("img", name="QR code for").first).to_be_visible()
    link = page.get_by_role("link", name="/seats/").first.get_attribute("href")
    page.context.clear_cookies()
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(link)


def make_a_move(page, button):
    expect(button).to_be_visible()
    version = page.locator("[data-move]").get_attribute("data-move")
    button.click()
    expect(page.locator("[data-move]")).not_to_have_attribute("data-move", version)
