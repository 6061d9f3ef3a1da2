"""Turns a CSV file or pasted text into numbered rows, and cells into values."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from games.core.errors import BadInput
from tournaments.engine.names import tidy_text

T = TypeVar("T")

_MAX_BYTES = 20 * 2**20
_LONGEST_HEADER = 100_000
_SEPARATORS = "\t,;"
_MAX_FAULTS_SHOWN = 50
_YES, _NO = {"yes", "y", "true", "1"}, {"no", "n", "false", "0", ""}


class Columns(NamedTuple):
    required: tuple[str, ...]
    optional: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet counts, with the header as row 1
    cells: Mapping[str, str]

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def whole_number(self, column: str) -> int | None:
        text = self._matching(column, r"-?[0-9]{1,9}(\.0+)?", _("“%s” is not a whole number."))
        return int(Decimal(text)) if text else None

    def decimal(self, column: str) -> Decimal | None:
        text = self._matching(column, r"[-+]?[0-9]{1,9}(\.[0-9]+)?", _("“%s” is not a number."))
        return Decimal(text) if text else None

    def yes_or_no(self, column: str) -> bool:
        text = self.text(column)
        if text.casefold() not in _YES | _NO:
            raise BadInput({column: _("“%s” is neither yes nor no.") % text})
        return text.casefold() in _YES

    def when(self, column: str) -> date | None:
        if not (text := self.text(column)):
            return None
        try:
            when = (
                date.fromisoformat(text) if len(text) <= len("2026-06-11") else datetime.fromisoformat(text)
            )
        except ValueError:
            when = date.min
        if not 1800 <= when.year <= 2999:
            raise BadInput({column: _("“%s” is not a date like 2026-06-11 or 2026-06-11 19:30.") % text})
        return when

    def _matching(self, column: str, pattern: str, complaint: str) -> str:
        text = self.text(column).replace("−", "-")
        if text and not re.fullmatch(pattern, text):
            raise BadInput({column: complaint % text})
        return text


def read_text(path: Path, field: str) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
    except OSError as error:
        message = _("%(path)s can't be read: %(cause)s.")
        raise BadInput({field: message % {"path": path, "cause": error.strerror}}) from error
    if len(content) > _MAX_BYTES:
        raise BadInput({field: _("The file is larger than %d MB.") % (_MAX_BYTES // 2**20)})
    utf_16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if utf_16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput({field: _("%s is not UTF-8 text. Save it as “CSV UTF-8”.") % path}) from error


def _split_lines(text: str, separator: str, field: str) -> list[tuple[int, list[str]]]:
    """The rows that aren't empty, with their numbers."""
    rows: list[list[str]] = []
    try:
        for cells in csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True):
            rows.append([tidy_text(cell) for cell in cells])
    except csv.Error as error:
        fault = _("This can't be read (%s). Look for a stray quotation mark.") % error
        raise BadInput({field: row_fault(len(rows) + 1, fault)}) from error
    return [(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]


def _header(text: str, separator: str) -> list[str]:
    first_line = text.lstrip("\r\n")[:_LONGEST_HEADER].splitlines()[:1]
    cells = next(csv.reader(first_line, delimiter=separator), [])
    return [tidy_text(cell).casefold().replace(" ", "_") for cell in cells]


def rows_under_header(text: str, columns: Columns, field: str) -> list[Row] | None:
    """None unless the first row names all the required columns."""
    for separator in _SEPARATORS:
        header = _header(text, separator)
        if not set(columns.required) <= set(header):
            continue
        if repeated := [name for name in (*columns.required, *columns.optional) if header.count(name) > 1]:
            raise BadInput({field: _("There are two columns called %s.") % repeated[0]})
        if len(header) == 1:  # nothing to separate, so a name may hold any mark
            lines = [
                (number, tidy_text(line)) for number, line in enumerate(text.splitlines(), 1) if line.strip()
            ]
            return [Row(number, {header[0]: _unquoted(line)}) for number, line in lines[1:]]
        rows = _split_lines(text, separator, field)[1:]
        too_long = _("It has more cells than the header. Put a name that holds “%s” in quotation marks.")
        refuse_rows(
            field, [row_fault(n, too_long % separator) for n, cells in rows if any(cells[len(header) :])]
        )
        return [Row(number, dict(zip(header, cells, strict=False))) for number, cells in rows]
    return None


def _unquoted(line: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', line)
    return quoted[1].replace('""', '"') if quoted else line


def read_rows(path: Path, columns: Columns, field: str) -> list[Row]:
    rows = rows_under_header(read_text(path, field), columns, field)
    if rows is None:
        raise BadInput(
            {field: _("The first row must name the columns, with %s.") % ", ".join(columns.required)}
        )
    if not rows:
        raise BadInput({field: _("%s has no rows under its header.") % path})
    return rows


def row_fault(number: int, fault: str) -> str:
    return _("Row %(number)d: %(fault)s") % {"number": number, "fault": fault}


def refuse_rows(field: str, faults: list[str]) -> None:
    if len(faults) > _MAX_FAULTS_SHOWN:
        faults = [*faults[:_MAX_FAULTS_SHOWN], _("And %d more rows.") % (len(faults) - _MAX_FAULTS_SHOWN)]
    if faults:
        raise BadInput({field: faults})


def convert_rows(rows: Iterable[Row], convert: Callable[[Row], T], field: str) -> list[T]:
    """Converts them all, or refuses with every bad row."""
    values, faults = [], []
    for row in rows:
        try:
            values.append(convert(row))
        except BadInput as refusal:
            faults.append(row_fault(row.number, refusal.detail))
    refuse_rows(field, faults)
    return values
