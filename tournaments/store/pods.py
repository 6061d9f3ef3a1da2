"""Finds the games of an event that is split into pods."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from tournaments.engine.event import LiveStage, Pod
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
    return pod_at(view, *group) if (group := latest_group(view, entrant)) else None


def latest_group(view: EventView, entrant: int, stage: int | None = None) -> tuple[int, str] | None:
    """Return the position and the name of their latest game. With `stage`, no other stage is looked in."""
    wanted = {one.position for one in view.stages if one.kind.holds_pods and stage in (None, one.position)}
    played = _stages_played_in(entrant) if wanted else ()
    group = max(((at, name) for at, name in played if at in wanted), default=None)
    return group if group and view.is_filled(view.stages[group[0]]) else None


def pods_played_in(stages: Sequence[LiveStage], entrant: int) -> dict[int, str]:
    """Return the entrant's, by the position of their rounds. It is empty once they play in another stage."""
    played = dict(_stages_played_in(entrant)) if any(stage.kind.holds_pods for stage in stages) else {}
    if not played or not stages[max(played)].kind.is_of_pods:
        return {}
    return {at: name for at, name in played.items() if stages[at].kind.holds_pods}


@Compiled
def _stages_played_in(entrant: Given) -> QuerySet[Side, Any]:
    sides = Side.objects.filter(entrant=entrant).order_by()
    return sides.values_list("match__round__stage__position", "match__group__name")
