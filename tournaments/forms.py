"""What the admin's forms share with those that games bring."""

from collections.abc import Iterator, Mapping
from functools import partial
from html import escape
from typing import Any

from django import forms
from django.forms.widgets import Input
from django.utils.choices import CallableChoiceIterator
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from unfold import widgets

from common.errors import BadInput, Refusal
from tournaments.engine.limits import MAX_REQUEST_TEXT
from tournaments.engine.names import shortened

_MOST_LINES = 20_000  # room for the largest event's entrants, with empty lines between them


class FlatChoices(CallableChoiceIterator):
    """Pairs of a value and a label. Django would check a plain list again each time it is copied or read."""

    def __iter__(self) -> Iterator[Any]:
        return iter(self.func())


class PlainSelect(forms.Select):
    """Writes its options at once. Django draws two templates for each, and a list may have hundreds."""

    def optgroups(self, name: str, value: list[str], attrs: dict[str, Any] | None = None) -> list[Any]:
        choices = list(self.choices)
        if any(isinstance(label, list | tuple) for _value, label in choices):
            return super().optgroups(name, value, attrs)
        html = partial(_options_html, choices, value)  # a form that is only read never calls it
        return [(None, [{"template_name": "admin/desk/widgets/options.html", "html": html}], 0)]


class DeskSelect(PlainSelect, widgets.UnfoldAdminSelectWidget):
    pass


def escaped(value: object) -> str:
    """As Django's `conditional_escape`, in a fraction of the time."""
    return text if isinstance(text := str(value), SafeString) else escape(text)


def attributes(named: Mapping[str, object]) -> SafeString:
    return SafeString(
        "".join(
            f" {escaped(name)}" if value is True else f' {escaped(name)}="{escaped(value)}"'
            for name, value in dict(named).items()
            if value is not False
        )
    )


def _options_html(choices: list[Any], chosen: list[str]) -> SafeString:
    texts = [("" if value is None else str(value), label) for value, label in choices]
    selected = next((option for option in texts if option[0] in chosen), None)
    return SafeString(
        "\n".join(
            f'<option value="{escaped(one[0])}"{" selected" * (one is selected)}>{escaped(one[1])}</option>'
            for one in texts
        )
    )


_UNFOLD_WIDGETS: dict[type[forms.Widget], type[forms.Widget]] = {
    forms.CheckboxInput: widgets.UnfoldBooleanWidget,
    forms.ClearableFileInput: widgets.UnfoldAdminFileFieldWidget,
    forms.NullBooleanSelect: widgets.UnfoldAdminNullBooleanSelectWidget,
    forms.NumberInput: widgets.UnfoldAdminIntegerFieldWidget,
    forms.Select: DeskSelect,
    forms.Textarea: widgets.UnfoldAdminTextareaWidget,
    forms.TextInput: widgets.UnfoldAdminTextInputWidget,
}


def _check_length(text: str) -> None:
    if len(text) > MAX_REQUEST_TEXT:
        raise forms.ValidationError(_("This text is too long, at %s characters.") % f"{len(text):,}")


def _check_lines(text: str) -> None:
    if len(text.splitlines()) > _MOST_LINES:
        raise forms.ValidationError(_("This has more than %s lines.") % f"{_MOST_LINES:,}")


class DeskForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.notices: list[str] = []  # what is worth saying about input that was accepted
        for name, field in list(self.fields.items()):
            self.add_field(name, field)

    def add_field(self, name: str, field: forms.Field) -> None:
        """Adds it in the admin's look, unless it brings a look of its own, and bounds its text."""
        if type(field) is forms.CharField and not field.widget.is_hidden:
            check = _check_lines if isinstance(field.widget, forms.Textarea) else _check_length
            field.validators = [*field.validators, check]
        styled = _UNFOLD_WIDGETS.get(type(field.widget))
        if styled and "class" not in field.widget.attrs:
            plain, field.widget = field.widget, styled(attrs=field.widget.attrs)
            field.widget.is_required = plain.is_required
            if isinstance(plain, forms.Select) and isinstance(field.widget, forms.Select):
                field.widget.choices = plain.choices
        self.fields[name] = field

    def field_for(self, path: str) -> str | None:
        """The form's field for one that a service names."""
        return path if path in self.fields and not self[path].is_hidden else None

    def add_refusal(self, refusal: Refusal) -> None:
        errors = refusal.errors if isinstance(refusal, BadInput) else {"": [refusal.detail]}
        for path, texts in errors.items():
            self.add_error(
                self.field_for(path),
                forms.ValidationError([shortened(text, MAX_REQUEST_TEXT) for text in texts]),
            )


class _WrittenAtOnce(Input):
    """Django draws three templates for each input, and a desk has some two hundred."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        shown = self.format_value(value)
        named = {"type": self.input_type, "name": name, "value": shown is not None and shown}
        return SafeString(f"<input{attributes(named | self.build_attrs(self.attrs, attrs))}>")


class _HiddenBox(_WrittenAtOnce, forms.HiddenInput):
    pass


class _NumberBox(_WrittenAtOnce, forms.NumberInput):
    pass


class TextBox(_WrittenAtOnce, forms.TextInput):
    pass


class VersionForm(DeskForm):
    version = forms.IntegerField(widget=_HiddenBox)


def small_number(label: str, initial: int | None, most: int, least: int = 0) -> forms.IntegerField:
    keypad = {"inputmode": "numeric"} if least >= 0 else {}  # which has no minus
    widget = _NumberBox({"class": "plain-input score", "aria-label": label, **keypad})
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, initial=initial, widget=widget
    )
