from collections.abc import Mapping
from typing import Any

from tournaments.engine.formats import KINDS
from tournaments.engine.stages.kind import Kind


def kind_of(stage: Mapping[str, Any]) -> Kind:
    """Return what answers questions about a stage of the board."""
    return KINDS[stage["kind"]]
