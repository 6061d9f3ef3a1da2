"""Result slips, which ask at the table for what the desk will have to type."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext as _

from tournaments.board.order_of_play import has_a_bye
from tournaments.board.shapes import Board, BoardMatch
from tournaments.engine.matches import OPEN
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import result_form
from tournaments.hosts.forms import SIDES, ScoreForm

_PLAIN_FIELDS = {"forfeit", *(f"{side}_{part}" for side in SIDES for part in ("score", "penalties"))}


@dataclass(frozen=True, slots=True)
class Slip:
    match: BoardMatch
    boxes: list[str]  # for each side
    blanks: list[str]  # for the match


def result_slips(board: Board, host: AnyHost | None, matches: Sequence[BoardMatch]) -> list[Slip]:
    return [_slip(board, host, m) for m in matches if m["status"] in OPEN and not has_a_bye(m)]


def _slip(board: Board, host: AnyHost | None, match: BoardMatch) -> Slip:
    if "by_places" in match or len(match["sides"]) > 2:
        return Slip(match, [_("Score"), _("Place")], [])
    form = result_form(None if match["status"] == "waiting" else host, board, match)
    blanks = [
        str(field.label)
        for name, field in form.fields.items()
        if field.label and name not in _PLAIN_FIELDS and _takes_one_value(field)
    ]
    if not isinstance(form, ScoreForm):
        return Slip(match, [_("Won")], blanks)
    if match["best_of"] > 1:
        return Slip(match, [_("Games")], [str(form.fields["games"].label), *blanks])
    if match["leg"] == 2:
        return Slip(match, [_("Score"), _("Penalties")], [_("Extra time"), *blanks])
    return Slip(match, [_("Score"), *([_("If level")] if form.tiebreak else [])], blanks)


def _takes_one_value(field: forms.Field) -> bool:
    is_a_number_or_choice = isinstance(field, forms.IntegerField | forms.ChoiceField)
    return is_a_number_or_choice and not isinstance(field, forms.MultipleChoiceField)
