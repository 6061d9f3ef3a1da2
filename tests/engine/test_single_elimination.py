import pytest

from tests.support.rehearsal import Rehearsal


def knockout(size, **options):
    return Rehearsal("single-elimination", size, **options)


@pytest.mark.parametrize("size", [2, 3, 5, 6, 7, 8, 13, 17])
def test_byes_go_to_the_top_seeds_and_the_favourites_finish_in_order(size):
    cup = knockout(size)
    byes = 2 ** (size - 1).bit_length() - size
    assert sorted(int(pair[0]) for pair in cup.pairs(status="bye")) == list(range(1, byes + 1))
    cup.play_favourites()
    assert len(cup.matches(status="done")) == size - 1
    assert [name for _, name in cup.placings] == [str(seed) for seed in range(1, size + 1)]


def test_three_entrants_need_no_third_place_match():
    cup = knockout(3, third_place=True).play("2 1-0 3", "1 1-0 2")
    assert cup.placings == [(1, "1"), (2, "2"), (3, "3")]
    assert cup.matches(label="Third place")[0].state.status.value == "bye"


@pytest.mark.parametrize("order", [("3 1-0 4", "1 1-0 2"), ("1 1-0 2", "3 1-0 4")])
def test_the_final_and_third_place_match_can_be_played_in_either_order(order):
    cup = knockout(4, third_place=True).play("1 1-0 4", "2 1-0 3", order[0])
    assert cup.status == "running"
    assert cup.play(order[1]).placings == [(1, "1"), (2, "2"), (3, "3"), (4, "4")]


@pytest.mark.parametrize(
    ("third_place", "ranks"), [(True, [1, 2, 3, 4, 5, 5, 5, 5]), (False, [1, 2, 3, 3, 5, 5, 5, 5])]
)
def test_those_who_go_out_together_share_a_place(third_place, ranks):
    assert [rank for rank, _ in knockout(8, third_place=third_place).play_favourites().placings] == ranks


def test_a_double_forfeit_gives_the_next_opponent_a_bye():
    cup = knockout(4, third_place=True).play("1 F-F 4", "2 1-0 3")
    assert cup.placings == [(1, "2"), (2, "3"), (3, "1"), (3, "4")]


def test_correcting_a_semi_final_changes_the_final_and_the_third_place_match():
    cup = knockout(4, third_place=True).play("1 1-0 4", "2 1-0 3", "4 1-0 1")
    assert cup.pairs(round=2) == [["1", "3"], ["4", "2"]]
