import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.admin.desk import submit
from tests.support.cup import Cup
from tests.support.game_night import Circuit
from tests.support.timetable import plan
from tournaments.models import Event, Role

pytestmark = pytest.mark.django_db

DAY = {"tables": 3, "starts_at": "2026-10-20T19:00", "match_minutes": 30, "rest_minutes": 10}


@pytest.fixture
def cup(owner):
    cup = Cup.started("single-elimination", "abcd", owner=owner)
    Event.objects.update(time_zone="Europe/Berlin")
    return cup


def url(cup, name, *more):
    return reverse(f"admin:{name}", args=[cup.id, *more])


def test_an_evening_is_planned_changed_and_called_on_the_halls_clock(desk, client, cup):
    desk.post(url(cup, "pin"), {"entrant": cup.entrant("a"), "table": 3})
    page = desk.post(url(cup, "make_timetable"), DAY, follow=True)
    for text in ('value="2026-10-20T19:00"', "20 Oct 2026, 19:40", "<bdi>a</bdi>: Table 3"):
        assertContains(page, text)
    assertNotContains(page, "Clashes")
    first, _second, final = cup.matches()
    assert (first["table"], first["starts_at"]) == (3, "2026-10-20T17:00:00Z")
    for other_page in (desk.get(url(cup, "desk")), client.get("/events/cup/")):
        assertContains(other_page, "Table 3")
        assertContains(other_page, "20 Oct 2026, 19:00")

    submit(desk, url(cup, "move", final["id"]), starts_at="2026-10-20T18:00")
    assertContains(desk.get(url(cup, "timetable")), "The second is due before the first is over")
    assertNotContains(desk.post(url(cup, "postpone", final["id"]), follow=True), "Clashes")
    assertContains(client.get("/events/cup/"), "Postponed")

    page = desk.post(url(cup, "call_next"), {"table": 3}, follow=True)
    assertContains(page, "To table 3: a v d.")
    assertContains(page, "Call next", count=2)
    assertContains(desk.post(url(cup, "call_next"), {"table": 3}), "Match 1 is on table 3")
    assertContains(desk.post(url(cup, "stop_playing", first["id"]), follow=True), "Call next", count=3)
    desk.post(url(cup, "pin"), {"entrant": cup.entrant("a")})
    assert cup.board["entrants"][0]["pinned_table"] is None


def test_a_skipped_hour_is_refused_beside_its_field(desk, cup):
    page = desk.post(url(cup, "make_timetable"), DAY | {"starts_at": "2027-03-28T02:30"})
    assert "There is no 02:30 on 2027-03-28" in page.context["form"].errors["starts_at"][0]
    assert cup.board["timetable"] is None


def test_changing_only_the_table_keeps_a_time_in_the_repeated_hour(desk, cup):
    desk.post(url(cup, "make_timetable"), DAY | {"starts_at": "2026-10-25T02:30"})
    submit(desk, url(cup, "move", cup.matches()[2]["id"]), table=2)
    final = cup.matches()[2]
    assert (final["table"], final["starts_at"]) == (2, "2026-10-25T01:10:00Z")  # the second 02:10


def test_a_scorekeeper_sees_the_plan_and_calls_matches_but_cannot_change_it(desk, cup):
    match = plan(cup, 2).matches()[0]["id"]
    cup.event.memberships.update(role=Role.SCOREKEEPER)
    assertNotContains(desk.get(url(cup, "timetable")), "Make the timetable")
    pages = [
        url(cup, "make_timetable"),
        url(cup, "pin"),
        url(cup, "move", match),
        url(cup, "postpone", match),
    ]
    assert {desk.post(page, DAY).status_code for page in pages} == {403}
    assertContains(desk.post(url(cup, "call_next"), {"table": 1}, follow=True), "To table 1")


def test_the_tab_suits_a_draft_and_a_game_with_tiles(desk, owner):
    assertContains(
        desk.get(url(Cup.draft("swiss", 4, owner=owner), "timetable")), "once the event has started"
    )
    page = desk.get(url(plan(Circuit.started("A", "B", game="golden-cup", owner=owner), 1), "timetable"))
    assertContains(page, "Field 1")
    assertNotContains(page, "Pinned to a table")
