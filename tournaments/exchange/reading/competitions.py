"""A file may hold several seasons, divisions or competitions. Only one of them makes an event."""

import re
from collections.abc import Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.names import name_key
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.faults import shortened
from tournaments.exchange.reading.grids import tidy_cell
from tournaments.exchange.reading.headings import COMPETITION_WORDS
from tournaments.exchange.reading.sheet import Reading

EVERY, NO_VALUE = "*", "-"  # in a reading's `only`: the rows with any value, and those with none
SECTION = "Section"  # stands for a heading where the file has titles between its rows
_TITLE = re.compile(
    rf"(?i)\b({COMPETITION_WORDS}|divisi[oó]n|\w+liga|(wo)?men|ladies|boys|girls|herren|damen|frauen|u[0-9]{{1,2}})\b"
    r"|^(19|20)[0-9]{2}([-–/]([0-9]{2}){1,2})?$"
)
_A_ROUND = re.compile(r"(?i)round|week|day|spieltag|runde|jornada|journ[eé]e|giornata|group|final|play-?off")
_MOST_NAMED = 12


def of_one_competition(rows: list[Row], reading: Reading, field: str, *, ask: bool) -> list[Row]:
    """The rows that `reading.only` chooses. With `ask`, they must not be of several competitions."""
    columns = {heading: _filled_down([row.labels[heading] for row in rows]) for heading in rows[0].labels}
    columns.setdefault(SECTION, _sections(rows))
    wanted = {}
    for heading, value in reading.only.items():
        own = next((own for own in columns if _key(own) == _key(heading)), None)
        if own is None:
            raise BadInput({"only": _("The header has no “%s”.") % shortened(heading)})
        wanted[own] = value or NO_VALUE
    kept: Sequence[int] = range(len(rows))
    for heading, value in wanted.items():
        reading.competitions[heading] = _distinct(columns[heading])
        if value != EVERY:
            fitting = {one for one in {*columns[heading]} if _key(one) == _key(value)}
            had = _distinct([columns[heading][at] for at in kept])
            if not (kept := [at for at in kept if columns[heading][at] in fitting]):
                message = _("No row has “%(value)s” under %(heading)s. There are: %(values)s.")
                about = {"value": shortened(value), "heading": heading, "values": _listed(had)}
                raise BadInput({"only": message % about})
    if ask:
        left = {name: _distinct([columns[name][at] for at in kept]) for name in columns if name not in wanted}
        _refuse_several({name: values for name, values in left.items() if len(values) > 1}, reading, field)
    if len(kept) < len(rows):
        reading.notices.append(_("Rows of other competitions were left out: %d.") % (len(rows) - len(kept)))
    return [rows[at] for at in kept]


def _refuse_several(mixed: dict[str, list[str]], reading: Reading, field: str) -> None:
    reading.competitions |= mixed
    message = _("The file mixes competitions: %(heading)s has %(values)s. %(how)s")
    faults = [
        message
        % {"heading": name, "values": _listed(values), "how": reading.controls.choose_rows(name, values[0])}
        for name, values in mixed.items()
    ]
    if faults:
        raise BadInput({field: faults})


def _key(text: str) -> str:
    return name_key(tidy_cell(text))


def _distinct(values: Sequence[str]) -> list[str]:
    first_with: dict[str, str] = {}
    for value in dict.fromkeys(values):
        first_with.setdefault(_key(value), value)
    return list(first_with.values())


def _listed(values: Sequence[str]) -> str:
    shown = ", ".join(f"“{shortened(value)}”" for value in values[:_MOST_NAMED])
    return shown if len(values) <= _MOST_NAMED else f"{shown}, …"


def _filled_down(values: list[str]) -> list[str]:
    """Some lists name a division only in its first row."""
    if not values[0] or any(value and value == below for value, below in pairwise(values)):
        return [value or NO_VALUE for value in values]
    latest = ""
    return [latest := value or latest for value in values]


def _sections(rows: Sequence[Row]) -> list[str]:
    """For each row, the latest title above it that names a competition."""
    sections, latest = [], NO_VALUE
    for row in rows:
        if row.above:
            titles = [title for title in row.above if _TITLE.search(title) and not _A_ROUND.search(title)]
            latest = " ".join(titles[-3:]) or latest
        sections.append(latest)
    return sections
