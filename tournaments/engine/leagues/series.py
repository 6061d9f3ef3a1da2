"""A table over several events, with points by placing."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from tournaments.engine.ledger import tidy


@dataclass(frozen=True, slots=True)
class Score:
    event: int
    place: int
    points: float
    counted: bool


@dataclass(frozen=True, slots=True)
class SeriesRow:
    player: int
    rank: int
    shared: bool
    points: float
    scores: list[Score]  # in the order of the events
    by_countback: bool


def series_table(
    players: Sequence[int], events: Mapping[int, Mapping[int, int]], worth: Sequence[float], best: int | None
) -> list[SeriesRow]:
    """`events` has each one's places, by player. Level points go to more wins, then more seconds."""
    scores = {player: _scores(player, events, worth, best) for player in players}
    points = {
        player: tidy(sum(score.points for score in scores[player] if score.counted)) for player in players
    }

    def standing(player: int) -> tuple[float, list[float]]:
        return -points[player], [*sorted(score.place for score in scores[player]), math.inf]

    rows: list[SeriesRow] = []
    for _standing, group in groupby(sorted(players, key=standing), standing):
        level, rank = list(group), len(rows) + 1
        split = len(level) == 1 and list(points.values()).count(points[level[0]]) > 1
        rows += [SeriesRow(p, rank, len(level) > 1, points[p], scores[p], split) for p in level]
    return rows


def _scores(
    player: int, events: Mapping[int, Mapping[int, int]], worth: Sequence[float], best: int | None
) -> list[Score]:
    places = {event: placed[player] for event, placed in events.items() if player in placed}
    counted = sorted(places, key=places.__getitem__)[:best]
    return [
        Score(event, place, worth[place - 1] if place <= len(worth) else 0, event in counted)
        for event, place in places.items()
    ]
