"""Elo ratings."""

from collections.abc import Collection, Mapping
from statistics import fmean

from tournaments.engine.limits import MAX_RATING
from tournaments.engine.simulation import DEFAULT_RATING

_MOST_WON_IN_A_MATCH = 32
_GAP_FOR_TEN_TO_ONE = 400


def rated(ratings: Mapping[int, float], places: Mapping[int, int]) -> dict[int, float]:
    """The players' ratings after a contest. Among more than two, each pair counts as its share of a match."""
    before = {player: ratings.get(player, DEFAULT_RATING) for player in places}

    def surprise(own: int, other: int) -> float:
        score = 0.5 if places[own] == places[other] else float(places[own] < places[other])
        return float(score - 1 / (1 + 10 ** ((before[other] - before[own]) / _GAP_FOR_TEN_TO_ONE)))

    share = _MOST_WON_IN_A_MATCH / (len(places) - 1)
    return {
        own: before[own] + share * sum(surprise(own, other) for other in places if other != own)
        for own in places
    }


def rated_in_sides(ratings: Mapping[int, float], places: Mapping[tuple[int, ...], int]) -> dict[int, float]:
    """The same, for sides of any size. Each member moves by as much as their side would."""
    before = dict(enumerate(of_a_side(ratings, side) for side in places))
    after = rated(before, dict(enumerate(places.values())))
    return {
        player: after[at] + (ratings.get(player, DEFAULT_RATING) - before[at])
        for at, side in enumerate(places)
        for player in side
    }


def of_a_side(ratings: Mapping[int, float], members: Collection[int]) -> float:
    return fmean([ratings.get(player, DEFAULT_RATING) for player in members])


def as_an_entrants(rating: float) -> int:
    return max(0, min(MAX_RATING, round(rating)))
