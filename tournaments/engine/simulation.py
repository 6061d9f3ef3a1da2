"""Plays a match from its sides' ratings: football between two, or a game at a table of several."""

import math
from collections.abc import Sequence

from common.chance import Chance
from tournaments.engine.scores import Line, Scoreline, Terms

DEFAULT_RATING = 1500.0

_GOALS_BETWEEN_EQUALS = 1.3
# The gap that multiplies a side's goals by e. It makes the expected score follow Elo's curve.
_RATING_SCALE = 430
WIDEST_GAP = 800
EXTRA_TIME_SHARE = 1 / 3
_PENALTY_SUCCESS = 0.75
_KICKS_EACH = 5
_ELO_SCALE = 400 / math.log(10)
_USUAL_TABLE_SCORE, _POINTS_A_FORM = 50, 8


def expected_goals(rating: float, opposing_rating: float) -> float:
    gap = max(-WIDEST_GAP, min(WIDEST_GAP, rating - opposing_rating))
    return _GOALS_BETWEEN_EQUALS * math.exp(gap / _RATING_SCALE)


def simulate(home_rating: float, away_rating: float, chance: Chance, terms: Terms) -> Scoreline:
    home_mean, away_mean = expected_goals(home_rating, away_rating), expected_goals(away_rating, home_rating)
    if terms.best_of > 1:
        return _series(home_mean, away_mean, chance, terms.best_of)
    home, away = chance.poisson(home_mean), chance.poisson(away_mean)
    if not terms.needs_winner or terms.leader((home, away)) is not None:
        return Scoreline.of(home, away)
    home += chance.poisson(home_mean * EXTRA_TIME_SHARE)
    away += chance.poisson(away_mean * EXTRA_TIME_SHARE)
    home_penalties, away_penalties = (
        _shoot_out(chance) if terms.leader((home, away)) is None else (None, None)
    )
    return Scoreline((Line(home, home_penalties), Line(away, away_penalties)), extra_time=True)


def simulate_table(ratings: Sequence[float], chance: Chance, *, lowest_wins: bool) -> Scoreline:
    """Any two finish in the order that Elo's curve expects. No two scores are level."""
    # With Gumbel noise, the difference of two forms is logistic.
    forms = [rating / _ELO_SCALE - math.log(-math.log(chance.fraction() or 0.5)) for rating in ratings]
    mean, scores, last = sum(forms) / len(forms), [0] * len(forms), -math.inf
    for side in sorted(range(len(forms)), key=forms.__getitem__, reverse=lowest_wins):
        lead = (forms[side] - mean) * (-1 if lowest_wins else 1)
        scores[side] = int(last := max(round(_USUAL_TABLE_SCORE + _POINTS_A_FORM * lead), last + 1))
    order = sorted(scores, reverse=not lowest_wins)
    return Scoreline(tuple(Line(score, place=order.index(score) + 1) for score in scores))


def _series(home_mean: float, away_mean: float, chance: Chance, best_of: int) -> Scoreline:
    won, games = [0, 0], []
    while max(won) <= best_of // 2:
        home, away = chance.poisson(home_mean), chance.poisson(away_mean)
        if home != away:  # a drawn game is played again
            won[away > home] += 1
            games.append((home, away))
    return Scoreline((Line(won[0]), Line(won[1])), games=tuple(games))


def _shoot_out(chance: Chance) -> tuple[int, int]:
    goals, kicks_left = [0, 0], [_KICKS_EACH, _KICKS_EACH]
    while goals[0] <= goals[1] + kicks_left[1] and goals[1] <= goals[0] + kicks_left[0]:
        if kicks_left == [0, 0]:
            kicks_left = [1, 1]  # sudden death
        side = int(kicks_left[1] > kicks_left[0])
        kicks_left[side] -= 1
        goals[side] += chance.fraction() < _PENALTY_SUCCESS
    return goals[0], goals[1]
