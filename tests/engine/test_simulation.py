import pytest

from common.chance import Chance
from tournaments.engine.scoring.terms import Terms

KNOCKOUT = Terms()
TABLE = Terms(needs_winner=False)


@pytest.mark.parametrize("gap", [0, 100, 200, 400, 600])
def test_the_stronger_side_scores_as_elo_expects(gap):
    sides = [TABLE.simulate((1500 + gap, 1500), Chance("s", n)).winning_side for n in range(4000)]
    score = (sides.count(0) + sides.count(None) / 2) / len(sides)
    assert score == pytest.approx(1 / (1 + 10 ** (-gap / 400)), abs=0.04)


def test_a_knockout_match_is_decided_in_normal_time_extra_time_or_on_penalties():
    scorelines = [KNOCKOUT.simulate((1500, 1500), Chance("s", n)) for n in range(500)]
    for scoreline in scorelines:
        KNOCKOUT.checked(scoreline)
    endings = {(scoreline.extra_time, scoreline.lines[0].penalties is not None) for scoreline in scorelines}
    assert endings == {(False, False), (True, False), (True, True)}


def test_a_shoot_out_stops_as_soon_as_it_is_won():
    scorelines = [KNOCKOUT.simulate((1500, 1500), Chance("s", n)) for n in range(3000)]
    kicks = [
        sorted(line.penalties for line in s.lines) for s in scorelines if s.lines[0].penalties is not None
    ]
    assert any(winner > 5 for _, winner in kicks)
    assert all(winner - loser <= (1 if winner > 5 else 3) for loser, winner in kicks)
