"""The bounds on what reaches Django."""

import asyncio
import json
import threading

import pytest
from django.core.asgi import get_asgi_application
from django.db import OperationalError

from config import gate as gate_module
from config.gate import Gate
from tests.support.visits import Visit, until
from tournaments.api.events import EventList
from tournaments.live import asgi
from tournaments.services.accounts import issue_token

MEGABYTE = 2**20


class Site:
    """Reads a request as Django does, and answers once `carry_on` is set."""

    def __init__(self):
        self.working, self.carry_on, self.gate = [], asyncio.Event(), Gate(self)

    async def __call__(self, scope, receive, send):
        while (message := await receive()).get("more_body"):
            pass
        if message["type"] == "http.request":
            self.working.append(scope["path"])
            await self.carry_on.wait()
            await asgi.answer(send, 200, [], b"done")


def post(size, content_type="multipart/form-data", **headers):
    """The status, and whether any of the body was taken."""

    async def scenario():
        site = Site()
        site.carry_on.set()
        sent = {"content_type": content_type, "content_length": str(size), **headers}
        visit = Visit("/", site.gate, "POST", [bytes(size)], **sent)
        unread = visit.incoming._queue[0]
        await visit
        return visit.status, unread not in visit.incoming._queue

    return asyncio.run(scenario())


@pytest.mark.django_db(transaction=True)
def test_only_an_account_may_send_more_than_a_form_and_only_up_to_65_megabytes(owner, desk):
    token = {"authorization": f"Bearer {issue_token(owner)}"}
    session = {"cookie": f"sessionid={desk.cookies['sessionid'].value}"}
    assert post(2_621_440) == (200, True)
    for nobody in ({}, {"authorization": "Bearer forged"}, {"cookie": "sessionid=forgedforged"}):
        assert post(2_621_441, **nobody) == (401, False)
    for account in (token, session):
        assert post(65 * MEGABYTE, **account) == (200, True)
        assert post(65 * MEGABYTE + 1, **account) == (413, False)
        assert post(2_621_441, "application/json", **account) == (413, False)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"content_type": "application/json; charset=UTF-8", "cookie": "a=b;" * 4000}, 200),
        ({"content_type": "text/plain; charset=ISO-8859-1"}, 200),
        ({"content_type": "application/json; charset=punycode"}, 415),
        ({"content_type": "application/json; charset*=nonsense''%41"}, 415),
        ({"content_type": 'a/b;"' + ";" * 1000}, 413),
        ({"accept": 'a/b;"' + ";" * 1000}, 413),
        ({"cookie": "a=b;" * 20_000}, 413),
    ],
)
def test_headers_that_are_slow_to_read_are_refused_unread(headers, status):
    assert post(10, **headers) == (status, status == 200)


def test_an_upload_is_asked_to_wait_while_the_database_is_away(monkeypatch):
    def cut_off(headers):
        raise OperationalError

    monkeypatch.setattr(gate_module, "has_an_account", cut_off)
    assert post(3 * MEGABYTE) == (503, False)


def test_a_body_of_no_stated_length_is_counted():
    async def scenario():
        pieces = [bytes(MEGABYTE)] * 3
        return await Visit("/", Site().gate, "POST", pieces, content_type="multipart/form-data")

    assert asyncio.run(scenario()).status == 413


def test_a_client_that_stops_sending_is_let_go_but_slow_work_is_not(monkeypatch):
    monkeypatch.setattr(gate_module, "_SECONDS_TO_SEND", 0.05)

    async def scenario():
        site = Site()
        whole = Visit("/", site.gate)
        stalled = await Visit("/", site.gate, "POST", pieces=(), content_length="10")
        assert (stalled.status, json.loads(stalled.body)["code"]) == (408, "too_slow")
        assert stalled.headers["connection"] == "close"
        site.carry_on.set()
        assert (await whole).status == 200

    asyncio.run(scenario())


def test_only_so_many_work_at_once_and_neither_the_desk_nor_a_health_check_queues_behind_readers():
    async def scenario():
        site = Site()
        visits = [Visit(path, site.gate) for path in ["/"] * 30 + ["/healthz"] * 5 + ["/admin/"] * 20]
        visits += [Visit("/seats/", site.gate, "POST") for _ in range(10)]
        await until(lambda: "/seats/" in site.working)
        assert site.working == ["/"] * 2 + ["/healthz"] * 2 + ["/admin/"] * 20 + ["/seats/"] * 4
        for visit in visits[:2]:
            visit.reading.clear()
        site.carry_on.set()
        assert {visit.body for visit in await asyncio.gather(*visits[2:])} == {b"done"}

    asyncio.run(scenario())


@pytest.mark.django_db(transaction=True)
def test_a_client_that_leaves_keeps_its_turn_until_its_work_has_stopped(monkeypatch, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    monkeypatch.setattr(gate_module, "READERS_AT_ONCE", 1)
    steps, carry_on = [], threading.Event()

    def slow(view):
        steps.append("begun")
        carry_on.wait(60)
        steps.append("ended")
        return EventList.queryset

    async def scenario():
        gate = Gate(get_asgi_application())
        first = Visit("/api/v1/events/", gate)
        await until(lambda: steps)
        first.leave()
        second = Visit("/api/v1/events/", gate)
        await Visit("/healthz", gate)  # time enough for the second to begin, if it could
        carry_on.set()
        await asyncio.gather(first, second)

    monkeypatch.setattr(EventList, "get_queryset", slow)
    asyncio.run(scenario())
    assert steps == ["begun", "ended"] * 2
