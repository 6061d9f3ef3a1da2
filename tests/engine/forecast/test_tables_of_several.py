import pytest

from tests.support.chains import Hall
from tournaments.engine.forecast.chances import forecast
from tournaments.engine.forecast.position import Position


@pytest.mark.parametrize(
    ("format_name", "options"), [("heats", {}), ("pods", {"rounds": 2, "final_table": 3})]
)
def test_a_far_stronger_player_is_the_favourite(format_name, options):
    ratings = {seed: 2600 if seed == 5 else 1400 for seed in range(1, 8)}
    chances = forecast(Position(Hall(format_name, 7, **options).view, ratings), 30, "seed").chances
    assert sum(one.win for one in chances.values()) == pytest.approx(1)
    assert chances[5].win > 0.8
