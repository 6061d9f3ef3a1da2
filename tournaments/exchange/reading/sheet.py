"""Finds a file's header, and reads the rows under it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.names import name_key
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.controls import Controls
from tournaments.exchange.reading.faults import row_fault, shortened
from tournaments.exchange.reading.grids import (
    Grid,
    column_letter,
    text_grids,
    tidy_cell,
    unguarded,
    whole_lines,
)
from tournaments.exchange.reading.headings import COMPETITION, Columns, plain
from tournaments.exchange.reading.limits import MAX_COLUMNS, MAX_LINES, MAX_ROWS, MAX_SHEET_BYTES
from tournaments.exchange.reading.openfootball import openfootball_grid
from tournaments.exchange.reading.source import Source

_LONGEST_HEADING, _MOST_SAMPLES = 200, 12
_DECORATION = re.compile(r"[-–—_=`:|\s]*|```\w*")
_SEASON = re.compile(r"(19|20)[0-9]{2}[-–/](19|20)?[0-9]{2}")
_TOTAL = re.compile(r"(?i)(grand |sub)?totals?:?|summe?|gesamt")
_FIGURES = re.compile(r"[-−0-9.,% ]+")
_FOOTNOTE = re.compile(r"(?i)# |(source|notes?|exported|generated|updated)( on| at| by)?:")


class Likeness(NamedTuple):
    """The sports that a file suits better than the event's own."""

    sports: list[str]
    told: str
    is_plain: bool  # so that no table of the event's sport could be right


@dataclass
class Reading:
    """How to read one file, where its own words aren't enough; and afterwards, what was made of it."""

    columns: Mapping[str, str] = field(default_factory=dict)  # a heading or a letter; empty for none
    header_row: int | None = None  # 0 if there is none
    sheet: str = ""
    dates: str = ""
    only: Mapping[str, str] = field(default_factory=dict)  # by heading, the value of the rows to read
    controls: Controls = field(default_factory=Controls)

    looked_for: Collection[str] = ()  # the columns of the layout that it was read in
    headings: list[str] = field(default_factory=list)
    positions: dict[str, int] = field(default_factory=dict)
    label_places: dict[str, int] = field(default_factory=dict)  # of the columns that name a competition
    unread: dict[int, set[str]] = field(default_factory=dict)  # some values of each other column
    competitions: dict[str, list[str]] = field(default_factory=dict)  # what `only` may choose from
    likeness: Likeness | None = None
    sheets: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def has_choices(self) -> bool:
        return bool(self.columns or self.sheet or self.dates or self.only) or self.header_row is not None

    def heading_of(self, column: str) -> str:
        return self.headings[self.positions[column]]

    def name_of(self, position: int) -> str:
        """A column's heading, or its letter if it has none."""
        return "".join(self.headings[position : position + 1]) or column_letter(position)

    def note(self, number: int, notice: str) -> None:
        self.notices.append(row_fault(number, notice))

    def note_skipped(self, number: int, text: str) -> None:
        self.note(number, _("“%s” was skipped.") % shortened(text))


class NoHeader(BadInput):
    """No row names the columns that are needed."""


class _Header(NamedTuple):
    grid: Grid
    number: int
    cells: Sequence[str]
    found: dict[str, list[int]]


def grids_of(source: Source, reading: Reading) -> list[Grid]:
    """By what the file holds, whatever its name says."""
    source.check_size(MAX_SHEET_BYTES)
    if source.content.startswith(b"PK\x03\x04"):
        # Importing openpyxl is a fifth of a command's start.
        from tournaments.exchange.reading.workbooks import workbook_grids  # noqa: PLC0415

        grids = workbook_grids(source)
        reading.sheets = [grid.title for grid in grids]
        wanted = [grid for grid in grids if not reading.sheet or _same(grid.title, reading.sheet)]
        if not wanted:
            raise BadInput({"sheet": _("The workbook's sheets are: %s.") % ", ".join(reading.sheets)})
        return wanted
    if source.content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8")):
        raise source.refusal(
            _("This kind of file can't be read. Save it as xlsx, with no password, or as CSV.")
        )
    if source.is_json:
        return [openfootball_grid(source)]
    if source.encoding == "cp1252":
        reading.notices.append(
            _("The file was read as Windows-1252. If names look wrong, save it as xlsx or “CSV UTF-8”.")
        )
    return grids_of_text(source.text(), source.field)


def grids_of_text(text: str, field: str) -> list[Grid]:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise too_many_cells(field)
    return [whole_lines(text), *text_grids(text, field)]


