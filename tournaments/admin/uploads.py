"""Loading a file as a new event, or into one. The file stays in the browser until it is stored."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from http import HTTPStatus
from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from common.errors import BadInput, Refusal
from tournaments.admin.base import AdminPage, CreatingPage, EventPage
from tournaments.admin.event_forms import SetupForm
from tournaments.admin.option_sets import OptionSet
from tournaments.admin.upload_choices import UploadChoices
from tournaments.board.sports import sport_of_event
from tournaments.board.wording import format_title
from tournaments.engine.sports import SPORTS
from tournaments.exchange.adding import (
    Added,
    ChangedSincePreview,
    add_previewed_results,
    first_few,
    preview_results,
)
from tournaments.exchange.event_export.reading import read_export
from tournaments.exchange.loading import DEFAULT_FORMAT, Load, prepare_load
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.models import Role
from tournaments.services.events.setup import time_zones

_ROWS_SHOWN = 12
_SHOWN_BY_A_FILE = ("pods-seats", "pods-rounds", "pods-final_table", "heats-seats", "heats-advance")


def _shown(added: Added, reading: Reading) -> dict[str, Any]:
    return {
        "added": added,
        "rows": added.entered[:_ROWS_SHOWN],
        "voided": first_few(added.voided),
        "restored": first_few(added.restored),
        "notices": reading.notices,
        "ready": added.changes_anything,
    }


class Upload(AdminPage, TemplateView, ABC):
    @abstractmethod
    def preview(self) -> dict[str, Any]:
        """What was understood. It stores nothing."""

    @abstractmethod
    def store(self) -> int:
        """Returns the event's id."""

    @cached_property
    def choices(self) -> dict[str, UploadChoices]:
        return {field: UploadChoices(field, self.request.POST) for field in ("file", "entrants")}

    def source(self, field: str) -> Source | None:
        return Source.uploaded(self.request.FILES[field], field) if field in self.request.FILES else None

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            if "store" in request.POST:
                desk = reverse("admin:desk", args=[self.store()])
                # A script that followed a redirect would use up the messages.
                return JsonResponse({"go": desk}) if "X-Requested-With" in request.headers else redirect(desk)
            shown, status = self.preview(), HTTPStatus.OK
        except ChangedSincePreview as change:
            shown = _shown(change.added, self.choices["file"].reading) | {"faults": [change.detail]}
            status = HTTPStatus.CONFLICT
        except Refusal as refusal:
            faults = refusal.messages if isinstance(refusal, BadInput) else [refusal.detail]
            shown, status = {"faults": faults}, HTTPStatus.BAD_REQUEST
        shown["choices"] = {field: one.all() for field, one in self.choices.items() if one.reading.headings}
        return self.render_to_response(self.get_context_data(**shown), status=status)


class LoadForm(SetupForm):
    browser_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required, self.fields["name"].help_text = False, _("By default, the file’s.")
        self.fields["format"].initial = DEFAULT_FORMAT
        cast(forms.ChoiceField, self.fields["format"]).choices = [
            (n, format_title(n)) for n in self.plain_formats
        ]
        # Left alone, these two give way to an export's own, so that a private event stays private.
        unchosen = {
            "visibility": _("Public, or as in an export"),
            "time_zone": _("This device’s, or as in an export"),
        }
        for name, label in unchosen.items():
            choice = cast(forms.ChoiceField, self.fields[name])
            choice.choices = [("", label), *cast(list[tuple[str, str]], choice.choices)]
            choice.initial, choice.required = "", False
        for unused in ("entrants", "kind", "managers", "bots", "random_seed"):
            del self.fields[unused]
        for name in (name for name in _SHOWN_BY_A_FILE if name in self.fields):
            self.fields[name].initial = None
            self[name].help_text = gettext("%s Leave it empty to follow the file.") % self[name].help_text
        # No file makes a tabletop game. The page's script needs the choice, so it is shown for no format.
        self.option_sets = [
            OptionSet(["none"], one.fields) if self["match-game"] in one.fields else one
            for one in self.option_sets
        ]


class LoadEvent(CreatingPage, Upload):
    title = _("New event from a file")
    template_name = "admin/desk/load.html"

    @cached_property
    def form(self) -> LoadForm:
        return LoadForm(self.request.POST or None, user=self.user)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        like = self.choices["file"].reading.likeness
        offered = {name: gettext(SPORTS[name].title) for name in (like.sports if like else ())}
        return super().get_context_data(form=self.form, sports_offered=offered, **context)

    def _load(self) -> Load:
        if not (form := self.form).is_valid():
            raise BadInput(
                {field.name: f"{field.label}: {field.errors[0]}" for field in form if field.errors}
            )
        typed = form.cleaned_data
        zones = (typed["browser_zone"], settings.CUPBOARD_MACHINE_ZONE, "UTC")
        load = Load(
            self.source("file"),
            self.source("entrants"),
            "" if typed["format"] == DEFAULT_FORMAT else typed["format"],
            form.changed_options(),
            {name: typed[name] for name in ("name", "visibility", "time_zone") if typed[name]},
            self.choices["file"].reading,
            self.choices["entrants"].reading,
            default_zone=next(zone for zone in zones if zone in time_zones()),
        )
        if load.is_an_export and (load.entrants or load.format or load.options):
            message = gettext(
                "An export brings its own format, options and entrants. "
                "Leave “Entrants” empty, and “Format” and its options as they were."
            )
            raise BadInput({"file": message})
        return load

    def preview(self) -> dict[str, Any]:
        load = self._load()
        if load.file and load.is_an_export:
            export = read_export(load.file)
            return {"export": export, "details": export["event"] | dict(load.details), "ready": True}
        understood = load.understand()
        rows, sport = understood.rows, sport_of_event(understood.setup.options)
        neutral = (
            None
            if sport.rules.scoring == "goals"
            else (gettext_noop("First side"), gettext_noop("Second side"))
        )
        return {
            "details": {"time_zone": load.default_zone, **load.details},
            "entrants": understood.setup.entrants,
            "rows": [replace(row, sport=sport) for row in rows[:_ROWS_SHOWN]],
            "sides": sport.words.sides or neutral,
            "matches": len(rows),
            "played": sum(row.scoreline is not None for row in rows),
            "notices": load.notices,
            "ready": True,
        }

    def store(self) -> int:
        load = self._load()
        store = prepare_load(load, by=self.actor)
        event_id = self.once(lambda: store().pk)
        messages.success(self.request, gettext("The file is loaded."))
        self.warn(load.notices)
        return event_id


class UploadResults(EventPage, Upload):
    title = _("Results from a file")
    template_name = "admin/desk/upload_results.html"
    role = Role.SCOREKEEPER

    def _file(self) -> Source:
        if (source := self.source("file")) is None:
            raise BadInput({"file": gettext("Choose a file.")})
        return source

    def preview(self) -> dict[str, Any]:
        reading = self.choices["file"].reading
        shown = _shown(preview_results(self.event, self._file(), reading, by=self.actor), reading)
        return shown | {"sides": sport_of_event(self.event.options).words.sides}

    def store(self) -> int:
        reading, digest = self.choices["file"].reading, self.request.POST.get("digest", "")
        added = add_previewed_results(self.event, self._file(), reading, digest, by=self.actor)
        counts = {"entered": len(added.entered), "corrected": len(added.corrected)}
        done = gettext("Results entered: %(entered)d. Corrected: %(corrected)d.") % counts
        messages.success(self.request, f"{done} {self.side_effects()}".strip())
        return self.event.pk
