"""A timetable goes around what was moved or postponed by hand."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.cup import Cup, names_in
from tests.support.game_night import Circuit
from tests.support.requests import send
from tests.support.timetable import check_promises, move, pin, plan, slots, start_of
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.scheduling.timetable import postpone_match

pytestmark = pytest.mark.django_db

DAY = {"tables": 2, "starts_at": "2090-05-06T10:00", "match_minutes": 30}


def postpone(match):
    postpone_match(match["id"], by=COMMAND_LINE)


def test_a_moved_match_stays_through_any_number_of_timetables_and_its_followers_wait():
    cup = plan(Cup.started("single-elimination", "abcd"), 2)
    move(cup.matches()[0], 120, table=2, minutes=45)
    for start in (15, 30):
        assert slots(plan(cup, 2, start=start).matches()) == [(120, 2), (start, 1), (165, 1)]
    assert (cup.matches()[0]["minutes"], cup.board["clashes"]) == (45, [])


def test_the_rest_keep_off_its_table_and_its_players():
    cup = plan(Cup.started("round-robin", "abcdef"), 2)
    move(cup.matches()[-1], 45, table=1)
    check_promises(plan(cup, 2, rest=10).board)
    assert slots(cup.matches()[-1:]) == [(45, 1)]


def test_the_matches_that_lead_to_it_go_first():
    cup = plan(Cup.started("single-elimination", 8), 1)
    move(cup.matches()[5], 60)  # the second semi-final, which matches 3 and 4 feed
    check_promises(plan(cup, 1).board)
    assert [start_of(match) for match in cup.matches()] == [90, 120, 0, 30, 150, 60, 180]


def test_a_postponed_match_stays_so_and_what_follows_it_leaves_room():
    cup = plan(Cup.started("single-elimination", "abcd"), 1)
    postpone(cup.matches()[1])
    assert slots(plan(cup, 1, start=60).matches()) == [(60, 1), (None, None), (120, 1)]
    assert cup.matches()[1]["postponed"]


def test_no_room_is_left_for_a_postponed_match_that_nothing_waits_for():
    cup = plan(Cup.started("round-robin", "abc"), 1)
    postpone(cup.matches()[0])
    assert slots(plan(cup, 1).matches()) == [(None, None), (0, 1), (30, 1)]


def test_a_match_whose_table_is_gone_keeps_its_time():
    cup = plan(Cup.started("round-robin", "abcd"), 3)
    move(cup.matches()[0], 200, table=1)
    move(cup.matches()[1], 200, table=3)
    check_promises(plan(cup, 2).board)
    assert slots(cup.matches()[:2]) == [(200, 1), (200, 2)]


def test_what_was_set_before_any_timetable_is_kept_and_completed():
    cup = Cup.started("single-elimination", "abcd")
    move(cup.matches()[0], 60)
    move(cup.matches()[1], table=2)
    check_promises(plan(cup, 2).board)
    assert slots(cup.matches()) == [(60, 1), (0, 2), (90, 1)]


def test_a_pin_goes_around_someone_elses_moved_match_but_moves_ones_own():
    cup = plan(Cup.started("single-elimination", "abcd"), 2)
    move(cup.match("b", "c"), 10, table=2)
    pin(cup, a=2)
    assert slots(cup.matches()[:2]) == [(40, 2), (10, 2)]
    pin(cup, b=1)
    assert slots(plan(cup, 2, start=100).matches()[:2]) == [(100, 2), (10, 1)]


def test_a_games_later_rounds_wait_for_a_match_that_was_moved():
    night = plan(Circuit.started(*"ABCD", game="golden-cup"), 2)
    first = night.matches()[0]
    move(first, 200)
    later = [m for m in plan(night, 2).matches()[1:] if set(names_in(m)) & set(names_in(first))]
    assert min(map(start_of, later)) == 230


def test_the_api_resets_only_when_asked_and_then_forgets_the_moves(api, owner):
    cup = plan(Cup.started("single-elimination", "abcd", owner=owner), 2)
    move(cup.matches()[0], 120)
    postpone(cup.matches()[1])
    send(api, "POST", "events/cup/timetable/", DAY)
    assert slots(cup.matches()) == [(120, 1), (None, None), (150, 1)]
    send(api, "POST", "events/cup/timetable/", DAY | {"reset": True})
    assert slots(cup.matches()) == [(0, 1), (0, 2), (30, 1)]
    assert slots(plan(cup, 2, start=5).matches()) == [(5, 1), (5, 2), (35, 1)]


def test_the_admin_says_what_stays_and_offers_to_reset(desk, owner):
    cup = plan(Cup.started("round-robin", "ab", owner=owner), 2)
    page, make = (reverse(f"admin:{name}", args=[cup.id]) for name in ("timetable", "make_timetable"))
    assertNotContains(desk.get(page), 'name="reset"')
    move(cup.matches()[0], 120)
    answer = desk.post(make, DAY | {"rest_minutes": 0}, follow=True)
    for text in ('name="reset"', "Moved by hand", "12:00"):
        assertContains(answer, text)
    desk.post(make, DAY | {"rest_minutes": 0, "reset": "on"})
    assert slots(cup.matches()) == [(0, 1)]
