"""The layer that serves boards and streams, driven as a server would drive them."""

import asyncio
import gzip
import json
import threading
import weakref

import pytest
from cachetools import LRUCache
from django.contrib.sessions.models import Session

from config.asgi import application
from tests.support.cup import Cup
from tests.support.visits import Visit, do, until
from tournaments.board import cache
from tournaments.live import boards
from tournaments.live.hub import hub
from tournaments.models import Event, Membership, User
from tournaments.services.accounts import issue_token, organiser_named
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.editing import delete_event, edit_event
from tournaments.services.events.setup import Details

BOARD, STREAM = "/api/v1/events/cup/board/", "/api/v1/events/cup/stream/"


def run(scenario):
    """Each test is a coroutine, with Django's own work on a thread."""

    def test(cup, monkeypatch, settings):
        asyncio.run(scenario(cup, monkeypatch, settings))

    return pytest.mark.django_db(transaction=True)(test)


@pytest.fixture
def cup(settings, monkeypatch):
    monkeypatch.setattr("tournaments.live.watch._LOOK_EVERY_SECONDS", 0.05)
    settings.ALLOWED_HOSTS = ["localhost"]
    return Cup.started("round-robin", "abcd")


@run
async def test_the_answer_is_djangos_own(cup, monkeypatch, settings):
    thin, thick = (
        await Visit(BOARD, origin="http://a.example"),
        await Visit(BOARD, application._application, origin="http://a.example"),
    )
    assert (thin.status, thin.body) == (200, thick.body)
    for_pages = "content-language", "referrer-policy", "cross-origin-opener-policy", "x-frame-options"
    for own in ("vary", "allow", *for_pages):
        thick.headers.pop(own, None)
    assert thick.headers.items() <= thin.headers.items()
    packed = await Visit(BOARD, accept_encoding="br, gzip")
    assert (packed.headers["content-encoding"], gzip.decompress(packed.body)) == ("gzip", thin.body)
    assert (await Visit(BOARD, accept_encoding="gzip;q=0")).body == thin.body
    assert (await Visit(BOARD, if_none_match=f"W/{thin.headers['etag']}")).status == 304
    assert (await Visit(BOARD, authorization="Bearer forged")).status == 401
    assert (await Visit(BOARD, host="rebound.example")).status == 400


@run
async def test_a_write_shows_at_once_and_is_built_and_compressed_once(cup, monkeypatch, settings):
    await Visit(BOARD)
    calls = []
    for module, name in ((cache, "build_board"), (gzip, "compress")):
        real = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *a, real=real, name=name, **k: calls.append(name) or real(*a, **k)
        )
    await do(cup.play, "a 1-0 b")
    visits = await asyncio.gather(*(Visit(BOARD, accept_encoding="gzip") for _ in range(200)))
    assert {json.loads(gzip.decompress(visit.body))["version"] for visit in visits} == {
        (await do(lambda: cup.event)).version
    }
    assert calls == ["build_board", "compress"]


@run
async def test_an_event_that_turns_private_or_is_deleted_is_gone_at_once(cup, monkeypatch, settings):
    stream = Visit(STREAM)
    await until(lambda: stream.versions)
    for visibility, status in (("public", 200), ("private", 404), ("public", 200)):
        await do(edit_event, cup.id, Details("Cup", visibility), by=COMMAND_LINE)
        assert (await Visit(BOARD)).status == status
        if visibility == "private":
            await stream
    await do(delete_event, cup.id, by=COMMAND_LINE)
    assert (await Visit(BOARD)).status == 404


@run
async def test_another_processs_change_is_noticed_with_no_message(cup, monkeypatch, settings):
    stream, _board = Visit(STREAM), await Visit(BOARD)
    await until(lambda: stream.versions)
    await do(Event.objects.update, name="Renamed", version=99)
    await until(lambda: 99 in stream.versions)
    assert json.loads((await Visit(BOARD)).body)["name"] == "Renamed"
    await do(Event.objects.update, visibility="private")
    await stream
    assert (await Visit(BOARD)).status == 404


@run
async def test_another_processs_changes_on_both_sides_of_a_build_leave_no_old_board(
    cup, monkeypatch, settings
):
    def between_two_changes(event):
        monkeypatch.undo()
        Event.objects.update(name="Second", version=98)
        board = cache.board_of(event)
        Event.objects.update(name="Third", version=99)
        return board

    monkeypatch.setattr(boards, "board_of", between_two_changes)
    assert json.loads((await Visit(BOARD)).body)["name"] == "Second"
    assert json.loads((await Visit(BOARD)).body)["name"] == "Third"


@run
async def test_a_stream_ends_when_a_restore_takes_the_version_back(cup, monkeypatch, settings):
    await do(Event.objects.update, version=99)
    stream = Visit(STREAM)
    await until(lambda: stream.versions)
    await do(Event.objects.update, version=7)
    assert (await stream).versions == [99]


