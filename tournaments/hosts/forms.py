"""The desk's forms for a match, and those that each game fills in for itself."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.errors import BadInput
from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.scores import Game, Line, Scoreline, games_as_text, games_from_text
from tournaments.engine.scoring.running import RunningScore
from tournaments.forms import DeskForm, VersionForm, small_number

SIDES = ("home", "away")
_BOTH = "both"


class MatchForm(VersionForm):
    def __init__(self, match: Mapping[str, Any], **binding: Any) -> None:
        super().__init__(**binding | {"auto_id": f"match-{match['id']}-%s"})
        self.match, self.initial = match, {"version": match["version"]}


class ResultForm(MatchForm):
    """A game's is drawn by its `_result.html`."""

    # Titled fields for the first side's details, which that player fills in on their own phone.
    own_extras: Sequence[tuple[str, forms.BoundField]] = ()
    has_a_running_score = False

    @property
    def leads_with_its_table(self) -> bool:
        """Whether the desk puts the table first, as what people call out."""
        return "by_places" in self.match or "sport" in self.match

    def scoreline(self) -> Scoreline:
        raise NotImplementedError

    def own_details(self) -> Mapping[str, Any]:
        return {}


class LineupForm(MatchForm):
    """What a worker plays a match from. It is drawn by the game's `_lineup.html`."""

    def lineup(self) -> object:
        raise NotImplementedError


class FactsForm(DeskForm):
    title: object
    correcting: object  # the link to all of them
    explanation: object = ""

    @property
    def has_blanks(self) -> bool:
        return any(field.initial is None for field in self)

    def refuse_overtaken(self) -> bool:
        """Refuse, once, a value for a field that someone else has filled in since the page was drawn."""
        is_refused = False
        for name in self.changed_data:
            field = self[name]
            seen, stored = self.data.get(field.html_initial_name), field.initial
            if seen is None or not all(field.field.has_changed(stored, one) for one in (seen, field.data)):
                continue
            shown = "" if stored is None else str(stored)
            message = gettext("It became “%s” after you opened this page. Save again to replace that.")
            self.add_error(name, message % (shown or "—"))
            self.data = {**dict(self.data.items()), field.html_initial_name: shown}
            is_refused = True
        return is_refused

    def facts(self) -> Mapping[int, Mapping[str, Any]]:
        """Only those that were changed, so that two desks don't undo each other."""
        raise NotImplementedError

    def facts_by_stage(self) -> Mapping[str, Mapping[int, Mapping[str, Any]]]:
        """By the stage's name or position, where an entrant plays several games."""
        return {"": self.facts()}


class GamesField(forms.Field):
    def to_python(self, value: Any) -> tuple[Game, ...]:
        try:
            return games_from_text(value or "")
        except BadInput as refusal:
            raise forms.ValidationError(refusal.messages) from refusal


class Tiebreak(NamedTuple):
    label: str
    home: forms.BoundField
    away: forms.BoundField


class Legs(NamedTuple):
    """One side's goals in a tie's first leg, and over both."""

    first: int
    aggregate: int
    field: str  # the name of the one that takes the second leg's


class ScoreForm(ResultForm):
    scored_in: object = ""  # a hint for the desk, where the score isn't plain goals or points
    has_a_running_score = True
    extra_time = forms.BooleanField(
        label=_("Extra time"), required=False, widget=forms.CheckboxInput({"class": "plain"})
    )

    games = GamesField(
        label=_("Each game’s score"),
        required=False,
        help_text=_("Optional. In order, such as 11-7, 9-11, 11-5, with ? for one that nobody noted."),
    )

    def __init__(self, match: Mapping[str, Any], best_of: int = 1, **binding: Any) -> None:
        super().__init__(match, **binding)
        self.best_of = best_of
        self.initial = {
            **self.initial,
            "extra_time": match["extra_time"],
            "games": games_as_text(match["games"]),
        }
        forfeits = []
        for name, side in zip(SIDES, match["sides"], strict=True):
            who = side["name"] or side["source"]
            self.fields[f"{name}_score"] = small_number(
                gettext("Score of %s") % who, side["score"], MAX_SCORE
            )
            self.fields[f"{name}_penalties"] = small_number(
                gettext("Penalties of %s") % who, side["penalties"], MAX_SCORE
            )
            forfeits.append((name, gettext("%s forfeited") % who))
            if side["forfeit"]:
                self.initial["forfeit"] = _BOTH if "forfeit" in self.initial else name
        choices = [("", gettext("No forfeit")), *forfeits, (_BOTH, gettext("Both forfeited"))]
        self.add_field(
            "forfeit", forms.ChoiceField(label=gettext("Forfeit"), choices=choices, required=False)
        )

    @property
    def tiebreak(self) -> Tiebreak | None:
        """What splits a level score."""
        if self.match["group"] is not None or self.best_of > 1 or self.match["leg"] == 1:
            return None
        label = (
            gettext("Penalties, if the tie is level") if self.match["leg"] else gettext("Penalties, if level")
        )
        return Tiebreak(label, self["home_penalties"], self["away_penalties"])

    @property
    def legs(self) -> list[Legs]:
        """For a second leg, once the first is played. The aggregate follows what was typed."""
        sides = self.match["sides"]
        if any(side["aggregate"] is None for side in sides):
            return []
        stored = Scoreline(tuple(Line(side["score"], forfeit=side["forfeit"]) for side in sides))
        found = []
        for name, side, second in zip(SIDES, sides, stored.goals_that_count, strict=True):
            first, field = side["aggregate"] - second, f"{name}_score"
            typed = getattr(self, "cleaned_data", {}).get(field, second)
            found.append(Legs(first, first + (typed or 0), field))
        return found

    def scoreline(self) -> Scoreline:
        typed = self.cleaned_data
        lines = (
            Line(typed[f"{name}_score"], typed[f"{name}_penalties"], forfeit)
            for name, forfeit in zip(SIDES, self.forfeits(), strict=True)
        )
        return Scoreline(tuple(lines), typed["extra_time"], typed["games"])

    def forfeits(self) -> list[bool]:
        return [self.cleaned_data["forfeit"] in (name, _BOTH) for name in SIDES]

    def running_score(self) -> RunningScore:
        return RunningScore([self.cleaned_data[f"{name}_score"] or 0 for name in SIDES])
