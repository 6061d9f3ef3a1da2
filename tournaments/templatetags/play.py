"""Template filters for games."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import template

register = template.Library()


@register.filter
def part(value: Any, name: str) -> str:
    """The value of a control that gives this part of an action."""
    return json.dumps({name: value})


@register.filter
def each(rows: Iterable[Mapping[str, Any]], name: str) -> list[Any]:
    return [row.get(name) for row in rows]


@register.filter
def with_id(rows: Iterable[Mapping[str, Any]], wanted: int) -> Mapping[str, Any] | None:
    return next((row for row in rows if row["id"] == wanted), None)


@register.filter
def padded(items: Sequence[Any], length: int) -> list[Any]:
    return [*items, *[None] * (length - len(items))]


@register.filter
def initials(name: str) -> str:
    first, *others = name.split()
    if others and not others[-1].isdecimal():
        return first[0] + others[-1][0]
    return first[:3] + "".join(others[-1:])[:2]


@register.filter
def whole(action: Mapping[str, Any]) -> str:
    """The value of a control that gives the whole of an action."""
    return json.dumps({name: value for name, value in action.items() if name != "label"})


@register.filter
def cards_of(action: Mapping[str, Any], names: str) -> list[Any]:
    """The cards that an action names under any of these keys, which are separated by spaces."""
    return [action[name] for name in names.split() if action.get(name) is not None]


@register.filter
def latest_told(board: Mapping[str, Any], most: int) -> list[Any]:
    """The matches that Cupboard played, last first."""
    told = [match for stage in board["stages"] for match in stage["matches"] if "account" in match]
    return told[::-1][:most]
