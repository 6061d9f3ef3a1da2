"""Plays out a knockout in many runs at once, following its paths as `engine.advancing` would."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tournaments.engine.forecast.odds import KnockoutOdds
from tournaments.engine.forecast.places import Grid
from tournaments.engine.forecast.position import Hurdle, Position
from tournaments.engine.knockout import THIRD_PLACE_KEY
from tournaments.engine.matches import OPEN, LiveMatch, Status
from tournaments.engine.paths import BYE, UNDECIDED, Loser, Occupant, Replay, Source, TableSource, Winner

# Of two sides, the higher goes through without playing.
_ABSENT, _GONE, _PRESENT = range(3)
_UNPLACED = np.iinfo(np.int16).max


class Played(NamedTuple):
    """A row for each entrant."""

    standing: Grid  # the lowest is placed first, as in `engine.stages.brackets`
    advanced: Grid  # a number of runs


class Bracket:
    def __init__(self, position: Position) -> None:
        self._position, self._nobody = position, len(position.rows)
        self._odds = KnockoutOdds([*position.ratings.values(), 0], position.best_of)
        gone = position.departures.gone
        self._presence = np.array(
            [*(_GONE if e in gone else _PRESENT for e in position.rows), _ABSENT], np.int8
        )
        self._open = [match for match in position.knockout if match.state.status in OPEN]
        self._wanted = {source for match in self._open for source in match.plan.sources}
        self._standing = np.full(self._nobody + 1, _UNPLACED, np.int16)
        for match in position.knockout:
            if match.state.status in (Status.DONE, Status.BYE):
                for entrant in match.state.entrants:
                    self._standing[position.rows[entrant]] = _standing(match, entrant == match.state.winner)

    def play(
        self, runs: int, rng: np.random.Generator, qualifier: Callable[[TableSource], Grid] | None
    ) -> Played:
        standing = np.repeat(self._standing[:, None], runs, axis=1)
        won_again = np.zeros(standing.shape, bool)
        qualified = np.zeros(len(standing), np.intp)
        every_run = np.arange(runs)
        on_paths: dict[Source, Grid] = {}

        def side(source: Source, occupant: Occupant) -> Grid:
            if occupant is not UNDECIDED:
                return np.full(runs, self._nobody if occupant is BYE else self._position.rows[occupant])
            if qualifier and isinstance(source, TableSource):
                rows = qualifier(source)
                qualified[:] += np.bincount(rows, minlength=len(qualified))
                return rows.astype(np.intp)
            return on_paths.pop(source)

        for match in self._open:
            home, away = map(side, match.plan.sources, match.state.occupants)
            winner, loser = self._decide(home, away, rng)
            standing[home, every_run] = standing[away, every_run] = _standing(match, won=False)
            standing[winner, every_run] = _standing(match, won=True)
            if self._position.hurdle is Hurdle.WIN_AGAIN and match.plan.key != THIRD_PLACE_KEY:
                won_again[np.where(loser == self._nobody, loser, winner), every_run] = True  # a bye is no win
            key = match.plan.key
            on_paths[Winner(key)] = winner
            if Loser(key) in self._wanted:
                on_paths[Loser(key)] = loser
            if Replay(key, 0) in self._wanted:
                again = (winner == away) & (loser != self._nobody)
                on_paths[Replay(key, 0)], on_paths[Replay(key, 1)] = np.where(
                    again, [home, away], self._nobody
                )
        standing[[self._position.rows[entrant] for entrant in self._position.disqualified]] = _UNPLACED
        standing = standing[:-1]
        if self._position.hurdle is Hurdle.WIN_AGAIN:
            return Played(standing, (won_again[:-1] | (standing == standing.min(axis=0))).sum(axis=1))
        qualified[[self._position.rows[entrant] for entrant in self._position.in_knockout]] = runs
        return Played(standing, qualified[:-1])

    def _decide(self, home: Grid, away: Grid, rng: np.random.Generator) -> tuple[Grid, Grid]:
        home_wins = rng.random(len(home), np.float32) < self._odds.home_chance(home, away)
        at_home, visiting = self._presence.take(home), self._presence.take(away)
        home_wins = (at_home > visiting) | (home_wins & (at_home == visiting))
        winner = away + home_wins * (home - away)
        loser = home + away - winner
        if self._position.departures.gone:
            both_forfeit = (at_home == _GONE) & (visiting == _GONE)
            winner[both_forfeit] = loser[both_forfeit] = self._nobody
        return winner, loser


def _standing(match: LiveMatch, won: bool) -> int:
    """Winning a match is worth the place above, and puts one ahead of anyone who lost for that place."""
    place = match.plan.assured_place or 0
    return 2 * (place - 1) if won else 2 * place + 1
