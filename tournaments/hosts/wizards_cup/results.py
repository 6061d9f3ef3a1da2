"""A result from the table: Victory tokens, and at 2–2 the teams' total Values."""

from dataclasses import replace
from typing import Annotated, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import BadInput
from games.core.packs import whole
from games.wizards_cup.scoring import is_final_score, winning_side
from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.scores import Line, Scoreline, check_numbers
from tournaments.engine.scoring.terms import Terms
from tournaments.forms import small_number
from tournaments.hosts.base import Document
from tournaments.hosts.details import Shape, read_shape
from tournaments.hosts.forms import SIDES, ScoreForm, Tiebreak

TOTAL = "total_value"


class Details(Shape):
    total_value: Annotated[int | None, whole(0, MAX_SCORE)] = None
    place: Any = None  # as the board shows it. It is always worked out afresh


def read_result(given: Scoreline, *, best_of: int, needs_winner: bool) -> Scoreline:
    check_numbers(given, sides=2)
    if given.extra_time or any(line.penalties is not None for line in given.lines):
        raise BadInput({"sides.penalties": _("Wizards Cup has no extra time or penalties.")})
    noted = (read_shape(Details, line.details, "sides.details").total_value for line in given.lines)
    totals = [total for total in noted if total is not None]
    if best_of > 1 or given.forfeited:
        if best_of == 1 and any((line.score or 0) > 2 for line in given.lines):
            raise BadInput({"sides.score": _("Nobody takes more than 2 Victory tokens.")})
        Terms(best_of).checked(given.bare)
        for tokens in filter(None, given.games):
            _check_tokens(tokens, "games")
        return given.bare
    if given.games:
        raise BadInput({"games": _("Only a best-of match has games.")})
    return _one_game([-1 if line.score is None else line.score for line in given.lines], totals, needs_winner)


def _one_game(tokens: list[int], totals: list[int], needs_winner: bool) -> Scoreline:
    _check_tokens(tokens, "sides.score")
    if tokens[0] != tokens[1]:
        return Scoreline.of(*tokens)
    if len(totals) == 1 or (needs_winner and not totals):
        raise BadInput({"sides.details": _("At 2–2 the lower total Value wins. Give both teams' totals.")})
    winner = winning_side(tokens, totals or None)
    if winner is None and needs_winner:
        raise BadInput(
            {"sides.details": _("That victory is shared, and this match needs a winner. Play a new game.")}
        )
    places = [None, None] if winner is None else [1 + winner, 2 - winner]
    details = [{TOTAL: total} for total in totals] or [{}, {}]
    return Scoreline(tuple(Line(tokens[side], place=places[side], details=details[side]) for side in (0, 1)))


def _check_tokens(tokens: list[int] | tuple[int, int], field: str) -> None:
    if not is_final_score(tokens):
        raise BadInput({field: _("Give each side's Victory tokens. A game ends 2–0, 2–1 or 2–2.")})


class TokensForm(ScoreForm):
    scored_in = gettext_lazy("enter Victory tokens")

    def __init__(self, match: Document, best_of: int, **binding: Any) -> None:
        super().__init__(match, best_of, **binding)
        self.fields["games"].help_text = _(
            "Optional. The tokens of each, such as 2-0, 1-2, with ? for a 2–2."
        )
        for name, side in zip(SIDES, match["sides"], strict=True):
            label = _("Total Value of %s") % (side["name"] or side["source"])
            self.fields[f"{name}_total"] = small_number(label, side.get("details", {}).get(TOTAL), MAX_SCORE)

    @property
    def tiebreak(self) -> Tiebreak | None:
        if self.best_of > 1:
            return None
        return Tiebreak(_("Total Values, at 2–2"), self["home_total"], self["away_total"])

    def scoreline(self) -> Scoreline:
        plain, totals = super().scoreline(), [self.cleaned_data[f"{name}_total"] for name in SIDES]
        if None in totals and not plain.forfeited and [line.score for line in plain.lines] == [2, 2]:
            raise BadInput({"home_total": _("At 2–2 the lower total Value wins. Give both teams' totals.")})
        lines = (
            replace(line, details={TOTAL: total}) for line, total in zip(plain.lines, totals, strict=True)
        )
        return replace(plain, lines=tuple(lines))
