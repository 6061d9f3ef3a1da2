"""Each move has what onlookers saw after it. An export holds only what the move changed of that."""

import json
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from tournaments.exchange.reading.limits import MAX_EXPORT_BYTES, MEGABYTE


def changes_between(old: Any, new: Any, pointer: str = "") -> dict[str, Any]:
    """Return new values by their JSON Pointers. A part is given whole where that is shorter."""
    whole = {pointer: new}
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        parts = [(old[key], new[key], key.replace("~", "~0").replace("/", "~1")) for key in new]
        added = {}
    elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        parts = [(old[index], new[index], index) for index in range(len(old))]
        added = {f"{pointer}/{index}": new[index] for index in range(len(old), len(new))}
    else:
        return whole
    found: dict[str, Any] = {}
    for before, after, step in parts:
        if repr(before) != repr(after):  # since True equals 1
            found |= changes_between(before, after, f"{pointer}/{step}")
    found |= added
    return found if len(found) < 2 else min(found, whole, key=lambda changes: len(json.dumps(changes)))


class Views:
    """Rebuilds each game's views, move by move."""

    def __init__(self) -> None:
        self._latest: dict[int, Any] = {}
        self._bytes = 0

    def after(self, play: int, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Return the game's view with these changes. It is good until the game's next."""
        holder = {"": self._latest.get(play)}
        for pointer, value in changes.items():
            _put(holder, [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")], value)
        view = self._latest[play] = holder[""]
        if not isinstance(view, dict):
            raise ValueError(_("its view has the wrong shape"))
        self._bytes += len(json.dumps(view))
        if self._bytes > MAX_EXPORT_BYTES:  # or a small file could fill the database
            raise ValueError(_("its moves' views come to more than %d MB") % (MAX_EXPORT_BYTES // MEGABYTE))
        return view


def _put(part: Any, steps: list[str], value: object) -> None:
    for step in steps[:-1]:
        part = part[int(step) if isinstance(part, list) else step]
    if isinstance(part, list):
        part[int(steps[-1]) : int(steps[-1]) + 1] = [value]
    else:
        part[steps[-1]] = value
