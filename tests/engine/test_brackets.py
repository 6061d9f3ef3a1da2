from collections import Counter
from itertools import combinations, pairwise

import pytest

from tournaments.engine.crossing import crossed_lines
from tournaments.engine.fixtures import all_play_all
from tournaments.engine.groups import drawn_groups, group_name
from tournaments.engine.knockout import seed_order, thirds_in
from tournaments.engine.paths import BestThird, EitherWinner, Place
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.thirds import allocate


def names(count):
    return [group_name(index) for index in range(count)]


def test_seeds_follow_the_standard_bracket():
    assert seed_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]


@pytest.mark.parametrize("size", range(2, 21))
def test_a_round_robin_has_each_pair_once_and_nobody_twice_in_a_round(size):
    fixtures = all_play_all(range(size), legs=1)
    assert sorted(tuple(sorted((f.home, f.away))) for f in fixtures) == list(combinations(range(size), 2))
    assert max(Counter((f.round, side) for f in fixtures for side in (f.home, f.away)).values()) == 1
    assert max(f.round for f in fixtures) == (size if size % 2 else size - 1)


@pytest.mark.parametrize("size", [4, 6, 18])
def test_sides_alternate_with_the_fewest_breaks(size):
    fixtures = all_play_all(range(size), legs=1)
    at_home = [[f.home == team for f in fixtures if team in (f.home, f.away)] for team in range(size)]
    assert sum(first == second for team in at_home for first, second in pairwise(team)) == size - 2


def test_the_second_leg_repeats_the_first_with_sides_swapped():
    fixtures = all_play_all(range(4), legs=2)
    assert [(f.round + 3, f.away, f.home) for f in fixtures[:6]] == [
        (f.round, f.home, f.away) for f in fixtures[6:]
    ]


def test_each_group_draws_one_entrant_from_each_pot():
    def drawn(seed):
        groups = drawn_groups(Draw(tuple(Entry(n, n) for n in range(1, 15)), seed), 4)
        return [[entry.seed for entry in entries] for entries in groups.values()]

    assert [group[0] for group in drawn("x")] == [1, 2, 3, 4]
    assert (
        sorted([(seed - 1) // 4 for seed in group] for group in drawn("x"))
        == [[0, 1, 2]] * 2 + [[0, 1, 2, 3]] * 2
    )
    assert drawn("x") == drawn("x") != drawn("y")


@pytest.mark.parametrize("groups", [*range(1, 19), 64])
def test_a_groups_top_two_are_in_opposite_halves(groups):
    lines = crossed_lines(names(groups), 2, 0)
    for name in names(groups):
        assert (lines.index(Place(name, 1)) < len(lines) // 2) != (
            lines.index(Place(name, 2)) < len(lines) // 2
        )


@pytest.mark.parametrize("groups", [2, 4, 8, 16])
def test_winners_meet_runners_up(groups):
    lines = crossed_lines(names(groups), 2, 0)
    assert {(one.place, other.place) for one, other in zip(lines[::2], lines[1::2], strict=True)} == {(1, 2)}


@pytest.mark.parametrize("groups", range(2, 10))
@pytest.mark.parametrize("places", range(1, 7))
def test_group_mates_never_meet_in_the_first_round(groups, places):
    lines = crossed_lines(names(groups), places, 0)
    for one, other in zip(lines[::2], lines[1::2], strict=True):
        assert not isinstance(other, Place) or one.group != other.group


@pytest.mark.parametrize("groups", range(2, 9))
@pytest.mark.parametrize("places", [1, 2, 3])
def test_best_thirds_avoid_their_own_groups_winner_whichever_qualify(groups, places):
    for thirds in range(1, groups + 1):
        lines = crossed_lines(names(groups), places, thirds)
        rules = thirds_in(lines, ())
        for qualified in combinations(names(groups), thirds):
            allocation = allocate(qualified, rules)
            assert sorted(allocation) == list(qualified)
            for slot, group in enumerate(allocation):
                opponent = lines[lines.index(BestThird(slot)) ^ 1]
                if isinstance(opponent, EitherWinner):
                    opponent = Place(
                        opponent.instead if opponent.if_third_from == group else opponent.usual, 1
                    )
                assert opponent != Place(group, 1)
