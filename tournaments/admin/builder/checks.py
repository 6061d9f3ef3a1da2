"""Tries a sketch out, and finds the stage that each refusal is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.admin.builder.sketch import Sketch, StageSketch
from tournaments.engine.formats import stages
from tournaments.engine.limits import MAX_ENTRANTS
from tournaments.engine.names import name_key
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry
from tournaments.engine.sports.options import SportOptions
from tournaments.engine.stages.chain import stage_fault
from tournaments.engine.stages.estimate import Estimate, StageSize, estimate
from tournaments.hosts.catalogue import FORMATS, STAGE_FORMATS


def slips(sketch: Sketch) -> list[str]:
    """Return what is wrong whatever the field. The engine would say it in the words of JSON."""
    return [
        stage_fault(_title(sketch, stage), problem).messages[0]
        for stage in sketch.stages
        for problem in dict.fromkeys(_slips_in(sketch, stage))
    ]


def _slips_in(sketch: Sketch, stage: StageSketch) -> Iterator[str]:
    earlier = sketch.stages[: sketch.stages.index(stage)]
    if not name_key(stage.name):
        yield _("Give it a name.")
    elif any(name_key(one.name) == name_key(stage.name) for one in earlier):
        yield _("An earlier stage has the same name.")
    if earlier and not stage.sources:
        yield _("Say where its entrants come from: press “Take entrants from…”.")
    if not earlier and stage.sources and all(source.stage for source in stage.sources):
        yield _("The first stage takes from no other. Remove its “Takes from” lines.")
    for source in stage.sources:
        if "first" not in source.numbers:
            yield _("Say which place or seed each “Takes from” line starts from.")
        if not all(isinstance(one, int) and 1 <= one <= MAX_ENTRANTS for one in source.numbers.values()):
            yield _("A “Takes from” line’s numbers are whole, from 1 to %d.") % MAX_ENTRANTS
    chosen = STAGE_FORMATS[stage.format]
    try:
        # A sport's rules are checked with the event's sport, when the chain is tried.
        chosen.read_options(
            {n: one for n, one in stage.options.items() if n not in SportOptions.model_fields}
        )
    except BadInput as refusal:
        for path, texts in refusal.errors.items():
            option = chosen.options.model_fields[path.removeprefix("options.")]
            yield f"{_(option.title or '')}: {' '.join(texts)}"


def tried(sketch: Sketch, groups: Sequence[str], *, tables: int, minutes: int, sport: str = "") -> Estimate:
    """`groups` has the group given for each entrant, or an empty name. Raises what the draw would."""
    entries = tuple(Entry(EntrantId(seed), seed, group) for seed, group in enumerate(groups, 1))
    plans = FORMATS[stages.NAME].plan(
        Draw(entries, "trial"), {"stages": sketch.as_option(), "sport": sport or None}
    )
    whole = estimate(plans, tables=tables, match_length=timedelta(minutes=minutes))
    sizes: list[StageSize] = []
    for plan, size in zip(plans, whole.stages, strict=True):  # a game is several stages, and one box here
        if plan.kind.is_of_pods and all(name_key(plan.name) != name_key(one.name) for one in sketch.stages):
            sizes[-1] = replace(sizes[-1], matches=sizes[-1].matches + size.matches)
        else:
            sizes.append(size)
    return replace(whole, stages=sizes)


def stage_at_fault(sketch: Sketch, message: str) -> StageSketch | None:
    """Return the stage whose name opens the message. Of two with one name, it is the later."""
    for stage in reversed(sketch.stages):
        title = _title(sketch, stage)
        if message.startswith((stage_fault(title, "").messages[0], f"“{title}”")):
            return stage
    return None


def _title(sketch: Sketch, stage: StageSketch) -> str:
    return stage.name or str(sketch.stages.index(stage) + 1)