def too_many_cells(field: str, rows: int = MAX_ROWS) -> BadInput:
    message = _("A file may have at most %(rows)d rows and %(columns)d columns.")
    return BadInput({field: message % {"rows": rows, "columns": MAX_COLUMNS}})


def rows_in(
    grids: Sequence[Grid],
    columns: Columns,
    reading: Reading,
    field: str,
    most: int = MAX_ROWS,
    *,
    lines: int | None = None,
) -> list[Row]:
    """With `lines`, it reads only the first so many."""
    if unknown := sorted(reading.columns.keys() - columns.names.keys()):
        message = _("There is no column “%(name)s” to fill. Choose from: %(known)s.")
        raise BadInput(
            {"columns": message % {"name": shortened(unknown[0]), "known": ", ".join(columns.names)}}
        )
    reading.looked_for = columns.names
    header = _header_in(grids, columns, reading, field)
    for column, positions in header.found.items():
        if len(positions) > 1 and column != "note":
            message = _("There are two columns called %(heading)s. %(how)s")
            about = {"heading": reading.headings[positions[0]], "how": reading.controls.choose_column(column)}
            raise BadInput({field: message % about})
    names = next(needed for needed in columns.required if all(column in header.found for column in needed))
    reading.label_places = _label_places(reading)
    noted = len(reading.notices)
    rows = _rows_under(header, names, reading, field, most, lines)
    if _identify_by_values(columns, reading):
        del reading.notices[noted:]
        return _rows_under(header, names, reading, field, most, lines)
    return rows


def has_header(grids: Sequence[Grid], columns: Columns, reading: Reading) -> bool:
    """Whether the file can be read for these columns, with those that were chosen."""
    rows = (row for grid in grids for row in _candidates(grid, columns, reading))
    return reading.columns.keys() <= columns.names.keys() and any(columns.are_enough(r.found) for r in rows)


def _identify_by_values(columns: Columns, reading: Reading) -> bool:
    """Looks through the unread columns for those that matter, and says whether there were any."""
    before = len(reading.positions) + len(reading.label_places)
    for at, values in reading.unread.items():
        wanted = (
            one for one in columns.telltales if one not in reading.positions and one not in reading.columns
        )
        if column := next((one for one in wanted if any(map(columns.telltales[one], values))), None):
            reading.positions[column] = at
        elif len(values) > 1 and all(map(_SEASON.fullmatch, values)):
            reading.label_places[reading.name_of(at)] = at
    return len(reading.positions) + len(reading.label_places) > before


def _header_in(grids: Sequence[Grid], columns: Columns, reading: Reading, field: str) -> _Header:
    """The first sheet that has one, and there the row that names the most columns."""
    rows = [row for grid in grids for row in _candidates(grid, columns, reading)]
    if not rows:
        raise BadInput(
            {field: _("The file is empty.") if reading.header_row is None else _("That row is empty.")}
        )
    headers = [row for row in rows if columns.are_enough(row.found)]
    on_first_sheet = [row for row in headers or rows if row.grid.title == (headers or rows)[0].grid.title]
    header = max(on_first_sheet, key=lambda row: (len(row.found), len(row.cells), -row.number))
    reading.headings = [shortened(tidy_cell(cell)) for cell in header.cells]
    reading.positions = {column: positions[0] for column, positions in header.found.items()}
    if not headers:
        message = _("A row must name the columns, with %(needed)s. Row %(number)d has: %(headings)s. %(how)s")
        needed = columns.required[0]
        how = reading.controls.choose_column(next(one for one in needed if one not in header.found))
        about = {"needed": ", ".join(needed), "how": how, "number": header.number}
        raise NoHeader({field: message % (about | {"headings": ", ".join(reading.headings[:20])})})
    for column, wanted in reading.columns.items():
        if wanted and column not in header.found:
            raise BadInput({"columns": _("The header has no “%s”.") % shortened(wanted)})
    if others := list(
        dict.fromkeys(row.grid.title for row in headers if row.grid.title != header.grid.title)
    ):
        message = _("Only the sheet “%(read)s” was read, and not: %(others)s.")
        reading.notices.append(message % {"read": header.grid.title, "others": ", ".join(others)})
    return header


def _candidates(grid: Grid, columns: Columns, reading: Reading) -> Iterable[_Header]:
    head = [(number, cells[:MAX_COLUMNS]) for number, cells in grid.head()]
    if reading.header_row == 0 and head:
        head = [(0, [""] * max(len(cells) for _number, cells in head))]
    above: list[Sequence[str]] = []
    for number, cells in head:
        if reading.header_row in (None, number) and (len(cells) > 1 or not grid.separator):
            found = _chosen(columns.found_in(cells), cells, reading)
            if above and reading.header_row is None and not _may_follow_titles(found, cells, above):
                found = {}
            yield _Header(grid, number, cells, found)
        above.append(cells)


