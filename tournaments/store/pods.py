"""Finds the games of an event that is split into pods."""

from typing import Any

from django.db.models import QuerySet

from tournaments.engine.event import Pod
from tournaments.engine.view import EventView
from tournaments.models import Side
from tournaments.store.compiled import Compiled, Given


def all_pods(view: EventView) -> list[Pod]:
    """Return those whose players are known, in playing order. An event that isn't split has none."""
    return [pod for stage in view.stages for pod in view.pods(stage)]


def pod_at(view: EventView, stage: int, group: str) -> Pod:
    [pod] = view.pods(view.stages[stage], [group])
    return pod


def pod_of(view: EventView, entrant: int) -> Pod | None:
    """Return the entrant's latest game."""
    group = latest_group(entrant) if any(stage.kind.holds_pods for stage in view.stages) else None
    return pod_at(view, *group) if group and view.is_filled(view.stages[group[0]]) else None


def latest_group(entrant: int, stage: int | None = None) -> tuple[int, str] | None:
    """Return its stage's position and its name. With `stage`, no other stage is looked in."""
    return next(((at, name) for at, name in _groups_played_in(entrant) if stage in (None, at)), None)


@Compiled
def _groups_played_in(entrant: Given) -> QuerySet[Side, Any]:
    sides = Side.objects.filter(entrant=entrant, match__group__isnull=False).order_by("-match__number")
    return sides.values_list("match__group__stage__position", "match__group__name")
