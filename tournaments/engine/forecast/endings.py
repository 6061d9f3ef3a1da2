"""Many endings of one group, measured by the criteria: `engine.ledger` and `engine.criteria` for arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from tournaments.engine.criteria import POINTS, is_head_to_head
from tournaments.engine.forecast.places import Grid
from tournaments.engine.ledger import Fate, Ledger
from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import Points

_WON, _DRAWN, _LOST, _FORFEITED = 1, 0, -1, -2  # the first three are the sign of the margin
_FATES = {Fate.WON: _WON, Fate.DRAWN: _DRAWN, Fate.LOST: _LOST, Fate.FORFEITED: _FORFEITED}
_DECIMALS = 6  # as `ledger.tidy`


class _Appearance(NamedTuple):
    own: int
    opponent: int
    away: bool
    scored: int = 0
    conceded: int = 0
    fate: int = _DRAWN
    fixture: int = -1  # its position among those still to play


class Card:
    """A group's matches, played or not. It has a row for each side of each, with a member's rows together."""

    def __init__(
        self,
        members: Sequence[EntrantId],
        fixtures: Sequence[tuple[EntrantId, ...]],
        ledger: Ledger,
        points: Points,
    ) -> None:
        self.members, self.fixtures, self.points = members, fixtures, points
        row_of = {entrant: row for row, entrant in enumerate(members)}
        lists = [
            [
                _Appearance(
                    row,
                    row_of[seen.opponent],
                    seen.away,
                    int(seen.scored),
                    int(seen.conceded),
                    _FATES[seen.fate],
                )
                for seen in ledger.appearances(entrant)
                if seen.opponent is not None
            ]
            for entrant, row in row_of.items()
        ]
        for number, fixture in enumerate(fixtures):
            home, away = (row_of[entrant] for entrant in fixture)
            lists[home].append(_Appearance(home, away, away=False, fixture=number))
            lists[away].append(_Appearance(away, home, away=True, fixture=number))
        self.spans = [slice(*ends) for ends in pairwise(accumulate(map(len, lists), initial=0))]
        self.played = np.array([len(own) for own in lists])[:, None]
        columns = np.array([seen for own in lists for seen in own], np.int16)
        self.own, self.opponent, is_away, *self._known, numbers = columns.reshape(
            -1, len(_Appearance._fields)
        ).T
        self.is_away = is_away.astype(bool)
        in_order = np.argsort(numbers)[len(numbers) - 2 * len(fixtures) :]
        self._home_rows = in_order[~self.is_away[in_order]]
        self._away_rows = in_order[self.is_away[in_order]]
        unadjusted = [ledger.record_against(entrant, row_of).points for entrant in members]
        adjusted = [ledger.record(entrant).points for entrant in members]
        self.adjustments = np.subtract(adjusted, unadjusted, dtype=float).round(_DECIMALS)[:, None]

    def ended(self, home_scores: Grid, away_scores: Grid) -> "Endings":
        """With these scores for the fixtures still to play."""
        runs = home_scores.shape[1]
        scored, conceded, fates = (np.repeat(known[:, None], runs, axis=1) for known in self._known)
        scored[self._home_rows] = conceded[self._away_rows] = home_scores
        scored[self._away_rows] = conceded[self._home_rows] = away_scores
        home_fates = np.sign(home_scores - away_scores)
        fates[self._home_rows], fates[self._away_rows] = home_fates, -home_fates
        return Endings(self, scored, conceded, fates)

    def extremes(self) -> "Endings":
        """Two endings that can't happen: everyone loses all that is left, and everyone wins it."""
        endings = self.ended(*np.zeros((2, len(self.fixtures), 2), np.int8))
        endings.fates[self._home_rows] = endings.fates[self._away_rows] = (_LOST, _WON)
        return endings


