"""Places played out, two-legged ties, longer finals, and clubs kept apart."""

import random
from collections import Counter

import pytest

from common.errors import BadInput
from tests.support.chains import Hall, stage
from tests.support.notation import parse
from tournaments.engine.matches import Status
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.scoring.terms import Terms


@pytest.mark.parametrize("size", range(2, 20))
def test_with_every_place_played_out_each_seed_ends_in_its_own(size):
    hall = Hall("single-elimination", size, places=size).play_favourites()
    assert hall.placings == {seed: seed for seed in range(1, size + 1)}


@pytest.mark.parametrize(
    ("places", "ranks"), [(2, [3, 3, 5, 5, 5, 5]), (4, [3, 4, 5, 5, 5, 5]), (6, [3, 4, 5, 6, 7, 7])]
)
def test_places_below_the_one_chosen_stay_shared(places, ranks):
    assert Hall("single-elimination", 8, places=places).play_favourites().ranks[2:] == ranks


def test_the_matches_for_places_are_named():
    labels = Counter(match.plan.label for match in Hall("single-elimination", 8, places=8).matches())
    assert labels == {"Quarter-final": 4, "Semi-final": 2, "5th to 8th": 2} | dict.fromkeys(
        ("7th place", "5th place", "Third place", "Final"), 1
    )


def test_longer_finals_begin_when_so_many_are_left():
    def lengths(name, **options):
        return [
            match.plan.best_of for match in Hall(name, 8, best_of=3, finals_best_of=5, **options).matches()
        ]

    assert lengths("single-elimination") == [3] * 6 + [5]
    assert lengths("single-elimination", finals_from=4, third_place=True) == [3] * 4 + [5] * 4
    assert lengths("double-elimination") == [3] * 13 + [5, 5]
    assert lengths("groups-knockout") == [3] * 14 + [5]


def tie(**options):
    return Hall("single-elimination", 2, final_legs=2, **options)


def test_the_second_leg_is_at_the_better_seeds_and_waits_for_the_first():
    hall = tie()
    assert [(m.state.entrants, m.state.status) for m in hall.matches()] == [
        ((2, 1), Status.READY),
        ((1, 2), Status.WAITING),
    ]


@pytest.mark.parametrize(
    ("first", "second", "away_goals", "winner"),
    [
        ("2 2-0 1", "1 1-0 2", False, 2),
        ("2 1-1 1", "1 1-0 2", False, 1),
        ("2 2-1 1", "1 1-0 2 (2-4)", False, 2),
        ("2 2-1 1", "1 1-0 2", True, 1),
        ("2 0-0 1", "1 1-1 2", True, 2),
        ("2 1-0 1", "1 1-0 2 (4-2)", True, 1),
        ("2 F-W 1", "1 0-2 2", False, 1),
        ("2 0-5 1", "1 F-W 2", False, 2),
    ],
)
def test_a_tie_is_won_on_aggregate_then_away_goals_then_penalties(first, second, away_goals, winner):
    hall = tie(away_goals=away_goals).play(first)
    leg = hall.matches()[1]
    hall.event.stages[0].terms_of(leg.plan, leg.state).checked(parse(second)[2])
    assert hall.play(second).placings[winner] == 1


@pytest.mark.parametrize(
    ("leg", "result", "words"),
    [
        (0, "2 1-1 1 (4-3)", "first leg"),
        (1, "1 1-0 2", "level over both"),
        (1, "1 1-1 2 (4-3)", "no penalties"),
    ],
)
def test_penalties_belong_only_to_a_level_tie(leg, result, words):
    hall = tie().play("2 1-0 1")
    match = hall.matches()[leg]
    with pytest.raises(BadInput, match=words):
        hall.event.stages[0].terms_of(match.plan, match.state).checked(parse(result)[2])


def test_a_corrected_first_leg_turns_the_tie_or_voids_a_second_that_no_longer_fits():
    hall = tie().play("2 2-0 1", "1 1-0 2")
    assert hall.play("2 0-0 1", leg=1).placings[1] == 1
    assert hall.play("2 1-0 1", leg=1).matches()[1].state.status is Status.READY
    assert (hall.play("2 3-0 1", leg=1).placings[2], hall.event.is_over) == (1, True)


def test_a_tie_is_not_also_a_best_of():
    with pytest.raises(BadInput, match="two legs on aggregate or a best-of"):
        Hall("single-elimination", 4, legs=2, best_of=3)
    assert Hall("single-elimination", 4, legs=2, finals_best_of=3).matches()[-1].plan.best_of == 3


def test_brackets_side_by_side_share_out_the_seeds_and_the_places():
    hall = Hall.of(8, stage("Pools", "double-elimination", groups=2))
    assert hall.pairs(round=1) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert hall.play_favourites().ranks == [1, 1, 3, 3, 5, 5, 7, 7]


def test_clubs_trade_only_the_worse_seeds_of_the_opening_round():
    assert Hall("single-elimination", 8, clubs="x      x").pairs(round=1) == [(1, 7), (4, 5), (2, 8), (3, 6)]
    assert Hall("single-elimination", 6, clubs="  x  x").pairs(round=1) == [(1,), (4, 6), (2,), (3, 5)]
    assert Hall("single-elimination", 5, clubs="   xx").pairs(round=1)[1] == (4, 5)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("groups", [4, 6])
def test_clubs_are_drawn_into_different_groups_whenever_they_can_be(groups, seed):
    """No pot or club is larger than the number of groups, so by König's theorem they always can."""
    clubs = random.Random(seed).sample(list("abcd" * groups), 4 * groups)
    hall = Hall("groups-knockout", 4 * groups, clubs=clubs, seed=str(seed))
    for members in hall.members(0).values():
        assert sorted(clubs[one - 1] for one in members) == list("abcd")
        assert [(one - 1) // groups for one in members] == [0, 1, 2, 3]


def test_clubs_are_kept_apart_in_a_swiss_round_and_in_the_knockout_after_it():
    hall = Hall("swiss", 8, clubs="abcdabcd", rounds=1, top_cut=4)
    assert not any(one % 4 == other % 4 for one, other in hall.pairs(0))
    hall = Hall("swiss", 8, clubs="x  x", rounds=1, top_cut=4).play_favourites()
    assert hall.pairs(1, round=1) == [(1, 3), (2, 4)]


def test_a_second_leg_has_extra_time_only_if_the_tie_could_have_been_level():
    behind_by_three = Terms(leg=2, first_leg=(0, 3))
    behind_by_three.checked(Scoreline((Line(3), Line(1)), extra_time=True))
    with pytest.raises(BadInput, match="never level"):
        behind_by_three.checked(Scoreline((Line(2), Line(0)), extra_time=True))
