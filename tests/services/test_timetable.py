import os
import random
from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.errors import BadInput, Conflict
from tests.support.cup import Cup, names_in
from tests.support.game_night import Campaign, Circuit, GameNight, by_hand
from tests.support.marks import exhaustive_unless
from tests.support.timetable import (
    at,
    check_no_table_idles,
    check_promises,
    is_real,
    move,
    pin,
    plan,
    slots,
    start_of,
)
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Scoreline
from tournaments.engine.timetable import Booking
from tournaments.models import LogEntry
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.change import changing
from tournaments.services.entrants.editing import add_entrant
from tournaments.services.errors import NotFound
from tournaments.services.pairing.changes import swap_players, take_bye
from tournaments.services.results.recording import Report, record_result, record_results
from tournaments.services.results.ties import settle_tie
from tournaments.services.results.undo import undo
from tournaments.services.scheduling.dates import store_bookings
from tournaments.services.scheduling.timetable import postpone_match

pytestmark = pytest.mark.django_db

FORMATS = [
    ("single-elimination", (5, 13), {"third_place": True}),
    ("double-elimination", (3, 11), {}),
    ("round-robin", (3, 6), {"legs": 2}),
    ("swiss", (7, 11), {"rounds": 3, "top_cut": 3}),
    ("groups-knockout", (9, 13), {"groups": 3}),
    ("groups-knockout", (9, 13), {"groups": 3, "best_thirds": 2, "third_place": True}),
    ("groups-knockout", (9, 12), {"groups": 3, "advance": 1, "best_thirds": 1}),
]


def play_a_step(cup, chance):
    board = cup.board
    ready = [match for stage in board["stages"] for match in stage["matches"] if match["status"] == "ready"]
    ties = [tie for tie in board["stages"][0]["ties"] if tie["blocking"]]
    if ready:
        reports = {m["id"]: Report(Scoreline.of(*chance.sample(range(9), 2)), m["version"]) for m in ready}
        record_results(cup.id, reports, by=COMMAND_LINE)
    elif ties:
        settle_tie(cup.id, [[pk] for pk in ties[0]["entrants"]], "Toss", by=COMMAND_LINE)
    else:
        cup.pair(board["stages"][0]["matches"][-1]["round"] + 1)


@pytest.mark.parametrize(
    ("format_name", "sizes", "options", "seed"),
    [
        pytest.param(*case, seed, marks=exhaustive_unless(seed == number % 3))
        for number, case in enumerate(FORMATS)
        for seed in range(3 * int(os.environ.get("CUPBOARD_TEST_SEEDS", 1)))
    ],
)
def test_a_timetable_keeps_its_promises_whoever_wins(format_name, sizes, options, seed):
    """Seeds take turns: no pins, pins before the timetable is made, and pins afterwards."""
    chance = random.Random(f"{format_name} {options} {seed}")
    size, tables, rest = chance.randint(*sizes), chance.randint(1, 5), chance.choice([0, 10, 45])
    cup = Cup.started(format_name, size, seed=str(seed), **options)
    pins = {str(name): chance.randint(1, tables) for name in chance.sample(range(1, size + 1), 3)}
    if seed % 3 == 1:
        pin(cup, **pins)
    board = plan(cup, tables, rest=rest).board
    assert plan(cup, tables, rest=rest).board == board
    if seed % 3 == 0 and format_name != "swiss":
        check_no_table_idles(board)
    if seed % 3 == 2:
        pin(cup, **pins)
    while cup.board["status"] == "running":
        check_promises(cup.board)
        play_a_step(cup, chance)
    assert check_promises(cup.board) == list(filter(is_real, cup.matches()))


@pytest.mark.parametrize(
    ("size", "tables", "at_once"), [(4, 3, 2), (5, 3, 2), (6, 9, 3), (8, 2, 2), (2, 4, 1)]
)
def test_more_tables_than_pairs_double_book_nobody(size, tables, at_once):
    matches = check_promises(plan(Cup.started("round-robin", size), tables).board)
    sittings = len(matches) // at_once
    assert Counter(map(start_of, matches)) == {30 * sitting: at_once for sitting in range(sittings)}


def test_a_knockout_waits_for_its_feeders_and_the_rest_but_not_for_byes():
    cup = plan(Cup.started("single-elimination", 5), 2, rest=10)
    real = list(filter(is_real, cup.matches()))
    assert [names_in(match) for match in real] == [["4", "5"], ["1", None], ["2", "3"], [None, None]]
    assert slots(real) == [(0, 1), (40, 1), (0, 2), (80, 1)]


