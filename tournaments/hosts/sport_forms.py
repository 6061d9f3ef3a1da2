"""A result's form for each kind of scoring. The desk and a player's page draw the same one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.limits import MAX_BEST_OF, MAX_SCORE
from tournaments.engine.rules import SportRules
from tournaments.engine.scores import HALF, TRIES, Game, Line, Scoreline, score_as_text
from tournaments.engine.scoring.running import RunningScore, has_a_running_score
from tournaments.engine.scoring.sets import rules_of
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.scoring.tries import TRY
from tournaments.engine.sports import sport_named
from tournaments.forms import TextBox, small_number
from tournaments.hosts.forms import SIDES, ScoreForm, Tiebreak
from tournaments.hosts.typed_sets import match_score_in, sets_from_text

_RETIRED = "%s-retired"
_MOST_TAPPED = 7  # a longer best-of has too many results for a row of buttons
_MOST_TAPPED_AT_TIME = 3
_LONGEST_SETS = 1000
_NUMBER = re.compile("[0-9]{1,4}")


@dataclass(frozen=True)
class Tap:
    """A whole result on one button."""

    scoreline: Scoreline
    keys: str = ""  # that press it at the desk

    @cached_property
    def scores(self) -> list[float | None]:
        return [line.shown_score for line in self.scoreline.lines]

    @cached_property
    def text(self) -> str:
        numbers = [*self.scores, self.scoreline.drawn_games or None]
        return "–".join(filter(None, map(score_as_text, numbers)))

    @cached_property
    def value(self) -> str:
        tiebreak = "" if self.scoreline.lines[0].penalties is None else f" {SIDES[self.winner or 0]}"
        return self.text.replace("–", "-").replace("½", "0.5") + tiebreak

    @cached_property
    def winner(self) -> int | None:
        return self.scoreline.winning_side


class Button(NamedTuple):
    value: str
    text: str
    keys: str
    winner: int | None
    name: str  # the winner's
    is_stored: bool


class SportForm(ScoreForm):
    """What all sports share. It is drawn by `admin/desk/_sport.html` and `pages/seat/_sport.html`."""

    def __init__(self, match: Mapping[str, Any], terms: Terms, **binding: Any) -> None:
        super().__init__(match, terms.best_of, **binding)
        self.terms, self.parts = terms, terms.scoring.parts(terms)
        self.words = sport_named(terms.sport.name).words
        self.has_a_running_score = has_a_running_score(terms)
        self.names = [side["name"] or side["source"] for side in match["sides"]]
        self.fields["tap"] = forms.CharField(label=_("Result"), required=False)
        self.fields["extra_time"].label = _(self.words.extra_time)
        if "retired" in self.parts:
            self._offer_retirements()

    def _offer_retirements(self) -> None:
        ending = self.fields["forfeit"]
        assert isinstance(ending, forms.ChoiceField)
        retirements = [(_RETIRED % side, _("%s retired") % who) for side, who in self._named()]
        _none, *forfeits = ending.choices  # type: ignore[misc]
        ending.label = _("Forfeit or retirement")
        ending.choices = [("", _("Played to the end")), *retirements, *forfeits]
        for name, side in zip(SIDES, self.match["sides"], strict=True):
            if side.get("retired"):
                self.initial["forfeit"] = _RETIRED % name

    def _named(self) -> list[tuple[str, str]]:
        return list(zip(SIDES, self.names, strict=True))

    def _add_pair(self, part: str, title: str, stored: list[int | None], most: int, least: int = 0) -> None:
        for (side, who), value in zip(self._named(), stored, strict=True):
            label = _("%(what)s of %(name)s") % {"what": title, "name": who}
            self.fields[f"{side}_{part}"] = small_number(label, value, most, least)

    def _stored(self, part: str) -> list[Any]:
        return [side[part] for side in self.match["sides"]]

    @property
    def is_unusual(self) -> bool:
        """Whether a player's page has something in the fields that it keeps folded away."""
        folded = ["forfeit", "drawn_games", *(["home_score"] if self.terms.sport.sets else [])]
        return any(self[name].value() not in (None, "") for name in folded if name in self.fields)

    @property
    def side_titles(self) -> list[str]:
        """White and Black, for the desk."""
        return [_(title) for title in self.words.sides or ()]

    @property
    def tiebreak(self) -> Tiebreak | None:
        return None

    @property
    def taps(self) -> list[Tap]:
        """From the first side's best to the second's."""
        return []

    @cached_property
    def buttons(self) -> list[Button]:
        stored = self._stored("score"), self.match.get("drawn_games", 0)
        won = self._stored_winner()
        return [
            Button(
                tap.value,
                tap.text,
                tap.keys,
                tap.winner,
                "" if tap.winner is None else self.names[tap.winner],
                stored == (tap.scores, tap.scoreline.drawn_games)
                and won == tap.winner
                and "forfeit" not in self.initial,
            )
            for tap in self.taps
        ]

    def _stored_winner(self) -> int | None:
        lines = (Line.scoring(side["score"], penalties=side["penalties"]) for side in self.match["sides"])
        return Scoreline(tuple(lines)).winning_side

    @property
    def buttons_by_outcome(self) -> list[tuple[str, list[Button]]]:
        """The titles are for the first side's own page."""
        titles = {0: _("I won"), None: _("Draw"), 1: _("I lost")}
        return [
            (titles[winner], list(same)) for winner, same in groupby(self.buttons, lambda one: one.winner)
        ]

    def scoreline(self) -> Scoreline:
        """A button says all there is to say. A forfeit keeps only a score that is awarded."""
        typed = self.cleaned_data
        if typed["tap"]:
            if tap := next((tap for tap in self.taps if tap.value == typed["tap"]), None):
                return self._tapped(tap.scoreline)
            raise BadInput({"tap": _("This match can't end so. Reload the page.")})
        forfeits = self.forfeits()
        if any(forfeits):
            scores = [typed.get(f"{side}_score") for side in SIDES]
            if scores == self._stored("score") and "forfeit" not in self.initial:  # left over from play
                scores = [None, None]
            return Scoreline(tuple(Line(n, forfeit=out) for n, out in zip(scores, forfeits, strict=True)))
        played = self._typed()
        lines = (
            replace(line, retired=typed["forfeit"] == _RETIRED % side)
            for side, line in zip(SIDES, played.lines, strict=True)
        )
        return replace(played, lines=tuple(lines))

    def _tapped(self, scoreline: Scoreline) -> Scoreline:
        return scoreline

    def _typed(self) -> Scoreline:
        return super().scoreline()

    def running_score(self) -> RunningScore:
        typed = self.cleaned_data
        if typed["games"] and all(typed.get(f"{side}_score") is None for side in SIDES):
            return RunningScore((), typed["games"])
        return RunningScore([typed.get(f"{side}_score") or 0 for side in SIDES], typed["games"])


