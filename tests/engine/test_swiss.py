import pytest

from tests.support.rehearsal import Rehearsal


def swiss(entrants, **options):
    return Rehearsal("swiss", entrants, **options)


def play_through(cup):
    for number in range(1, cup.first_stage.rules.paired_rounds + 1):
        cup.pair(number).play_favourites()
    return cup


def meetings(cup, number):
    return sorted("".join(sorted(pair)) for pair in cup.pairs(round=number))


@pytest.mark.parametrize(("size", "rounds"), [(2, 1), (3, 2), (8, 3), (9, 4)])
def test_by_default_there_are_enough_rounds_to_find_one_winner(size, rounds):
    cup = play_through(swiss(size))
    assert (cup.first_stage.rules.paired_rounds, cup.status) == (rounds, "finished")
    assert cup.table("name", "won")[0] == ("1", rounds)
    assert cup.table("won")[1] < rounds


def test_six_players_get_through_five_rounds_with_no_rematch():
    cup = play_through(swiss("ABCDEF", rounds=5))
    assert meetings(cup, 1) == ["AD", "BE", "CF"]
    assert len({pair for number in range(1, 6) for pair in meetings(cup, number)}) == 15
