"""Reads and writes what the steps of a match say about the two sides of the table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.core.game import Step


def sides_after(steps: Iterable[Step]) -> list[dict[str, Any]]:
    """Return how each side lies after these steps."""
    sides: list[dict[str, Any]] = [{}, {}]
    for step in steps:
        if changed := step.get("sides"):  # written out, since a match asks at each of its steps
            sides[0].update(changed[0])
            sides[1].update(changed[1] if len(changed) > 1 else ())
    return sides


def changes(before: Sequence[Mapping[str, Any]], after: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Return a step's `sides`: only what it has changed, since a match may have a hundred steps."""
    return [
        {key: value for key, value in new.items() if key not in old or old[key] != value}
        for old, new in zip(before, after, strict=True)
    ]


def in_words(steps: Iterable[Step]) -> list[Step]:
    """Return the steps without their `sides`, for a view, which is stored with every move."""
    return [Step(side=step["side"], piece=step["piece"], text=step["text"]) for step in steps]
