"""The formats that belong to no game, by name."""

from typing import Any

from tournaments.engine.formats import (
    double_elimination,
    groups_knockout,
    round_robin,
    single_elimination,
    swiss,
)
from tournaments.engine.formats.base import Format
from tournaments.engine.formats.presets import load_presets

_ALL: list[Format[Any]] = [
    single_elimination.FORMAT,
    double_elimination.FORMAT,
    round_robin.FORMAT,
    swiss.FORMAT,
    groups_knockout.FORMAT,
    *load_presets(),
]
FORMATS = {known.name: known for known in _ALL}
