"""Creating an event, and changing its settings."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal
from tournaments.admin.announcing import TakesALogo, as_typed_in
from tournaments.admin.base import CreatingPage, EventAction
from tournaments.admin.event_forms import DetailsForm, SetupForm, as_typed
from tournaments.admin.tried_day import remember_tried_day
from tournaments.admin.zone_question import ask_about_clock_times, keeps_clock_times
from tournaments.looks.logos import EncodedLogo
from tournaments.models import Division, Event, League, Role
from tournaments.services.change import Confirmation
from tournaments.services.events.editing import HOUSE_RULES, create_event, edit_event, set_house_rules
from tournaments.services.events.logos import set_event_logo
from tournaments.services.events.setup import Details
from tournaments.services.sign_ups.organising import copy_rules
from tournaments.store.announcements import (
    Announcement,
    announcement_of,
    handed_down,
    own_announcement,
    read_logo,
)


class NewEvent(CreatingPage, TakesALogo):
    """With `?copy=` and an event's id, the form starts as that event's."""

    title = _("New event")
    template_name = "admin/desk/event_form.html"
    form_class = SetupForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"user": self.user, "based_on": self.copied}

    @cached_property
    def copied(self) -> Event | None:
        if not re.fullmatch("[0-9]{1,18}", pk := self.request.GET.get("copy", "")):
            return None
        return get_object_or_404(Event.objects.run_by(self.user, Role.ORGANISER), pk=pk)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """The copy of a series' event goes into that series, while its season lasts."""
        series = self.copied and self.copied.division
        if series and series.kind == Division.Kind.SERIES and "division_id" not in kwargs:
            league = series.season.league
            if League.objects.run_by(self.user).contains(league) and series.season == league.seasons.last():
                return redirect(
                    reverse("admin:new_series_event", args=[league.pk, series.pk], query=request.GET)
                )
        return super().get(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        if self.copied is None:
            return {}
        announced = as_typed_in(self.announcement, self.copied.time_zone)
        return as_typed(self.copied) | announced | {"name": _next_name(self.copied.name)}

    @cached_property
    def announcement(self) -> Announcement:
        """What a copy keeps: all but the date. Outside the league, what was the league's becomes its own."""
        if self.copied is None:
            return Announcement()
        read = own_announcement if "division_id" in self.kwargs else announcement_of
        return read(self.copied)._replace(starts_at=None)

    def get_form(self, form_class: Any = None) -> SetupForm:
        form: SetupForm = super().get_form(form_class)
        if self.copied and self.announcement.logo_hash:
            form.offer_logo(self.copied, is_removable=True)
        return form

    def details(self, form: SetupForm) -> Details:
        return replace(form.details(), language=self.announcement.language)

    def create(self, form: SetupForm) -> Event:
        return create_event(self.details(form), form.setup(), by=self.actor)

    @transaction.atomic
    def _create_whole(self, form: SetupForm) -> int:
        logo = self.sent_logo()
        if self.copied and self.announcement.logo_hash and not self.changes_the_logo(form):
            logo = cast(EncodedLogo | None, read_logo(self.copied))
        event = self._with_house_rules(self.create(form))
        if logo:
            set_event_logo(event.pk, logo, by=self.actor)
        return event.pk

    def form_valid(self, form: SetupForm) -> HttpResponse:
        try:
            event_id = self.once(lambda: self._create_whole(form))
        except Refusal as refusal:
            form.add_refusal(refusal)
            return self.form_invalid(form)
        remember_tried_day(self.request, form, event_id)
        self.warn(form.notices)
        return redirect("admin:desk", event_id)

    def _with_house_rules(self, event: Event) -> Event:
        if self.copied is None:
            return event
        copy_rules(self.copied, event, by=self.actor)
        return set_house_rules(event.pk, by=self.actor, **{n: getattr(self.copied, n) for n in HOUSE_RULES})


def _next_name(name: str) -> str:
    """“Club night 7” is followed by “Club night 8”."""
    return re.sub("[0-9]+$", lambda number: str(int(number[0]) + 1), name)


class EventSettings(TakesALogo, EventAction):
    title = _("Settings")
    template_name = "admin/desk/event_form.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """The breadcrumb leads here, for a scorekeeper too."""
        try:
            return super().dispatch(request, *args, **kwargs)
        except PermissionDenied:
            if request.method != "GET":
                raise
            return redirect(self.desk_url)

    def get_form_class(self) -> type[DetailsForm]:
        # A draft's form, posted after the start, must be refused rather than half applied.
        is_draft = self.event.status == Event.Status.DRAFT or "format" in self.request.POST
        return SetupForm if is_draft else DetailsForm

    def get_form_kwargs(self) -> dict[str, Any]:
        about = {"user": self.user, "based_on": self.event} if self.get_form_class() is SetupForm else {}
        return super().get_form_kwargs() | about

    def get_form(self, form_class: Any = None) -> DetailsForm:
        form: DetailsForm = super().get_form(form_class)
        ask_about_clock_times(form, Event.objects.filter(pk=self.event.pk))
        form.offer_logo(self.event, is_removable=bool(self.event.logo_hash))
        form.show_inherited(handed_down(self.event), self.event.time_zone)
        return form

    def depends_on(self) -> object:
        return self.event.logo_hash

    def get_initial(self) -> dict[str, Any]:
        seed = self.event.random_seed if self.event.random_seed_chosen else ""
        return as_typed(self.event) | {"random_seed": seed}

    @transaction.atomic
    def changing_by_themselves(self) -> tuple[str, ...]:
        return ("entrants", "managers") if self.event.sign_up else ()

    def perform(self, form: DetailsForm, confirm: Confirmation) -> str:
        before = dict(self.event.participants.exclude(key=None).values_list("id", "name"))
        keep = keeps_clock_times(form)
        if self.changes_the_logo(form):
            set_event_logo(self.event.pk, self.sent_logo(), by=self.actor)
        edit_event(
            self.event.pk, form.details(self.event), form.setup(), by=self.actor, keep_clock_times=keep
        )
        remember_tried_day(self.request, form, self.event.pk)
        message = gettext("“%(old)s” is now “%(new)s”, with the same link and check-in.")
        form.notices += [
            message % {"old": before[pk], "new": name}
            for pk, name in self.event.participants.values_list("id", "name")
            if before.get(pk, name) != name
        ]
        return gettext("Saved.")
