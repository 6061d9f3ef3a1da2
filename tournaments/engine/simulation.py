"""What ratings say of a match between two, and a game at a table of several played from them."""

import math
from collections.abc import Sequence

from common.chance import Chance
from tournaments.engine.rules import FOOTBALL
from tournaments.engine.scores import Line, Scoreline

DEFAULT_RATING = 1500.0

# The gap that multiplies a side's goals by e. It makes the expected score follow Elo's curve.
_RATING_SCALE = 430
WIDEST_GAP = 800
EXTRA_TIME_SHARE = 1 / 3
_ELO_SCALE = 400 / math.log(10)
_USUAL_TABLE_SCORE, _POINTS_A_FORM = 50, 8


def expected_goals(rating: float, opposing_rating: float, usual: float = FOOTBALL.usual_score) -> float:
    """Where more is scored, chance evens out, so the same gap in ratings moves the score less."""
    gap = max(-WIDEST_GAP, min(WIDEST_GAP, rating - opposing_rating))
    return usual * math.exp(gap / (_RATING_SCALE * math.sqrt(usual / FOOTBALL.usual_score)))


def chance_of_a_game(rating: float, opposing_rating: float, best_of: int) -> float:
    """Return the chance of winning each game, such that the whole match follows Elo's curve closely."""
    gap = max(-WIDEST_GAP, min(WIDEST_GAP, rating - opposing_rating))
    half = best_of // 2
    steepness = best_of * math.comb(best_of - 1, half) / 4**half  # of the match's odds, between equals
    return 1 / (1 + math.exp(-gap / (_ELO_SCALE * steepness)))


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
