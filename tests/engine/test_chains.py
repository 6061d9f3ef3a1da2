"""Who flows where in a chain of stages, and the places that they end in."""

import random
from collections import Counter

import pytest

from common.errors import BadInput
from tests.support.chains import GOLD_AND_SILVER, Hall, stage
from tournaments.engine.departures import Leaver
from tournaments.engine.matches import Status
from tournaments.engine.ranking import Verdict
from tournaments.engine.scores import Scoreline

SNAKE = "ABCDDCBA" * 4
GROUPS = stage("Groups", "round-robin")


def entrants_of(hall, name):
    return {entrant for pair in hall.pairs(name) for entrant in pair}


def test_gold_and_silver_fill_the_bands_that_their_entrants_came_from():
    hall = Hall.of(20, *GOLD_AND_SILVER, groups=SNAKE).play_favourites()
    assert (entrants_of(hall, "Gold"), entrants_of(hall, "Silver")) == ({*range(1, 9)}, {*range(9, 17)})
    assert [hall.placings[seed] for seed in range(1, 21)] == [
        1,
        2,
        3,
        4,
        5,
        5,
        7,
        7,
        *range(9, 17),
        *[17] * 4,
    ]
    assert hall.event.is_over


def test_seeds_go_by_place_then_record_and_group_mates_start_in_opposite_halves():
    hall = Hall.of(16, *GOLD_AND_SILVER, groups=SNAKE).play_favourites("Groups")
    opening = hall.pairs("Gold", round=1)
    assert [pair[0] for pair in opening] == [1, 4, 2, 3]
    for half in (opening[:2], opening[2:]):
        assert sorted(SNAKE[seed - 1] for pair in half for seed in pair) == list("ABCD")


def test_the_best_records_get_the_byes():
    hall = Hall.of(9, GROUPS, stage("Cup", "single-elimination", ("Groups", 1, 2)), groups="ABCABCABC")
    hall.play_favourites("Groups").play("3 300-0 9")
    assert [pair for pair in hall.pairs("Cup", round=1) if len(pair) == 1] == [(3,), (1,)]


def test_four_from_each_group_start_in_four_quarters():
    hall = Hall.of(16, GROUPS, stage("Cup", "single-elimination", ("Groups", 1, 4)), groups=SNAKE)
    lines = [seed for pair in hall.play_favourites("Groups").pairs("Cup", round=1) for seed in pair]
    for start in range(0, 16, 4):
        assert sorted(SNAKE[seed - 1] for seed in lines[start : start + 4]) == list("ABCD")


def test_only_the_best_go_on_and_a_tie_across_the_cut_waits_for_a_decision():
    hall = Hall.of(6, GROUPS, stage("Cup", "single-elimination", ("Groups", 1, 2, 4)), groups="ABCABC")
    hall.play("1 1-0 4", "2 2-1 5", "3 2-1 6")
    [(groups, tie)] = hall.blocking_ties()
    assert (tie.group, tie.entrants, entrants_of(hall, "Cup")) == (None, (5, 6), set())
    hall.event.decide(groups, Verdict({6: 1, 5: 2}))
    assert entrants_of(hall, "Cup") == {1, 2, 3, 6}
    assert [hall.play_favourites().placings[seed] for seed in (4, 5)] == [5, 5]


def test_a_plate_starts_when_the_first_round_is_over_and_plays_for_the_lower_places():
    hall = Hall.of(
        16, stage("Main", "single-elimination"), stage("Plate", "single-elimination", ("Main", 9, 16))
    )
    hall.play_favourites("Main", round=1)
    assert hall.pairs("Plate", round=1) == [(9, 16), (12, 13), (10, 15), (11, 14)]
    assert hall.play_favourites().ranks == [1, 2, 3, 3, 5, 5, 5, 5, 9, 10, 11, 11, 13, 13, 13, 13]


def test_a_plate_takes_the_losers_that_there_are():
    hall = Hall.of(12, stage("Main", "single-elimination"), stage("Plate", "round-robin", ("Main", 9, 16)))
    assert hall.play_favourites("Main", round=1).members("Plate") == {"": [9, 10, 11, 12]}