class GoalsForm(SportForm):
    def __init__(self, match: Mapping[str, Any], terms: Terms, **binding: Any) -> None:
        super().__init__(match, terms, **binding)
        least, most = terms.sport.scores
        if (least, most) != (0, MAX_SCORE):
            self._add_pair("score", _("Score"), self._stored("score"), most, least)
        if self._has_a_tiebreak:
            self._add_pair("penalties", _(self.words.shoot_out), self._stored("penalties"), MAX_SCORE)
        if terms.sport.tries:
            noted = [side.get("details", {}).get(TRIES) for side in match["sides"]]
            self._add_pair(TRIES, _("Tries"), noted, MAX_SCORE)

    @property
    def _has_a_tiebreak(self) -> bool:
        return "penalties" in self.parts and not self.terms.may_be_drawn

    @property
    def tiebreak(self) -> Tiebreak | None:
        if not self._has_a_tiebreak:
            return None
        label = _("%s, if the tie is level") if self.match["leg"] else _("%s, if level")
        return Tiebreak(label % _(self.words.shoot_out), self["home_penalties"], self["away_penalties"])

    @property
    def asks_extra_time(self) -> bool:
        return "extra_time" in self.parts and not self.terms.may_be_drawn

    def _typed(self) -> Scoreline:
        played, sport = super()._typed(), self.terms.sport
        if not sport.tries:
            return played
        tries = [self.cleaned_data[f"{side}_{TRIES}"] for side in SIDES]
        best = max(line.score or 0 for line in played.lines)
        if None in tries and self.match["group"] is not None and 0 < sport.try_bonus * TRY <= best:
            message = _("Give both sides' tries: %d or more earn a bonus point.")
            raise BadInput({"sides.details": message % sport.try_bonus})
        lines = (
            line if count is None else replace(line, details={TRIES: count})
            for line, count in zip(played.lines, tries, strict=True)
        )
        return replace(played, lines=tuple(lines))


