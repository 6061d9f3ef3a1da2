"""The form field whose value is a chain of stages."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.admin.builder.checks import slips
from tournaments.admin.builder.controls import read_sketch
from tournaments.admin.builder.drawing import builder_context
from tournaments.admin.builder.merging import merge_into
from tournaments.admin.builder.sketch import Sketch
from tournaments.admin.shown import FieldOfParts
from tournaments.services.events.option_wording import changed_rules


def _as_sketch(value: Any) -> Sketch:
    return value if isinstance(value, Sketch) else Sketch.of(value or ())


class StagesWidget(forms.Widget):
    """Its value is a stored chain, or the sketch that was typed."""

    template_name = "admin/builder/widget.html"
    faults: tuple[str, ...] = ()

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Sketch:
        return read_sketch(data, name)

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return False

    def format_value(self, value: Any) -> str:
        """A line for each stage, by which an old form is told from a current one."""
        chain = _as_sketch(value).as_option()
        return "\n".join(json.dumps(stage, ensure_ascii=False, sort_keys=True) for stage in chain)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        context = builder_context(_as_sketch(value), name, self.faults)
        return self._render(self.template_name, context, renderer)  # type: ignore[attr-defined,no-any-return]

    def id_for_label(self, id_: str) -> str:
        return ""


class _BoundStages(forms.BoundField):
    def as_widget(self, widget: Any = None, attrs: Any = None, only_initial: bool = False) -> SafeString:
        """Each refusal is shown beside its stage."""
        assert isinstance(self.field.widget, StagesWidget)
        self.field.widget.faults = tuple(map(str, self.errors))
        return super().as_widget(widget, attrs, only_initial)


class StagesField(FieldOfParts):
    """It cleans to the option `stages`, or to None while there is no stage."""

    widget = StagesWidget
    bound_field_class = _BoundStages

    def to_python(self, value: Any) -> list[dict[str, Any]] | None:
        sketch = _as_sketch(value)
        if found := slips(sketch):
            raise forms.ValidationError(found)
        return sketch.as_option() or None

    def changes(self, before: Sequence[str], now: Any) -> Iterator[tuple[str, str]]:
        old, new = {"stages": list(map(json.loads, before))}, {"stages": now}
        for label, was, value in changed_rules("stages", old, new):
            yield (label, value) if value else (was, _("Removed"))

    def merged(self, before: Sequence[str], typed: Any, now: Any) -> Sketch:
        merge_into(typed, Sketch.of(list(map(json.loads, before))), _as_sketch(now))
        return cast(Sketch, typed)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return _as_sketch(initial).as_option() != _as_sketch(data).as_option()
