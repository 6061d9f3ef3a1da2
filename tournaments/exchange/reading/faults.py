"""Refusals that name their rows."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.exchange.reading.limits import MAX_FAULTS_SHOWN


class _Numbered(Protocol):
    @property
    def number(self) -> int: ...


RowT = TypeVar("RowT", bound=_Numbered)
T = TypeVar("T")


def row_fault(number: int, fault: str) -> str:
    return _("Row %(number)d: %(fault)s") % {"number": number, "fault": fault}


def refuse_rows(field: str, faults: list[str]) -> None:
    if len(faults) > MAX_FAULTS_SHOWN:
        faults = [*faults[:MAX_FAULTS_SHOWN], _("And %d more rows.") % (len(faults) - MAX_FAULTS_SHOWN)]
    if faults:
        raise BadInput({field: faults})


def convert_rows(rows: Iterable[RowT], convert: Callable[[RowT], T], field: str) -> list[T]:
    """Converts them all, or refuses with every bad row."""
    values, faults = [], []
    for row in rows:
        try:
            values.append(convert(row))
        except BadInput as refusal:
            faults.append(row_fault(row.number, refusal.detail))
    refuse_rows(field, faults)
    return values


def shortened(value: str, longest: int = 60) -> str:
    """A cell's value, fit to be quoted in a message."""
    shown = value if len(value) <= longest else f"{value[:longest]}…"
    return shown if shown.isprintable() else repr(shown)[1:-1]
