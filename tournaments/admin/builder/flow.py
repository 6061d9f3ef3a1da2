"""Lays out the drawing of a chain: rows of stages, and the lines from each row to the next."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TypeAlias

from django.utils.translation import gettext as _

from tournaments.admin.builder.sketch import Sketch, SourceSketch, StageSketch
from tournaments.engine.stages.estimate import Estimate, StageSize
from tournaments.hosts.catalogue import STAGE_FORMATS
from tournaments.services.events.source_wording import source_in_words

# A stage, or a line between two that passes through a row.
_Cell: TypeAlias = StageSketch | tuple[StageSketch, StageSketch]


@dataclass(frozen=True, slots=True)
class Box:
    name: str
    format: str
    sources: list[str]
    carry: bool
    size: StageSize | None


@dataclass(frozen=True, slots=True)
class Row:
    boxes: list[Box | None]  # None where a line passes through
    lines: list[tuple[int, int]]  # from the row above: how far across each starts and ends, in per cent


def flow_of(sketch: Sketch, estimate: Estimate | None) -> list[Row]:
    depths: dict[StageSketch, int] = {}
    cells: dict[int, list[_Cell]] = defaultdict(list)
    lines: dict[int, list[tuple[_Cell, _Cell]]] = defaultdict(list)
    for stage in sketch.stages:
        feeders = list(dict.fromkeys(one.stage for one in stage.sources if one.stage and one.stage in depths))
        depth = depths[stage] = max((depths[feeder] + 1 for feeder in feeders), default=0)
        cells[depth].append(stage)
        for feeder in feeders:
            above: _Cell = feeder
            for passed in range(depths[feeder] + 1, depth):
                cells[passed].append((feeder, stage))
                lines[passed].append((above, above := (feeder, stage)))
            lines[depth].append((above, stage))

    def across(cell: _Cell, depth: int) -> int:
        return round(100 * (cells[depth].index(cell) + 0.5) / len(cells[depth]))

    return [
        Row(
            [
                _box(sketch, cell, estimate) if isinstance(cell, StageSketch) else None
                for cell in cells[depth]
            ],
            [(across(start, depth - 1), across(end, depth)) for start, end in lines[depth]],
        )
        for depth in range(len(cells))
    ]


def _box(sketch: Sketch, stage: StageSketch, estimate: Estimate | None) -> Box:
    size = estimate.stages[sketch.stages.index(stage)] if estimate else None
    sources = list(filter(None, map(_in_words, stage.sources)))
    if not stage.sources and stage is sketch.stages[0]:
        some_join_later = any(source.stage is None for one in sketch.stages for source in one.sources)
        sources = [_("Everyone who doesn’t join later") if some_join_later else _("Everyone")]
    title, groups = _(STAGE_FORMATS[stage.format].title), _groups_in(stage)
    title = _("%(format)s, %(count)d groups") % {"format": title, "count": groups} if groups > 1 else title
    return Box(stage.name, title, sources, stage.carry, size)


def _groups_in(stage: StageSketch) -> int:
    return groups if isinstance(groups := stage.options.get("groups"), int) else 1


def _in_words(source: SourceSketch) -> str:
    numbers = {key: number for key, number in source.numbers.items() if isinstance(number, int)}
    if "first" not in numbers:
        return ""
    stage, last, best = source.stage, numbers.get("last"), numbers.get("best")
    has_groups = stage is not None and _groups_in(stage) > 1
    return source_in_words(stage.name if stage else None, numbers["first"], last, best, has_groups=has_groups)
