"""One row of a file, and its cells as values."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeVar

from django.utils.translation import gettext as _

from common.errors import BadInput
from common.text import gettext_noop
from tournaments.exchange.reading.faults import shortened
from tournaments.exchange.reading.grids import UNCALCULATED

T = TypeVar("T")

YES, NO = (
    {"yes", "y", "true", "1", "x", "aet", "et", "ja", "wahr"},
    {"no", "n", "false", "0", "nein", "falsch"},
)
_NOTHING = {"", "-", "--", "?", "na", "n/a", "null", "none", "tba", "tbc", "tbd"}
_SPREADSHEET_ERROR = re.compile(r"#(N/A|(REF|VALUE|NUM|NULL|DIV/0|SPILL|ERROR)!|NAME\?)")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))  # noqa: RUF001
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(\.[0-9]{1,20})?(e[-+]?0?[0-9])?")
_GROUPED = re.compile(r"([-+]?[1-9][0-9]{0,2})([ '’,.])([0-9]{3}(?:\2[0-9]{3})?)([.,][0-9]+)?")


@dataclass(slots=True)  # not frozen, which would make it several times slower to build
class Row:
    number: int  # as a spreadsheet counts
    cells: Mapping[str, str]
    decimal_mark: str = "."
    fault: str = ""  # of the row as a whole
    labels: Mapping[str, str] = field(default_factory=dict)  # by heading, cells that name its competition
    above: tuple[str, ...] = ()  # the titles between the row before and this one

    def refusal(self, column: str, complaint: str) -> BadInput:
        """The complaint has a `%s` for the cell's value."""
        return BadInput({column: complaint % shortened(self.cells.get(column, ""))})

    def text(self, column: str) -> str:
        if self.fault:
            raise BadInput({_("cells"): self.fault})
        text = self.cells.get(column, "")
        if text == UNCALCULATED:
            raise BadInput(
                {column: _("This formula has no value. Open the file in a spreadsheet, and save it.")}
            )
        if text.startswith("#") and _SPREADSHEET_ERROR.fullmatch(text):
            raise self.refusal(column, _("“%s” is a spreadsheet's error."))
        return text

    def plain(self, column: str) -> str:
        """With ordinary digits and dashes, in lower case, and empty if it only says that there is nothing."""
        if not (self.fault or self.cells.get(column)):
            return ""
        text = unicodedata.normalize("NFKC", self.text(column)).translate(_DASHES).casefold()
        return "" if text in _NOTHING else text

    def whole_number(self, column: str) -> int | None:
        number = self._number(column, gettext_noop("“%s” is not a whole number."))
        if number is not None and number != int(number):
            raise self.refusal(column, _("“%s” is not a whole number."))
        return None if number is None else int(number)

    def decimal(self, column: str) -> Decimal | None:
        return self._number(column, gettext_noop("“%s” is not a number."))

    def yes_or_no(self, column: str) -> bool:
        if (text := self.plain(column).replace(".", "")) and text not in YES | NO:
            raise self.refusal(column, _("“%s” is neither yes nor no."))
        return text in YES

    def _number(self, column: str, complaint: str) -> Decimal | None:
        if not (text := self.plain(column)):
            return None
        if negative := re.fullmatch(r"\((.+)\)|(.+)-", text):  # as accountants write it
            text = f"-{negative[1] or negative[2]}"
        if grouped := _GROUPED.fullmatch(text):
            thousands, mark, rest, fraction = grouped.groups("")
            if mark == (fraction[:1] or self.decimal_mark) and mark not in rest:
                raise self.refusal(
                    column, _("“%s” could be thousands or a fraction. Write it without the mark.")
                )
            text = thousands + rest.replace(mark, "") + fraction
        if not _NUMBER.fullmatch(text := text.replace(",", ".")):
            raise self.refusal(column, _(complaint))
        return Decimal(text)


def once_for_like_cells(read: Callable[[Row], T], columns: Sequence[str]) -> Callable[[Row], T]:
    """For what is read from these columns alone. A long file has the same few scores over and over."""
    found: dict[tuple[str | None, ...], T] = {}

    def remembered(row: Row) -> T:
        if (cells := (row.fault, *map(row.cells.get, columns))) not in found:
            found[cells] = read(row)
        return found[cells]

    return remembered