def _may_follow_titles(
    found: Mapping[str, list[int]], cells: Sequence[str], above: list[Sequence[str]]
) -> bool:
    """In a plain list, an entrant called Team or Player mustn't be taken for a header."""
    if len(found) != 1:
        return True
    [[position, *_others]] = found.values()
    is_wider = all(sum(map(bool, title)) < sum(map(bool, cells)) for title in above)
    return is_wider or (len(above) <= 3 and plain(cells[position]) in ("name", "names"))


def _same(text: str, wanted: str) -> bool:
    return _key(text[:_LONGEST_HEADING]) == _key(wanted[:_LONGEST_HEADING])


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    return name_key(tidy_cell(text))


def _chosen(found: dict[str, list[int]], cells: Sequence[str], reading: Reading) -> dict[str, list[int]]:
    chosen = {}
    for column, wanted in reading.columns.items():
        named = [at for at, cell in enumerate(cells) if wanted and _same(cell, wanted)]
        lettered = [at for at in range(len(cells)) if column_letter(at) == wanted]
        chosen[column] = lettered or named
    taken = {position for positions in chosen.values() for position in positions}
    kept = {}
    for column, positions in found.items():
        if column not in chosen and taken.isdisjoint(positions):
            kept[column] = positions
            taken.update(positions)
    return kept | {column: positions for column, positions in chosen.items() if positions}


def _rows_under(
    header: _Header, names: Iterable[str], reading: Reading, field: str, most: int, lines: int | None
) -> list[Row]:
    grid, width, rows = header.grid, len(header.cells), []
    name_places = [reading.positions[column] for column in names]
    label_places = reading.label_places
    known = {*reading.positions.values(), *label_places.values()}
    reading.unread = {at: set() for at in range(width) if at not in known}
    titles, places, mark = list[str](), reading.positions.items(), "," if grid.separator == ";" else "."
    tidied = cache(tidy_cell if grid.title else lambda cell: unguarded(tidy_cell(cell)))
    for count, (number, cells) in enumerate(islice(grid.lines(), lines)):
        if count > most or (length := len(cells)) > MAX_COLUMNS:
            raise too_many_cells(field, most)
        filled = list(filter(None, map(str.strip, cells)))
        if width > 1 and len(filled) == 1 and cells != header.cells:
            titles.append(tidy_cell(filled[0])[:_LONGEST_HEADING])
        if number <= header.number or cells == header.cells or all(map(_DECORATION.fullmatch, cells)):
            continue
        if width > 1 and _is_an_aside(filled, cells, name_places):
            reading.note_skipped(number, filled[0])
            continue
        named = {column: tidied(cells[at]) if at < length else "" for column, at in places}
        fault = ""
        if length > width and grid.separator and any(map(str.strip, cells[width:])):
            fault = _("It has more cells than the header. Put a name that holds “%s” in quotation marks.")
            fault %= grid.separator
        labels = {heading: tidy_cell("".join(cells[at : at + 1])) for heading, at in label_places.items()}
        rows.append(Row(number, named, mark, fault, labels, tuple(titles)))
        titles.clear()
        if length > len(known) or reading.unread:
            _sample(cells, known, reading)
    if not rows:
        raise BadInput({field: _("The file has no rows under its header.")})
    return rows


def _label_places(reading: Reading) -> dict[str, int]:
    """By heading, the columns that may tell one competition's rows from another's."""
    places: dict[str, int] = {}
    for at, heading in enumerate(reading.headings):
        is_one = at not in reading.positions.values() and COMPETITION.fullmatch(plain(heading))
        if is_one or any(_same(heading, wanted) for wanted in reading.only):
            places.setdefault(heading, at)
    return places


def _sample(cells: Sequence[str], known: Collection[int], reading: Reading) -> None:
    for at, cell in enumerate(cells):
        if cell and at not in known and len(values := reading.unread.setdefault(at, set())) < _MOST_SAMPLES:
            values.add(cell[:_LONGEST_HEADING].strip())


def _is_an_aside(filled: Sequence[str], cells: Sequence[str], name_places: Sequence[int]) -> bool:
    """Whether the row is no entry, but a total, a footnote or a heading between the rows."""
    if len(filled) > 1:
        return bool(_TOTAL.fullmatch(filled[0])) and all(map(_FIGURES.fullmatch, filled[1:]))
    has_a_name = any(at < len(cells) and cells[at].strip() for at in name_places)
    return not has_a_name or bool(_FOOTNOTE.match(filled[0]))
