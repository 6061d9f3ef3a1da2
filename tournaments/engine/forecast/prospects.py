"""The places that each member of a group could still take. A range may be too wide, but never too narrow."""

from itertools import product, takewhile
from math import inf
from typing import NamedTuple

import numpy as np

from tournaments.engine.criteria import REAPPLY
from tournaments.engine.forecast.endings import MEASURES, Endings
from tournaments.engine.forecast.groups import Group, split_by_criteria
from tournaments.engine.forecast.places import Grid, places_by
from tournaments.engine.paths import EntrantId

_MOST_FIXTURES_TRIED = 8
_MOST_CELLS_TRIED = 2_000_000


class Prospect(NamedTuple):
    """Places count from 0, among the eligible."""

    best: int
    worst: int
    # Bounds on its line in the table of thirds, in the endings that could put it there.
    weakest_as_third: tuple[float, ...]
    strongest_as_third: tuple[float, ...]


class _Cases(NamedTuple):
    """A row for each eligible member, and a column for each case. Together they cover every ending."""

    best: Grid
    worst: Grid
    # By as many of the thirds' criteria as can be bounded.
    least: list[Grid]
    most: list[Grid]


def prospects(
    group: Group, *, can_draw: bool, third_place: int, thirds_criteria: tuple[str, ...]
) -> dict[EntrantId, Prospect]:
    margins, left = (-1, 0, 1) if can_draw else (-1, 1), len(group.card.fixtures)
    height = len(group.card.own) + len(group.card.members)
    if left <= _MOST_FIXTURES_TRIED and len(margins) ** left * height <= _MOST_CELLS_TRIED:
        home_margins = np.array(list(product(margins, repeat=left)), np.int8).T
        cases = _by_trying(
            group, group.card.ended(home_margins, np.zeros_like(home_margins)), thirds_criteria
        )
    else:
        cases = _by_bounds(group, thirds_criteria)
    found = {}
    for row, entrant in enumerate(group.eligible):
        as_third = (cases.best[row] <= third_place) & (third_place <= cases.worst[row])
        unknown = len(thirds_criteria) - len(cases.least)
        weakest = [values[row].min(where=as_third, initial=inf) for values in cases.least] + [-inf] * unknown
        strongest = [values[row].max(where=as_third, initial=-inf) for values in cases.most] + [inf] * unknown
        best, worst = int(cases.best[row].min()), int(cases.worst[row].max())
        found[entrant] = Prospect(best, worst, tuple(weakest), tuple(strongest))
    return found


def _by_trying(group: Group, endings: Endings, thirds_criteria: tuple[str, ...]) -> _Cases:
    """Every way to win, draw and lose. From the first criterion that needs a score, a tie may go any way."""
    size = len(group.card.members)

    def usable(criteria: tuple[str, ...]) -> tuple[str, ...]:
        if not group.card.fixtures:
            return criteria
        return tuple(takewhile(lambda key: key == REAPPLY or not MEASURES[key].needs_scores, criteria))

    criteria = usable(group.criteria)
    places = (
        group.rank(endings, size)
        if criteria == group.criteria
        else split_by_criteria(endings, criteria, size)
    )
    best = group.among_eligible(places)
    values = [group.of_eligible(endings.measure(key)).astype(float) for key in usable(thirds_criteria)]
    return _Cases(best, len(best) - 1 - places_by(best), values, values)


def _by_bounds(group: Group, thirds_criteria: tuple[str, ...]) -> _Cases:
    """Compares each member losing all that is left with each rival winning it, and the reverse."""
    extremes = group.card.extremes()

    def bounds(key: str) -> tuple[Grid, Grid]:
        if MEASURES[key].rises_with_own_results:
            values = group.of_eligible(extremes.measure(key)).astype(float)
        else:
            values = np.tile([-inf, inf], (len(group.eligible), 1))
        return values[:, :1], values[:, 1:]

    least, most = bounds(group.criteria[0])
    surely_above = len(least) - np.searchsorted(np.sort(least, axis=None), most, side="right")
    surely_below = np.searchsorted(np.sort(most, axis=None), least, side="left")
    as_third = [bounds(key) for key in thirds_criteria]
    lows, highs = [low for low, _ in as_third], [high for _, high in as_third]
    return _Cases(surely_above, len(least) - 1 - surely_below, lows, highs)
