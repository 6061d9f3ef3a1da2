"""Lists of entrants, from a file or from the paste box."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from django.utils.translation import gettext as _

from games.core.errors import BadInput
from tournaments.engine.cast import NewEntrant
from tournaments.engine.ledger import tidy
from tournaments.engine.names import name_key
from tournaments.exchange.near_misses import near_misses
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.faults import convert_rows, refuse_rows, row_fault, shortened
from tournaments.exchange.reading.grids import FORMULA_START, Grid, tidy_cell
from tournaments.exchange.reading.headings import ENTRANT_COLUMNS, plain
from tournaments.exchange.reading.limits import MAX_ROWS
from tournaments.exchange.reading.lists import unmarked
from tournaments.exchange.reading.sheet import NoHeader, Reading, grids_of, grids_of_text, rows_in
from tournaments.exchange.reading.source import Source
from tournaments.models import Entrant
from tournaments.services.setup import checked_entrant

_FIELD = "entrants"
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_ADDRESS = re.compile(r"\w@[\w-]+\.[^\W\d]{2}")
_LOWEST_LIKELY_RATING = 100


@dataclass(frozen=True, slots=True)
class ListedEntrant:
    row: int
    entrant: NewEntrant
    seed: int | None = None
    adjustment: Decimal | None = None


def read_entrants(source: Source, reading: Reading) -> list[ListedEntrant]:
    grids = grids_of(source, reading)
    try:
        rows = rows_in(grids, ENTRANT_COLUMNS, reading, _FIELD)
    except NoHeader:
        widths = [{len(cells) for _number, cells in grid.head()} for grid in grids if grid.separator != "\t"]
        if reading.columns or source.is_json or any(min(found, default=0) > 1 for found in widths):
            raise  # it is a table, and not a plain list
        reading.notices.append(_("The entrants have no header, so every row is taken for one."))
        rows = _by_their_look(next(grid for grid in grids if grid.head()))
    if not reading.columns.get("name"):
        convert_rows(rows, _refuse_an_address, _FIELD)
    return _listed(rows, reading, Entrant.Kind.HUMAN)


def _refuse_an_address(row: Row) -> None:
    """Names are public, and a form's Username column holds addresses."""
    if _ADDRESS.search(row.cells.get("name", "")):
        message = _("“%s” holds an email address. Choose the names' column: on the command, --column name=C.")
        raise row.refusal("name", message)


def read_pasted_entrants(
    text: str,
    default_kind: str = Entrant.Kind.HUMAN,
    kinds: Collection[str] = Entrant.PLAIN_KINDS,
    reading: Reading | None = None,
) -> list[NewEntrant]:
    """One entrant a line. Cells copied from a spreadsheet are read by their header, or else by their look."""
    if not text.strip():
        return []
    reading, grids = reading or Reading(), grids_of_text(text, _FIELD)
    try:
        rows = rows_in(grids, ENTRANT_COLUMNS, reading, _FIELD)
    except NoHeader:
        rows = _by_their_look(grids[0])
    return without_adjustments(_listed(rows, reading, default_kind, kinds))


def without_adjustments(listed: Sequence[ListedEntrant]) -> list[NewEntrant]:
    """A draft has no table to adjust."""
    adjusted = [
        row_fault(item.row, _("Adjust points at the desk instead.")) for item in listed if item.adjustment
    ]
    refuse_rows(_FIELD, adjusted)
    return [item.entrant for item in listed]


def as_pasted_text(entrants: Iterable[Entrant]) -> str:
    """Text that `read_pasted_entrants` reads back as the same entrants."""
    rows = [
        [
            entrant.name,
            entrant.given_group,
            "" if entrant.rating is None else re.sub(r"\.[0-9]{3}$", r"\g<0>0", str(tidy(entrant.rating))),
            entrant.kind,
        ]
        for entrant in entrants
    ]
    names = "\n".join(row[0] for row in rows)
    with suppress(BadInput):
        listed = [NewEntrant(row[0]) for row in rows if row[1:] == ["", "", Entrant.Kind.HUMAN]]
        if len(listed) == len(rows) and read_pasted_entrants(names) == listed:
            return names
    for row in rows:
        row[0] = f"'{row[0]}" if row[0].startswith("'") and FORMULA_START.match(row[0]) else row[0]
    quoted = (
        ['"{}"'.format(cell.replace('"', '""')) if '"' in cell else cell for cell in row] for row in rows
    )
    return "\n".join("\t".join(row) for row in [["name", "group", "rating", "kind"], *quoted])


