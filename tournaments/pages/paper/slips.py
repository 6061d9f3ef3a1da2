"""Result slips, which ask at the table for what the desk will have to type."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext as _

from tournaments.board.order_of_play import has_a_bye
from tournaments.board.place_standings import goes_by_places
from tournaments.board.shapes import Board, BoardMatch
from tournaments.board.sports import rules_of_stage, sport_of_match
from tournaments.engine.matches import OPEN
from tournaments.engine.rules import SetRules, SportRules
from tournaments.engine.scoring.sets import rules_of
from tournaments.engine.scoring.terms import Terms
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import result_form
from tournaments.hosts.forms import SIDES, ScoreForm
from tournaments.hosts.sport_forms import terms_of_match

_PLAIN_FIELDS = {"forfeit", *(f"{side}_{part}" for side in SIDES for part in ("score", "penalties"))}
_CHESS_SCORES = ("1", "½", "0")
_MOST_SETS = 7  # with a box each


@dataclass(frozen=True, slots=True)
class Slip:
    match: BoardMatch
    boxes: list[str]  # for each side
    blanks: list[str]  # for the match
    terms: str = ""  # how to fill it in
    is_circled: bool = False  # its first boxes are a game's results, to choose among


def result_slips(board: Board, host: AnyHost | None, matches: Sequence[BoardMatch]) -> list[Slip]:
    rules: dict[int, SportRules] = {}
    for stage in (stage for stage in board["stages"] if "sport" in stage and not goes_by_places(stage)):
        rules |= dict.fromkeys((match["id"] for match in stage["matches"]), rules_of_stage(stage))
    return [
        _sport_slip(match, rules[match["id"]]) if match["id"] in rules else _slip(board, host, match)
        for match in matches
        if match["status"] in OPEN and not has_a_bye(match)
    ]


def _sport_slip(match: BoardMatch, rules: SportRules) -> Slip:
    terms, words = terms_of_match(match, rules), sport_of_match(match).words
    scoring, parts, units = terms.scoring.name, terms.scoring.parts(terms), words.units
    tiebreak = [_(words.shoot_out)] * ("penalties" in parts and not terms.may_be_drawn)
    if scoring == "chess":
        return Slip(match, [*_CHESS_SCORES, *tiebreak], [], _("Circle each player’s score."), is_circled=True)
    blanks = [_(words.extra_time)] * ("extra_time" in parts and not terms.may_be_drawn)
    blanks += [_("Games drawn")] * ("drawn_games" in parts) + [_("Who retired, if anyone")] * (
        "retired" in parts
    )
    if scoring == "games":
        return Slip(match, [_("Games won")], blanks)
    if scoring == "goals":
        return Slip(match, [_("Score"), *[_("Tries")] * rules.tries, *tiebreak], blanks)
    if terms.best_of > _MOST_SETS:
        return Slip(
            match, [units["Scores"]], [_("Each %(score)s") % units, *blanks], _set_terms(terms, units)
        )
    sets = [str(number) for number in range(1, terms.best_of + 1)]
    return Slip(match, [*sets, units["Scores"]], blanks, _set_terms(terms, units))


def _set_terms(terms: Terms, units: dict[str, str]) -> str:
    first, last = (rules_of(index, terms) for index in (0, terms.best_of - 1))
    about = {**units, "first": _target(first), "last": _target(last)}
    if first == last:
        return _("Write each %(score)s’s %(parts)s: %(first)s.") % about
    return _("Write each %(score)s’s %(parts)s: %(first)s. A decider: %(last)s.") % about


def _target(rules: SetRules) -> str:
    if rules.margin == 1:
        return _("to %d") % rules.target
    message = _("to %(target)d, %(margin)d clear, at most %(cap)d")
    return (message if rules.cap else _("to %(target)d, %(margin)d clear")) % dict(rules)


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