def test_top_seeds_join_after_the_qualifiers_and_come_from_the_top():
    main = stage("Main", "single-elimination", (None, 1, 4), ("Qualifiers", 1, 1))
    hall = Hall.of(20, stage("Qualifiers", "single-elimination", groups=4), main)
    assert entrants_of(hall, "Qualifiers") == set(range(5, 21))
    assert [hall.placings[seed] for seed in (1, 4, 5)] == [1, 1, 5]
    hall.play_favourites("Qualifiers")
    assert hall.pairs("Main", round=1) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert hall.play_favourites().ranks == [1, 2, 3, 3, 5, 5, 5, 5, *[9] * 4, *[13] * 8]


def test_a_second_final_decides_who_goes_on():
    hall = Hall.of(4, stage("Pool", "double-elimination"), stage("Next", "round-robin", ("Pool", 2, 3)))
    hall.play("1 1-0 4", "2 1-0 3", "1 1-0 2", "3 1-0 4", "2 1-0 3", "2 1-0 1")
    assert hall.members("Next") == {"": []}
    assert hall.play("1 1-0 2").members("Next") == {"": [2, 3]}


def test_a_second_group_stage_carries_the_results_of_those_who_have_met():
    hall = Hall.of(6, GROUPS, stage("Main", "round-robin", ("Groups", 1, 2), carry=True), groups="ABABAB")
    hall.play_favourites("Groups")
    assert sorted(map(sorted, hall.pairs("Main"))) == [[1, 2], [1, 4], [2, 3], [3, 4]]
    assert hall.table("Main") == [(1, 1, 3), (2, 1, 3), (4, 1, 0), (3, 1, 0)]
    hall.play_favourites().play("3 1-0 1", name="Groups")
    assert [(entrant, points) for entrant, _played, points in hall.table("Main")] == [
        (1, 6),
        (2, 6),
        (3, 6),
        (4, 0),
    ]


def test_whole_groups_go_on_together_when_they_carry():
    main = stage("Main", "round-robin", ("Groups", 1, 3), carry=True, groups=2)
    hall = Hall.of(16, GROUPS, main, groups=SNAKE).play_favourites("Groups")
    assert [{SNAKE[seed - 1] for seed in seeds} for seeds in hall.members("Main").values()] == [
        {*"AB"},
        {*"CD"},
    ]
    assert Counter(match.plan.round for match in hall.matches("Main")) == {1: 6, 2: 6, 3: 6}


def test_after_swiss_those_who_happened_to_meet_do_not_play_again():
    final = stage("Final", "round-robin", ("Swiss", 1, 4), carry=True)
    hall = Hall.of(4, stage("Swiss", "swiss", rounds=2), final).play_favourites()
    assert Counter(match.state.status for match in hall.matches("Final")) == {
        Status.DONE: 2,
        Status.CANCELLED: 4,
    }
    assert hall.table("Final") == [(1, 3, 9), (2, 3, 6), (3, 3, 3), (4, 3, 0)]


def test_swiss_into_groups_into_a_knockout():
    groups = stage("Groups", "round-robin", ("Swiss", 1, 8), groups=2)
    cup = stage("Cup", "single-elimination", ("Groups", 1, 2))
    hall = Hall.of(16, stage("Swiss", "swiss"), groups, cup).play_favourites()
    top = [entrant for entrant, _played, _points in hall.table("Swiss")]
    assert hall.members("Groups") == {
        "A": [top[n] for n in (0, 3, 4, 7)],
        "B": [top[n] for n in (1, 2, 5, 6)],
    }
    assert (hall.ranks[:8], hall.placings[1]) == ([1, 2, 3, 3, 5, 5, 7, 7], 1)


