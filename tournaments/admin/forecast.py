"""The switch that says whether an event shows a forecast."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import EventAction
from tournaments.forms import DeskForm
from tournaments.models import Event
from tournaments.services.change import Confirmation
from tournaments.services.events.editing import set_house_rules


class ForecastForm(DeskForm):
    show_forecast = forms.ChoiceField(label=_("Show the forecast"), choices=Event.ShowForecast.choices)


class SwitchForecast(EventAction):
    title, button = _("Forecast"), _("Save")
    explanation = _(
        "The public page can show each entrant’s chance to advance and to win, and who is already out. "
        "Without ratings, all count as equally strong. Most tabletop games have no forecast."
    )
    form_class = ForecastForm

    def get_initial(self) -> dict[str, Any]:
        return {"show_forecast": self.event.show_forecast}

    def perform(self, form: ForecastForm, confirm: Confirmation) -> str:
        set_house_rules(self.event.pk, by=self.actor, **form.cleaned_data)
        return gettext("Saved.")

    def get_success_url(self) -> str:
        return reverse("admin:screens", args=[self.event.pk])
