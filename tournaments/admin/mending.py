"""Mending an event's rules after the start."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import EventAction
from tournaments.admin.option_fields import option_field
from tournaments.admin.option_sets import OptionSet
from tournaments.admin.value_fields import is_chosen
from tournaments.exchange.entrant_list import as_pasted_text
from tournaments.forms import DeskForm
from tournaments.hosts.catalogue import FORMATS, HOSTS, GameChoice
from tournaments.services.change import Confirmation
from tournaments.services.events.mending import mend_options


class RulesForm(DeskForm):
    """A format's options, but for a game's, which are fixed."""

    def __init__(self, *args: Any, format_name: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        chosen = FORMATS[format_name]
        for name, option in chosen.options.model_fields.items():
            if format_name not in HOSTS and name not in GameChoice.model_fields:
                self.add_field(name, option_field(option, default_varies=name in chosen.defaults))

    @property
    def option_set(self) -> OptionSet:
        return OptionSet([], list(self))

    def mended(self, old: Mapping[str, Any]) -> dict[str, Any]:
        """An option that was left alone stays as it was stored."""
        kept = {name: value for name, value in old.items() if self.cleaned_data.get(name, value) == value}
        return kept | {
            name: one for name, one in self.cleaned_data.items() if is_chosen(self.fields[name], one)
        }

    def field_for(self, path: str) -> str | None:
        """Whatever is refused of a chain is about one of its stages."""
        if builder := self.option_set.builder:
            return builder.name
        return super().field_for(path.removeprefix("options."))


class MendRules(EventAction):
    title = _("Change the rules")
    template_name = "admin/desk/rules.html"
    form_class = RulesForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"format_name": self.event.format}

    def get_initial(self) -> dict[str, Any]:
        return dict(self.event.options)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(listed=lambda: as_pasted_text(self.event.entrants.all()), **context)

    def perform(self, form: RulesForm, confirm: Confirmation) -> str:
        if (options := form.mended(self.event.options)) == self.event.options:
            return gettext("The rules are as they were.")
        mend_options(self.event.pk, options, by=self.actor, confirm=confirm)
        return gettext("The rules are changed.")
