"""What the builder's template shows of a sketch."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from tournaments.admin.builder.checks import stage_at_fault
from tournaments.admin.builder.controls import OptionsForm, SourceForm, StageForm, TrialForm, has_a_table
from tournaments.admin.builder.flow import flow_of
from tournaments.admin.builder.sketch import MOST_SOURCES, Sketch, StageSketch
from tournaments.admin.option_sets import OptionSet
from tournaments.engine.limits import MAX_STAGES
from tournaments.engine.stages.estimate import Estimate


@dataclass(frozen=True, slots=True)
class Card:
    """One stage's controls."""

    name: str
    form: StageForm
    options: OptionSet
    sources: list[SourceForm]
    may_carry: bool
    faults: list[str]


def builder_context(
    sketch: Sketch, name: str, faults: Sequence[str], estimate: Estimate | None = None
) -> dict[str, Any]:
    """`name` is the field's, in its form."""
    about = {fault: stage_at_fault(sketch, fault) for fault in faults}
    return {
        "name": name,
        "trial": TrialForm.of(sketch, name),
        "cards": [
            _card(sketch, stage, f"{name}-{position}", [fault for fault in about if about[fault] is stage])
            for position, stage in enumerate(sketch.stages)
        ],
        "faults": [fault for fault in about if about[fault] is None],
        "has_faults": bool(faults),
        "flow": flow_of(sketch, estimate),
        "estimate": estimate,
        "duration": estimate and _in_words(estimate.duration),
        "most_stages": MAX_STAGES,
        "most_sources": MOST_SOURCES,
    }


def _card(sketch: Sketch, stage: StageSketch, prefix: str, faults: list[str]) -> Card:
    typed = {"name": stage.name, "format": stage.format, "drawn_as": stage.format, "carry": stage.carry}
    follows_a_table = any(one.stage and has_a_table(one.stage.format) for one in stage.sources)
    return Card(
        stage.name,
        StageForm(prefix=prefix, initial=typed),
        OptionsForm(stage.format, prefix, initial=stage.options).option_set,
        [SourceForm(sketch, stage, one, f"{prefix}-from-{at}") for at, one in enumerate(stage.sources)],
        stage.carry or (follows_a_table and has_a_table(stage.format)),
        faults,
    )


def _in_words(duration: timedelta) -> str:
    hours, minutes = divmod(duration // timedelta(minutes=1), 60)
    if hours and minutes:
        return _("%(hours)d h %(minutes)d min") % {"hours": hours, "minutes": minutes}
    return _("%d h") % hours if hours else _("%d min") % minutes
