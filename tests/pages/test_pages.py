from datetime import UTC, date, datetime
from itertools import combinations

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.cup import Cup
from tests.support.marks import exhaustive
from tests.support.timetable import set_dates
from tournaments.engine.new_entrants import NewEntrant
from tournaments.pages.bracket import draw_bracket
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.editing import edit_event
from tournaments.services.events.setup import Details

pytestmark = pytest.mark.django_db


def test_a_private_event_is_seen_only_by_those_who_run_it(client, desk, owner):
    Cup.started("round-robin", "ab", owner=owner, visibility="private")
    assertNotContains(client.get("/"), "/events/cup/")
    assertContains(desk.get("/"), "/events/cup/")
    assert [who.get("/events/cup/").status_code for who in (client, desk)] == [404, 200]


def test_tables_mark_qualifying_places_and_explain_the_order(client):
    Cup.started("groups-knockout", "abc").play("a 1-0 c", "b 3-0 c", "a 0-0 b")
    page = client.get("/events/cup/")
    assertContains(page, 'class="qualifying"', count=2)
    assertContains(page, "<small>Goal difference +3</small>")


def test_a_tiebreak_below_zero_has_the_minus_sign_of_its_column(client):
    Cup.started("round-robin", "abc").play("c 1-0 a", "c 3-0 b", "a 0-0 b")
    page = client.get("/events/cup/")
    assertContains(page, "<td>−3</td>")
    assertContains(page, "<small>Goal difference −3</small>")


def test_names_stay_text(client, desk, owner):
    names = [NewEntrant(f"<script>{number}", group="<script>") for number in range(3)]
    cup = Cup.started("groups-knockout", names, owner=owner)
    cup.play(*(f"{a.name} 0-0 {b.name}" for a, b in combinations(names, 2)))
    admin_pages = [f"/admin/tournaments/event/{cup.id}/{page}/" for page in ("desk", "results", "history")]
    for page in (client.get("/events/cup/"), *map(desk.get, admin_pages)):
        assertContains(page, "&lt;script&gt;1")
        assertNotContains(page, "<script>")


def test_names_stay_text_in_messages_labels_and_errors(desk, owner):
    cup = Cup.started("round-robin", [NewEntrant("<i>a"), NewEntrant("b")], owner=owner)
    match = f"/admin/tournaments/event/{cup.id}/matches/{cup.matches()[0]['id']}/"
    new_event = {"name": "x", "format": "round-robin", "entrants": "b\nc\t<i>a", "kind": "human"}
    for page in (
        desk.post(match, {"version": 1, "home_score": -1, "away_score": 0}),
        desk.post(match, {"version": 1, "home_score": 1, "away_score": 0}, follow=True),
        desk.post("/admin/tournaments/event/add/", new_event | {"visibility": "public", "time_zone": "UTC"}),
    ):
        assertContains(page, "&lt;i&gt;a")
        assertNotContains(page, "<i>a")


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 11, 16, 37])
def test_a_bracket_joins_each_match_to_the_next_without_overlaps(size):
    matches = Cup.started("single-elimination", size, third_place=size > 3).matches()
    drawing = draw_bracket("Knockout", matches)
    cards = [card for column in drawing.columns for card in column.cards]
    assert len(cards) == size - 1 + (size > 3)
    assert drawing.lines.count("M") == size - 2
    assert all(one.x != other.x or abs(one.y - other.y) >= 96 for one, other in combinations(cards, 2))


def test_health(client):
    assert client.get("/healthz").json() == {
        "database": "ok",
        "broker": "embedded",
        "jobs": {"status": "ok", "waiting": 0, "longest_wait_seconds": 0, "failed": 0},
    }


def test_a_day_without_a_time_stays_that_day_in_any_zone(client):
    cup = Cup.started("single-elimination", 4)
    day, evening = (match["id"] for match in cup.matches(round=1))
    set_dates(cup.id, {day: date(2026, 12, 3), evening: datetime(2026, 12, 9, 2, tzinfo=UTC)})
    edit_event(cup.id, Details("Cup", time_zone="America/New_York"), by=COMMAND_LINE)
    assertContains(client.get("/events/cup/"), ">3 Dec 2026<")
    assertContains(client.get("/events/cup/"), ">8 Dec 2026, 21:00<")


@pytest.mark.parametrize("size", [3, 5, *exhaustive(8, 13)])
def test_double_elimination_draws_both_brackets_with_every_real_match(client, size):
    cup = Cup.started("double-elimination", size).play_favourites()
    drawings = client.get("/events/cup/").context["sections"].brackets
    assert [drawing.title for drawing in drawings] == ["Winners’ bracket", "Losers’ bracket"]
    cards = [[card for column in drawing.columns for card in column.cards] for drawing in drawings]
    assert sum(card.match["status"] == "done" for card in cards[0] + cards[1]) == 2 * size - 2
    assert cup.matches(label="Second final")[0] not in [card.match for card in cards[0]]
    for one, other in (pair for bracket in cards for pair in combinations(bracket, 2)):
        assert one.x != other.x or abs(one.y - other.y) >= 96


def test_the_home_page_lists_running_events_first(client):
    running = Cup.started("round-robin", "ab")
    draft = Cup.draft("round-robin", "ab")
    finished = Cup.started("round-robin", "ab").play("a 1-0 b")
    shelves = client.get("/").context["shelves"]
    assert [row.event.pk for shelf in shelves for row in shelf.rows] == [running.id, draft.id, finished.id]


def test_a_swiss_bye_is_not_called_a_tie_break(client):
    Cup.started("swiss", "abc")
    assertNotContains(client.get("/events/cup/"), "on the tiebreak")
