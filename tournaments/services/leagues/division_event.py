"""The one event of a round-robin division: a table of everyone, and perhaps play-offs after it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.formats import round_robin, stages
from tournaments.engine.plan import StagePlan
from tournaments.hosts.catalogue import find_format
from tournaments.models import Division, Event


def is_a_divisions_table(event: Event) -> bool:
    return event.division is not None and event.division.kind == Division.Kind.ROUND_ROBIN


def format_for(options: Mapping[str, Any]) -> str:
    return stages.NAME if "stages" in options else round_robin.FORMAT.name


def check_opens_with_one_table(options: Mapping[str, Any], plans: Sequence[StagePlan]) -> None:
    table = plans[0]
    if table.kind.all_play_all and len(table.groups) == 1 and not table.rules.band:
        return
    if "stages" in options:
        message = _("A division’s first stage is one round-robin table, of all its players.")
        raise BadInput({"options.stages": message})
    raise BadInput({"options.groups": _("A division is one table, so its players have no groups.")})


def legs_of_the_table(event: Event) -> int:
    options = event.options["stages"][0].get("options", {}) if "stages" in event.options else event.options
    return int(find_format(round_robin.FORMAT.name).read_options(options).legs)
