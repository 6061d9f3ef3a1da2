import pytest

from common.errors import BadInput
from tests.support.cup import Cup

pytestmark = pytest.mark.django_db


def double(size, **options):
    return Cup.started("double-elimination", size, **options)


def test_a_best_of_three_advances_like_any_other_result():
    cup = double(3, best_of=3)
    for refused in ("2 1-0 3", "2 3-0 3"):
        with pytest.raises(BadInput, match="best of 3"):
            cup.play(refused)
    assert cup.play("2 2-0 3").pairs(label="Losers’ final") == [[None, "3"]]
    assert [(match["games"], match["sides"][0]["score"]) for match in cup.matches(status="bye")] == [
        ([], None)
    ] * 2


def test_a_side_that_may_yet_be_filled_names_its_source():
    cup = double(5)
    [first, _] = cup.matches(label="Losers’ round 1")
    assert first["status"] == "waiting"
    assert [(side["bye"], side["source"]) for side in first["sides"]] == [
        (True, "Loser of match 1"),
        (False, "Loser of match 2"),
    ]


@pytest.mark.parametrize(
    ("final", "reset", "status"), [("1 1-0 2", "cancelled", "finished"), ("2 1-0 1", "ready", "running")]
)
def test_there_is_a_second_final_only_if_the_losers_champion_wins_the_first(final, reset, status):
    cup = double(4).play("1 1-0 4", "2 1-0 3", "1 1-0 2", "3 1-0 4", "2 1-0 3").play(final, label="Final")
    assert (cup.matches(label="Second final")[0]["status"], cup.board["status"]) == (reset, status)


def test_a_withdrawal_gives_a_walkover_in_both_brackets():
    cup = double(8).play_favourites(round=1).withdraw("4").play("5 1-0 8", "6 1-0 7")
    walkovers = [(m["bracket"], m["winner"]) for m in cup.matches(by_withdrawal=True)]
    assert walkovers == [("winners", cup.entrant("1")), ("losers", cup.entrant("6"))]
