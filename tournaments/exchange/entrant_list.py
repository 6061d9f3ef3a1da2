"""Lists of entrants, from a file or from the paste box."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from itertools import islice

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.ledger import tidy
from tournaments.engine.limits import MAX_ENTRANTS
from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.titles import TITLES, title_in
from tournaments.exchange.near_misses import near_misses
from tournaments.exchange.people_list import read_team, team_as_line, team_as_text, team_in_a_line
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.competitions import of_one_competition
from tournaments.exchange.reading.faults import convert_rows, refuse_rows, row_fault, shortened
from tournaments.exchange.reading.grids import FORMULA_START, Grid, tidy_cell
from tournaments.exchange.reading.headings import (
    ENTRANT_COLUMNS,
    MEMBER_COLUMNS,
    PERSON,
    TEAM,
    TEAM_NAME,
    plain,
)
from tournaments.exchange.reading.limits import MAX_CELL_LENGTH, MAX_LISTED
from tournaments.exchange.reading.lists import listing
from tournaments.exchange.reading.sheet import (
    NoHeader,
    Reading,
    grids_of,
    grids_of_text,
    rows_in,
    too_many_cells,
)
from tournaments.exchange.reading.source import Source
from tournaments.models import Entrant
from tournaments.services.entrants.rows import as_new_entrant
from tournaments.services.events.setup import checked_entrant
from tournaments.store.queries import with_members

_FIELD = "entrants"
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_ADDRESS = re.compile(r"\w@[\w-]+\.[^\W\d]{2}")
_LOWEST_LIKELY_RATING = 100
_FIDE_ID = re.compile(r"([0-9]{1,11})(\.0+)?")
_LONGEST_LINE = 5 * MAX_CELL_LENGTH


@dataclass(frozen=True, slots=True)
class ListedEntrant:
    row: int
    entrant: NewEntrant
    seed: int | None = None
    adjustment: Decimal | None = None


def read_entrants(source: Source, reading: Reading) -> list[ListedEntrant]:
    grids = grids_of(source, reading)
    try:
        rows = _under_a_header(grids, reading)
    except NoHeader:
        widths = [{len(cells) for _number, cells in grid.head()} for grid in grids if grid.separator != "\t"]
        if (
            reading.columns
            or reading.only
            or source.is_json
            or any(min(found, default=0) > 1 for found in widths)
        ):
            raise  # it is a table, and not a plain list
        reading.notices.append(_("The entrants have no header, so every row is taken for one."))
        rows = _with_teams(_by_their_look(next(grid for grid in grids if grid.head()), reading))
    if not reading.columns.get("name"):
        convert_rows(rows, partial(_refuse_an_address, reading=reading), _FIELD)
    return _listed(rows, reading, Entrant.Kind.HUMAN)


def _under_a_header(grids: Sequence[Grid], reading: Reading) -> list[Row]:
    rows = rows_in(grids, ENTRANT_COLUMNS, reading, _FIELD, MAX_LISTED)
    rows = of_one_competition(rows, reading, _FIELD, ask=False)
    if not reading.columns.get("name"):
        _check_people_or_teams(reading)
    if len(reading.headings) > 1 or "name" not in reading.positions:
        return rows
    names = _unmarked([(row.number, row.cells["name"]) for row in rows], reading)
    return [Row(number, {"name": name}) for number, name in names]


def _check_people_or_teams(reading: Reading) -> None:
    """A form that asks for a team's name enters teams. A mere `Team` beside `Name` could be either."""
    people = [heading for heading in reading.headings if PERSON.fullmatch(plain(heading))]
    chosen = {reading.heading_of(column) for column in reading.columns if column in reading.positions}
    teams = [one for one in reading.headings if TEAM.fullmatch(one.replace("_", " ")) and one not in chosen]
    if people and "name" in reading.positions and TEAM_NAME.fullmatch(plain(reading.heading_of("name"))):
        message = _("The entrants are the teams under “%(teams)s”, and not the people under “%(people)s”.")
        reading.notices.append(message % {"teams": reading.heading_of("name"), "people": people[0]})
    elif people and teams:
        message = _("Are the entrants the people under “%(people)s”, or the teams under “%(teams)s”? %(how)s")
        about = {"people": people[0], "teams": teams[0], "how": reading.controls.choose_column("name")}
        raise BadInput({_FIELD: message % about})


