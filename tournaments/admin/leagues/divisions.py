"""Adding and changing divisions."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.leagues.base import LeagueAction
from tournaments.admin.leagues.editing import TitleForm
from tournaments.admin.leagues.play_offs import play_off_fields, with_play_offs
from tournaments.admin.option_fields import option_field
from tournaments.admin.sport_fields import event_sport_fields
from tournaments.engine.formats import round_robin
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.new_entrants import NewEntrant
from tournaments.exchange.entrant_list import entrants_as_text, read_pasted_entrants
from tournaments.exchange.people_list import read_team, team_in_a_line
from tournaments.exchange.reading.limits import MAX_CELL_LENGTH
from tournaments.exchange.reading.sheet import Reading
from tournaments.forms import DeskForm
from tournaments.hosts.catalogue import FORMATS
from tournaments.models import Division
from tournaments.services.change import Confirmation
from tournaments.services.events.setup import checked_entrant
from tournaments.services.leagues.divisions import (
    PLACING_POINTS,
    NewDivision,
    add_division,
    delete_division,
    edit_division,
)
from tournaments.services.leagues.joining import join_division

_TEAMS = _("Write a pair as “Ann + Ben”, and a team as “Owls: Ann, Ben, Cy”.")
_OPTIONS = {
    name: option
    for name, option in FORMATS[round_robin.FORMAT.name].options.model_fields.items()
    if name != "groups"  # a division is one table
}


class NumbersField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[float]:
        return [forms.FloatField().clean(part) for part in super().clean(value).replace(",", " ").split()]


class RulesForm(TitleForm):
    promoted = forms.IntegerField(label=_("Promoted"), initial=0, help_text=_("To the division above."))
    relegated = forms.IntegerField(label=_("Relegated"), initial=0, help_text=_("To the division below."))

    def __init__(self, *args: Any, kind: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if kind == Division.Kind.SERIES:
            points = NumbersField(
                label=_("Points by placing"),
                initial=PLACING_POINTS,
                help_text=_("From first place down. Lower places get none."),
            )
            best = forms.IntegerField(
                label=_("Best events counted"),
                required=False,
                help_text=_("Leave it empty to count them all."),
            )
            self.add_field("placing_points", points)
            self.add_field("best_counted", best)
        self._rules = list(self.fields)

    def rules(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self._rules}


class NewDivisionForm(RulesForm):
    def __init__(self, *args: Any, kind: str, **kwargs: Any) -> None:
        super().__init__(*args, kind=kind, **kwargs)
        self._kind, is_a_series = kind, kind == Division.Kind.SERIES
        players = forms.CharField(
            label=_("Players"),
            widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
            required=not is_a_series,
            help_text=_("Anyone who enters one of its events joins it.")
            if is_a_series
            else format_lazy("{} {}", _("One on each line."), _TEAMS),
        )
        self.add_field("players", players)
        self._options = [] if is_a_series else sorted(_OPTIONS, key=lambda name: name == "mode")
        fields = {} if is_a_series else dict(event_sport_fields())
        fields |= {name: option_field(_OPTIONS[name], default_varies=False) for name in self._options}
        self._options = list(fields)
        for name, field in fields.items():
            self.add_field(name, field)
        for name, field in () if is_a_series else play_off_fields().items():
            self.add_field(name, field)

    def division(self) -> NewDivision:
        typed = self.cleaned_data
        options = {name: typed[name] for name in self._options if typed[name] is not None}
        if "game" not in options:
            options.pop("mode", None)
        return NewDivision(
            typed["name"],
            self._kind,
            read_pasted_entrants(typed["players"], reading=Reading(notices=self.notices)),
            self.rules(),
            with_play_offs(options, typed),
        )

    def field_for(self, path: str) -> str | None:
        renamed = {"entrants": "players", "options.stages": "play_off_size"}
        return super().field_for(renamed.get(path, path.removeprefix("options.")))


class AddRoundRobin(LeagueAction):
    title, button = _("Add a round robin"), _("Add the division")
    form_class = NewDivisionForm
    kind = Division.Kind.ROUND_ROBIN

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"kind": self.kind}

    def get_initial(self) -> dict[str, Any]:
        """A first season has none before it to start from, so those who signed up are offered here."""
        rows = self.league.sign_ups.newcomers() if self.season.number == 1 else ()
        return {"players": entrants_as_text([row.as_an_entrant for row in rows])} if rows else {}

    def perform(self, form: NewDivisionForm, confirm: Confirmation) -> str:
        new = form.division()
        name = self.once(lambda: add_division(self.league.pk, self.season.number, new, by=self.actor).name)
        return gettext("%s is added.") % name


class AddSeries(AddRoundRobin):
    title = _("Add a series")
    explanation = _("Its events can be in any format or game. Each gives points by placing.")
    kind = Division.Kind.SERIES


class EditDivision(LeagueAction):
    title, button = _("Division"), _("Save")
    template_name = "admin/leagues/division.html"

    def get_form(self, form_class: Any = None) -> RulesForm:
        form = RulesForm(kind=self.division.kind, **self.get_form_kwargs())
        form.add_field(
            "position", forms.IntegerField(label=_("Position"), help_text=_("1 is the top division."))
        )
        form.initial = {name: getattr(self.division, name) for name in form.fields}
        form.initial["position"] = self.season.divisions.filter(position__lte=self.division.position).count()
        return form

    def perform(self, form: RulesForm, confirm: Confirmation) -> str:
        edit_division(self.league.pk, self.division.pk, by=self.actor, **form.cleaned_data)
        return gettext("Saved.")


class DeleteDivision(LeagueAction):
    title = button = _("Delete the division")
    explanation = _("Its events stay, with their results, but no longer count in the league.")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        delete_division(self.league.pk, self.division.pk, by=self.actor)
        return gettext("%s is deleted.") % self.division.name


class JoinForm(DeskForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH)


class NewcomerForm(DeskForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_CELL_LENGTH, help_text=_TEAMS)


class Join(LeagueAction):
    title = button = _("Add a player")
    explanation = _(
        "In a round robin they get a fixture against everyone. Only play-offs may move to make room."
    )
    form_class = NewcomerForm

    def perform(self, form: NewcomerForm, confirm: Confirmation) -> str:
        name, members = team_in_a_line(form.cleaned_data["name"])
        new = checked_entrant(NewEntrant(name, members=read_team(members)))
        self.once(lambda: join_division(self.league.pk, self.division.pk, new, by=self.actor))
        return gettext("%s has joined.") % new.name