@run
async def test_a_slug_that_is_used_again_gets_the_new_events_board(cup, monkeypatch, settings):
    stream, _board = Visit(STREAM), await Visit(BOARD)
    await until(lambda: stream.versions)
    await do(delete_event, cup.id, by=COMMAND_LINE)
    await do(Cup.started, "round-robin", "xyz")
    assert [one["name"] for one in json.loads((await Visit(BOARD)).body)["entrants"]] == ["x", "y", "z"]
    await stream


@run
async def test_a_board_that_the_cache_has_no_room_for_is_freed(cup, monkeypatch, settings):
    other = await do(Cup.started, "round-robin", "wxyz")
    size = len((await Visit(BOARD, application._application)).body)
    monkeypatch.setattr(cache, "_boards", LRUCache(1.5 * size, cache._boards.getsizeof))
    await Visit(BOARD)
    first = weakref.ref(cache.cached_board(await do(lambda: cup.event)))
    await Visit(f"/api/v1/events/{other.slug}/board/")
    await until(lambda: first() is None)
    assert len((await Visit(BOARD)).body) == size


@run
async def test_streams_are_counted_take_no_threads_and_queue_nothing_for_the_slow(cup, monkeypatch, settings):
    settings.CUPBOARD_MAX_STREAMS = 300
    slow, *others = streams = [Visit(STREAM) for _ in range(300)]
    await until(lambda: all(stream.versions for stream in streams))
    assert threading.active_count() < 30
    refused = await Visit(STREAM)
    assert (refused.status, json.loads(refused.body)["code"]) == (429, "too_many_streams")
    slow.reading.clear()
    [first] = slow.versions
    for number, result in enumerate(("a 1-0 b", "a 1-0 c", "a 1-0 d"), 1):
        await do(cup.play, result)
        await until(lambda number=number: all(stream.versions[-1] == first + number for stream in others))
    slow.reading.set()
    await until(lambda: slow.versions[-1] == first + 3)
    assert slow.versions == [first, first + 1, first + 3]
    slow.reading.clear()
    for stream in streams:
        stream.leave()
    await asyncio.gather(*streams)
    assert hub.open == 0


@run
async def test_a_slow_reader_of_a_gzipped_board_keeps_only_those_bytes(cup, monkeypatch, settings):
    await Visit(BOARD)
    old = weakref.ref(cache.cached_board(await do(lambda: cup.event)))
    slow = Visit(BOARD, accept_encoding="gzip")
    slow.reading.clear()
    await until(lambda: slow.reading._waiters)
    await do(cup.play, "a 1-0 b")
    await Visit(BOARD)
    assert old() is None
    slow.reading.set()
    assert json.loads(gzip.decompress((await slow).body))["slug"] == "cup"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("is_administrator", "by_token", "take_away"),
    [
        (False, False, lambda user: user.memberships.all().delete()),
        (False, True, lambda user: user.memberships.all().delete()),
        (False, True, lambda user: user.api_tokens.all().delete()),
        (False, False, lambda user: Session.objects.all().delete()),
        (False, False, lambda user: User.objects.filter(pk=user.pk).update(is_active=False)),
        (True, False, lambda user: User.objects.filter(pk=user.pk).update(is_active=False)),
        (True, False, lambda user: User.objects.filter(pk=user.pk).update(is_superuser=False)),
    ],
    ids=[
        "role",
        "a token's role",
        "token",
        "session",
        "account",
        "administrator's account",
        "administrator's rank",
    ],
)
def test_a_private_stream_ends_with_what_admitted_it(
    cup, client, monkeypatch, is_administrator, by_token, take_away
):
    for wait in ("_LOOK_EVERY_SECONDS", "_SHORTEST_PAUSE"):
        monkeypatch.setattr(f"tournaments.live.watch.{wait}", 0.005)
    Event.objects.update(visibility="private")
    leaver = User.objects.create(username="lee", is_superuser=is_administrator)
    stayer = organiser_named("sam")
    for user in [stayer] if is_administrator else [stayer, leaver]:
        Membership.objects.create(event=cup.event, user=user, role="scorekeeper")
    client.force_login(leaver)
    session = {"cookie": f"sessionid={client.cookies['sessionid'].value}"}
    leavers, stayers = ({"authorization": f"Bearer {issue_token(user)}"} for user in (leaver, stayer))

    async def scenario():
        leaving, staying = Visit(STREAM, **(leavers if by_token else session)), Visit(STREAM, **stayers)
        await until(lambda: leaving.versions and staying.versions)
        await do(Event.objects.update, version=98)
        await until(lambda: 98 in leaving.versions)
        await do(take_away, leaver)
        await leaving
        await do(Event.objects.update, version=99)
        await until(lambda: 99 in staying.versions)
        staying.leave()
        await staying

    asyncio.run(scenario())
