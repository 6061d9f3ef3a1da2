"""One game that is won, drawn or lost, for 1, ½ or 0."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from common.chance import Chance
from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.scores import HALF, Line, Scoreline
from tournaments.engine.scoring.base import Count, Scoring, both_scores, to_nil
from tournaments.engine.simulation import chance_of_a_game

if TYPE_CHECKING:
    from tournaments.engine.scoring.terms import Terms

DRAW = Scoreline((Line(0, half=True), Line(0, half=True)))
_DRAWN_BETWEEN_EQUALS = 0.3


class Chess(Scoring):
    name = "chess"

    def parts(self, terms: "Terms") -> Collection[str]:
        return ["half", "penalties"] if terms.needs_winner else ["half"]

    def why_no_penalties(self, terms: "Terms") -> str:
        return _("A game in a table may be drawn, so it has no tiebreak.")

    def played(self, scoreline: Scoreline, terms: "Terms") -> Scoreline:
        both_scores(scoreline)
        (white, black), tiebreak = scoreline.lines, [line.penalties for line in scoreline.lines]
        if (white.shown_score, black.shown_score) not in ((1, 0), (HALF, HALF), (0, 1)):
            raise BadInput({"sides.score": _("A game of chess ends 1–0, ½–½ or 0–1.")})
        if not white.half and tiebreak != [None, None]:
            raise BadInput({"sides.penalties": _("A tiebreak only follows a draw.")})
        if white.half and terms.needs_winner and (None in tiebreak or tiebreak[0] == tiebreak[1]):
            raise BadInput(
                {"sides.penalties": _("A knockout match needs a winner. Add who won the tiebreak.")}
            )
        return scoreline

    def counted(self, scoreline: Scoreline, terms: "Terms") -> Count:
        is_drawn = scoreline.winning_side is None and not scoreline.forfeited
        return Count((HALF, HALF) if is_drawn else to_nil(scoreline.winning_side, 1))

    def simulate(self, home: float, away: float, chance: Chance, terms: "Terms") -> Scoreline:
        """The draws come equally out of both sides' wins, so the expected score follows Elo's curve."""
        expected, fate = chance_of_a_game(home, away, 1), chance.fraction()
        drawn = _DRAWN_BETWEEN_EQUALS * 4 * expected * (1 - expected)
        won = to_nil(int(fate >= expected), 1)
        if abs(fate - expected) >= drawn / 2:
            return Scoreline.of(*won)
        if not terms.needs_winner:
            return DRAW
        return Scoreline(tuple(replace(line, penalties=n) for line, n in zip(DRAW.lines, won, strict=True)))


CHESS = Chess()
