"""An xlsx workbook's sheets as grids."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from functools import cache, partial
from itertools import repeat
from typing import Any

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.utils.cell import range_boundaries

from games.core.errors import Refusal
from tournaments.exchange.reading.grids import Grid, Lines, tidy_cell
from tournaments.exchange.reading.limits import MAX_CELLS, MAX_LINES, MAX_UNPACKED_BYTES, MEGABYTE
from tournaments.exchange.reading.source import Source, TooLarge

UNCALCULATED = "#FORMULA!"  # stands for a formula that was saved without its value
_MOST_SHEETS = 100
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')


def workbook_grids(source: Source) -> list[Grid]:
    with _refusing_damage(source):
        parts = zipfile.ZipFile(io.BytesIO(source.content)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:  # zipfile reads no more than this
            message = _("The workbook unpacks to more than %d MB.") % (MAX_UNPACKED_BYTES // MEGABYTE)
            raise TooLarge({source.field: message})
        sheets = [
            sheet for sheet in _open(source, data_only=True).worksheets if sheet.sheet_state == "visible"
        ]
        as_typed = cache(partial(_open, source, data_only=False))  # once, however many sheets have formulas
        return [
            Grid(partial(_lines, source, sheet, as_typed), tidy_cell(sheet.title) or "?")
            for sheet in sheets[:_MOST_SHEETS]
        ]


def _open(source: Source, *, data_only: bool) -> Any:
    return openpyxl.load_workbook(
        io.BytesIO(source.content), read_only=True, data_only=data_only, keep_links=False
    )


@contextmanager
def _refusing_damage(source: Source) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which aren't read
            yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise source.refusal(
            _("This is no xlsx workbook, or it is damaged. Save it again as xlsx or CSV.")
        ) from error


def _lines(source: Source, sheet: Any, as_typed: Callable[[], Any]) -> Lines:
    with _refusing_damage(source):
        with (
            sheet._get_source() as part
        ):  # reading in a stream, openpyxl tells of neither merges nor formulas
            xml = part.read()
        merged_down = _merged_down(xml)
        typed = _rows(as_typed()[sheet.title]) if _FORMULA.search(xml) else repeat(())
        rows = enumerate(zip(_rows(sheet), typed, strict=False), 1)
    carried: dict[int, tuple[int, str]] = {}
    cells_read = 0
    while True:
        with _refusing_damage(source):
            number, (values, formulas) = next(rows, (0, ((), ())))
        if not number:
            return
        cells_read += len(values)
        if cells_read > MAX_CELLS or number > MAX_LINES:
            raise source.refusal(_("The sheet has more than %d cells.") % MAX_CELLS)
        cells = [_as_text(cell.value) for cell in values]
        for column, (cell, formula) in enumerate(zip(values, formulas, strict=False)):
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                cells[column] = UNCALCULATED
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            for column, last in merged_down.get(number, ()):
                carried[column] = last, cells[column] if column < len(cells) else ""
            for column in range(len(cells)) if carried else ():
                if not cells[column] and carried.get(column, (0, ""))[0] >= number:
                    cells[column] = carried[column][1]
            yield number, cells


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs write a wrong size, and rows beyond it would be lost
    yield from sheet.iter_rows()


def _merged_down(xml: bytes) -> dict[int, list[tuple[int, int]]]:
    """By first row, the column and last row of each cell that spans several: a round or a date, as a rule."""
    merged: dict[int, list[tuple[int, int]]] = {}
    for area in _MERGED.findall(xml):
        left, top, _right, bottom = (edge or 1 for edge in range_boundaries(area.decode()))
        merged.setdefault(top, []).append((left - 1, bottom))
    return merged


def _as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime() if value.time() == time.min:
            return value.date().isoformat()
        case datetime():  # a day's fraction is seldom exact
            return (value + timedelta(seconds=0.5)).isoformat(" ", "seconds")
        case date() | time():
            return value.isoformat()
        case float():
            return f"{value:.0f}" if value.is_integer() else f"{value:.6f}"
        case _:
            return str(value)
