"""What can be the score of a match between two while it is being played."""

from collections.abc import Sequence
from typing import NamedTuple

from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.scores import Game, Scoreline, games_as_text
from tournaments.engine.scoring import tries
from tournaments.engine.scoring.games import winners_of
from tournaments.engine.scoring.sets import finished_sets, is_over, rules_of
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.timetable.day import check_within


class RunningScore(NamedTuple):
    scores: Sequence[int] = ()  # empty where they are to follow from the games
    games: Sequence[Game] = ()  # or sets. The last may be unfinished

    def __str__(self) -> str:
        score = "–".join(map(str, self.scores))
        return f"{score} ({games_as_text(self.games)})" if self.games else score


def has_a_running_score(terms: Terms) -> bool:
    return "half" not in terms.scoring.parts(terms)


def checked_so_far(running: RunningScore, terms: Terms) -> RunningScore:
    """Return it with its scores, or refuse it."""
    if not has_a_running_score(terms):
        raise BadInput({"scores": _("A game of chess has no score until it is over.")})
    has_games = "games" in terms.scoring.parts(terms)
    if running.games and not has_games:
        raise BadInput({"games": _("Only a best-of match has games.")})
    if running.games:
        running = _with_scores_of_games(running, terms)
    check_scores(running.scores, 2, *((0, MAX_SCORE) if has_games else terms.sport.scores))
    if has_games and terms.sport.name:  # with no sport, they may be the points of the present game
        if max(running.scores) > terms.to_win or min(running.scores) == terms.to_win:
            message = _("A best of %(best_of)d can't stand at %(score)s. Points go in each game's own score.")
            raise BadInput({"scores": message % {"best_of": terms.best_of, "score": running}})
    elif terms.sport.tries:
        try:
            tries.check(Scoreline.of(*running.scores))
        except BadInput as refusal:
            raise BadInput({"scores": refusal.messages[0]}) from refusal
    return running


def check_scores(scores: Sequence[int], sides: int, least: int, most: int) -> None:
    if len(scores) != sides:
        raise BadInput({"scores": _("Give one score for each side: %d in all.") % sides})
    for score in scores:
        check_within("scores", score, least, most)


def _with_scores_of_games(running: RunningScore, terms: Terms) -> RunningScore:
    winners = winners_of(_finished(running, terms))
    earlier = winners[: len(running.games) - 1]
    if max(map(earlier.count, (0, 1))) >= terms.to_win:
        raise BadInput({"games": _("The match was over before the last of these.")})
    won = [winners.count(side) for side in (0, 1)]
    if not running.scores and None in winners:
        raise BadInput({"scores": _("With one that nobody noted, give the match's score too.")})
    scores = running.scores or won
    if sum(scores) != len(winners) or any(one > given for one, given in zip(won, scores, strict=False)):
        raise BadInput({"games": _("These scores don't make %s.") % str(RunningScore(scores))})
    return RunningScore(scores, running.games)


def _finished(running: RunningScore, terms: Terms) -> Sequence[Game]:
    """A set's score says whether it is over. The last game is in play, unless the match's score counts it."""
    games = running.games
    if len(games) > terms.best_of:
        raise BadInput({"games": _("A best of %d doesn't have so many scores.") % terms.best_of})
    if terms.sport.sets:
        for index, game in enumerate(games[:-1]):
            if game and is_over(game, rules_of(index, terms)) is False:
                raise BadInput({"games": _("%s isn't over, so nothing follows it.") % games_as_text([game])})
        return finished_sets(games, terms, may_break_off=True)
    if any(game and not 0 <= min(game) <= max(game) <= MAX_SCORE for game in games):
        raise BadInput({"games": _("A game's scores are from 0 to %d.") % MAX_SCORE})
    finished = games if sum(running.scores) == len(games) else games[:-1]
    if any(game and game[0] == game[1] for game in finished):
        raise BadInput({"games": _("A game that is over needs a winner.")})
    return finished
