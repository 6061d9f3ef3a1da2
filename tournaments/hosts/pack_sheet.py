"""Lays a pack's numbers out in grids, from which the admin makes a form."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.core.packs import Path


class Cell(NamedTuple):
    """Holds a whole number or text, one of `choices` or a list of them, going by the value at `path`."""

    path: Path
    choices: Sequence[tuple[Any, str]] = ()


class Grid(NamedTuple):
    title: str
    help_text: str
    path: Path  # a fault at or under it is shown here
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]


class PackSheet(NamedTuple):
    data: dict[str, Any]  # the whole pack, with a value for every cell
    grids: Sequence[Grid]
