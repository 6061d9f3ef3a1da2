"""Wrong passwords across many names, sent through the layers that a server has."""

import asyncio
from urllib.parse import urlencode

import pytest
from django.core.asgi import get_asgi_application

from config import asgi, password_queue
from config.gate import MOST_AT_ONCE, Gate
from config.password_queue import PasswordQueue
from tests.admin.desk import bare_admin  # noqa: F401
from tests.support.visits import Visit, until
from tournaments.models import User

pytestmark = pytest.mark.django_db(transaction=True)

HALL, ELSEWHERE, PASSWORD, CSRF = "192.0.2.1", "198.51.100.7", "correct horse", "x" * 32


class Site:
    """Notes each pause in place of sleeping. While `resume` is clear, a pause doesn't end."""

    def __init__(self, monkeypatch):
        self.application = PasswordQueue(Gate(get_asgi_application()))
        self.pauses, self.resume = [], asyncio.Event()
        self.resume.set()
        monkeypatch.setattr(password_queue, "sleep", self._pause)

    async def _pause(self, seconds):
        self.pauses.append(max(seconds, 0))
        await self.resume.wait()

    def post(self, path, form, address=HALL, session=""):
        async def from_address(scope, receive, send):
            await self.application(scope | {"client": (address, 1234)}, receive, send)

        body = urlencode(form | {"csrfmiddlewaretoken": CSRF}).encode()
        headers = {"content_type": "application/x-www-form-urlencoded", "content_length": str(len(body))}
        headers["cookie"] = f"csrftoken={CSRF}; sessionid={session}"
        return Visit(path, from_address, "POST", [body], **headers)

    def sign_in(self, name, password="wrong", address=HALL):
        return self.post("/admin/login/", {"username": name, "password": password}, address)

    async def guess(self, times):
        """All at once, each with a name of its own."""
        return [(await one).status for one in [self.sign_in(f"name-{number}") for number in range(times)]]


@pytest.fixture
def ann(settings):
    settings.CUPBOARD_SIGN_IN_ATTEMPTS = 2  # so four wrong passwords are free
    return User.objects.create_user("ann", password=PASSWORD, is_staff=True)


@pytest.fixture
def site(ann, monkeypatch):
    monkeypatch.setattr(password_queue, "LONGEST_WAIT_SECONDS", 3600)  # however slow this machine is
    return Site(monkeypatch)


def test_many_wrong_names_slow_their_address_alone_and_the_right_password_still_gets_in(site):
    async def scenario():
        assert (await site.guess(7), site.pauses) == ([200] * 7, [2, 2, 2])
        assert ((await site.sign_in("ann", PASSWORD, ELSEWHERE)).status, len(site.pauses)) == (302, 3)
        assert ((await site.sign_in("ann", PASSWORD)).status, len(site.pauses)) == (302, 4)
        await site.sign_in("another")  # an account of one's own is no way to start the count again
        assert len(site.pauses) == 5

    asyncio.run(scenario())


def test_right_passwords_slow_nobody(site):
    async def scenario():
        return [(await site.sign_in("ann", PASSWORD)).status for _ in range(6)]

    assert (asyncio.run(scenario()), site.pauses) == ([302] * 6, [])


def test_guesses_at_an_old_password_are_slowed_too(site, ann, client):
    client.force_login(ann)
    form = {"old_password": "wrong", "new_password1": "battery staple", "new_password2": "battery staple"}

    async def scenario():
        for _ in range(5):
            answer = await site.post(
                "/admin/password_change/", form, session=client.cookies["sessionid"].value
            )
            assert answer.status == 200

    asyncio.run(scenario())
    assert site.pauses == [2]


def test_waiting_guesses_hold_up_no_other_request_and_no_pause_outlasts_the_longest_wait(site, monkeypatch):
    async def scenario():
        await site.guess(4)
        site.resume.clear()
        monkeypatch.setattr(password_queue, "LONGEST_WAIT_SECONDS", 0)  # as if each had waited that long
        waiting = [site.sign_in(f"more-{number}") for number in range(MOST_AT_ONCE + 1)]
        await until(lambda: site.pauses)
        assert (await Visit("/admin/login/", site.application)).status == 200
        assert (await site.sign_in("ann", PASSWORD, ELSEWHERE)).status == 302
        assert {one.status for one in waiting} == {None}  # none is checked before its pause
        in_the_hall = site.sign_in("ann", PASSWORD)
        site.resume.set()
        assert ((await in_the_hall).status, set(site.pauses)) == (302, {0})

    asyncio.run(scenario())


def test_a_client_that_sends_or_reads_slowly_holds_up_nobody(site):
    async def scenario():
        sending, reading = site.sign_in("slow"), site.sign_in("slower")
        sending.incoming.get_nowait()
        reading.reading.clear()
        assert (await site.sign_in("ann", PASSWORD)).status == 302
        sending.leave()
        reading.reading.set()
        await sending, await reading

    asyncio.run(scenario())


def test_the_server_has_the_queue_and_by_default_twenty_are_free(monkeypatch):
    site = Site(monkeypatch)
    site.application = asgi.application

    async def scenario():
        for number in range(21):
            await site.sign_in(f"name-{number}", address="203.0.113.9")

    asyncio.run(scenario())
    assert site.pauses == [2]
