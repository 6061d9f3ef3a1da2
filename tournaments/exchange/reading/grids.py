"""A file as rows of text, before anything is known about its columns."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeAlias

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.names import tidy_text
from tournaments.exchange.reading.faults import row_fault
from tournaments.exchange.reading.limits import MAX_CELL_LENGTH, MAX_COLUMNS, MAX_ROWS_ABOVE_THE_HEADER

Lines: TypeAlias = Iterator[tuple[int, Sequence[str]]]  # those not empty, numbered as a spreadsheet would

UNCALCULATED = "#FORMULA!"  # stands for a formula that was saved without its value
# Spreadsheets run a cell that starts with one of these. An apostrophe before it keeps it text.
FORMULA_START = re.compile(r"'*[-=+@]")
# No name has so many accents and signs in a row. What is left is still too long to be taken for one.
_ENDLESS_RUN = re.compile(rf"([^\w ]{{{MAX_NAME_LENGTH + 4}}})[^\w ].*")
_SEPARATORS = "\t,;|"
_MOST_SEPARATORS = 20_000  # in a row, of which a spreadsheet may save all 16,384 cells


@dataclass(frozen=True, slots=True)
class Grid:
    """One way to read a file: a workbook's sheet, or text split at one separator."""

    lines: Callable[[], Lines]
    title: str = ""
    separator: str = ""

    def head(self) -> list[tuple[int, Sequence[str]]]:
        """What lies above a fault is still of use, since the separator may be the wrong one."""
        rows: list[tuple[int, Sequence[str]]] = []
        try:
            rows.extend(islice(self.lines(), MAX_ROWS_ABOVE_THE_HEADER + 1))
        except BadInput:
            if not self.separator:
                raise
        return rows


def text_grids(text: str, field: str) -> list[Grid]:
    text = text.lstrip("\ufeff").rstrip("\x1a")  # a mark that was saved twice, and DOS's end of file
    return [Grid(partial(_split, text, one, field), separator=one) for one in _SEPARATORS]


def _split(text: str, separator: str, field: str) -> Lines:
    number, mark = 0, re.escape(separator)
    tidied = re.sub(rf'"(?<=[^{mark}"\s]") +(?=[{mark}\r\n]|$)', '"', text)  # spaces after a closing quote
    separators = 0  # in the row that is being read, which may span lines

    def lines() -> Iterator[str]:
        nonlocal separators
        for line in io.StringIO(tidied, newline=""):
            if (separators := separators + line.count(separator)) > _MOST_SEPARATORS:
                fault = _("A row may have at most %d columns.") % MAX_COLUMNS
                raise BadInput({field: row_fault(number + 1, fault)})
            yield line

    rows = csv.reader(lines(), delimiter=separator, strict=True, skipinitialspace=True)
    try:
        for number, cells in enumerate(rows, 1):
            separators = 0
            if any(map(str.strip, cells)):
                yield number, cells
    except csv.Error as error:
        fault = _("This can't be read (%s). Look for a stray quotation mark.") % error
        raise BadInput({field: row_fault(number + 1, fault)}) from error


def whole_lines(text: str) -> Grid:
    """With one column there is nothing to separate, so a name may hold any mark."""

    def lines() -> Lines:
        for number, line in enumerate(io.StringIO(text.lstrip("\ufeff"), newline=None), 1):
            if line := line.strip():
                is_quoted = (
                    len(line) > 1 and line[0] == line[-1] == '"' and '"' not in line[1:-1].replace('""', "")
                )
                yield number, [line[1:-1].replace('""', '"') if is_quoted else line]

    return Grid(lines)


def column_letter(position: int) -> str:
    """Return what a spreadsheet calls it: A for 0, and AA for 26."""
    return (column_letter(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA_START.match(cell) else cell


def tidy_cell(cell: str) -> str:
    """Cut far beyond any value that is taken, since normalising a run of accents takes quadratic time."""
    text = " ".join(cell.split(maxsplit=MAX_CELL_LENGTH))[:MAX_CELL_LENGTH]
    return text.rstrip() if text.isascii() else tidy_text(_ENDLESS_RUN.sub(r"\1", text))
