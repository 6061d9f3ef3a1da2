"""A chain as it stands in the builder, which may be unfinished or wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Self

from django.utils.translation import gettext as _

from tournaments.engine.formats import single_elimination
from tournaments.engine.limits import MAX_STAGES
from tournaments.engine.names import name_key
from tournaments.engine.stages.ready_made import READY_MADE

MOST_SOURCES = 2 * MAX_STAGES
NUMBERS = ("first", "last", "best")


@dataclass(eq=False)
class SourceSketch:
    stage: "StageSketch | None"  # None for the event's seeds. It is no name, so that it follows a renaming
    numbers: dict[str, int | str]  # each that was given. What is no number stays as it was typed


@dataclass(eq=False)
class StageSketch:
    name: str
    format: str
    options: dict[str, Any] = field(default_factory=dict)
    sources: list[SourceSketch] = field(default_factory=list)
    carry: bool = False

    def as_option(self) -> dict[str, Any]:
        sources = [({"stage": one.stage.name} if one.stage else {}) | one.numbers for one in self.sources]
        chosen = {"options": self.options, "from": sources, "carry": self.carry}
        return {"name": self.name, "format": self.format} | {key: one for key, one in chosen.items() if one}


@dataclass
class Sketch:
    stages: list[StageSketch] = field(default_factory=list)
    # What was typed to try the chain out. None of it is stored.
    trial: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, option: Sequence[Mapping[str, Any]]) -> Self:
        """For a value that the engine has accepted."""
        stages: dict[str, StageSketch] = {}
        for given in option:
            sources = [
                SourceSketch(
                    stages.get(name_key(one.get("stage") or "")),
                    {key: one[key] for key in NUMBERS if one.get(key) is not None},
                )
                for one in given.get("from", ())
            ]
            options, carry = dict(given.get("options", {})), given.get("carry", False)
            stages[name_key(given["name"])] = StageSketch(
                given["name"], given["format"], options, sources, carry
            )
        return cls(list(stages.values()))

    def as_option(self) -> list[dict[str, Any]]:
        return [stage.as_option() for stage in self.stages]

    def start_from(self, ready_made: str, entrants: int) -> None:
        if ready_made in READY_MADE:
            self.stages = self.of(READY_MADE[ready_made].stages(entrants)).stages

    def add_stage(self) -> None:
        if len(self.stages) < MAX_STAGES:
            names = (_("Stage %d") % number for number in count(len(self.stages) + 1))
            name = next(name for name in names if all(name != stage.name for stage in self.stages))
            self.stages.append(StageSketch(name, single_elimination.FORMAT.name))
            if len(self.stages) > 1:
                self.add_source(self.stages[-1])

    def remove_stage(self, gone: StageSketch) -> None:
        self.stages.remove(gone)
        for stage in self.stages:
            stage.sources = [source for source in stage.sources if source.stage is not gone]

    def move_up(self, stage: StageSketch) -> None:
        position = self.stages.index(stage)
        self.stages.insert(max(position - 1, 0), self.stages.pop(position))

    def add_source(self, stage: StageSketch) -> None:
        """It starts as the best two places of the stage before that no other has taken."""
        if len(stage.sources) < MOST_SOURCES:
            position = self.stages.index(stage)
            before = self.stages[position - 1] if position else None
            lasts = (s.numbers.get("last") for one in self.stages for s in one.sources if s.stage is before)
            taken = max((last for last in lasts if isinstance(last, int)), default=0)
            stage.sources.append(SourceSketch(before, {"first": taken + 1, "last": taken + 2}))
