"""Shades a table's rows by where they lead, and words the key to those shades."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournaments.board.chains import within
from tournaments.board.shapes import BoardOnward

_SHADES = 4  # as in pages.css. Any more take them again


class KeyLine(NamedTuple):
    shade: int  # from 1, or 0 for none
    text: str


class Destinations:
    """Of one table stage. `size` is that of its largest table."""

    def __init__(self, onward: Sequence[BoardOnward], size: int, *, names_stages: bool) -> None:
        self._onward, self._names_stages = onward, names_stages
        ends = list(dict.fromkeys((run["stage"], run["round"]) for run in onward))
        self._shades = {end: index % _SHADES + 1 for index, end in enumerate(ends)}
        self._run_of = {entrant: run for run in onward for entrant in run["entrants"]}
        self._are_several = len(ends) > 1
        taken = sum(run["last"] - run["first"] + 1 for run in onward if not run["best"])
        self._all_go_alike = len(ends) == 1 and taken >= size

    @property
    def key(self) -> list[KeyLine]:
        return [KeyLine(self._shade(run), _in_words(run, self._title(run))) for run in self._onward]

    def marks(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Return its `shade`, and the name of what it `leads_to` if that needs saying."""
        if run := self._run_of.get(row["entrant"]):
            is_named = self._names_stages or self._are_several
            return {"shade": self._shade(run), "leads_to": self._title(run) * is_named}
        if self._are_several:  # it may be level across the line between two
            return {"shade": 0, "leads_to": row["goes_to"] or ""}
        return {"shade": int(row["qualifying"]), "leads_to": ""}

    def _shade(self, run: BoardOnward) -> int:
        return 0 if self._all_go_alike else self._shades[run["stage"], run["round"]]

    def _title(self, run: BoardOnward) -> str:
        return within(run["stage"] * self._names_stages, run["round"]) or run["stage"]


def _in_words(run: BoardOnward, title: str) -> str:
    if run["best"]:
        message = _("The best %(best)d in place %(first)d go to %(title)s")
        if run["best"] == 1:
            message = _("The best in place %(first)d goes to %(title)s")
    elif run["first"] == run["last"]:
        message = _("Place %(first)d goes to %(title)s")
    else:
        message = _("Places %(first)d to %(last)d go to %(title)s")
    return message % {**run, "title": title}
