"""Creating an event, and changing its settings."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import FormView

from games.core.errors import Refusal
from tournaments.admin.base import AdminPage, DeskForm, EventAction
from tournaments.admin.option_fields import option_field
from tournaments.board.wording import format_title
from tournaments.engine.formats import FORMATS
from tournaments.engine.formats.base import Format
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.exchange.entrant_list import as_pasted_text, read_pasted_entrants
from tournaments.models import Entrant, Event
from tournaments.services.change import Confirmation
from tournaments.services.events import create_event, edit_event
from tournaments.services.setup import Details, Setup, time_zones


class DetailsForm(DeskForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH)
    visibility = forms.ChoiceField(
        label=_("Visibility"),
        choices=Event.Visibility.choices,
        help_text=_("A private event is seen only by those who run it."),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(zone, zone) for zone in time_zones()], initial="UTC"
    )

    def details(self) -> Details:
        return Details(*(self.cleaned_data[name] for name in ("name", "visibility", "time_zone")))

    def setup(self) -> Setup | None:
        return None


@dataclass(frozen=True, slots=True)
class OptionSet:
    formats: list[str]
    fields: list[forms.BoundField]


def _formats_sharing_options() -> list[list[Format[Any]]]:
    families = defaultdict(list)
    for event_format in FORMATS.values():
        families[event_format.options].append(event_format)
    return list(families.values())


def _option_field_name(format_name: str, option: str) -> str:
    family = next(family for family in _formats_sharing_options() if FORMATS[format_name] in family)
    return f"{family[0].name if len(family) == 1 else 'preset'}-{option}"


class SetupForm(DetailsForm):
    """Holds every format's options. Only those of the chosen format are shown and read."""

    format = forms.ChoiceField(
        label=_("Format"), choices=lambda: [(name, format_title(name)) for name in FORMATS]
    )
    entrants = forms.CharField(
        label=_("Entrants"),
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
        strip=False,
        help_text=_(
            "One on each line, best seed first. You can paste cells from a spreadsheet, "
            "with a first row naming the columns: name, group, seed, rating, kind."
        ),
    )
    kind = forms.ChoiceField(
        label=_("Entrants are"),
        choices=Entrant.Kind.choices,
        help_text=_("Unless the list says otherwise. Matches between bank teams are simulated."),
    )
    random_seed = forms.CharField(
        label=_("Random seed"),
        required=False,
        help_text=_("Leave it empty for a fair draw. The same seed repeats every draw and simulated result."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.option_sets = [self._add_options(family) for family in _formats_sharing_options()]

    def _add_options(self, family: list[Format[Any]]) -> OptionSet:
        names = []
        for option, info in family[0].options.model_fields.items():
            names.append(_option_field_name(family[0].name, option))
            varies = any(option in event_format.defaults for event_format in family)
            self.add_field(names[-1], option_field(info, default_varies=varies))
        return OptionSet([event_format.name for event_format in family], [self[name] for name in names])

    def clean(self) -> None:
        for option_set in self.option_sets:
            if self.cleaned_data.get("format") not in option_set.formats:
                for field in option_set.fields:
                    self.errors.pop(field.name, None)

    def field_for(self, path: str) -> str | None:
        if path.startswith("options."):
            path = _option_field_name(self.data["format"], path.removeprefix("options."))
        return super().field_for(path)

    def setup(self) -> Setup:
        typed, name = self.cleaned_data, self.cleaned_data["format"]
        options = {
            option: typed[_option_field_name(name, option)] for option in FORMATS[name].options.model_fields
        }
        return Setup(
            name,
            read_pasted_entrants(typed["entrants"], typed["kind"]),
            {option: value for option, value in options.items() if value is not None},
            typed["random_seed"],
        )


class NewEvent(AdminPage, FormView[SetupForm]):
    title = _("New event")
    template_name = "admin/desk/event_form.html"
    form_class = SetupForm

    def form_valid(self, form: SetupForm) -> HttpResponse:
        try:
            event_id = self.once(lambda: create_event(form.details(), form.setup(), by=self.actor).pk)
        except Refusal as refusal:
            form.add_refusal(refusal)
            return self.form_invalid(form)
        return redirect("admin:desk", event_id)


class EventSettings(EventAction):
    title = _("Settings")
    template_name = "admin/desk/event_form.html"

    def get_form_class(self) -> type[DetailsForm]:
        # A draft's form, posted after the start, must be refused rather than half applied.
        is_draft = self.event.status == Event.Status.DRAFT or "format" in self.request.POST
        return SetupForm if is_draft else DetailsForm

    def get_initial(self) -> dict[str, Any]:
        event = self.event
        initial = {name: getattr(event, name) for name in ("name", "visibility", "time_zone", "format")}
        initial |= {_option_field_name(event.format, name): value for name, value in event.options.items()}
        initial["entrants"] = as_pasted_text(event.entrants.all())
        initial["random_seed"] = event.random_seed if event.random_seed_chosen else ""
        return initial

    def perform(self, form: DetailsForm, confirm: Confirmation) -> str:
        edit_event(self.event.pk, form.details(), form.setup(), by=self.actor)
        return gettext("Saved.")
