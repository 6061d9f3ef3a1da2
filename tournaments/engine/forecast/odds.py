"""The match model of `engine.simulation`, as chances rather than as one match played out."""

from collections.abc import Sequence
from functools import cache
from math import comb, lgamma

import numpy as np

from tournaments.engine.forecast.places import Grid
from tournaments.engine.simulation import EXTRA_TIME_SHARE, WIDEST_GAP, expected_goals

_GOALS = np.arange(41)  # even the strongest side scores more in under one match in 10^15
_LOG_FACTORIALS = np.array([lgamma(goals + 1) for goals in _GOALS])
_SHOOT_OUT_CHANCE = 0.5  # both sides take their kicks equally well
_STEPS_PER_POINT = 100  # of rating, in the knockout's table of chances


class TableOdds:
    """Draws the scores of fixtures that may end level."""

    def __init__(self, gaps: Sequence[float], best_of: int) -> None:
        """Each gap is the home side's rating less the away side's."""
        self._games_to_win = best_of // 2 + 1
        home, away = _goal_chances(gaps)
        chances = _series_chances(home, away, best_of) if best_of > 1 else np.concatenate([home, away])
        thresholds = chances[:, :-1].cumsum(axis=1).astype(np.float32).T
        self._thresholds = thresholds[(thresholds < 1).any(axis=1), :, None]

    def play(self, runs: int, rng: np.random.Generator) -> tuple[Grid, Grid]:
        luck = rng.random((self._thresholds.shape[1], runs), np.float32)
        drawn = np.zeros(luck.shape, np.int8)
        for threshold in self._thresholds:
            drawn += (luck >= threshold).view(np.int8)
        needed = self._games_to_win
        if needed > 1:
            return np.minimum(drawn, needed), np.minimum(2 * needed - 1 - drawn, needed)
        return drawn[: len(drawn) // 2], drawn[len(drawn) // 2 :]


class KnockoutOdds:
    """Only who wins matters here, so normal time, extra time and penalties make one chance."""

    def __init__(self, ratings: Sequence[float], best_of: int) -> None:
        self._steps = np.rint(np.array(ratings) * _STEPS_PER_POINT).astype(np.intp)
        self._by_gap = _knockout_chances(best_of)

    def home_chance(self, home: Grid, away: Grid) -> Grid:
        """The sides are positions among the ratings."""
        gaps = self._steps.take(home) - self._steps.take(away)
        return np.asarray(self._by_gap.take(gaps + WIDEST_GAP * _STEPS_PER_POINT, mode="clip"))


@cache
def _knockout_chances(best_of: int) -> Grid:
    gaps = range(-WIDEST_GAP, WIDEST_GAP + 1)
    home, away = _goal_chances(gaps)
    if best_of > 1:
        chances = _series_chances(home, away, best_of)[:, best_of // 2 + 1 :].sum(axis=1)
    else:
        home_extra, away_extra = _goal_chances(gaps, EXTRA_TIME_SHARE)
        from_level = _ahead(home_extra, away_extra) + _level(home_extra, away_extra) * _SHOOT_OUT_CHANCE
        chances = _ahead(home, away) + _level(home, away) * from_level
    steps = np.linspace(-WIDEST_GAP, WIDEST_GAP, 2 * WIDEST_GAP * _STEPS_PER_POINT + 1)
    return np.asarray(np.interp(steps, gaps, chances), np.float32)


def _goal_chances(gaps: Sequence[float], share_of_a_match: float = 1) -> tuple[Grid, Grid]:
    """For the home and away sides: a row for each gap, and a column for each number of goals."""
    means = np.array([[expected_goals(gap, 0) for gap in gaps], [expected_goals(0, gap) for gap in gaps]])
    means = means[..., None] * share_of_a_match
    home, away = np.exp(_GOALS * np.log(means) - means - _LOG_FACTORIALS)
    return home, away


def _ahead(own: Grid, other: Grid) -> Grid:
    return np.asarray((own[:, 1:] * other.cumsum(axis=1)[:, :-1]).sum(axis=1))


def _level(own: Grid, other: Grid) -> Grid:
    return np.asarray((own * other).sum(axis=1))


def _series_chances(home: Grid, away: Grid, best_of: int) -> Grid:
    """A column for each score, from the home side's heaviest defeat to its clearest win."""
    needed = best_of // 2 + 1
    dropped = np.arange(needed)
    orders = np.array([float(comb(needed - 1 + games, games)) for games in range(needed)])
    game = (_ahead(home, away) / (1 - _level(home, away)))[:, None]  # a drawn game is played again
    defeats = orders * (1 - game) ** needed * game**dropped
    wins = orders * game**needed * (1 - game) ** dropped
    return np.concatenate([defeats, wins[:, ::-1]], axis=1)