def _unmarked(lines: Sequence[tuple[int, str]], reading: Reading) -> list[tuple[int, str]]:
    """Numbered lines of a list, without its title and its own numbers or bullets."""
    found = listing([text for _number, text in lines])
    for number, text in (lines[index] for index in found.titles):
        reading.note(number, _("“%s” was taken for a title, and skipped.") % shortened(text))
    for number, text in (lines[index] for index in found.strays):
        reading.note(
            number, _("“%s” has no number or bullet like the others, and was entered.") % shortened(text)
        )
    return [(lines[index][0], text) for index, text in found.items]


def _refuse_an_address(row: Row, reading: Reading) -> None:
    """Names are public, and a form's Username column holds addresses."""
    if _ADDRESS.search(row.cells.get("name", "")):
        message = _("“%s” holds an email address.")
        raise row.refusal("name", f"{message} {reading.controls.choose_column('name')}")


def read_pasted_entrants(
    text: str,
    default_kind: str = Entrant.Kind.HUMAN,
    kinds: Collection[str] = Entrant.PLAIN_KINDS,
    reading: Reading | None = None,
    *,
    has_teams: bool = True,
) -> list[NewEntrant]:
    """One entrant a line. Cells copied from a spreadsheet are read by their header, or else by their look."""
    if not text.strip():
        return []
    reading, grids = reading or Reading(), grids_of_text(text, _FIELD)
    try:
        rows = _under_a_header(grids, reading)
    except NoHeader:
        rows = _by_their_look(grids[0], reading)
        rows = _with_teams(rows) if has_teams else rows
    return without_adjustments(_listed(rows, reading, default_kind, kinds))


def without_adjustments(listed: Sequence[ListedEntrant]) -> list[NewEntrant]:
    """A draft has no table to adjust."""
    adjusted = [
        row_fault(item.row, _("Adjust points at the desk instead.")) for item in listed if item.adjustment
    ]
    refuse_rows(_FIELD, adjusted)
    return [item.entrant for item in listed]


def as_pasted_text(entrants: Iterable[Entrant]) -> str:
    return entrants_as_text(
        [
            replace(as_new_entrant(entrant), members=tuple(map(NewParticipant, entrant.member_names)))
            for entrant in with_members(entrants)
        ]
    )


def entrants_as_text(entrants: Sequence[NewEntrant]) -> str:
    """Text that `read_pasted_entrants` reads back as the same entrants."""
    rows = [
        [
            entrant.name,
            entrant.group,
            "" if entrant.rating is None else re.sub(r"\.[0-9]{3}$", r"\g<0>0", str(tidy(entrant.rating))),
            entrant.kind,
            entrant.club,
            entrant.title,
            str(entrant.fide_id or ""),
            team_as_text(member.name for member in entrant.members),
        ]
        for entrant in entrants
    ]
    names = "\n".join(team_as_line(one.name, [member.name for member in one.members]) for one in entrants)
    with suppress(BadInput):
        are_plain = all(one == NewEntrant(one.name, members=one.members) for one in entrants)
        if are_plain and read_pasted_entrants(names) == list(entrants):
            return names
    for row in rows:
        row[:] = (f"'{cell}" if cell.startswith("'") and FORMULA_START.match(cell) else cell for cell in row)
    quoted = (
        ['"{}"'.format(cell.replace('"', '""')) if '"' in cell else cell for cell in row] for row in rows
    )
    header = ["name", "group", "rating", "kind", "club", "title", "fide_id", "members"]
    shown = [at for at in range(len(header)) if at <= header.index("kind") or any(row[at] for row in rows)]
    return "\n".join("\t".join(row[at] for at in shown) for row in [header, *quoted])


def _by_their_look(grid: Grid, reading: Reading) -> list[Row]:
    lines = [
        (number, "\t".join(cells)[:_LONGEST_LINE]) for number, cells in islice(grid.lines(), MAX_LISTED + 1)
    ]
    if len(lines) > MAX_LISTED:
        raise too_many_cells(_FIELD, MAX_LISTED)
    rows = (Row(number, {"line": text}) for number, text in _unmarked(lines, reading))
    return convert_rows(rows, _name_cells, _FIELD)


def _with_teams(rows: Sequence[Row]) -> list[Row]:
    """Only a list with no header is read so. Under one, a name may hold anything."""
    split = ((row, *team_in_a_line(row.cells["name"])) for row in rows)
    return [Row(row.number, {**row.cells, "name": name, "members": members}) for row, name, members in split]