@lru_cache(maxsize=64)
def _chess_taps(terms: Terms) -> list[Tap]:
    """A knockout's draw has a button for each winner of the tiebreak."""
    draws = [Tap(_drawn_game(None, None), "5 = .")]
    if terms.needs_winner:
        draws = [Tap(_drawn_game(1, 0), "1"), Tap(_drawn_game(0, 1), "0")]
    return [Tap(Scoreline.of(1, 0), "1"), *draws, Tap(Scoreline.of(0, 1), "0")]


class ChessForm(SportForm):
    def __init__(self, match: Mapping[str, Any], terms: Terms, **binding: Any) -> None:
        super().__init__(match, terms, **binding)
        del self.fields["home_score"], self.fields["away_score"]

    @property
    def taps(self) -> list[Tap]:
        return _chess_taps(self.terms)

    def _tapped(self, scoreline: Scoreline) -> Scoreline:
        """A tiebreak keeps its stored score while its winner stays the same."""
        stored = _drawn_game(*self._stored("penalties"))
        is_the_same = scoreline.lines[0].half and stored.winning_side == scoreline.winning_side
        return stored if is_the_same else scoreline

    def _typed(self) -> Scoreline:
        raise BadInput({"tap": _("Choose 1–0, ½–½ or 0–1, or say who forfeited.")})


def _drawn_game(*tiebreak: int | None) -> Scoreline:
    return Scoreline(tuple(Line.scoring(HALF, penalties=score) for score in tiebreak))


@lru_cache(maxsize=64)
def _game_taps(terms: Terms) -> list[Tap]:
    if terms.best_of > _MOST_TAPPED:
        return []
    wins, draws = [Scoreline.of(terms.to_win, lost) for lost in range(terms.to_win)], []
    if terms.sport.ends_at_time and terms.best_of <= _MOST_TAPPED_AT_TIME:
        wins += [Scoreline.of(won, 0) for won in range(1, terms.to_win)]
        if terms.may_be_drawn:
            agreed = replace(Scoreline.of(0, 0), drawn_games=terms.best_of)
            draws = [*(Scoreline.of(won, won) for won in range(1, terms.to_win)), agreed]
    return [Tap(one) for one in (*wins, *draws, *(win.swapped() for win in reversed(wins)))]


class GamesForm(SportForm):
    def __init__(self, match: Mapping[str, Any], terms: Terms, **binding: Any) -> None:
        super().__init__(match, terms, **binding)
        if "drawn_games" in self.parts:
            stored = match.get("drawn_games") or None
            self.fields["drawn_games"] = small_number(_("Drawn games"), stored, MAX_BEST_OF)

    @property
    def taps(self) -> list[Tap]:
        return _game_taps(self.terms)

    def _tapped(self, scoreline: Scoreline) -> Scoreline:
        """It takes along the drawn games in the box, unless they are those of a stored agreed draw."""
        typed = self.cleaned_data
        if scoreline.drawn_games:
            return scoreline
        is_left_over = (
            self._stored("score") == [0, 0] and typed.get("drawn_games") == self.match["drawn_games"]
        )
        drawn = 0 if is_left_over else typed.get("drawn_games") or 0
        return replace(scoreline, extra_time=typed["extra_time"], games=typed["games"], drawn_games=drawn)

    def _typed(self) -> Scoreline:
        return replace(super()._typed(), drawn_games=self.cleaned_data.get("drawn_games") or 0)


class SetBox(NamedTuple):
    name: str
    label: str
    value: object
    most: int  # that anyone is likely to score, so that the box knows when it is full


