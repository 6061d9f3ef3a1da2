"""Stops a form that was opened earlier from overwriting what has happened since.

A page carries what it showed in the signed, hidden field `shown`. When it comes back, that is compared with
what the page would show now.
"""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, cast

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

_SALT = "shown"
_LONGEST_QUOTE = 200


class FieldOfParts(forms.Field, ABC):
    """One whose parts are compared and merged one by one. `before` has the lines that its widget showed."""

    @abstractmethod
    def changes(self, before: Sequence[str], now: Any) -> Iterator[tuple[str, str]]:
        """Yield the label and the new value of each part that has changed."""

    @abstractmethod
    def merged(self, before: Sequence[str], typed: Any, now: Any) -> Any: ...


@dataclass(frozen=True, slots=True)
class Shown:
    fields: dict[str, list[str]]  # the lines that each visible field starts with, unless it starts empty
    rest: str  # a hash of whatever else the form's meaning depends on

    @classmethod
    def of(cls, form: forms.BaseForm, depends_on: object = None) -> "Shown":
        fields = {field.name: _lines(field, field.initial) for field in form.visible_fields()}
        rest = hashlib.sha256(json.dumps(depends_on, default=str).encode()).hexdigest()[:16]
        return cls({name: lines for name, lines in fields.items() if lines}, rest)

    @classmethod
    def read(cls, signed: str) -> "Shown":
        """A value that Cupboard didn't sign agrees with no page."""
        try:
            return cls(**signing.Signer(salt=_SALT).unsign_object(signed))
        except signing.BadSignature:
            return cls({}, "")

    def __str__(self) -> str:
        return signing.Signer(salt=_SALT).sign_object(asdict(self), compress=True)


def caught_up(form: forms.BaseForm, seen: Shown, names: Collection[str]) -> Shown:
    """Give the form the present values of any of these fields that were left as they were shown."""
    fields, data = dict(seen.fields), form.data
    for field, before, now in list(_changed_fields(form, seen)):
        if field.name in names and _lines(field, field.data) == before:
            data = cast(QueryDict, data).copy()
            data[field.html_name], fields[field.name] = field.initial, now
    form.data = data
    return Shown({name: lines for name, lines in fields.items() if lines}, seen.rest)


def describe_changes(form: forms.BaseForm, seen: Shown) -> str:
    """Say why the form wasn't saved, and what has changed in its fields."""
    changes = [_describe(field, before, now) for field, before, now in _changed_fields(form, seen)]
    opening = _("Nothing was saved, because something changed after you opened this page.")
    return " ".join([opening, *changes, _("Check the page as it is now, then try again.")])


def merged_values(form: forms.BaseForm, seen: Shown) -> dict[str, Any]:
    """Return what was typed into the form, with the changes that others have made since."""
    values = {field.name: field.data for field in form.visible_fields()}
    for field, before, now in _changed_fields(form, seen):
        typed = _lines(field, field.data)
        if typed == before:
            values[field.name] = field.initial
        elif isinstance(field.field, FieldOfParts):
            values[field.name] = field.field.merged(before, field.data, field.initial)
        elif _is_a_list(field):
            values[field.name] = "\n".join(_merged_lines(before, typed, now))
    return values


def _changed_fields(
    form: forms.BaseForm, seen: Shown
) -> Iterator[tuple[forms.BoundField, list[str], list[str]]]:
    for field in form.visible_fields():
        before, now = seen.fields.get(field.name, []), _lines(field, field.initial)
        if before != now:
            yield field, before, now


def _merged_lines(before: list[str], typed: list[str], now: list[str]) -> list[str]:
    removed, added = set(before) - set(now), _without(now, before + typed)
    kept = [line for line in typed if line not in removed]
    # When every line has changed, the list has gained or lost a column, and its heading must stay first.
    return added + kept if removed == set(before) else kept + added


def _describe(field: forms.BoundField, before: list[str], now: list[str]) -> str:
    is_now = _("%(field)s is now “%(value)s”.")
    if isinstance(field.field, FieldOfParts):
        parts = field.field.changes(before, field.initial)
        return " ".join(is_now % {"field": label, "value": value} for label, value in parts)
    if not _is_a_list(field):
        text, values = is_now, _labels(field, now)
    elif values := _without(now, before):
        text = _("%(field)s now includes “%(value)s”.")
    elif values := _without(before, now):
        text = _("%(field)s no longer includes “%(value)s”.")
    else:
        text = _("%(field)s has changed.")
    quote = Truncator(", ".join(values) or "—").chars(_LONGEST_QUOTE)
    return text % {"field": field.label, "value": quote}


def _labels(field: forms.BoundField, values: list[str]) -> list[str]:
    if isinstance(field.field.widget, forms.CheckboxInput):
        return [_("Yes") if values else _("No")]
    labels = {str(value): str(label) for value, label in getattr(field.field.widget, "choices", ())}
    return [labels.get(value, value) for value in values]


def _without(lines: list[str], others: list[str]) -> list[str]:
    known = set(others)
    return [line for line in lines if line not in known]


def _is_a_list(field: forms.BoundField) -> bool:
    """Prose isn't merged line by line, which would lose its paragraphs."""
    return isinstance(field.field.widget, forms.Textarea) and "data-prose" not in field.field.widget.attrs


def _lines(field: forms.BoundField, value: object) -> list[str]:
    """Return a value as its widget writes it, so that a stored one and a typed one can be compared."""
    widget = field.field.widget.get_context(field.name, field.field.prepare_value(value), {})["widget"]
    return [line for text in _texts(widget) for line in text.splitlines() if line.strip()]


def _texts(widget: dict[str, Any]) -> list[str]:
    if "subwidgets" in widget:
        return [text for part in widget["subwidgets"] for text in _texts(part)]
    if widget["attrs"].get("checked"):
        return ["on"]
    value = widget["value"]
    return list(map(str, value)) if isinstance(value, list | tuple) else [value or ""]
