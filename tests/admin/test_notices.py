from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.markup import texts
from tests.support.requests import send
from tournaments.exchange.event_export.writing import export_event
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.notices import post_notice
from tournaments.services.jobs.running import run_pending_jobs

ROUTE = "events/cup/notice/"


@pytest.fixture
def cup(owner):
    return Cup.started("round-robin", "ab", owner=owner)


def notice_after(minutes, event_id):
    later = timezone.now() + timedelta(minutes=minutes)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(timezone, "now", lambda: later)
        run_pending_jobs(event_id)
    return Event.objects.get(pk=event_id).notice


def test_it_is_text_on_every_page_and_logged_once(api, client, cup):
    seat = cup.event.participants.first().key
    pages = [f"/seats/{seat}/", *(f"/events/cup/{page}" for page in ("", "display/", "embed/"))]
    assert "<b>Lunch" not in client.get(pages[0]).text
    first, again = (send(api, "PUT", ROUTE, {"text": " <b>Lunch</b>\n"}).json() for _ in range(2))
    assert (first["notice"]["text"], again["version"]) == ("<b>Lunch</b>", first["version"])
    for page in pages:
        assert texts(client.get(page), "#announced") == ["Notice <b>Lunch</b>"]
    assert [send(api, "DELETE", ROUTE).json()["notice"] for _ in range(2)] == [None, None]
    assert list(cup.event.history.values_list("action", "before", "after")[:2]) == [
        ("notice-ended", "<b>Lunch</b>", ""),
        ("notice-posted", "", "<b>Lunch</b>"),
    ]


def test_bad_input_is_refused(api, cup):
    for body in ({"text": "x" * 141}, {"text": "\u200b"}, {"text": "a\x07"}, {"text": "a", "minutes": 0}):
        answer = send(api, "PUT", ROUTE, body)
        assert (answer.status_code, list(answer.json()["errors"])) == (400, [*body][-1:])
    assert cup.board["notice"] is None


def test_it_ends_when_its_own_time_is_up(cup):
    post_notice(cup.id, "Break", 15, by=COMMAND_LINE)
    post_notice(cup.id, "Lunch", 60, by=COMMAND_LINE)
    assert [notice_after(minutes, cup.id) for minutes in (59, 61)] == ["Lunch", ""]


def test_one_with_no_end_goes_an_hour_after_the_finish(cup):
    post_notice(cup.id, "Prizes in the bar", by=COMMAND_LINE)
    assert notice_after(10_000, cup.id) == "Prizes in the bar"
    cup.play("a 1-0 b")
    assert [notice_after(minutes, cup.id) for minutes in (59, 61)] == ["Prizes in the bar", ""]


def test_a_second_tab_neither_replaces_nor_takes_down_a_newer_one(desk, cup):
    address = f"/admin/tournaments/event/{cup.id}/notice/"
    shown = str(desk.get(address).context["shown"])
    for _tap in range(2):
        assert desk.post(address, {"text": "Lunch", "shown": shown}).status_code == 302
    assert desk.post(address, {"text": "Break", "shown": shown}).status_code == 200
    desk.post(f"{address}down/", {"seen": "Doors open"})
    assert cup.event.notice == "Lunch"
    desk.post(f"{address}down/", {"seen": "Lunch"})
    assert cup.event.notice == ""


@pytest.mark.sweep
def test_a_leagues_page_and_display_show_its_events(api, client):
    club = Club(api)
    post_notice(club.round_robin("First", "ab").id, "Boards are upstairs", by=COMMAND_LINE)
    for page in ("", "display/"):
        assert texts(client.get(f"/leagues/{club.slug}/{page}"), "#announced")[0].endswith("are upstairs")


@pytest.mark.sweep
def test_it_reaches_those_who_wait_for_a_place(api, client):
    send(
        api,
        "POST",
        "events/",
        {"name": "Cup", "format": "swiss", "sign_up": {"open": True, "approval": True}},
    )
    key = send(client, "POST", "events/cup/sign-ups/", {"name": "Ann"}).json()["key"]
    send(api, "PUT", ROUTE, {"text": "Room 4"})
    assert texts(client.get(f"/seats/{key}/"), "#announced") == ["Notice Room 4"]


@pytest.mark.sweep
def test_it_travels_in_an_export_with_its_end(api, cup):
    post_notice(cup.id, "Lunch", 30, by=COMMAND_LINE)
    api.post("/api/v1/events/load/", {"file": SimpleUploadedFile("cup.json", export_event(cup.id))})
    copy = Cup(Event.objects.exclude(pk=cup.id).get())
    assert copy.board["notice"] == cup.board["notice"]
    assert [notice_after(minutes, copy.id) for minutes in (29, 31)] == ["Lunch", ""]