def _name_cells(row: Row) -> Row:
    """Only tabs split a line without a header, so a name may hold commas."""
    cells = [cell for cell in map(tidy_cell, row.cells["line"].split("\t")) if cell] or [""]
    named = {"seed": cells.pop(0)} if len(cells) > 1 and cells[0].isdecimal() else {}
    if len(cells) > 1 and cells[0] in TITLES and not _column_for(cells[1]):
        named["title"] = cells.pop(0)
    named["name"] = cells.pop(0)
    for cell in cells:
        column = _column_for(cell)
        if column is None or column in named:
            message = _(
                "It isn't clear what “%s” is. Add a first line naming the columns: name, group, rating, club."
            )
            raise BadInput({"name": message % shortened(cell)})
        named[column] = cell
    return Row(row.number, named)


def _column_for(cell: str) -> str | None:
    if _NUMBER.fullmatch(cell):  # a small number could as well be a seed or a group
        return "rating" if float(cell) >= _LOWEST_LIKELY_RATING else None
    if cell.casefold() in Entrant.PLAIN_KINDS:
        return "kind"
    if cell in TITLES:
        return "title"
    return "group" if re.fullmatch(r"(?i)[a-z]|group \S+", cell) else None


def _listed(
    rows: Sequence[Row], reading: Reading, default_kind: str, kinds: Collection[str] = Entrant.PLAIN_KINDS
) -> list[ListedEntrant]:
    # A column of that name may as well hold Mr and Dr.
    has_titles = "fide_id" in reading.positions or any(title_in(row.cells.get("title", "")) for row in rows)
    numbered = [column for column in MEMBER_COLUMNS if column in reading.positions]

    def convert(row: Row) -> ListedEntrant:
        rating = None if row.plain("rating") == "unrated" else row.decimal("rating")
        kind = row.text("kind").casefold() or default_kind
        name, members = _name_in(row, reading), _members_in(row, numbered)
        if len(members) == 1 and name_key(name) in ("", name_key(members[0].name)):  # so it is no team
            name, members = members[0].name, ()
        entrant = NewEntrant(
            name,
            kind,
            row.text("group"),
            None if rating is None else float(rating),
            members,
            club=row.text("club") if reading.positions.get("club") != reading.positions.get("name") else "",
            title=_title_in(row, reading) if has_titles else "",
            fide_id=_fide_id_in(row),
        )
        return ListedEntrant(
            row.number, checked_entrant(entrant, kinds), row.whole_number("seed"), row.decimal("adjustment")
        )

    listed = _without_repeats(convert_rows(rows, convert, _FIELD), reading)
    if len(listed) > MAX_ENTRANTS:
        raise BadInput({_FIELD: _("An event holds at most %d entrants.") % MAX_ENTRANTS})
    reading.notices += near_misses(item.entrant.name for item in listed)
    return sorted(listed, key=lambda item: (item.seed is None, item.seed or 0))


def _members_in(row: Row, numbered: Sequence[str]) -> tuple[NewParticipant, ...]:
    """A mere number under `Members` says how many there are."""
    columns = [
        one for one in ("members", *numbered) if row.plain(one) and not _NUMBER.fullmatch(row.text(one))
    ]
    members: list[NewParticipant] = []
    for column in columns:
        if _ADDRESS.search(text := row.text(column)):
            raise row.refusal(column, _("“%s” holds an email address."))
        members += read_team(text) if column == "members" else [NewParticipant(text)]
    return tuple(members)


def _title_in(row: Row, reading: Reading) -> str:
    title = title_in(row.text("title"))
    if not title and row.plain("title") not in ("", "no", "untitled"):
        reading.note(
            row.number, _("“%s” is not a chess title, and was left out.") % shortened(row.text("title"))
        )
    return title


def _fide_id_in(row: Row) -> int | None:
    if (text := row.plain("fide_id")) in ("", "no", "new", "unrated"):
        return None
    if not (digits := _FIDE_ID.fullmatch(re.sub(r"[ ,.'’](?=[0-9]{3}\b)", "", text))):
        raise row.refusal("fide_id", _("“%s” is not a FIDE id, which is a number of at most 11 digits."))
    return int(digits[1])


def _name_in(row: Row, reading: Reading) -> str:
    """Beside a first name, `Name` is the family's. A team's name outranks those of who signed it up."""
    name, first, last = (row.text(column) for column in ("name", "first_name", "last_name"))
    if "name" in reading.positions and TEAM_NAME.fullmatch(plain(reading.heading_of("name"))):
        return name
    if "first_name" in row.cells and "last_name" in row.cells:
        return name or f"{first} {last}"
    if not (first or last) or not name:
        return f"{first} {name} {last}"
    is_a_part = last or plain(reading.heading_of("name")) in ("name", "nom")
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
