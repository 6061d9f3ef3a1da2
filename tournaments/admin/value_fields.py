"""Form fields for options that hold one value, made from their own types, titles and descriptions."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, cast

from annotated_types import Ge, Le
from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic.fields import FieldInfo
from unfold.widgets import (
    UnfoldAdminCheckboxSelectMultipleWidget,
    UnfoldAdminDecimalFieldWidget,
)

from tournaments.engine.criteria import STEPS
from tournaments.engine.criterion_words import step_title
from tournaments.engine.formats import PLAIN
from tournaments.engine.ledger import tidy
from tournaments.engine.limits import MAX_RANKING_STEPS
from tournaments.engine.named_rankings import RANKING_TITLES
from tournaments.engine.rules import Points, Ranking
from tournaments.engine.sports import SPORTS
from tournaments.engine.sports.words import Words
from tournaments.forms import DeskSelect, FlatChoices

_SET_BY_A_SPORT = {  # each option's name, by its title
    option.title: name
    for one in PLAIN
    for name, option in one.options.model_fields.items()
    if any(name in sport.options for sport in SPORTS.values())
}
_CUSTOM = "custom"
_LONGEST_LIST = 200  # characters


def value_field(option: FieldInfo, *, default_varies: bool, listed: Sequence[str] = ()) -> forms.Field:
    """Where the default varies among the formats that share the option, the field starts empty.

    So do those that a sport sets. They show the usual value, which `sport.js` keeps in step with the sport.
    """
    assert option.title, "an option's title is its label"
    assert option.description, "an option's description is its help text"
    help_text = _(option.description)
    if default_varies:
        help_text += " " + _("Leave it unset to follow the competition’s rules.")
    shared: dict[str, Any] = {"label": _(option.title), "help_text": help_text, "required": False}
    initial = None if default_varies else option.default
    if isinstance(option.json_schema_extra, dict):
        return _choice(cast(Any, option.json_schema_extra["labels"]), initial, shared)
    if option.annotation == list[str]:
        ticks = UnfoldAdminCheckboxSelectMultipleWidget()
        return forms.MultipleChoiceField(choices=[(name, name) for name in listed], widget=ticks, **shared)
    if option.annotation is Points:
        return PointsField(usual=initial, **shared)
    if option.annotation == tuple[float, ...] | None:
        return NumbersField(initial=initial, widget=forms.TextInput({"placeholder": "3, 2, 1, 0"}), **shared)
    if option.annotation is Ranking:
        return RankingField(usual=initial, **shared)
    if option.annotation is bool and default_varies:
        choices = [("unknown", _("As the competition has it")), ("true", _("Yes")), ("false", _("No"))]
        field = forms.NullBooleanField(**shared)
        field.widget.choices = choices
        return field
    if option.annotation is bool:
        return forms.BooleanField(initial=initial, **shared)
    lowest = next((rule.ge for rule in option.metadata if isinstance(rule, Ge)), None)
    highest = next((rule.le for rule in option.metadata if isinstance(rule, Le)), None)
    limits: dict[str, Any] = {"min_value": lowest, "max_value": highest}
    if name := _SET_BY_A_SPORT.get(option.title):
        widget = forms.NumberInput({"placeholder": "" if initial is None else initial, "data-usual": name})
        return forms.IntegerField(widget=widget, **limits, **shared)
    return forms.IntegerField(initial=initial, **limits, **shared)


def is_chosen(field: forms.Field, value: object) -> bool:
    """Whether a cleaned value differs from the default that the field starts with."""
    default = list(field.initial) if isinstance(field.initial, tuple) else field.initial
    return value is not None and value != default


def differs_from_default(field: forms.BoundField) -> bool:
    """For a field that has no errors."""
    if field.form.is_bound:
        return is_chosen(field.field, field.form.cleaned_data.get(field.name))
    return is_chosen(field.field, field.form.initial.get(field.name))


def _choice(labels: list[tuple[Any, str]], initial: Any, shared: dict[str, Any]) -> forms.Field:
    choices = [("", "—")] * (initial is None) + [(value, _(label)) for value, label in labels]
    kind: Any = type(labels[0][0])
    return forms.TypedChoiceField(choices=choices, coerce=kind, empty_value=None, initial=initial, **shared)


class NumbersField(forms.Field):
    """A short list of numbers, on one line."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(str(tidy(one)) for one in value) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> list[float] | None:
        text = (value or "").replace("−", "-").strip("[] ")
        numbers = re.findall(r"[^\s,;]+", text[:_LONGEST_LIST])
        if text[_LONGEST_LIST:] or not all(re.fullmatch(r"-?[0-9]*\.?[0-9]+", one) for one in numbers):
            raise forms.ValidationError(_("Give numbers with commas between them, such as 5, 3, 1.5, 0."))
        return [tidy(float(one)) for one in numbers] or None

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(initial and list(initial), data)


class PointsWidget(forms.MultiWidget):
    template_name = "admin/desk/widgets/points.html"

    def __init__(self, usual: Points | None) -> None:
        inputs = [
            {"placeholder": tidy(usual[at]) if usual else title, "aria-label": title, "step": "any"}
            | {"data-usual": "points", "data-at": at}
            for at, title in enumerate((_("Win"), _("Draw"), _("Loss")))
        ]
        super().__init__([UnfoldAdminDecimalFieldWidget(attrs) for attrs in inputs])

    def decompress(self, value: Any) -> list[Any]:
        return list(value or [None] * len(self.widgets))


class PointsField(forms.MultiValueField):
    def __init__(self, usual: Points | None, **options: Any) -> None:
        super().__init__(
            [forms.FloatField() for _part in Points._fields], widget=PointsWidget(usual), **options
        )

    def compress(self, data_list: Any) -> list[float] | None:
        if None in data_list:
            raise forms.ValidationError(_("Give all three numbers."))
        return [tidy(number) for number in data_list] or None


class RankingWidget(forms.MultiWidget):
    template_name = "admin/desk/widgets/ranking.html"

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Any]:
        return [part or "" for part in super().value_from_datadict(data, files, name)]

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        is_stored_list = isinstance(value, list) and (not value or value[0] in STEPS)
        return super().get_context(name, [_CUSTOM, *value] if is_stored_list else value, attrs)

    def decompress(self, value: Any) -> list[Any]:
        return [value]


@cache
def _criteria(_language: str) -> list[tuple[str, str]]:
    """One form has a ranking for each format."""
    return [("", "—"), *((step, step_title(step, Words())) for step in STEPS)]


class RankingField(forms.MultiValueField):
    """A named ranking, or a list of criteria chosen one by one."""

    def __init__(self, usual: Ranking | None, **options: Any) -> None:
        named = [("", _("The usual one")), *((name, _(title)) for name, title in RANKING_TITLES.items())]
        parts: list[tuple[str, Any]] = [(_("Ranking"), [*named, (_CUSTOM, _("My own list of criteria"))])]
        criterion, any_step = _("Criterion %d"), FlatChoices(lambda: _criteria(get_language()))
        parts += [(criterion % number, any_step) for number in range(1, MAX_RANKING_STEPS + 1)]
        widget = RankingWidget([DeskSelect({"aria-label": label}, choices) for label, choices in parts])
        widget.widgets[0].attrs["data-criteria"] = " ".join(usual.criteria if usual else ())
        super().__init__(
            [forms.ChoiceField(choices=choices) for _label, choices in parts], widget=widget, **options
        )

    def compress(self, data_list: Any) -> str | list[str] | None:
        name, *steps = data_list or [""]
        return [step for step in steps if step] if name == _CUSTOM else name or None