@pytest.mark.parametrize(
    ("format_name", "entrants"),
    [("round-robin", "Abcdef"), ("swiss", "bcdefgA"), ("double-elimination", "bcAde")],
)
def test_a_player_who_cannot_move_has_the_usual_opponents_always_at_one_table(format_name, entrants):
    def play_out(cup):
        chance = random.Random(4)
        while cup.board["status"] == "running":
            play_a_step(cup, chance)
        return [match for match in cup.matches() if is_real(match) and "A" in names_in(match)]

    usual = play_out(Cup.started(format_name, entrants, seed="same"))
    pinned = play_out(plan(pin(Cup.started(format_name, entrants, seed="same"), A=3), 3))
    assert list(map(names_in, pinned)) == list(map(names_in, usual))
    assert {match["table"] for match in pinned} == {3}


def test_when_two_pinned_players_meet_the_better_seed_stays_put():
    cup = plan(pin(Cup.started("round-robin", "abcd"), d=1, b=3), 3)
    assert [cup.match(*pair)["table"] for pair in ("bd", "ad", "ab")] == [3, 1, 3]


def test_a_pinned_qualifier_takes_their_table_from_a_match_at_the_same_time():
    cup = plan(pin(Cup.started("groups-knockout", "A:ab B:cd"), a=2), 2)
    assert slots(cup.matches(label="Semi-final")) == [(30, 1), (30, 2)]
    cup.play("a 1-0 b", "c 1-0 d")
    assert slots([cup.match("a", "d"), cup.match("c", "b"), *cup.matches(label="Final")]) == [
        (30, 2),
        (30, 1),
        (60, 2),
    ]


def test_a_pin_and_the_number_of_tables_must_agree():
    cup = pin(Cup.started("round-robin", "abcd"), a=3)
    with pytest.raises(BadInput, match="tables: a is pinned to table 3"):
        plan(cup, 2)
    assert cup.board["timetable"] is None
    with pytest.raises(BadInput, match="table: Give a number from 1 to 3"):
        pin(plan(cup, 3), b=4)


def test_swiss_rounds_are_timed_as_they_are_paired_and_the_top_cut_waits_for_them_all():
    cup = plan(Cup.started("swiss", 8, rounds=3, top_cut=2), 2, rest=10)
    assert slots(cup.matches(label="Final")) == [(210, 1)]  # each round is two sittings and a rest
    cup.play_favourites().pair(2)
    assert slots(cup.matches(round=2)) == [(70, 1), (70, 2), (100, 1), (100, 2)]
    move(cup.matches(round=2)[0], 160)
    cup.play_favourites().pair(3)
    assert slots(cup.matches(round=3) + cup.matches(label="Final"))[-3:] == [(230, 1), (230, 2), (270, 1)]


def test_a_swiss_round_that_ends_early_on_the_day_brings_the_next_forward():
    cup = plan(Cup.started("swiss", 4), 2, rest=5).play_favourites()
    LogEntry.objects.filter(action="recorded").update(at=at(11) + timedelta(seconds=20))
    assert slots(cup.pair(2).matches(round=2)) == [(17, 1), (17, 2)]


def test_swiss_changes_keep_the_timetable_whole():
    cup = plan(pin(Cup.started("swiss", "abcde", seed="1"), a=2), 3)
    take_bye(cup.id, add_entrant(cup.id, NewEntrant("f"), by=COMMAND_LINE).pk, by=COMMAND_LINE)
    assert sorted(slots(check_promises(cup.board))) == [(0, 1), (0, 2), (0, 3)]
    other = next(match for match in cup.matches() if "a" not in names_in(match))
    swap_players(other["id"], other["sides"][0]["entrant"], cup.entrant("a"), by=COMMAND_LINE)
    assert sorted(slots(check_promises(cup.board))) == [(0, 1), (0, 2), (0, 3)]


def test_making_it_again_works_round_what_has_been_played_and_frees_what_will_not_be():
    cup = plan(Cup.started("single-elimination", 8), 1).play("1 1-0 8").withdraw("5")
    postpone_match(cup.match("2", "7")["id"], by=COMMAND_LINE)
    check_promises(plan(cup, 1, start=15, reset=True).board)
    assert slots(cup.matches(round=1)) == [(0, 1), (None, None), (30, 1), (60, 1)]
    assert cup.matches(postponed=True) == []
    check_promises(cup.reinstate("5").board)


