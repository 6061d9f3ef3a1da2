"""A match's steps, arranged so that a page can draw the table once and then play it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from games.core.game import Step
from games.core.telling import sides_after

_PLAIN_SCENE = "pages/story/_pieces.html"


class Span(NamedTuple):
    """Something that is on the table from one step until another, or to the end."""

    value: Any
    start: int
    end: int | None


class Frame(NamedTuple):
    step: Step
    sides: list[dict[str, Any]]  # as they lie after it
    now: Span  # for this step alone
    since: Span

    @property
    def own(self) -> dict[str, Any]:
        """The side whose step it is."""
        return {} if self.step["side"] is None else self.sides[self.step["side"]]


@dataclass(frozen=True)
class Replay:
    scene: str  # the template that draws it
    names: Sequence[str]
    steps: Sequence[Step]
    start: int = 0  # the steps before this one only set the table

    @property
    def template(self) -> str:
        """An account that has only words is drawn as a row of pieces."""
        return self.scene if "sides" in self.steps[self.start] else _PLAIN_SCENE

    @property
    def played(self) -> Sequence[Step]:
        return self.steps[self.start :]

    @cached_property
    def frames(self) -> list[Frame]:
        sides, played, frames = sides_after(self.steps[: self.start]), self.played, []
        for at, step in enumerate(played):
            sides = [side | changed for side, changed in zip(sides, sides_after([step]), strict=True)]
            end = at + 1 if at + 1 < len(played) else None
            frames.append(Frame(step, sides, Span(None, at, end), Span(None, at, None)))
        return frames

    @cached_property
    def sides(self) -> list[dict[str, Any]]:
        """Return each side's `name`, and under each of its other keys the spans of its values."""
        return [
            {key: self._spans(side, key) for key in self.frames[-1].sides[side]} | {"name": name}
            for side, name in enumerate(self.names)
        ]

    def _spans(self, side: int, key: str) -> list[Span]:
        spans: list[Span] = []
        for at, frame in enumerate(self.frames):
            value = frame.sides[side].get(key)
            if not spans or spans[-1].value != value:
                spans[-1:] = [*(last._replace(end=at) for last in spans[-1:]), Span(value, at, None)]
        return spans
