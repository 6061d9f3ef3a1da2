"""Lays out a rating's line for an SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.engine.simulation import DEFAULT_RATING

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 392, 10, 150
_MOST_GRID_STEPS = 4


class Chart(NamedTuple):
    points: str
    grid: list[tuple[int, int]]  # each rating and its height


def draw_chart(ratings: Sequence[int]) -> Chart:
    """It starts from the rating that everyone starts on."""
    values = [round(DEFAULT_RATING), *ratings]
    step = next(
        size for size in (25, 50, 100, 250, 10_000) if max(values) - min(values) <= size * _MOST_GRID_STEPS
    )
    lowest = min(values) // step * step
    highest = max(lowest + step, -(-max(values) // step) * step)

    def height(rating: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (rating - lowest) / (highest - lowest))

    across = (_RIGHT - _LEFT) / len(ratings)
    points = " ".join(f"{_LEFT + index * across:.1f},{height(value)}" for index, value in enumerate(values))
    return Chart(points, [(rating, height(rating)) for rating in range(lowest, highest + 1, step)])
