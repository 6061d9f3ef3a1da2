from datetime import date

import pytest
from icalendar import Calendar
from pytest_django.asserts import assertContains, assertNotContains

from common.errors import BadInput
from tests.support.cup import Cup
from tests.support.files import source
from tests.support.timetable import at, move, plan, set_dates
from tournaments.engine.new_entrants import NewEntrant
from tournaments.exchange.calendars import calendar_of
from tournaments.exchange.loading import Load, load_event
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.scheduling.timetable import postpone_match

pytestmark = pytest.mark.django_db


def entries(client, path="/events/cup/calendar.ics"):
    answer = client.get(path)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(answer.content).walk("VEVENT")


def told(entry, *names):
    return tuple(entry[name].dt if name.startswith("dt") else entry.get(name) for name in names)


def test_the_feed_has_each_timed_match_and_no_bye(client):
    cup = Cup.started("single-elimination", "abc")
    assert entries(client) == []
    assertNotContains(client.get("/events/cup/"), "calendar.ics")
    plan(cup, 2, rest=10)
    assert [told(e, "summary", "dtstart", "dtend", "location", "status") for e in entries(client)] == [
        ("b v c", at(0), at(30), "Table 1", "CONFIRMED"),
        ("a v Winner of match 2", at(40), at(70), "Table 1", "TENTATIVE"),
    ]
    assert entries(client)[1]["uid"] == f"{cup.event.uuid}-K2-1@cupboard"
    assertContains(client.get("/events/cup/"), "calendar.ics", count=8)


def test_an_entry_keeps_its_id_and_its_sequence_rises_with_each_change(client):
    cup = plan(Cup.started("single-elimination", "abcd"), 2)
    final, untouched, seen = cup.matches()[2], entries(client)[1], [entries(client)[2]]
    for change in (
        lambda: move(final, 90),
        lambda: move(final, 30),
        lambda: postpone_match(final["id"], by=COMMAND_LINE),
        lambda: move(final, 120, table=2),
        lambda: cup.play("a 1-0 d"),
    ):
        change()
        seen.append(entries(client)[2])
    assert entries(client)[1]["sequence"] == untouched["sequence"]
    seen.append(cup.finish() and entries(client)[2])
    assert [told(entry, "dtstart", "status") for entry in seen] == [
        (at(30), "TENTATIVE"),
        (at(90), "TENTATIVE"),
        (at(30), "TENTATIVE"),
        (at(30), "CANCELLED"),
        (at(120), "TENTATIVE"),
        (at(120), "TENTATIVE"),
        (at(120), "CANCELLED"),
    ]
    sequences = [entry["sequence"] for entry in seen]
    assert (sequences, {entry["uid"] for entry in seen}) == (sorted(set(sequences)), {seen[0]["uid"]})
    assert seen[3]["summary"].startswith("Postponed: ")


def test_a_day_with_no_time_is_an_all_day_entry_in_any_zone(client):
    cup = Cup.started("round-robin", "ab")
    Event.objects.update(time_zone="America/Los_Angeles")
    set_dates(cup.id, {cup.matches()[0]["id"]: date(2026, 6, 30)})
    days = [(date(2026, 6, 30), date(2026, 7, 1))]
    assert [told(entry, "dtstart", "dtend") for entry in entries(client)] == days
    postpone_match(cup.matches()[0]["id"], by=COMMAND_LINE)
    assert [told(entry, "dtstart", "dtend") for entry in entries(client)] == days


def test_an_entrants_feed_follows_them_through_the_bracket(client):
    cup, other = plan(Cup.started("single-elimination", "abcd"), 2), plan(Cup.started("round-robin", "xy"), 1)
    own = f"/events/cup/entrants/{cup.entrant('d')}/calendar.ics"
    assert [entry["summary"] for entry in entries(client, own)] == ["a v d"]
    cup.play("d 1-0 a")
    assert [entry["summary"] for entry in entries(client, own)] == ["a v d", "d v Winner of match 2"]
    assert client.get(f"/events/cup/entrants/{other.entrant('x')}/calendar.ics").status_code == 404
    both = calendar_of("Both", [(cup.event, [cup.entrant("b")]), (other.event, None), (other.event, [])])
    assert [set(entry["summary"].split(" v ")) for entry in Calendar.from_ical(both).walk("VEVENT")] == [
        {"b", "c"},
        {"x", "y"},
    ]


def test_a_private_events_feeds_are_for_those_who_run_it(client, desk, owner):
    cup = plan(Cup.started("round-robin", "ab", owner=owner, visibility="private"), 1)
    for path in ("/events/cup/calendar.ics", f"/events/cup/entrants/{cup.entrant('a')}/calendar.ics"):
        assert (client.get(path).status_code, len(entries(desk, path))) == (404, 1)
        assert "private" in desk.get(path)["Cache-Control"]


def test_names_stay_text(client):
    names = [r"A;B, END:VEVENT \n \N 100%2C", "Žofie 象棋" * 12]
    plan(Cup.started("single-elimination", [NewEntrant(name) for name in names]), 1)
    assert [entry["summary"] for entry in entries(client)] == [" v ".join(names)]
    lines = calendar_of("One, two;\r\nBEGIN:VEVENT", []).split(b"\r\n")
    assert rb"X-WR-CALNAME:One\, two\;\nBEGIN:VEVENT" in lines
    assert b"BEGIN:VEVENT" not in lines


def test_a_file_with_a_skipped_hour_is_refused_whole():
    def load(time):
        fixtures = source(f"home,away,date\na,b,2027-03-14 {time}")
        return Cup(load_event(Load(fixtures, details={"time_zone": "America/New_York"}), by=COMMAND_LINE))

    with pytest.raises(BadInput, match="no 02:30 on 2027-03-14 in America/New_York"):
        load("02:30")
    assert not Event.objects.exists()
    assert load("03:30").matches()[0]["starts_at"] == "2027-03-14T07:30:00Z"
