"""An event's pages that only a tabletop game has."""

from functools import cached_property
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from common.errors import Refusal
from tournaments.admin.base import EventAction, EventPage
from tournaments.admin.pack_form import PackForm
from tournaments.admin.shown import Shown
from tournaments.hosts.circuit.forms import HoldersForm, PairsForm
from tournaments.hosts.circuit.host import CircuitHost
from tournaments.hosts.format_host import AnyFormatHost, FormatHost
from tournaments.hosts.forms import FactsForm
from tournaments.models import Role
from tournaments.services.change import Confirmation
from tournaments.services.events.drawing import start_event
from tournaments.services.games.facts import note_facts, reveal_secrets
from tournaments.services.games.packs import (
    NamedPack,
    differing_namesake,
    edited_pack_for,
    name_for_changes,
    replace_event_pack,
    use_tiles,
)


class GamePage(EventPage):
    """Only for a game that is a format."""

    @property
    def game_host(self) -> AnyFormatHost:
        if not isinstance(self.host, FormatHost):
            raise Http404
        return self.host


class CheckTheBox(GamePage, EventAction):
    title = _("Check the numbers against your box")
    template_name = "admin/desk/box.html"

    @cached_property
    def edited(self) -> NamedPack | None:
        """What is shown in place of the event's own copy, and replaces it on saving."""
        return edited_pack_for(self.user, self.event) if self.hosting.is_a_format else None

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.edited.name if self.edited else name_for_changes(self.user, self.event)}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context) | {"namesake": differing_namesake(self.user, self.event)}

    def get_form(self, form_class: Any = None) -> PackForm:
        host = self.game_host
        if self.edited:
            host = type(host)(host.options, self.edited.pack)
        form = PackForm(game=host.game, sheet=host.box_sheet(self.board), **self.get_form_kwargs())
        form.fields["name"].label = _("Keep my changes as the pack")
        form.fields["name"].help_text = _("It is offered next time.")
        return form

    @transaction.atomic
    def perform(self, form: PackForm, confirm: Confirmation) -> str:
        if self.edited:
            replace_event_pack(self.event.pk, self.edited, by=self.actor)
        starts = self.game_host.box_shapes_the_draw
        if form.numbers_changed or not starts:
            changed = NamedPack(form.cleaned_data["name"], form.pack())
            replace_event_pack(self.event.pk, changed, by=self.actor, keep_for=self.user)
        if not starts:
            return gettext("Saved.")
        start_event(self.event.pk, by=self.actor)
        return gettext("The draw is made.")


class Tiles(GamePage, EventAction):
    """Two forms: who holds which of the pack's tiles, or each round's pairs."""

    title = _("Your box’s tiles")
    template_name = "admin/desk/tiles.html"

    @property
    def _sent(self) -> str:
        return "pairs" if "name" in self.request.POST else "holders"

    def _form(self, which: str, data: Any = None) -> HoldersForm | PairsForm:
        host = self.game_host
        if not isinstance(host, CircuitHost) or host.in_a_chain or "split" in (self.board["game"] or ()):
            raise Http404
        table = gettext(host.table_title)
        if which == "holders":
            return HoldersForm(self.board, host.pack, table, data=data)
        stand_in, initial = gettext(host.stand_in_name), {"name": name_for_changes(self.user, self.event)}
        return PairsForm(self.board, host.pack, table, stand_in, data=data, initial=initial)

    def get_form(self, form_class: Any = None) -> HoldersForm | PairsForm:
        return self._form(self._sent, self.get_form_kwargs().get("data"))

    def depends_on(self) -> object:
        """The pairs name players by their place in the list, and a tile means what the pack says."""
        return [entrant["id"] for entrant in self.board["entrants"]], self.event.pack.content

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        context = super().get_context_data(**context)
        other = "holders" if self._sent == "pairs" else "pairs"
        unsent = self._form(other)
        return context | {
            self._sent: context["form"],
            f"{self._sent}_shown": context["shown"],
            other: unsent,
            f"{other}_shown": Shown.of(unsent, self.depends_on()),
        }

    def perform(self, form: HoldersForm | PairsForm, confirm: Confirmation) -> str:
        keep_for = self.user if form.cleaned_data.get("keep") else None
        use_tiles(self.event.pk, form.chosen(), by=self.actor, keep_for=keep_for)
        return gettext("The tiles are noted.")


class NoteFacts(GamePage, EventAction):
    template_name = "admin/desk/facts.html"
    role = Role.SCOREKEEPER

    def get_form(self, form_class: Any = None) -> FactsForm:
        if (form := self.game_host.facts_form(self.board, **self.get_form_kwargs())) is None:
            raise Http404
        self.title = form.title
        return form

    @transaction.atomic
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Only the fields that were changed are checked, so that two desks can share the form."""
        self.lock()
        form = self.get_form()
        if form.refuse_overtaken():  # as a page, even for the desk's script, so that saving again replaces it
            return self.render_to_response(self.get_context_data(form=form))
        return self.form_valid(form) if form.is_valid() else self.form_invalid(form)

    def perform(self, form: FactsForm, confirm: Confirmation) -> str:
        for stage, facts in form.facts_by_stage().items():
            note_facts(self.event.pk, facts, by=self.actor, confirm=confirm, stage_name=stage)
        return gettext("Saved.")


class Reveal(GamePage, TemplateView):
    title = _("Secrets")
    template_name = "admin/desk/reveal.html"

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            shown: dict[str, Any] = {"secrets": reveal_secrets(self.event.pk, by=self.actor)}
        except Refusal as refusal:
            shown = {"refusal": refusal.detail}
        return self.render_to_response(self.get_context_data(**shown))