def test_a_correction_reaches_every_later_stage_and_taking_it_back_restores_them():
    hall = Hall.of(16, *GOLD_AND_SILVER, groups=SNAKE).play_favourites()
    before = [match.state for match in hall.matches()]
    hall.play("9 1-0 8", name="Groups")
    assert (9 in entrants_of(hall, "Gold"), 8 in entrants_of(hall, "Silver"), hall.event.is_over) == (
        True,
        True,
        False,
    )
    assert [match.state for match in hall.play("8 92-0 9", name="Groups").matches()] == before


def test_a_new_order_of_the_same_qualifiers_costs_a_round_robin_no_result():
    hall = Hall.of(5, GROUPS, stage("Final", "round-robin", ("Groups", 1, 4))).play_favourites()
    hall.play("2 1-0 1", name="Groups")
    assert (hall.members("Final"), hall.event.is_over) == ({"": [2, 1, 3, 4]}, True)


def test_a_newcomer_to_a_swiss_stage_takes_over_the_pairings_and_other_results_stay():
    hall = Hall.of(5, GROUPS, stage("Swiss", "swiss", ("Groups", 1, 4), rounds=1)).play_favourites()
    hall.play("5 1-0 4", name="Groups")
    assert [(set(m.state.entrants), m.state.status) for m in hall.matches("Swiss")] == [
        ({1, 3}, Status.DONE),
        ({2, 5}, Status.READY),
    ]


def test_a_league_that_splits_brings_its_results_and_meets_again():
    hall = Hall.of(4, GROUPS, stage("Top", "round-robin", ("Groups", 1, 3), carry=True))
    assert len(hall.play_favourites("Groups").ready("Top")) == 3
    assert hall.play_favourites().table("Top") == [(1, 4, 12), (2, 4, 6), (3, 4, 0)]


def test_a_later_swiss_stage_with_one_player_left_ends():
    hall = Hall.of(4, stage("Main", "single-elimination"), stage("Plate", "swiss", ("Main", 3, 4), rounds=1))
    hall.event.leavers[4] = Leaver(stage=0, passed_over=False)
    hall.event.settle_again()
    assert hall.play_favourites().event.is_over


def test_two_who_both_forfeit_come_after_the_plate_that_their_round_fed():
    hall = Hall.of(
        8, stage("Main", "single-elimination"), stage("Plate", "single-elimination", ("Main", 5, 8))
    )
    hall.event.leavers |= dict.fromkeys((1, 8), Leaver(stage=0, passed_over=False))
    hall.event.settle_again()
    assert hall.play_favourites().placings == {2: 1, 4: 2, 3: 3, 5: 4, 6: 5, 7: 6, 1: 7, 8: 7}


def test_a_null_in_a_stage_counts_as_left_out():
    nulls = {"name": "Cup", "format": "single-elimination", "options": None, "from": None, "carry": None}
    assert len(Hall.of(4, nulls).matches()) == 3


@pytest.mark.parametrize("format_name", ["single-elimination", "double-elimination"])
def test_the_finals_begin_at_once_in_a_field_no_larger_than_theirs(format_name):
    hall = Hall(format_name, 6, finals_from=6, finals_best_of=3)
    assert {match.plan.best_of for match in hall.matches()} == {3}


def test_someone_who_leaves_a_later_stage_keeps_their_place_in_it_but_goes_no_further():
    second = stage("Second", "round-robin", ("Groups", 1, 3))
    hall = Hall.of(4, GROUPS, second, stage("Final", "single-elimination", ("Second", 1, 2)))
    hall.play_favourites("Groups").play("1 9-0 2", "1 9-0 3")
    hall.event.leavers[1] = Leaver(stage=1, passed_over=True)
    hall.event.settle_again()
    assert hall.play_favourites().placings == {2: 1, 3: 2, 1: 3, 4: 4}


