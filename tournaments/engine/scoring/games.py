"""A best-of whose score is the games won: esports, card games, and a series in any sport."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from common.chance import Chance
from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.limits import MAX_BEST_OF, MAX_SCORE
from tournaments.engine.scores import Game, Line, Scoreline
from tournaments.engine.scoring.base import Count, Scoring, awarded, both_scores
from tournaments.engine.simulation import chance_of_a_game, expected_goals

if TYPE_CHECKING:
    from tournaments.engine.scoring.terms import Terms

_OUT_OF_TIME = 0.15  # the chance that a last game isn't finished


class Games(Scoring):
    name = "games"

    def parts(self, terms: "Terms") -> Collection[str]:
        sport = terms.sport
        has = {
            "drawn_games": sport.ends_at_time,
            "extra_time": sport.scoring == "goals" and sport.extra_time != "none",
            "retired": sport.retirements,
        }
        return ["games", *(part for part in has if has[part])]

    def played(self, scoreline: Scoreline, terms: "Terms") -> Scoreline:
        if any(min(game) < 0 or max(game) > MAX_SCORE or game[0] == game[1] for game in _noted(scoreline)):
            raise BadInput({"games": _("Each game needs a winner, and scores from 0 to %d.") % MAX_SCORE})
        if not 0 <= scoreline.drawn_games <= MAX_BEST_OF:
            raise BadInput({"drawn_games": _("Give a number from 0 to %d.") % MAX_BEST_OF})
        if terms.sport.scoring == self.name:
            scoreline = with_scores_from(scoreline, winners_of(scoreline.games))
        won = both_scores(scoreline)
        if not terms.sport.ends_at_time or scoreline.has_a_retirement:
            message = _(
                "In a best of %(best_of)d the score is games won, and it ends when one side has %(needed)d."
            )
            check_length(scoreline, terms, message)
        elif max(won) > terms.to_win or min(won) == terms.to_win:
            message = _(
                "In a best of %(best_of)d the score is games won, and only one side can reach %(needed)d."
            )
            raise BadInput({"sides.score": message % {"best_of": terms.best_of, "needed": terms.to_win}})
        elif won[0] == won[1] and not terms.may_be_drawn:
            raise BadInput(
                {"sides.score": _("A knockout match needs a winner. Play on until one side leads.")}
            )
        check_order(scoreline, winners_of(scoreline.games), terms)
        return scoreline

    def counted(self, scoreline: Scoreline, terms: "Terms") -> Count:
        if scoreline.forfeited:
            return Count(awarded(scoreline, terms.to_win * (terms.sport.scoring != "goals")))
        return Count(games_that_count(scoreline, terms), drawn_games=scoreline.drawn_games)

    def simulate(self, home: float, away: float, chance: Chance, terms: "Terms") -> Scoreline:
        if terms.sport.scoring == "goals" and not terms.sport.tries:
            return _series(home, away, chance, terms)
        won, odds = [0, 0], chance_of_a_game(home, away, terms.best_of)
        while max(won) < terms.to_win:
            is_the_last = terms.best_of > 1 and sum(won) == terms.best_of - 1
            if (
                is_the_last
                and terms.sport.ends_at_time
                and terms.may_be_drawn
                and chance.fraction() < _OUT_OF_TIME
            ):
                return replace(Scoreline.of(*won), drawn_games=1)
            won[chance.fraction() >= odds] += 1
        return Scoreline.of(*won)


def _noted(scoreline: Scoreline) -> list[tuple[int, int]]:
    return [game for game in scoreline.games if game]


def winners_of(games: Sequence[Game]) -> list[int | None]:
    return [None if game is None else int(game[1] > game[0]) for game in games]


def with_scores_from(scoreline: Scoreline, winners: Sequence[int | None]) -> Scoreline:
    """Fill in scores that were left out, if every game's winner is known."""
    if None in winners or any(line.score is not None for line in scoreline.lines):
        return scoreline
    if not (scoreline.games or scoreline.has_a_retirement):
        return scoreline
    lines = (replace(line, score=winners.count(side)) for side, line in enumerate(scoreline.lines))
    return replace(scoreline, lines=tuple(lines))


def check_length(scoreline: Scoreline, terms: "Terms", if_not_over: str) -> None:
    won, about = both_scores(scoreline), {"best_of": terms.best_of, "needed": terms.to_win}
    if scoreline.has_a_retirement:
        if max(won) >= terms.to_win:
            message = _("A best of %(best_of)d is over once one side has %(needed)d, so nobody retired.")
            raise BadInput({"sides.retired": message % about})
    elif max(won) != terms.to_win or min(won) == terms.to_win:
        raise BadInput({"sides.score": if_not_over % about})


def check_order(scoreline: Scoreline, winners: Sequence[int | None], terms: "Terms") -> None:
    """The finished games must add up to the score, and none may follow the one that decided it."""
    won = both_scores(scoreline)
    if scoreline.games and (
        len(winners) != sum(won)
        or any(winners.count(side) > won[side] for side in (0, 1))
        or any(won[side] == terms.to_win and winners[-1] not in (None, side) for side in (0, 1))
        or any(winners[:-1].count(side) >= terms.to_win for side in (0, 1))
    ):
        message = _(
            "These games don't make %(home)d–%(away)d. List them all in order, ending with the decider."
        )
        if terms.sport.sets:
            message = _(
                "These scores don't make %(home)d–%(away)d. List them all in order, ending with the decider."
            )
        raise BadInput({"games": message % {"home": won[0], "away": won[1]}})


def games_that_count(scoreline: Scoreline, terms: "Terms") -> tuple[int, ...]:
    """Whoever retires loses all that were left."""
    if not scoreline.has_a_retirement:
        return scoreline.goals_that_count
    return tuple([(line.score or 0) if line.retired else terms.to_win for line in scoreline.lines])


def _series(home: float, away: float, chance: Chance, terms: "Terms") -> Scoreline:
    usual, won, games = terms.sport.usual_score, [0, 0], []
    means = expected_goals(home, away, usual), expected_goals(away, home, usual)
    while max(won) < terms.to_win:
        one, other = map(chance.poisson, means)
        if one != other:  # a drawn game is played again
            won[other > one] += 1
            games.append((one, other))
    return Scoreline((Line(won[0]), Line(won[1])), games=tuple(games))


GAMES = Games()
