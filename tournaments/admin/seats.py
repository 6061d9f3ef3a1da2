"""People's private links, and checking them in."""

from functools import cached_property
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from tournaments.admin.base import EventAction, EventPage
from tournaments.engine.names import name_key
from tournaments.forms import DeskForm
from tournaments.links import address_for_others, loopback_warning, qr_code
from tournaments.models import Participant
from tournaments.services.change import Confirmation
from tournaments.services.entrants.seats import hand_over, note_links_shown, revoke_link
from tournaments.services.events.check_in import check_in
from tournaments.services.events.editing import set_house_rules

_SEATS_PER_PAGE = 120


def _keys_of(person: Participant) -> list[str]:
    """Return the names that find a seat: the person's, and their team's."""
    return [name_key(person.name), person.entrant.name_key if person.entrant else ""]


class Seats(EventPage, TemplateView):
    title = _("Seats")
    template_name = "admin/desk/seats.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        wanted = name_key(self.request.GET.get("q", ""))
        everyone = self.event.participants.exclude(key=None).select_related("entrant")
        people = [person for person in everyone if any(wanted in key for key in _keys_of(person))]
        page = Paginator(people, _SEATS_PER_PAGE).get_page(self.request.GET.get("page"))
        note_links_shown(self.event, list(page), by=self.actor)
        links = [(person, address_for_others(self.request, person.get_absolute_url())) for person in page]
        seats = [{"person": person, "url": url, "code": qr_code(url)} for person, url in links]
        return super().get_context_data(
            page=page, seats=seats, warning=loopback_warning(self.request), **context
        )


class SeatCards(Seats):
    template_name = "admin/desk/seat_cards.html"


class SwitchForm(DeskForm):
    on = forms.BooleanField(label=_("On"), required=False)


class SwitchReports(EventAction):
    title = button = _("Players report results")
    form_class = SwitchForm

    def perform(self, form: SwitchForm, confirm: Confirmation) -> str:
        if set_house_rules(
            self.event.pk, by=self.actor, players_report=form.cleaned_data["on"]
        ).players_report:
            return gettext("Players can report results.")
        return gettext("Results are taken at the desk only.")

    def get_success_url(self) -> str:
        return reverse("admin:seats", args=[self.event.pk])


class SwitchCheckIn(EventAction):
    title = button = _("Check-in")
    form_class = SwitchForm

    def perform(self, form: SwitchForm, confirm: Confirmation) -> str:
        if set_house_rules(self.event.pk, by=self.actor, check_in=form.cleaned_data["on"]).check_in:
            return gettext("Check-in is open.")
        return gettext("Everyone listed will be in the draw.")


class SeatAction(EventAction):
    @cached_property
    def person(self) -> Participant:
        return get_object_or_404(self.event.participants, pk=self.kwargs["participant_id"])

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(title=f"{self.title}: {self.person.name}", **context)

    def get_success_url(self) -> str:
        return reverse("admin:seats", args=[self.event.pk])


class Revoke(SeatAction):
    title = button = _("Revoke the link")
    explanation = _("The link and its code stop working at once. The seat gets new ones.")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        self.once(lambda: revoke_link(self.event.pk, self.person.pk, by=self.actor).pk)
        return gettext("%s has a new link.") % self.person.name


class HandOverForm(DeskForm):
    kind = forms.ChoiceField(label=_("Played by"), choices=Participant.Kind.choices)


class HandOver(SeatAction):
    title = button = _("Hand the seat over")
    form_class = HandOverForm

    def perform(self, form: HandOverForm, confirm: Confirmation) -> str:
        kind = Participant.Kind(form.cleaned_data["kind"])
        person = hand_over(self.event.pk, self.person.pk, kind, by=self.actor)
        return (
            gettext("A bot is playing for %s.") if person.is_bot else gettext("%s is back.")
        ) % person.name


class CheckIn(SeatAction):
    title = button = _("Check in")
    form_class = SwitchForm

    def perform(self, form: SwitchForm, confirm: Confirmation) -> str:
        present = form.cleaned_data["on"]
        check_in(self.event.pk, self.person.pk, present=present, by=self.actor)
        return (gettext("%s is here.") if present else gettext("%s isn't here.")) % self.person.name

    def get_success_url(self) -> str:
        return self.desk_url