@pytest.mark.parametrize(
    ("later", "words"),
    [
        ([stage("A", "swiss", ("Groups", 1, 2)), stage("B", "swiss", ("Groups", 2, 3))], "“B”.*taken twice"),
        ([stage("A", "swiss", ("Groups", 1, 2), ("Groups", 2, 2))], "“A”.*taken twice"),
        ([stage("A", "swiss", ("B", 1, 2)), stage("B", "swiss", ("Groups", 1, 2))], "“A”.*come before"),
        ([stage("A", "swiss", ("A", 1, 2))], "“A”.*come before"),
        ([stage("A", "swiss", ("Nowhere", 1, 2))], "“A”.*no such stage"),
        ([stage("A", "swiss", ("Groups", 1, 1))], "“A”.*too few"),
        ([stage("A", "swiss", ("Groups", 7, 9))], "“A”.*too few"),
        ([stage("A", "swiss", ("Groups", 1, 2, 3))], "“A”.*too few"),
        ([stage("A", "swiss", (None, 1, 7), ("Groups", 1, 1))], "“Groups”.*too few"),
        ([stage("A", "swiss", ("Groups", 3, 1))], "“A”.*better place first"),
        ([stage("A", "swiss")], "“A”.*where its entrants come from"),
        ([stage("groups", "swiss", ("Groups", 1, 2))], "same name"),
        ([stage("A", "groups-knockout", ("Groups", 1, 4))], "“A”.*Choose its format"),
        ([stage("A", "swiss", ("Groups", 1, 4), top_cut=2)], "“A”.*stage of its own"),
        ([stage("A", "swiss", ("Groups", 1, 4), colour=2)], "“A”.*colour"),
        ([stage("A", "single-elimination", ("Groups", 1, 4), carry=True)], "“A”.*from a table into a table"),
        (
            [stage("A", "single-elimination", ("Groups", 1, 8)), stage("B", "swiss", ("A", 5, 6))],
            "“B”.*5 to 8.*shared",
        ),
        ([stage("A", "swiss", ("Groups", 1, 4)) | {"form": []}], "“A”.*no field “form”"),
    ],
)
def test_a_chain_that_cannot_work_is_refused_by_the_name_of_its_stage(later, words):
    with pytest.raises(BadInput, match=words):
        Hall.of(8, GROUPS, *later)


@pytest.mark.parametrize(
    ("groups", "through"), [(2, 2), (3, 2), (5, 2), (6, 2), (8, 2), (2, 4), (4, 3), (8, 4)]
)
def test_whatever_the_records_group_mates_never_open_against_each_other(groups, through):
    cup = stage("Cup", "single-elimination", ("Groups", 1, through))
    hall, chance = (
        Hall.of(4 * groups, stage("Groups", "round-robin", groups=groups), cup),
        random.Random(groups),
    )
    group_of = {one: name for name, members in hall.members("Groups").items() for one in members}
    for _records in range(4):
        goals = {match: (chance.randint(1, 50), 0) for match in hall.matches("Groups")}
        hall.event.record(
            {
                m: Scoreline.of(*g[:: 1 if min(m.state.entrants) == m.state.entrants[0] else -1])
                for m, g in goals.items()
            }
        )
        opening = hall.pairs("Cup", round=1)
        assert all(len({group_of[one] for one in pair}) == len(pair) for pair in opening)
        if (groups * through).bit_count() == 1:  # a full bracket, so each half has half of every group
            upper = Counter(group_of[one] for pair in opening[: len(opening) // 2] for one in pair)
            assert list(upper.values()) == [through // 2] * groups


def test_a_swiss_round_that_cannot_avoid_those_who_have_met_is_still_played():
    hall = Hall.of(2, GROUPS, stage("Swiss", "swiss", ("Groups", 1, 2), carry=True)).play_favourites()
    assert hall.table("Swiss") == [(1, 2, 6), (2, 2, 0)]


def test_a_seed_who_leaves_before_joining_is_placed_after_those_who_would_have_met_them():
    hall = Hall.of(
        4, stage("Q", "single-elimination"), stage("Main", "swiss", (None, 1, 1), ("Q", 1, 1), rounds=1)
    )
    hall.event.leavers[1] = Leaver()
    hall.event.settle_again()
    assert list(hall.play_favourites().placings) == [2, 1, 3, 4]