def test_scheduling_leaves_a_result_being_typed_good_and_an_undo_possible():
    cup = Cup.started("round-robin", "abcd").play("a 1-0 b")
    cup.clear("a", "b")
    clearing, seen = cup.event.history.first(), cup.match("c", "d")
    pin(plan(cup, 2), c=2)
    for match in (seen, cup.match("a", "b")):
        move(match, 300, table=1)
        postpone_match(match["id"], by=COMMAND_LINE)
    record_result(seen["id"], Scoreline.of(1, 0), seen_version=seen["version"], by=COMMAND_LINE)
    undo(cup.id, clearing.pk, by=COMMAND_LINE)
    assert [cup.match(*pair, postponed=False)["status"] for pair in ("ab", "cd")] == ["done", "done"]


def clashes_in(cup):
    numbers = {match["id"]: match["number"] for match in cup.matches()}
    return [(clash["kind"], *(numbers[pk] for pk in clash["matches"])) for clash in cup.board["clashes"]]


def test_a_clash_made_by_hand_is_accepted_and_flagged_until_it_is_gone():
    cup = plan(Cup.started("single-elimination", "abcd"), 3)
    first, second, final = cup.matches()
    move(second, 15, table=1)
    assert clashes_in(cup) == [("table", 1, 2), ("table", 2, 3), ("order", 2, 3)]
    move(second, 0, table=2)
    move(final, -60)
    assert clashes_in(cup) == [("order", 1, 3)]
    move(final, 30)
    assert clashes_in(cup) == []
    postpone_match(second["id"], by=COMMAND_LINE)
    assert clashes_in(cup) == [("order", 2, 3)]
    move(pin(cup.play("b 1-0 c"), a=3).match("a", "d"), table=1)
    assert clashes_in(cup) == [("pin", first["number"])]


def test_one_person_in_two_places_is_flagged_even_with_no_timetable():
    cup = Cup.started("round-robin", "abcd")
    for pair in ("ab", "ac"):
        move(cup.match(*pair), 0)
    assert [clash[0] for clash in clashes_in(cup)] == ["person"]


def test_only_a_match_still_to_be_played_can_be_moved():
    cup = Cup.started("double-elimination", 5).play("2 1-0 3")
    a_bye_to_be = next(m for m in cup.matches(status="waiting") if not is_real(m))
    for match in (cup.match("2", "3"), cup.matches(status="bye")[0], a_bye_to_be):
        with pytest.raises(Conflict, match=r"has a result|is a bye"):
            move(match, 0)


def test_a_games_tiles_keep_their_tables():
    night = Circuit.started(*"ABCDEF", game="golden-cup")
    printed = [match["table"] for match in night.matches(group="")]
    with pytest.raises(BadInput, match="need 3 tables"):
        plan(night, 2)
    check_promises(plan(night, 4, rest=5).board)
    postpone_match(night.matches()[0]["id"], by=COMMAND_LINE)
    with pytest.raises(BadInput, match="tiles"):
        move(night.matches()[0], table=4)
    with pytest.raises(Conflict, match="tiles"):
        pin(night, A=1)
    assert [match["table"] for match in night.matches(group="")] == printed
    assert start_of(night.final) == 6 * 35


def test_matches_of_four_sides_and_of_one_are_timed_too():
    check_promises(plan(GameNight.started("Ann", "Ben", "Cy", teams=by_hand()), 2).board)
    night = plan(Campaign.started("Owls: Ann", "Bats: Ben"), 2, rest=10).fight("Owls", 1, 2)
    assert [start_of(battle) for battle in night.battles("Owls")] == [0, 40]


def test_bookings_are_stored_once_and_only_for_the_events_own_matches():
    cup, other = Cup.started("round-robin", 2), Cup.started("round-robin", 2)

    def store(match):
        with changing(cup.id, by=COMMAND_LINE) as change:
            store_bookings(change, [Booking(match["id"], frozenset(), 4, at(5), at(50))])
        return cup.board

    board = store(cup.matches()[0])
    assert (slots(cup.matches()), cup.matches()[0]["minutes"]) == ([(5, 4)], 45)
    assert store(cup.matches()[0]) == board
    with pytest.raises(NotFound):
        store(other.matches()[0])


def test_a_timetable_adds_no_query_to_a_knockout_result():
    def queries(cup):
        match = cup.event.matches.first()
        with CaptureQueriesContext(connection) as captured:
            record_result(match.pk, Scoreline.of(1, 0), seen_version=match.version, by=COMMAND_LINE)
        return len(captured)

    planned = plan(pin(Cup.started("single-elimination", 128), **{"1": 3}), 8)
    assert queries(planned) == queries(Cup.started("single-elimination", 8))
