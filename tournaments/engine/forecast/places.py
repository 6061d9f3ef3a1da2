"""Places in many tables at once. A place counts the rows above, so it starts at 0 and is shared in a tie."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tournaments.engine.ranking import Verdict

# A row for each entrant, match or group, and a column for each run.
Grid: TypeAlias = NDArray[Any]

_SORT_ABOVE = 64  # rows. Up to here it is quicker to compare every pair


def split(places: Grid, values: Grid) -> Grid:
    """Order those who share a place by their values, highest first."""
    if len(places) > _SORT_ABOVE:
        return _split_by_sorting(places, values)
    result = places.copy()
    for place, value in zip(places, values, strict=True):
        result += (places == place) & (values < value)
    return result


def _split_by_sorting(places: Grid, values: Grid) -> Grid:
    order = np.lexsort((-values, places), axis=0)
    old, ordered = np.take_along_axis(places, order, 0), np.take_along_axis(values, order, 0)
    starts_a_tier = np.ones(places.shape, bool)
    starts_a_tier[1:] = (old[1:] != old[:-1]) | (ordered[1:] != ordered[:-1])
    positions = np.arange(len(places))[:, None]
    result = np.empty_like(places)
    np.put_along_axis(result, order, np.maximum.accumulate(positions * starts_a_tier, axis=0), 0)
    return result


def places_by(values: Grid) -> Grid:
    return split(np.zeros(values.shape, np.int16), values)


def runs_with_a_tie(places: Grid, depth: int) -> NDArray[np.intp]:
    """The runs in which any of the first `depth` places is shared: sharing lowers the sum of the places."""
    with_no_tie = np.minimum(np.arange(len(places)), depth).sum()
    return np.flatnonzero(np.minimum(places, depth).sum(axis=0, dtype=np.int32) < with_no_tie)


def draw_lots(places: Grid, depth: int, rng: np.random.Generator) -> Grid:
    tied = runs_with_a_tie(places, depth)
    drawn = places.copy()
    drawn[:, tied] = split(places.take(tied, axis=1), rng.random((len(places), len(tied))))
    return drawn


def in_order_of_use(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The latest for each tie, widest first, since one may leave level the very set that another orders."""
    latest = {frozenset(verdict.places): verdict for verdict in verdicts}
    return sorted(latest.values(), key=lambda verdict: len(verdict.places))[::-1]


def apply_verdict(places: Grid, rows: Sequence[int], verdict: Verdict, where: Grid | bool = True) -> None:
    """In the runs where exactly these rows are level. They are in the order of the verdict's entrants."""
    level = places == places[rows[0]]
    counts = where & level[rows].all(axis=0) & (level.sum(axis=0) == len(rows))
    places[rows] += places_by(-np.array([*verdict.places.values()])[:, None]) * counts


def first_place_shares(standing: Grid) -> NDArray[np.float64]:
    """For each row, the runs in which it stands lowest. Those level share a run, as lots would on average."""
    first = standing == standing.min(axis=0)
    sharers = first.sum(axis=0, dtype=np.int32)
    shared = np.flatnonzero(sharers > 1)
    alone = np.count_nonzero(first & (sharers == 1), axis=1)
    return np.asarray(alone + (first.take(shared, axis=1) / sharers[shared]).sum(axis=1))
