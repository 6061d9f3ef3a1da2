"""Sports in which each side runs up one score: football, ice hockey, basketball and rugby."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from common.chance import Chance
from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.rules import SportRules
from tournaments.engine.scores import TRIES, Line, Scoreline
from tournaments.engine.scoring import tries
from tournaments.engine.scoring.base import Count, Scoring, awarded, both_scores, detail, to_nil
from tournaments.engine.simulation import EXTRA_TIME_SHARE, expected_goals

if TYPE_CHECKING:
    from tournaments.engine.scoring.terms import Terms

_PENALTY_SUCCESS = 0.75
_KICKS_EACH = 5
_SETTLED_IN_SUDDEN_DEATH = 0.6
_OVERTIME_SHARE = 1 / 8  # where periods are played until there is a winner


class Goals(Scoring):
    name = "goals"

    def parts(self, terms: "Terms") -> Collection[str]:
        sport = terms.sport
        has = {
            "extra_time": sport.extra_time != "none",
            "penalties": sport.shoot_out,
            f"details.{TRIES}": sport.tries,
            "retired": sport.retirements,
        }
        return [part for part in has if has[part]]

    def why_no_penalties(self, terms: "Terms") -> str:
        return _("This sport has no shoot-out. Give the score after overtime.")

    def played(self, scoreline: Scoreline, terms: "Terms") -> Scoreline:
        scores, has_penalties = (
            both_scores(scoreline),
            any(one.penalties is not None for one in scoreline.lines),
        )
        if terms.sport.tries:
            tries.check(scoreline)
        if scoreline.has_a_retirement:
            if has_penalties:
                raise BadInput({"sides.penalties": _("A match that was given up has no shoot-out.")})
            return scoreline
        _check_legs(scoreline, terms, has_penalties=has_penalties)
        is_level = terms.leader(scores) is None
        if has_penalties:
            _check_shoot_out(scoreline, terms, is_level=is_level)
        elif is_level and not terms.may_be_drawn:
            raise _needs_a_winner(terms)
        if terms.sport.extra_time != "sudden-death":
            return scoreline
        lead = scores[0] - scores[1] + (terms.first_leg[0] - terms.first_leg[1] if terms.first_leg else 0)
        if scoreline.extra_time and abs(lead) > 1:
            raise BadInput({"extra_time": _("The first goal of overtime ends it, so it is won by one goal.")})
        return replace(scoreline, extra_time=scoreline.extra_time or has_penalties)

    def counted(self, scoreline: Scoreline, terms: "Terms") -> Count:
        sport, scores = terms.sport, scoreline.goals_that_count
        if scoreline.forfeited:
            return Count(
                awarded(scoreline, sport.forfeit_score), tries=to_nil(scoreline.winning_side, sport.try_bonus)
            )
        if scoreline.has_a_retirement and terms.leader(scores) != scoreline.winning_side:
            scores = to_nil(scoreline.winning_side, sport.retirement_score)
        elif sport.shoot_out_goal and scores[0] == scores[1]:
            scores = tuple(score + (side == scoreline.winning_side) for side, score in enumerate(scores))
        return Count(scores, scoreline.extra_time, tries=detail(scoreline, TRIES) if sport.tries else (0, 0))

    def simulate(self, home: float, away: float, chance: Chance, terms: "Terms") -> Scoreline:
        sport = terms.sport
        at_once = tries.TRY if sport.tries else 1  # chance goes by how often a side scores
        means = [
            at_once * expected_goals(*pair, sport.usual_score / at_once)
            for pair in ((home, away), (away, home))
        ]
        lines = [_period(Line(0), mean, chance, sport) for mean in means]

        def is_level() -> bool:
            return terms.leader([line.score or 0 for line in lines]) is None

        if terms.may_be_drawn or not is_level():
            return Scoreline(tuple(lines))
        if sport.extra_time == "sudden-death" and (
            not sport.shoot_out or chance.fraction() < _SETTLED_IN_SUDDEN_DEATH
        ):
            side = int(chance.fraction() * math.fsum(means) >= means[0])
            lines[side] = replace(lines[side], score=(lines[side].score or 0) + 1)
        elif sport.extra_time == "period" and sport.shoot_out:
            lines = [
                _period(one, mean * EXTRA_TIME_SHARE, chance, sport)
                for one, mean in zip(lines, means, strict=True)
            ]
        while is_level() and not sport.shoot_out:
            lines = [
                _period(one, mean * _OVERTIME_SHARE, chance, sport)
                for one, mean in zip(lines, means, strict=True)
            ]
        if is_level():
            lines = [
                replace(one, penalties=kicks) for one, kicks in zip(lines, _shoot_out(chance), strict=True)
            ]
        return Scoreline(tuple(lines), extra_time=sport.extra_time != "none")


def _check_legs(scoreline: Scoreline, terms: "Terms", *, has_penalties: bool) -> None:
    if terms.leg == 1 and (has_penalties or scoreline.extra_time):
        field = "sides.penalties" if has_penalties else "extra_time"
        raise BadInput({field: _("A first leg may be drawn, so it has no extra time or penalties.")})
    if scoreline.extra_time and (before := terms.first_leg):
        behind = int(before[0] > before[1])
        if scoreline.goals_that_count[behind] < abs(before[0] - before[1]):
            message = _("With these goals the tie was never level, so it had no extra time.")
            raise BadInput({"extra_time": message})


def _needs_a_winner(terms: "Terms") -> BadInput:
    if not terms.sport.shoot_out:
        return BadInput({"sides.score": _("This match needs a winner. Give the score after overtime.")})
    if not terms.sport.draws:
        message = _("This match needs a winner. Give the score after overtime, or add the shoot-out.")
    elif terms.sport.extra_time == "none":
        message = _("A knockout match needs a winner. Add the tiebreak.")
    elif terms.leg == 2:
        message = _("The tie is level over both legs. Add the penalties.")
    else:
        message = _("A knockout match needs a winner. Add the penalties.")
    return BadInput({"sides.penalties": message})


def _check_shoot_out(scoreline: Scoreline, terms: "Terms", *, is_level: bool) -> None:
    home, away = (line.penalties for line in scoreline.lines)
    if terms.may_be_drawn:
        message = _("A match in a table may be drawn, so it has no penalties.")
    elif terms.leg == 2 and not is_level:
        message = _("The two legs decide this tie, so it has no penalties.")
    elif not is_level and terms.sport.shoot_out_goal:
        message = _("A shoot-out only follows a level score. Leave its deciding goal out of the score.")
    elif not is_level:
        message = _("Penalties only follow a level score.")
    elif home is None or away is None:
        message = _("Give the penalties of both sides.")
    elif home == away:
        message = _("A shoot-out can't end level.")
    else:
        return
    raise BadInput({"sides.penalties": message})


def _period(before: Line, mean: float, chance: Chance, sport: SportRules) -> Line:
    """Return the side's line after it has played on for long enough to score `mean`."""
    if sport.tries:
        scored, points = tries.simulate(mean, chance)
        return Line((before.score or 0) + points, details={TRIES: before.details.get(TRIES, 0) + scored})
    return Line((before.score or 0) + chance.poisson(mean))


def _shoot_out(chance: Chance) -> tuple[int, int]:
    goals, kicks_left = [0, 0], [_KICKS_EACH, _KICKS_EACH]
    while goals[0] <= goals[1] + kicks_left[1] and goals[1] <= goals[0] + kicks_left[0]:
        if kicks_left == [0, 0]:
            kicks_left = [1, 1]  # sudden death
        side = int(kicks_left[1] > kicks_left[0])
        kicks_left[side] -= 1
        goals[side] += chance.fraction() < _PENALTY_SUCCESS
    return goals[0], goals[1]


GOALS = Goals()
