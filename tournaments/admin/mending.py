"""Mending an event's rules after the start."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import EventAction
from tournaments.admin.leagues.play_offs import play_off_fields, with_play_offs
from tournaments.admin.option_fields import option_field
from tournaments.admin.option_sets import OptionSet
from tournaments.admin.sport_fields import event_sport_fields
from tournaments.admin.value_fields import is_chosen
from tournaments.exchange.entrant_list import as_pasted_text
from tournaments.forms import DeskForm
from tournaments.hosts.catalogue import FORMATS, HOSTS, GameChoice
from tournaments.services.change import Confirmation
from tournaments.services.events.mending import mend_options
from tournaments.services.games.stand_ins import players_of
from tournaments.services.leagues.division_event import is_a_divisions_table


class RulesForm(DeskForm):
    """A format's options, but for a game's, which are fixed."""

    def __init__(self, *args: Any, format_name: str, may_gain_play_offs: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        chosen = FORMATS[format_name]
        for name, field in event_sport_fields() if chosen.takes_a_sport else ():
            self.add_field(name, field)
        for name, option in chosen.options.model_fields.items():
            if format_name not in HOSTS and name not in GameChoice.model_fields:
                self.add_field(name, option_field(option, default_varies=name in chosen.defaults))
        self._play_offs = play_off_fields() if may_gain_play_offs else {}
        for name, field in self._play_offs.items():
            self.add_field(name, field)

    @property
    def option_set(self) -> OptionSet:
        return OptionSet([], list(self))

    def mended(self, old: Mapping[str, Any]) -> dict[str, Any]:
        """An option that was left alone stays as it was stored."""
        kept = {name: value for name, value in old.items() if self.cleaned_data.get(name, value) == value}
        typed = {name: one for name, one in self.cleaned_data.items() if name not in self._play_offs}
        options = kept | {name: one for name, one in typed.items() if is_chosen(self.fields[name], one)}
        return dict(with_play_offs(options, self.cleaned_data))

    def field_for(self, path: str) -> str | None:
        """Whatever is refused of a chain is about one of its stages."""
        if (builder := self.option_set.builder) and path.removeprefix("options.") not in self.fields:
            return builder.name
        if self._play_offs and path == "options.stages":
            return "play_off_size"
        return super().field_for(path.removeprefix("options."))


class MendRules(EventAction):
    title = _("Change the rules")
    template_name = "admin/desk/rules.html"
    form_class = RulesForm

    def get_form_kwargs(self) -> dict[str, Any]:
        may_gain = is_a_divisions_table(self.event) and "stages" not in self.event.options
        return super().get_form_kwargs() | {"format_name": self.event.format, "may_gain_play_offs": may_gain}

    def get_initial(self) -> dict[str, Any]:
        return dict(self.event.options)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(listed=lambda: as_pasted_text(players_of(self.event)), **context)

    def perform(self, form: RulesForm, confirm: Confirmation) -> str:
        if (options := form.mended(self.event.options)) == self.event.options:
            return gettext("The rules are as they were.")
        mend_options(self.event.pk, options, by=self.actor, confirm=confirm)
        if form.cleaned_data.get("play_off_size"):
            return gettext("The play-offs are added. To give them dates, set the league’s nights again.")
        return gettext("The rules are changed.")
