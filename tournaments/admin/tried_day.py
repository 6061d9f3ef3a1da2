"""The tables and minutes that an organiser gave the builder, kept in their session for the timetable."""

from django.http import HttpRequest

from tournaments.admin.builder.controls import TrialForm, read_sketch
from tournaments.admin.builder.field import StagesField
from tournaments.forms import DeskForm

_KEY = "tried_days"
_MOST_EVENTS = 20
_FIELDS = {"tables": "tables", "match_minutes": "minutes"}  # the timetable's, and the builder's


def remember_tried_day(request: HttpRequest, form: DeskForm, event_id: int) -> None:
    """A builder opens with its defaults, so those replace nothing that was given before."""
    for name in (name for name, field in form.fields.items() if isinstance(field, StagesField)):
        if not form.cleaned_data.get(name):
            continue
        trial = TrialForm.of(read_sketch(request.POST, name), name)
        days, typed = request.session.get(_KEY, {}), {key: trial.number(own) for key, own in _FIELDS.items()}
        changed = {key: one for key, one in typed.items() if one != trial.fields[_FIELDS[key]].initial}
        days[str(event_id)] = typed | days.pop(str(event_id), {}) | changed
        request.session[_KEY] = dict(list(days.items())[-_MOST_EVENTS:])


def tried_day(request: HttpRequest, event_id: int) -> dict[str, int]:
    return dict(request.session.get(_KEY, {}).get(str(event_id), {}))
