from datetime import datetime

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from tests.support.cup import Cup
from tests.support.forms import form_in
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.timetable.day import Day
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.scheduling.timetable import make_timetable

pytestmark = pytest.mark.django_db


def save_settings(desk, cup, follow=False, **typed):
    url = reverse("admin:tournaments_event_change", args=[cup.id])
    return desk.post(url, form_in(desk.get(url), "time_zone") | typed, follow=follow)


def test_a_corrected_name_keeps_its_link_and_check_in_and_a_newcomer_gets_neither(desk, owner):
    cup = Cup.draft("round-robin", [NewEntrant(name) for name in ("Jon", "Ann", "Ben")], owner=owner)
    cup.event.participants.update(checked_in=True)
    keys = dict(cup.event.participants.values_list("key", "name"))
    assertContains(save_settings(desk, cup, follow=True, entrants="John\nZed\nBen"), "“Jon” is now “John”")
    people = [(one.name, keys.get(one.key), one.checked_in) for one in cup.event.participants.all()]
    assert people == [("John", "Jon", True), ("Zed", None, False), ("Ben", "Ben", True)]


@pytest.mark.parametrize(("answer", "hour_in_new_york"), [("keep", "19:30"), ("convert", "14:30")])
def test_a_new_time_zone_asks_whether_the_clock_times_stay(desk, owner, answer, hour_in_new_york):
    cup = Cup.started("round-robin", "ab", owner=owner)
    make_timetable(cup.id, Day(1, datetime.fromisoformat("2031-01-10T19:30"), 30, 0), by=COMMAND_LINE)
    assertContains(save_settings(desk, cup, time_zone="America/New_York"), "19:30 becomes 14:30")
    assert cup.event.time_zone == "UTC"
    save_settings(desk, cup, time_zone="America/New_York", clock_times=answer)
    starts_at = datetime.fromisoformat(cup.matches()[0]["starts_at"])
    assert starts_at == datetime.fromisoformat(f"2031-01-10T{hour_in_new_york}-05:00")


def test_nothing_is_asked_where_no_match_has_a_time(desk, owner):
    cup = Cup.started("round-robin", "ab", owner=owner)
    save_settings(desk, cup, time_zone="America/New_York")
    assert cup.event.time_zone == "America/New_York"
