import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.installation import Installation

expect.set_options(timeout=20_000)

# The shell comes first: a whole browser also draws a toolbar for each page, which takes over a second.
_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
_CHROMIUM_OPTIONS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # so that no request can leave
    "--no-proxy-server",
    "--disable-gpu",  # emulating one costs more than drawing without
]
_SIGN_IN = """
from django.test import Client
from tournaments.services.accounts import create_first_administrator, issue_token, organiser_named

name, password = create_first_administrator()
client = Client()
client.force_login(User.objects.get(username=name))
print(password, client.session.session_key, issue_token(organiser_named("organiser")))
"""


@pytest.fixture(scope="package")
def chromium():
    """Not for the session: while Playwright's event loop runs, Django refuses to use the database."""
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_CHROMIUM_OPTIONS)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """Each page is on a device of its own. Fails the test on a script error, or a request to another host."""
    faults = []

    # Watched and not routed, since a route turns off the browser's cache.
    def watch(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(f"asked for {request.url}")

    def opened(url="about:blank", signed_in_as=None, **device):
        cookies = signed_in_as and signed_in_as.context.storage_state()
        page = chromium.new_page(storage_state=cookies, **device)
        page.on("pageerror", faults.append)
        page.on("request", watch)
        page.goto(url)
        return page

    yield opened
    for context in chromium.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="session")
def accounts(migrated_home, tmp_path_factory):
    """Made once, since hashing a password is slow on purpose."""
    with Installation(tmp_path_factory.mktemp("accounts")) as first:
        printed = first.with_tables_from(migrated_home).output("shell", "-v", "0", "--command", _SIGN_IN)
        yield first.folder / "home", *printed.split()


@pytest.fixture
def installation(accounts, empty_installation):
    return empty_installation.with_tables_from(accounts[0])


@pytest.fixture
def hall(installation, accounts):
    """A running server with an organiser's token, and nobody signed in."""
    server = installation.serve()
    _home, server.password, _session, server.token = accounts
    return server


@pytest.fixture
def server(page, hall, accounts):
    """The same, with the page signed in to its admin."""
    _home, _password, session, _token = accounts
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": hall.url}])
    return hall
