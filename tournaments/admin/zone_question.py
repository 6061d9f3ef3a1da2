"""Asks what becomes of stored times when the time zone of an event or a league is changed."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import Min, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from unfold.widgets import UnfoldAdminRadioSelectWidget

from tournaments.forms import DeskForm
from tournaments.models import Event, Match

_KEEP, _CONVERT = "keep", "convert"


def ask_about_clock_times(form: DeskForm, events: QuerySet[Event]) -> None:
    """Add the question to a form that was sent with a new zone, if these events' matches have times."""
    old, new = form.initial["time_zone"], form.data.get("time_zone", "")
    if new == old or not form.fields["time_zone"].valid_value(new):  # type: ignore[attr-defined]
        return
    timed = Match.objects.filter(event__in=events, date_only=False)
    first: datetime | None = timed.aggregate(first=Min(Coalesce("starts_at", "postponed_from")))["first"]
    if first is None:
        return
    times = {name: f"{first.astimezone(ZoneInfo(zone)):%H:%M}" for name, zone in (("old", old), ("new", new))}
    question = forms.ChoiceField(
        label=_("Do the clock times stay?"),
        choices=[
            (_KEEP, _("Yes: %(old)s stays %(old)s") % times),
            (_CONVERT, _("No: %(old)s becomes %(new)s") % times),
        ],
        help_text=_("Choose Yes if the zone was wrong, and No to show the same moments in the new zone."),
        widget=UnfoldAdminRadioSelectWidget,
        error_messages={"required": _("Matches already have times. Choose one of these, and save again.")},
    )
    form.add_field("clock_times", question)


def keeps_clock_times(form: DeskForm) -> bool:
    return form.cleaned_data.get("clock_times") == _KEEP


def converts_clock_times(form: DeskForm) -> bool:
    return form.cleaned_data.get("clock_times") == _CONVERT
