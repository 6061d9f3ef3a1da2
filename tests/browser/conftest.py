import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)


@pytest.fixture
def open_page():
    """Each page is on a device of its own. Fails the test on a script error, or a request to another host."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    faults = []

    def refuse(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)

        def opened(url="about:blank", signed_in_as=None, **device):
            cookies = signed_in_as and signed_in_as.context.storage_state()
            page = browser.new_page(storage_state=cookies, **device)
            page.on("pageerror", faults.append)
            page.route(lambda url: not url.startswith("http://127.0.0.1:"), refuse)
            page.goto(url)
            return page

        yield opened
        browser.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def server(page, installation):
    """A running server, with the page signed in to its admin."""
    server = installation.serve()
    page.goto(f"{server.url}/admin/")
    page.get_by_label("Username").fill("admin")
    page.locator("#id_password").fill(server.password)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url(f"{server.url}/admin/")
    return server
