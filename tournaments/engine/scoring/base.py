"""What is asked of each kind of scoring, and the checks that they share."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from common.chance import Chance
from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.limits import MAX_SCORE, MAX_TABLE_SCORE
from tournaments.engine.scores import Scoreline, check_numbers

if TYPE_CHECKING:
    from tournaments.engine.scoring.terms import Terms


class Count(NamedTuple):
    """What a result adds to a table, for each side."""

    scores: tuple[float, ...]
    is_close: bool = False  # it went to overtime, or to a deciding set
    points_in_sets: tuple[int, ...] = (0, 0)
    tries: tuple[int, ...] = (0, 0)
    drawn_games: int = 0
    loser_earns_nothing: bool = False  # as after a forfeit


class Scoring(ABC):
    name: ClassVar[str]

    def checked(self, scoreline: Scoreline, terms: "Terms") -> Scoreline:
        """Return the result complete, or refuse it."""
        check_numbers(scoreline, sides=2, scores=terms.sport.scores if terms.best_of == 1 else (0, MAX_SCORE))
        self._check_parts(scoreline, terms)
        if scoreline.forfeited:
            _check_forfeit(scoreline, terms)
            return scoreline
        return self.played(scoreline, terms)

    def parts(self, terms: "Terms") -> Collection[str]:
        """Return what a result may have besides its scores, as the API names them."""
        return {"retired"} if terms.sport.retirements else set()

    @abstractmethod
    def played(self, scoreline: Scoreline, terms: "Terms") -> Scoreline:
        """The same as `checked`, for a match that nobody forfeited."""

    @abstractmethod
    def counted(self, scoreline: Scoreline, terms: "Terms") -> Count: ...

    @abstractmethod
    def simulate(self, home: float, away: float, chance: Chance, terms: "Terms") -> Scoreline:
        """Return a valid result between sides of these ratings."""

    def _check_parts(self, scoreline: Scoreline, terms: "Terms") -> None:
        (home, away), parts = scoreline.lines, self.parts(terms)
        if (home.half or away.half) and "half" not in parts:
            raise BadInput(
                {"sides.score": _("Only a single game of chess has half points. Give whole numbers.")}
            )
        if home.retired or away.retired:
            if "retired" not in parts:
                raise BadInput({"sides.retired": _("Nobody retires in this sport. Enter a forfeit.")})
            if scoreline.forfeited or (home.retired and away.retired):
                message = _("Only one side retires, and only from a match that nobody forfeited.")
                raise BadInput({"sides.retired": message})
        if scoreline.drawn_games and ("drawn_games" not in parts or scoreline.forfeited):
            raise BadInput({"drawn_games": _("This match can't have drawn games.")})
        if scoreline.games and ("games" not in parts or scoreline.forfeited):
            raise BadInput({"games": _("Only a best-of match that was played out has games.")})
        if scoreline.extra_time and "extra_time" not in parts:
            raise BadInput({"extra_time": _("This match can't have extra time.")})
        if (home.penalties is not None or away.penalties is not None) and "penalties" not in parts:
            raise BadInput({"sides.penalties": self.why_no_penalties(terms)})
        if home.details or away.details:
            _check_details(scoreline, parts)

    def why_no_penalties(self, terms: "Terms") -> str:
        return _("A best-of match has no penalties.")


def _check_details(scoreline: Scoreline, parts: Collection[str]) -> None:
    home, away = (line.details for line in scoreline.lines)
    for name in {**home, **away}:
        if f"details.{name}" not in parts or scoreline.forfeited:
            message = _("This result has no detail “%s”. Only a tabletop game's has any of its own.")
            raise BadInput({"sides.details": message % name[:60]})
        if not all(type(one.get(name)) is int and 0 <= one[name] <= MAX_TABLE_SCORE for one in (home, away)):
            message = _("Give the %s of both sides, as whole numbers, or of neither.")
            raise BadInput({"sides.details": message % name})


def _check_forfeit(scoreline: Scoreline, terms: "Terms") -> None:
    if terms.scoring.name != "goals" and any((line.score or 0) > terms.to_win for line in scoreline.lines):
        raise BadInput({"sides.score": _("Nobody wins that many games in a best of %d.") % terms.best_of})
    if any(line.penalties is not None for line in scoreline.lines):
        raise BadInput({"sides.penalties": _("A forfeited match has no penalties.")})


def both_scores(scoreline: Scoreline) -> tuple[int, int]:
    home, away = (line.score for line in scoreline.lines)
    if home is None or away is None:
        raise BadInput({"sides.score": _("Give both scores, or say who forfeited.")})
    return home, away


def to_nil(winner: int | None, score: int) -> tuple[int, int]:
    return score * (winner == 0), score * (winner == 1)


def awarded(scoreline: Scoreline, usual: int) -> tuple[int, ...]:
    """Return a forfeited match's score: the organiser's if it favours the winner, or else the usual one."""
    given = scoreline.goals_that_count
    return given if any(given) else to_nil(scoreline.winning_side, usual)


def detail(scoreline: Scoreline, name: str) -> tuple[int, ...]:
    return tuple([line.details.get(name, 0) for line in scoreline.lines])
