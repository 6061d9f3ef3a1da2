"""Writes tables as CSV and xlsx, in which people's text stays text."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, TypeAlias

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from tournaments.exchange.reading.grids import FORMULA_START

Table: TypeAlias = list[Sequence[object]]  # the header comes first

_WIDEST = 40


def csv_of(table: Table) -> bytes:
    """With a byte-order mark, without which Excel takes it for Windows-1252."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in table)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds" if value.second else "minutes")
    return f"'{value}" if isinstance(value, str) and FORMULA_START.match(value) else value


def xlsx_of(tables: Mapping[str, Table]) -> bytes:
    workbook, content = Workbook(write_only=True), io.BytesIO()
    for name, (header, *rows) in tables.items():
        sheet = workbook.create_sheet(name)
        sheet.freeze_panes = "A2"
        for index, title in enumerate(header):
            longest = max(
                len(str(cell or "")) for cell in (title, *(row[index] for row in rows if index < len(row)))
            )
            sheet.column_dimensions[get_column_letter(index + 1)].width = min(longest + 2, _WIDEST)
        titles = [_xlsx_cell(sheet, title) for title in header]
        for cell in titles:
            cell.font = Font(bold=True)
        sheet.append(titles)
        for row in rows:
            sheet.append([_xlsx_cell(sheet, value) for value in row])
    workbook.save(content)
    return content.getvalue()


def _xlsx_cell(sheet: Any, value: object) -> Any:
    if isinstance(value, datetime):  # a workbook knows no time zones, so this is the event's clock
        cell = WriteOnlyCell(sheet, value.replace(tzinfo=None))
        cell.number_format = "yyyy-mm-dd hh:mm"
        return cell
    if not isinstance(value, str) or not value:
        return value if value != "" else None
    cell = WriteOnlyCell(sheet, re.sub("[\ufffe\uffff]", "", ILLEGAL_CHARACTERS_RE.sub("", value)))
    cell.data_type = "s"  # openpyxl would take a leading = for a formula
    if FORMULA_START.match(value):
        cell.quotePrefix = True  # so that it stays text when someone edits it
    return cell
