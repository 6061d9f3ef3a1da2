"""A chess tournament in plain values, as an arbiter's cross-table has it."""

from enum import StrEnum
from typing import NamedTuple

from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import Points

USUAL_POINTS = Points(1, 0.5, 0)
# FIDE's code for each criterion that it defines in its own way.
TIEBREAKS = {
    "buchholz": "BH",
    "buchholz-cut-1": "BH/C1",
    "median-buchholz": "BH/M1",
    "sonneborn-berger": "SB",
}


class Colour(StrEnum):
    WHITE = "w"
    BLACK = "b"


class Result(StrEnum):
    """The values are those of FIDE's report file."""

    WIN = "1"
    DRAW = "="
    LOSS = "0"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    PAIRING_BYE = "U"  # for the odd one out
    AWARDED_BYE = "F"
    HALF_BYE = "H"
    ABSENCE = "Z"  # also before a late entry, after a withdrawal, and a round robin's rest
    PENDING = " "  # paired, with no result yet


WINS = (Result.WIN, Result.FORFEIT_WIN, Result.PAIRING_BYE, Result.AWARDED_BYE)


def worth(result: Result, points: Points) -> float:
    if result in WINS:
        return points.win
    return {Result.DRAW: points.draw, Result.HALF_BYE: points.draw, Result.LOSS: points.loss}.get(result, 0)


class Game(NamedTuple):
    """One player's round."""

    result: Result
    opponent: int = 0  # their start rank, or 0 for none
    colour: Colour | None = None  # as paired, in a forfeit too


ABSENT = Game(Result.ABSENCE)


class Competitor(NamedTuple):
    entrant: EntrantId
    games: tuple[Game, ...]  # one for each round so far
    adjustment: float = 0


class Tournament(NamedTuple):
    players: tuple[Competitor, ...]  # by start rank, from 1
    rounds: int  # in all, with those still to be paired
    points: Points = USUAL_POINTS
    is_swiss: bool = True  # or else who meets whom was known from the start
    carried_rounds: int = 0  # so many of the first hold results from an earlier stage

    @property
    def rounds_so_far(self) -> int:
        return len(self.players[0].games) if self.players else 0

    @property
    def first_colour(self) -> Colour:
        """That of the best-ranked player who was paired in the first round. Before then it is White."""
        first = (player.games[self.carried_rounds :][:1] for player in self.players)
        return next((game.colour for games in first for game in games if game.colour), Colour.WHITE)

    def after(self, rounds: int) -> "Tournament":
        """Return it as it stood after so many rounds."""
        return self._replace(players=tuple(one._replace(games=one.games[:rounds]) for one in self.players))

    def score(self, player: Competitor) -> float:
        """Return the points from their rounds, without any adjustment."""
        return sum(worth(game.result, self.points) for game in player.games)
