"""The builder's controls: a sketch into form fields, and what was typed back into a sketch."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.builder.sketch import (
    MOST_SOURCES,
    NUMBERS,
    Sketch,
    SourceSketch,
    StageSketch,
)
from tournaments.admin.option_sets import OptionSet
from tournaments.admin.sport_fields import sport_fields
from tournaments.admin.value_fields import is_chosen, value_field
from tournaments.engine.limits import MAX_ENTRANTS, MAX_STAGES, MAX_TITLE_LENGTH, MIN_ENTRANTS
from tournaments.engine.sports.options import SportOptions
from tournaments.engine.stages.ready_made import READY_MADE
from tournaments.engine.timetable.day import MAX_MINUTES, MAX_TABLES
from tournaments.forms import DeskForm
from tournaments.hosts.catalogue import HOSTS, STAGE_FORMATS

_SEEDS = "seeds"
_NOT_IN_A_CHAIN = {"top_cut", "final_table"}  # each is a stage of its own


class _Controls(DeskForm):
    """They may be hidden with the builder, so the browser must not check them."""

    use_required_attribute = False

    def add_field(self, name: str, field: forms.Field) -> None:
        for limit in ("min", "max"):
            field.widget.attrs.pop(limit, None)
        super().add_field(name, field)


def _number(label: Any, initial: int | None = None, **more: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, required=False, **more)


class TrialForm(_Controls):
    ready_made = forms.ChoiceField(
        label=_("Start from a ready-made chain"),
        choices=lambda: [(name, gettext(one.title)) for name, one in READY_MADE.items()],
        required=False,
    )
    size = _number(_("Entrants expected"), 16, min_value=MIN_ENTRANTS, max_value=MAX_ENTRANTS)
    tables = _number(_("Tables"), 4, min_value=1, max_value=MAX_TABLES)
    minutes = _number(_("Minutes a match"), 30, min_value=1, max_value=MAX_MINUTES)

    @classmethod
    def of(cls, sketch: Sketch, name: str) -> "TrialForm":
        """What is left empty has its default."""
        typed = {
            f"{name}-{key}": sketch.trial.get(key) or one.initial for key, one in cls.base_fields.items()
        }
        return cls(typed, prefix=name)

    def number(self, name: str) -> int:
        self.is_valid()
        return int(self.cleaned_data.get(name) or self.fields[name].initial)


class StageForm(_Controls):
    name = forms.CharField(
        label=_("Stage’s name"), required=False, widget=forms.TextInput({"maxlength": MAX_TITLE_LENGTH})
    )
    format = forms.ChoiceField(
        label=_("Played as"),
        choices=lambda: [(name, gettext(one.title)) for name, one in STAGE_FORMATS.items()],
        required=False,
    )
    drawn_as = forms.CharField(widget=forms.HiddenInput)  # the format whose options the page has
    carry = forms.BooleanField(
        label=_("Carry results"),
        help_text=_("Those who have met in the stage before bring that result along."),
        required=False,
    )


class OptionsForm(_Controls):
    def __init__(self, format_name: str, prefix: str, **kwargs: Any) -> None:
        super().__init__(prefix=f"{prefix}-{format_name}", **kwargs)
        for name, option in STAGE_FORMATS[format_name].options.model_fields.items():
            if name not in _NOT_IN_A_CHAIN:
                host = HOSTS.get(format_name)
                listed = host.choices_for(name, host.game.house_pack) if host else ()
                self.add_field(name, value_field(option, default_varies=False, listed=listed))
        # A stage shows the one rule that often differs from the event's, and any other that it has.
        given = [*self.initial, *(key.removeprefix(f"{self.prefix}-") for key in self.data)]
        own = (name for name in SportOptions.model_fields if name in ("set_points", *given))
        for name, field in sport_fields(own if STAGE_FORMATS[format_name].takes_a_sport else ()):
            self.add_field(name, field)

    @property
    def option_set(self) -> OptionSet:
        return OptionSet([], list(self), also_folded=("points", "ranking", "best_of"))

    def chosen(self) -> dict[str, Any]:
        """A value that can't be read stays as it was typed."""
        self.is_valid()
        typed = {name: self.cleaned_data.get(name, self[name].data) for name in self.fields}
        return {name: value for name, value in typed.items() if is_chosen(self.fields[name], value)}


class SourceForm(_Controls):
    stage = forms.ChoiceField(label=_("Takes from"), required=False)
    first = _number(_("From place"))
    last = _number(_("To place"), widget=forms.NumberInput({"placeholder": _("last")}))
    best = _number(_("How many"), widget=forms.NumberInput({"placeholder": _("all")}))

    def __init__(self, sketch: Sketch, stage: StageSketch, source: SourceSketch, prefix: str) -> None:
        chosen = sketch.stages.index(source.stage) if source.stage else _SEEDS
        super().__init__(prefix=prefix, initial={"stage": chosen, **source.numbers})
        offered = [
            (position, one.name or gettext("Stage %d") % (position + 1))
            for position, one in enumerate(sketch.stages)
            if position < sketch.stages.index(stage) or one is source.stage
        ]
        self.fields["stage"].widget.choices = [*offered, (_SEEDS, _("Entrants who skip the earlier stages"))]
        if source.stage is None:
            self.fields["first"].label, self.fields["last"].label = _("From seed"), _("To seed")
            del self.fields["best"]


def read_sketch(data: Mapping[str, Any], name: str) -> Sketch:
    prefixes = {str(at): f"{name}-{at}" for at in range(MAX_STAGES) if f"{name}-{at}-format" in data}
    stages = {at: _read_stage(data, prefix) for at, prefix in prefixes.items()}
    for at, stage in stages.items():
        for prefix in (f"{prefixes[at]}-from-{number}" for number in range(MOST_SOURCES)):
            if f"{prefix}-stage" in data:
                source = stages.get(data[f"{prefix}-stage"])
                typed = {key: data.get(f"{prefix}-{key}", "").strip() for key in NUMBERS}
                numbers = {key: _as_number(text) for key, text in typed.items() if text}
                if source is None:
                    numbers.pop("best", None)
                stage.sources.append(SourceSketch(source, numbers))
    return Sketch(
        list(stages.values()), {key: data.get(f"{name}-{key}", "") for key in TrialForm.base_fields}
    )


def _as_number(text: str) -> int | str:
    return int(text) if text.isdecimal() and len(text) < 10 else text


def _read_stage(data: Mapping[str, Any], prefix: str) -> StageSketch:
    """Under a new format it keeps the options that mean the same there."""
    chosen, drawn_as = (data.get(f"{prefix}-{key}", "") for key in ("format", "drawn_as"))
    chosen = chosen if chosen in STAGE_FORMATS else next(iter(STAGE_FORMATS))
    drawn_as = drawn_as if drawn_as in STAGE_FORMATS else chosen
    old, new = (STAGE_FORMATS[name].option_fields for name in (drawn_as, chosen))
    options = {
        name: value
        for name, value in OptionsForm(drawn_as, prefix, data=data).chosen().items()
        if name in new and new[name].title == old[name].title
    }
    carry = f"{prefix}-carry" in data and (drawn_as == chosen or has_a_table(chosen))
    return StageSketch(data.get(f"{prefix}-name", "").strip(), chosen, options, carry=carry)


def has_a_table(format_name: str) -> bool:
    return "ranking" in STAGE_FORMATS[format_name].options.model_fields
