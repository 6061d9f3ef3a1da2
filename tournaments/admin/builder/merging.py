"""Brings what someone else has changed in a chain into the one that was being typed."""

from collections.abc import Mapping
from typing import Any

from tournaments.admin.builder.sketch import Sketch, StageSketch
from tournaments.engine.names import name_key
from tournaments.engine.stages.chain import same_stages

_Origins = Mapping[StageSketch | None, StageSketch]  # what each stage was when the page was opened


def merge_into(typed: Sketch, opened: Sketch, now: Sketch) -> None:
    """Where both have changed the same thing, what was typed stays."""
    mine, theirs = _origins(typed, opened), _origins(now, opened)
    own = {old: stage for stage, old in mine.items() if stage}
    for old in own.keys() - theirs.values():
        typed.remove_stage(own[old])
    for position, stage in enumerate(now.stages):
        if stage not in theirs:
            if all(name_key(stage.name) != name_key(one.name) for one in typed.stages):
                typed.stages.insert(position, stage)
        elif (old := theirs[stage]) in own:
            _merge_stage(own[old], old, stage, mine)
    for stage in typed.stages:
        for source in (source for source in stage.sources if source.stage in theirs):
            source.stage = own.get(theirs[source.stage], source.stage)
        stage.sources = [one for one in stage.sources if one.stage in (None, *typed.stages)]


def _origins(sketch: Sketch, opened: Sketch) -> _Origins:
    found = same_stages([one.name for one in opened.stages], [one.name for one in sketch.stages])
    return {one: opened.stages[at] for one, at in zip(sketch.stages, found, strict=True) if at is not None}


def _merge_stage(typed: StageSketch, old: StageSketch, new: StageSketch, origins: _Origins) -> None:
    typed.name, typed.carry = (
        _chosen(typed.name, old.name, new.name),
        _chosen(typed.carry, old.carry, new.carry),
    )
    sources = [(origins.get(one.stage, one.stage), one.numbers) for one in typed.sources]
    if sources == [(one.stage, one.numbers) for one in old.sources]:
        typed.sources = new.sources
    if typed.format == new.format:
        every = {
            name: _chosen(*(one.options.get(name) for one in (typed, old, new)))
            for name in typed.options | new.options
        }
        typed.options = {name: value for name, value in every.items() if value is not None}
    elif typed.format == old.format:
        typed.format, typed.options = new.format, new.options


def _chosen(typed: Any, old: Any, new: Any) -> Any:
    return new if typed == old else typed