class SetsForm(SportForm):
    """The sets come as text from the desk, and from a phone in a pair of boxes each."""

    def __init__(self, match: Mapping[str, Any], terms: Terms, **binding: Any) -> None:
        super().__init__(match, terms, **binding)
        units = self.words.units
        for side, who in self._named():
            score = self.fields[f"{side}_score"]
            score.label = _("%(Scores)s won by %(name)s") % {**units, "name": who}
            score.widget.attrs["aria-label"] = score.label
            if match["games"] and all(match["games"]):  # so that it follows a corrected set too
                score.initial = None
        label = _("Each %(score)s’s score") % units
        look = {"class": "plain-input sets", "aria-label": label, "autocomplete": "off", "data-first": True}
        self.fields["games"] = forms.CharField(
            label=label,
            required=False,
            max_length=_LONGEST_SETS,
            widget=TextBox({**look, "placeholder": self._example()}),
        )

    def _example(self) -> str:
        target, lost = (rules := rules_of(0, self.terms)).target, rules.target * 2 // 3
        if self.terms.best_of == 1:
            return f"{target}-{lost}"
        about = {"sets": f"{target}-{lost} {lost}-{target} …", "won": f"{self.terms.to_win}-1"}
        return _("%(sets)s or just %(won)s") % about

    @cached_property
    def set_boxes(self) -> list[tuple[str, list[SetBox]]]:
        rows, stored = [], dict(enumerate(self.match["games"]))
        for index in range(self.terms.best_of):
            title, rules = f"{self.words.units['Score']} {index + 1}", rules_of(index, self.terms)
            most, boxes = rules.cap or (rules.target + 8) // 10 * 10 + 9, []
            for (side, who), score in zip(self._named(), stored.get(index) or ("", ""), strict=True):
                name = f"{side}_set_{index + 1}"
                value = self.data.get(name, "") if self.is_bound else score
                boxes.append(SetBox(name, f"{title}: {who}", value, most))
            rows.append((title, boxes))
        return rows

    def _sets_in_boxes(self) -> list[Game]:
        """An empty pair is a set that nobody noted, if any follows it."""
        sets: list[Game] = []
        for title, boxes in self.set_boxes:
            home, away = (str(box.value).strip() for box in boxes)
            if (home or away) and not (_NUMBER.fullmatch(home) and _NUMBER.fullmatch(away)):
                raise BadInput({"games": _("%s needs both scores, as whole numbers.") % title})
            sets.append((int(home), int(away)) if home else None)
        while sets and sets[-1] is None:
            sets.pop()
        return sets

    def _typed(self) -> Scoreline:
        typed = self.cleaned_data
        scores, is_over_early = [typed[f"{side}_score"] for side in SIDES], bool(typed["forfeit"])
        sets = self._sets_in_boxes()
        if not is_over_early and (won := match_score_in(typed["games"], self.terms)):
            scores = list(won)
        elif typed["games"]:
            sets = list(sets_from_text(typed["games"], self.terms))
        elif sets and None not in scores and sum(scores) <= self.terms.best_of:
            sets += [None] * (sum(scores) - len(sets))
        if sets and all(sets) and scores == self._stored("score"):
            scores = [None, None]  # they were in the boxes already, and the sets are the later word
        if not (sets or is_over_early) and None in scores:
            raise BadInput(
                {"games": _("Give each %(score)s’s score, or the %(scores)s won.") % self.words.units}
            )
        is_as_stored = scores == self._stored("score")
        lines = (
            Line(score, details=side.get("details", {}) if is_as_stored else {})
            for score, side in zip(scores, self.match["sides"], strict=True)
        )
        return Scoreline(tuple(lines), games=tuple(sets))

    def running_score(self) -> RunningScore:
        self.cleaned_data["games"] = sets_from_text(self.cleaned_data["games"], self.terms)
        running = super().running_score()
        return RunningScore((), running.games) if running.games and all(running.games) else running


_FORMS: dict[str, type[SportForm]] = {
    "goals": GoalsForm,
    "chess": ChessForm,
    "games": GamesForm,
    "sets": SetsForm,
}


def terms_of_match(match: Mapping[str, Any], rules: SportRules) -> Terms:
    """Return enough to say what its result may hold. A second leg's lacks the first's goals."""
    return Terms(match["best_of"], match["group"] is None and match["leg"] != 1, match["leg"], sport=rules)


def sport_form(match: Mapping[str, Any], terms: Terms, **binding: Any) -> SportForm:
    return _FORMS[terms.scoring.name](match, terms, **binding)
