"""The form field whose value is a chain of stages."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.safestring import SafeString

from tournaments.admin.builder.checks import slips
from tournaments.admin.builder.controls import read_sketch
from tournaments.admin.builder.drawing import builder_context
from tournaments.admin.builder.sketch import Sketch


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
        stages = _as_sketch(value).as_option()
        return "\n".join(json.dumps(stage, ensure_ascii=False, sort_keys=True) for stage in stages)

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


class StagesField(forms.Field):
    """It cleans to the option `stages`, or to None while there is no stage."""

    widget = StagesWidget
    bound_field_class = _BoundStages

    def to_python(self, value: Any) -> list[dict[str, Any]] | None:
        sketch = _as_sketch(value)
        if found := slips(sketch):
            raise forms.ValidationError(found)
        return sketch.as_option() or None

    def has_changed(self, initial: Any, data: Any) -> bool:
        return _as_sketch(initial).as_option() != _as_sketch(data).as_option()
