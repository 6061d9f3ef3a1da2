"""An xlsx workbook's sheets as grids.

`openpyxl.load_workbook` parses all that a file holds, and a small file can hold a great deal. So openpyxl
is handed only the parts and rows that are needed, each after its size is checked.
"""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from django.utils.translation import gettext as _
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from common.errors import Refusal
from tournaments.exchange.reading.grids import UNCALCULATED, Grid, Lines, tidy_cell
from tournaments.exchange.reading.limits import MAX_CELL_LENGTH, MAX_CELLS, MAX_UNPACKED_BYTES, MEGABYTE
from tournaments.exchange.reading.sheet_xml import SheetXml
from tournaments.exchange.reading.source import Source, TooLarge

_MOST_SHEETS = 100
# Parsing is counted in tags and attributes. Spreadsheets save about two for each byte of the file.
_MARKUP_FOR_ANY_FILE, _MARKUP_PER_BYTE, _MOST_MARKUP_AT_ONCE = 300_000, 6, 1_000_000
_UNPACKED_FOR_ANY_FILE, _UNPACKED_PER_BYTE = 16 * MEGABYTE, 100  # a real sheet shrinks to about a tenth
_LONGEST_ROW = 2 * MEGABYTE


def workbook_grids(source: Source) -> list[Grid]:
    with _refusing_damage(source):
        return _Workbook(source).grids()


class _Archive(zipfile.ZipFile):
    """A workbook's zip, which refuses to have more of it parsed than a real one of its size needs."""

    def __init__(self, source: Source) -> None:
        super().__init__(io.BytesIO(source.content))
        self._field = source.field
        self._markup_left = _MARKUP_FOR_ANY_FILE + _MARKUP_PER_BYTE * len(source.content)
        unpacked = sum(part.file_size for part in self.infolist())  # zipfile reads no more than this
        if unpacked > MAX_UNPACKED_BYTES:
            message = _("The workbook unpacks to more than %d MB.") % (MAX_UNPACKED_BYTES // MEGABYTE)
            raise TooLarge({source.field: message})
        if unpacked > _UNPACKED_FOR_ANY_FILE + _UNPACKED_PER_BYTE * len(source.content):
            raise self.too_full()

    def open(self, name: Any, *args: Any, **kwargs: Any) -> io.BytesIO:
        """For the parts that openpyxl parses whole."""
        return io.BytesIO(self.counted(self.unpacked(name)))

    def unpacked(self, name: str) -> bytes:
        with super().open(name) as part:
            return part.read(self.getinfo(name).file_size)

    def counted(self, xml: bytes) -> bytes:
        self.spend(xml.count(b"<") + xml.count(b"=") + len(xml) // 50)
        return xml

    def spend(self, markup: int) -> None:
        self._markup_left -= markup
        if markup > _MOST_MARKUP_AT_ONCE or self._markup_left < 0:
            raise self.too_full()

    def too_full(self) -> TooLarge:
        message = _("The workbook holds too much to read. Copy the table into a new one, or save it as CSV.")
        return TooLarge({self._field: message})


class _RowParser(WorkSheetParser):
    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] == "n" and element.find(FORMULA_TAG) is not None:
            cell["value"] = UNCALCULATED
        return cell


class _Workbook:
    def __init__(self, source: Source) -> None:
        self._source, self._archive = source, _Archive(source)
        self._reader: Any = ExcelReader(io.BytesIO(source.content), read_only=True, keep_links=False)
        self._reader.archive = self._archive
        self._reader.read_manifest()
        self._reader.read_strings()
        self._reader.read_workbook()
        apply_stylesheet(self._archive, self._reader.wb)  # which says what is a date
        self._sheets: dict[str, SheetXml] = {}

    def grids(self) -> list[Grid]:
        visible = (
            (sheet.name, link.target)
            for sheet, link in self._reader.parser.find_sheets()
            if sheet.state == "visible" and link.Type.endswith("/worksheet")
        )
        titles = {part: title for title, part in islice(visible, _MOST_SHEETS)}
        return [Grid(partial(self._lines, part), tidy_cell(title) or "?") for part, title in titles.items()]

    def _lines(self, part: str) -> Lines:
        with _refusing_damage(self._source):
            if part not in self._sheets:
                self._sheets[part] = SheetXml(self._archive.unpacked(part))
            merged_down = self._merged_down(self._sheets[part])
        rows, cells_read = self._rows(self._sheets[part]), 0
        carried: dict[int, tuple[int, str]] = {}  # by column, a merged cell's last row and its text
        while True:
            with _refusing_damage(self._source):
                number, texts = next(rows, (0, {}))
            if not number:
                return
            if not texts:
                continue
            for column, last in merged_down.get(number, ()):
                if column in texts:
                    carried[column] = last, texts[column]
            texts = {column: text for column, (last, text) in carried.items() if last >= number} | texts
            cells_read += max(texts) + 1
            if cells_read > MAX_CELLS:
                raise TooLarge({self._source.field: _("The sheet has more than %d cells.") % MAX_CELLS})
            self._archive.spend(max(texts) // 10)  # for the empty cells between
            yield number, [texts.get(column, "") for column in range(max(texts) + 1)]

    def _rows(self, sheet: SheetXml) -> Iterator[tuple[int, dict[int, str]]]:
        """Each row's number, and its texts by column."""
        book = self._reader.wb
        parser: Any = _RowParser(
            "", self._reader.shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        for row in sheet.filled_rows():
            if len(row) > _LONGEST_ROW:
                raise self._archive.too_full()
            self._archive.spend(len(row) // 500)  # for the empty cells that are cut out
            # The document starts at its root element, so it can declare no entities.
            [element] = fromstring(self._archive.counted(sheet.as_document(row)))
            number, cells = parser.parse_row(element)
            texts = {cell["column"] - 1: _as_text(cell["value"])[:MAX_CELL_LENGTH] for cell in cells}
            yield number, {column: text for column, text in texts.items() if text.strip()}

    def _merged_down(self, sheet: SheetXml) -> dict[int, list[tuple[int, int]]]:
        """By first row, the column and last row of each cell that spans several: a round, as a rule."""
        merged: dict[int, list[tuple[int, int]]] = {}
        for area in sheet.merged_areas():
            self._archive.spend(2)
            left, top, _right, bottom = (edge or 1 for edge in range_boundaries(area))
            merged.setdefault(top, []).append((left - 1, bottom))
        return merged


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