@dataclass(frozen=True)
class Endings:
    card: Card
    scored: Grid
    conceded: Grid
    fates: Grid

    @property
    def runs(self) -> int:
        return int(self.fates.shape[1])

    def only(self, runs: Grid) -> "Endings":
        grids = (self.scored, self.conceded, self.fates)
        return Endings(self.card, *(grid.take(runs, axis=1) for grid in grids))

    def measure(self, key: str, rivals: Grid | None = None) -> Grid:
        """Each member's value. Those with the same number in `rivals` make one head-to-head table."""
        if rivals is not None and is_head_to_head(key):
            among = rivals[self.card.own] == rivals[self.card.opponent]
            return MEASURES[key].of(self._among(among))
        return MEASURES[key].of(self)

    def _among(self, among: Grid) -> "Endings":
        """Any other match is worth what a forfeit is: nothing."""
        fates = np.where(among, self.fates, _FORFEITED)
        return Endings(self.card, self.scored * among, self.conceded * among, fates)

    def total(self, values: Grid) -> Grid:
        """From a row for each side of a match to a row for each member."""
        totals = np.empty((len(self.card.spans), self.runs), np.promote_types(values.dtype, np.int32))
        for total, span in zip(totals, self.card.spans, strict=True):
            values[span].sum(axis=0, dtype=totals.dtype, out=total)
        return totals

    @cached_property
    def earned(self) -> Grid:
        earned = np.zeros((len(self.card.spans), self.runs))
        for fate, worth in zip((_WON, _DRAWN, _LOST), self.card.points, strict=True):
            if worth:
                earned += worth * self.total(self.fates == fate)
        return earned

    @cached_property
    def points(self) -> Grid:
        return _tidy(self.earned + self.card.adjustments)

    @cached_property
    def share_won(self) -> Grid:
        return np.asarray((self.fates == _WON) + (self.fates == _DRAWN) / 2)


def _tidy(values: Grid) -> Grid:
    return values.round(_DECIMALS)


def _difference(endings: Endings) -> Grid:
    return endings.total(endings.scored - endings.conceded)


def _scored(endings: Endings) -> Grid:
    return endings.total(endings.scored)


def _away_goals(endings: Endings) -> Grid:
    return endings.total(endings.scored * endings.card.is_away[:, None])


def _of_opponents(measure: Callable[[Endings], Grid]) -> Callable[[Endings], Grid]:
    return lambda endings: endings.total(measure(endings)[endings.card.opponent])


def _buchholz(endings: Endings) -> Grid:
    return _tidy(endings.total(endings.points[endings.card.opponent]))


def _median_buchholz(endings: Endings) -> Grid:
    opposing = endings.points[endings.card.opponent]
    totals = endings.total(opposing)
    for total, span in zip(totals, endings.card.spans, strict=True):
        if len(own := opposing[span]) > 2:
            total -= own.min(axis=0) + own.max(axis=0)
    return _tidy(totals)


def _sonneborn_berger(endings: Endings) -> Grid:
    return _tidy(endings.total(endings.points[endings.card.opponent] * endings.share_won))


def _opponent_win_rate(endings: Endings) -> Grid:
    played = np.maximum(endings.card.played, 1)
    rates = endings.total(endings.share_won) / played
    return _tidy(endings.total(rates[endings.card.opponent]) / played)


class _Measure(NamedTuple):
    of: Callable[[Endings], Grid]
    needs_scores: bool = False  # rather than only who won each match
    rises_with_own_results: bool = False  # and moves with nothing else


MEASURES = {
    POINTS: _Measure(lambda endings: endings.points, rises_with_own_results=True),
    "difference": _Measure(_difference, needs_scores=True),
    "scored": _Measure(_scored, needs_scores=True),
    "wins": _Measure(lambda endings: endings.total(endings.fates == _WON), rises_with_own_results=True),
    "away-goals": _Measure(_away_goals, needs_scores=True),
    "away-wins": _Measure(
        lambda endings: endings.total((endings.fates == _WON) & endings.card.is_away[:, None]),
        rises_with_own_results=True,
    ),
    "head-to-head-points": _Measure(lambda endings: _tidy(endings.earned)),
    "head-to-head-difference": _Measure(_difference, needs_scores=True),
    "head-to-head-scored": _Measure(_scored, needs_scores=True),
    "head-to-head-away-goals": _Measure(_away_goals, needs_scores=True),
    "buchholz": _Measure(_buchholz),
    "median-buchholz": _Measure(_median_buchholz),
    "sonneborn-berger": _Measure(_sonneborn_berger),
    "opponent-win-rate": _Measure(_opponent_win_rate),
    "opponent-difference": _Measure(_of_opponents(_difference), needs_scores=True),
    "opponent-scored": _Measure(_of_opponents(_scored), needs_scores=True),
}