def _by_their_look(grid: Grid) -> list[Row]:
    lines = list(islice(grid.lines(), MAX_ROWS))
    texts = unmarked(["\t".join(cells) for _number, cells in lines])
    return convert_rows((Row(lines[index][0], {"line": text}) for index, text in texts), _name_cells, _FIELD)


def _name_cells(row: Row) -> Row:
    """Only tabs split a line without a header, so a name may hold commas."""
    cells = [cell for cell in map(tidy_cell, row.cells["line"].split("\t")) if cell] or [""]
    named = {"seed": cells.pop(0)} if len(cells) > 1 and cells[0].isdecimal() else {}
    named["name"] = cells.pop(0)
    for cell in cells:
        column = _column_for(cell)
        if column is None or column in named:
            message = _(
                "It isn't clear what “%s” is. Add a first line naming the columns: name, group, rating."
            )
            raise BadInput({"name": message % shortened(cell)})
        named[column] = cell
    return Row(row.number, named)


def _column_for(cell: str) -> str | None:
    if _NUMBER.fullmatch(cell):  # a small number could as well be a seed or a group
        return "rating" if float(cell) >= _LOWEST_LIKELY_RATING else None
    if cell.casefold() in Entrant.PLAIN_KINDS:
        return "kind"
    return "group" if re.fullmatch(r"(?i)[a-z]|group \S+", cell) else None


def _listed(
    rows: Sequence[Row], reading: Reading, default_kind: str, kinds: Collection[str] = Entrant.PLAIN_KINDS
) -> list[ListedEntrant]:
    def convert(row: Row) -> ListedEntrant:
        rating = None if row.plain("rating") == "unrated" else row.decimal("rating")
        kind = row.text("kind").casefold() or default_kind
        entrant = NewEntrant(
            _name_in(row, reading), kind, row.text("group"), None if rating is None else float(rating)
        )
        return ListedEntrant(
            row.number, checked_entrant(entrant, kinds), row.whole_number("seed"), row.decimal("adjustment")
        )

    listed = _without_repeats(convert_rows(rows, convert, _FIELD), reading)
    reading.notices += near_misses(item.entrant.name for item in listed)
    return sorted(listed, key=lambda item: (item.seed is None, item.seed or 0))


def _name_in(row: Row, reading: Reading) -> str:
    """Beside a first name, `Name` is the family's. A team's name outranks those of who signed it up."""
    name, first, last = (row.text(column) for column in ("name", "first_name", "last_name"))
    if "first_name" in row.cells and "last_name" in row.cells:
        return name or f"{first} {last}"
    if not (first or last) or not name:
        return f"{first} {name} {last}"
    is_a_part = last or plain(reading.headings[reading.positions["name"]]) in ("name", "nom")
    is_whole = name.startswith(f"{first} ") or name.endswith(f" {last}")
    return f"{first} {name} {last}" if is_a_part and not is_whole else name


def _without_repeats(listed: Sequence[ListedEntrant], reading: Reading) -> list[ListedEntrant]:
    by_name: dict[str, ListedEntrant] = {}
    by_seed: dict[int, ListedEntrant] = {}
    faults = []
    for item in listed:
        first = by_name.setdefault(name_key(item.entrant.name), item)
        about = {"name": item.entrant.name, "first": first.row}
        if first is not item:
            reading.note(item.row, _("“%(name)s” repeats row %(first)d, which alone counts.") % about)
        elif item.seed is not None and (first := by_seed.setdefault(item.seed, item)) is not item:
            message = _("“%(name)s” has the same seed as row %(first)d.") % (about | {"first": first.row})
            faults.append(row_fault(item.row, message))
    refuse_rows(_FIELD, faults)
    return list(by_name.values())
