"""Lists of entrants, from a file or from the paste box."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from django.utils.translation import gettext as _

from games.core.errors import BadInput
from tournaments.engine.cast import NewEntrant
from tournaments.engine.ledger import tidy
from tournaments.engine.names import name_key, tidy_text
from tournaments.exchange.sheet import (
    Columns,
    Row,
    convert_rows,
    read_rows,
    refuse_rows,
    row_fault,
    rows_under_header,
)
from tournaments.models import Entrant
from tournaments.services.setup import checked_entrant

_FIELD = "entrants"
_COLUMNS = Columns(("name",), ("group", "seed", "rating", "kind", "adjustment"))
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_LOWEST_LIKELY_RATING = 100


@dataclass(frozen=True, slots=True)
class ListedEntrant:
    row: int
    entrant: NewEntrant
    seed: int | None = None
    adjustment: Decimal | None = None


def read_entrants_file(path: Path) -> list[ListedEntrant]:
    return _listed(read_rows(path, _COLUMNS, _FIELD), Entrant.Kind.HUMAN)


def read_pasted_entrants(
    text: str, default_kind: str = Entrant.Kind.HUMAN, kinds: Collection[str] = Entrant.PLAIN_KINDS
) -> list[NewEntrant]:
    """One entrant a line. Cells copied from a spreadsheet are read by their header, or else by their look."""
    rows = rows_under_header(text, _COLUMNS, _FIELD)
    if rows is None:
        lines = [
            Row(number, {"line": line}) for number, line in enumerate(text.splitlines(), 1) if line.strip()
        ]
        rows = convert_rows(lines, _name_cells, _FIELD)
    listed = _listed(rows, default_kind, kinds)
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
            "" if entrant.rating is None else str(tidy(entrant.rating)),
            entrant.kind,
        ]
        for entrant in entrants
    ]
    plain = all(row[1:] == ["", "", Entrant.Kind.HUMAN] for row in rows)
    if plain and rows and rows_under_header(rows[0][0], _COLUMNS, _FIELD) is None:
        return "\n".join(row[0] for row in rows)
    quoted = (
        ['"{}"'.format(cell.replace('"', '""')) if '"' in cell else cell for cell in row] for row in rows
    )
    return "\n".join("\t".join(row) for row in [["name", "group", "rating", "kind"], *quoted])


def _name_cells(row: Row) -> Row:
    """Only tabs split a line without a header, so a name may hold commas."""
    cells = [cell for cell in map(tidy_text, row.text("line").split("\t")) if cell]
    named = {"seed": cells.pop(0)} if len(cells) > 1 and cells[0].isdecimal() else {}
    named["name"] = cells.pop(0)
    for cell in cells:
        column = _column_for(cell)
        if column is None or column in named:
            message = _(
                "It isn't clear what “%s” is. Add a first line naming the columns: name, group, rating."
            )
            raise BadInput({"name": message % cell})
        named[column] = cell
    return Row(row.number, named)


def _column_for(cell: str) -> str | None:
    if _NUMBER.fullmatch(cell):  # a small number could as well be a seed or a group
        return "rating" if float(cell) >= _LOWEST_LIKELY_RATING else None
    if cell.casefold() in Entrant.PLAIN_KINDS:
        return "kind"
    return "group" if re.fullmatch(r"(?i)[a-z]|group \S+", cell) else None


def _listed(
    rows: Sequence[Row], default_kind: str, kinds: Collection[str] = Entrant.PLAIN_KINDS
) -> list[ListedEntrant]:
    def convert(row: Row) -> ListedEntrant:
        rating = row.decimal("rating")
        kind = row.text("kind").casefold() or default_kind
        entrant = NewEntrant(
            row.text("name"), kind, row.text("group"), None if rating is None else float(rating)
        )
        return ListedEntrant(
            row.number, checked_entrant(entrant, kinds), row.whole_number("seed"), row.decimal("adjustment")
        )

    listed = convert_rows(rows, convert, _FIELD)
    refuse_rows(_FIELD, _repeats(listed))
    return sorted(listed, key=lambda item: (item.seed is None, item.seed or 0))


def _repeats(listed: Sequence[ListedEntrant]) -> list[str]:
    faults = []
    first_row: dict[str | int, int] = {}
    for item in listed:
        name = item.entrant.name
        if (first := first_row.setdefault(name_key(name), item.row)) != item.row:
            message = _("“%(name)s” has the same name as row %(first)d.") % {"name": name, "first": first}
            faults.append(row_fault(item.row, message))
        elif item.seed is not None and (first := first_row.setdefault(item.seed, item.row)) != item.row:
            message = _("“%(name)s” has the same seed as row %(first)d.") % {"name": name, "first": first}
            faults.append(row_fault(item.row, message))
    return faults
