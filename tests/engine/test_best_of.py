import pytest

from common.chance import Chance
from common.errors import BadInput
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.scoring.terms import Terms

BEST_OF_3 = Terms(best_of=3)
WON, LOST = (11, 7), (9, 11)


def series(home, away, *games):
    return Scoreline((Line(home), Line(away)), games=games)


@pytest.mark.parametrize(
    ("scoreline", "winner"),
    [
        (series(2, 0), 0),
        (series(1, 2), 1),
        (series(2, 1, WON, LOST, WON), 0),
        (series(1, 2, None, WON, None), 1),
    ],
)
def test_a_series_ends_at_a_majority_with_or_without_its_games(scoreline, winner):
    BEST_OF_3.checked(scoreline)
    assert scoreline.winning_side == winner


@pytest.mark.parametrize(
    ("scoreline", "field"),
    [
        *((series(*score), "sides.score") for score in [(1, 0), (3, 0), (2, 2), (1, 1), (0, 0)]),
        (Scoreline((Line(50), Line(forfeit=True))), "sides.score"),
        (series(2, 0, WON), "games"),
        (series(2, 0, WON, LOST), "games"),
        (series(2, 1, WON, WON, LOST), "games"),
        (series(2, 1, WON, WON, None), "games"),
        (series(2, 0, WON, (5, 5)), "games"),
        (series(2, 0, WON, (5, -1)), "games"),
    ],
)
def test_an_impossible_series_is_refused(scoreline, field):
    with pytest.raises(BadInput) as refusal:
        BEST_OF_3.checked(scoreline)
    assert list(refusal.value.errors) == [field]


def test_a_single_match_has_no_games():
    with pytest.raises(BadInput, match="games"):
        Terms().checked(series(1, 0, WON))


def test_simulated_series_are_legal_and_of_every_length():
    rules = Terms(best_of=5)
    scorelines = [rules.simulate((1500, 1500), Chance("s", n)) for n in range(100)]
    for scoreline in scorelines:
        rules.checked(scoreline)
    assert {len(scoreline.games) for scoreline in scorelines} == {3, 4, 5}
