"""Template filters for games."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import template

from tournaments.hosts.circuit.boards import game_in_pod, game_of_entrant, pods_of
from tournaments.hosts.world_cup.tags import tags_for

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
def own_game(board: Mapping[str, Any], entrant: int | None) -> Mapping[str, Any]:
    return game_of_entrant(board, entrant) if entrant else board


@register.filter
def games_in(board: Mapping[str, Any], stage: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """Return a board for each of that stage's pods, once their players are known."""
    own = (pod for pod in pods_of(board) if board["stages"][pod["stage"]]["name"] == stage["name"])
    return [game_in_pod(board, pod) for pod in own]


@register.filter
def padded(items: Sequence[Any], length: int) -> list[Any]:
    return [*items, *[None] * (length - len(items))]


@register.filter
def nth(items: Sequence[Any], index: int) -> Any:
    return items[index] if index < len(items) else None


@register.filter
def position_in(item: Any, items: Sequence[Any]) -> int:
    """Counted from 1."""
    return items.index(item) + 1 if item in items else 1


@register.filter
def tag_among(name: str, managers: Iterable[Mapping[str, Any]]) -> str:
    """Return the few letters that stand for a manager on a card."""
    return tags_for(tuple(manager["name"] for manager in managers)).get(name, "")


@register.filter
def having(actions: Iterable[Mapping[str, Any]], names: str) -> list[Mapping[str, Any]]:
    """Return the actions with any of these keys, which are separated by spaces."""
    return [action for action in actions if not action.keys().isdisjoint(names.split())]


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


@register.filter
def turned_over(board: Mapping[str, Any]) -> list[Any]:
    """Return the World Cup game's finished matches whose cards Cupboard knows."""
    done = (match for stage in board["stages"] for match in stage["matches"] if match["status"] == "done")
    return [
        m for m in done if board["game"]["play"] or any("drawn" in side["details"] for side in m["sides"])
    ]
