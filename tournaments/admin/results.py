"""Entering, clearing and simulating one match's result."""

import re
from functools import cached_property
from typing import Any

from django import forms
from django.http import Http404
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import EventAction, EventPage
from tournaments.board.match_document import read_match
from tournaments.board.matches import load_matches
from tournaments.board.shapes import BoardMatch
from tournaments.board.wording import side_name
from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.scores import Game, Line, Scoreline, games_as_text
from tournaments.forms import DeskForm, VersionForm, small_number
from tournaments.hosts.forms import GameResultForm
from tournaments.models import Role
from tournaments.services.change import Confirmation
from tournaments.services.results import clear_result, record_result
from tournaments.services.simulating import request_simulation

_SIDES = ("home", "away")
_BOTH = "both"
_GAME_MATCH = "admin/desk/game_match.html"


class GamesField(forms.Field):
    def to_python(self, value: Any) -> tuple[Game, ...]:
        games: list[Game] = []
        for text in re.sub(r"\s*[-–:]\s*", "-", value or "").replace(",", " ").split():
            scores = re.fullmatch(r"([0-9]{1,4})-([0-9]{1,4})", text)
            if not scores and text != "?":
                raise forms.ValidationError(gettext("“%s” is not a score like 11-7.") % text)
            games.append((int(scores[1]), int(scores[2])) if scores else None)
        return tuple(games)


class ResultForm(VersionForm):
    extra_time = forms.BooleanField(
        label=_("Extra time"), required=False, widget=forms.CheckboxInput({"class": "plain"})
    )

    games = GamesField(
        label=_("Each game’s score"),
        required=False,
        help_text=_("Optional. In order, such as 11-7, 9-11, 11-5, with ? for one that nobody noted."),
    )

    def __init__(self, *args: Any, match: BoardMatch, best_of: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"auto_id": f"match-{match['id']}-%s"})
        self.match, self.best_of = match, best_of
        self.initial = {
            "version": match["version"],
            "extra_time": match["extra_time"],
            "games": games_as_text(match["games"]),
        }
        forfeits = []
        for name, side in zip(_SIDES, match["sides"], strict=True):
            self.fields[f"{name}_score"] = small_number(
                gettext("Score of %s") % side_name(side), side["score"], MAX_SCORE
            )
            self.fields[f"{name}_penalties"] = small_number(
                gettext("Penalties of %s") % side_name(side), side["penalties"], MAX_SCORE
            )
            forfeits.append((name, gettext("%s forfeited") % side_name(side)))
            if side["forfeit"]:
                self.initial["forfeit"] = _BOTH if "forfeit" in self.initial else name
        choices = [("", gettext("No forfeit")), *forfeits, (_BOTH, gettext("Both forfeited"))]
        self.add_field(
            "forfeit", forms.ChoiceField(label=gettext("Forfeit"), choices=choices, required=False)
        )

    def scoreline(self) -> Scoreline:
        typed = self.cleaned_data
        lines = (
            Line(typed[f"{name}_score"], typed[f"{name}_penalties"], typed["forfeit"] in (name, _BOTH))
            for name in _SIDES
        )
        return Scoreline(tuple(lines), typed["extra_time"], typed["games"])


def result_form(page: EventPage, match: BoardMatch, **binding: Any) -> ResultForm | GameResultForm:
    if page.host:
        return page.host.result_form(page.board, match, **binding)
    return ResultForm(match=match, best_of=page.board["stages"][0]["best_of"], **binding)


class MatchAction(EventAction):
    template_name = "admin/desk/match.html"
    role = Role.SCOREKEEPER

    @cached_property
    def match(self) -> BoardMatch:
        if not self.event.matches.filter(pk=self.kwargs["match_id"]).exists():
            raise Http404
        return read_match(self.kwargs["match_id"])

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        title = gettext("Match %(number)d, %(label)s") % self.match
        return super().get_context_data(title=title, match=self.match, **context)

    def page_showing_the_change(self) -> str:
        return reverse("admin:match", args=[self.event.pk, self.match["id"]])


class EnterResult(MatchAction):
    def get_form(self, form_class: Any = None) -> ResultForm | GameResultForm:
        return result_form(self, self.match, **self.get_form_kwargs())

    def get_template_names(self) -> list[str]:
        return [_GAME_MATCH if self.host else self.template_name]

    def perform(self, form: ResultForm | GameResultForm, confirm: Confirmation) -> str:
        version, scoreline = form.cleaned_data["version"], form.scoreline()
        record_result(self.match["id"], scoreline, seen_version=version, by=self.actor, confirm=confirm)
        [saved] = load_matches(self.event.matches.filter(pk=self.match["id"]))
        outcome, names = saved.state.outcome, list(map(side_name, self.match["sides"]))
        return gettext("Saved: %s.") % outcome.scoreline.between(names) if outcome else gettext("Saved.")


class ClearResult(MatchAction):
    template_name = EventAction.template_name
    form_class = VersionForm
    button = _("Clear the result")

    def get_initial(self) -> dict[str, Any]:
        return {"version": self.match["version"]}

    def perform(self, form: VersionForm, confirm: Confirmation) -> str:
        clear_result(
            self.match["id"], seen_version=form.cleaned_data["version"], by=self.actor, confirm=confirm
        )
        return gettext("The result of match %d is cleared.") % self.match["number"]


class Simulate(MatchAction):
    template_name = EventAction.template_name
    role = Role.ORGANISER
    button = _("Simulate")
    explanation = _("A worker plays the match from the two ratings. The result is marked as simulated.")

    def get_form(self, form_class: Any = None) -> DeskForm:
        """A game's line-up is typed into its result form."""
        return result_form(self, self.match, **self.get_form_kwargs()) if self.host else super().get_form()

    def get_template_names(self) -> list[str]:
        return [_GAME_MATCH if self.host else self.template_name]

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        lineup = form.lineup() if isinstance(form, GameResultForm) else None
        request_simulation(self.match["id"], lineup, by=self.actor)
        return gettext("A worker is playing match %d.") % self.match["number"]
