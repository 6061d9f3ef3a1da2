"""A column of dates. Whether the day or the month comes first is decided once, for all of it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from enum import StrEnum

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.clock import FIRST_YEAR, LAST_YEAR
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.controls import Controls


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_WEEKDAY = re.compile(r"^\(?(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?\)?,? ?| ?\((w?[0-9]{1,2}|[a-z]+)\)$")
_EITHER_WAY = re.compile(r"([0-9]{1,2})[-./] ?([0-9]{1,2})[-./] ?([0-9]{4}|[0-9]{2})(?![0-9])")
_YEAR_FIRST = re.compile(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})|([0-9]{4})([0-9]{2})([0-9]{2})")
_SERIAL = re.compile(r"[2-7][0-9]{4}([.,][0-9]+)?")  # days since the spreadsheets' epoch: 1954 to 2119
_EPOCH = datetime.combine(date(1899, 12, 30), time.min)
_TIME = re.compile(
    r"(?:^|[ t,])(?P<hour>[0-9]{1,2})[:h.](?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2})(?:\.[0-9]+)?)?"
    r" ?(?P<half>[ap])?\.?(?(half)m\.?) ?(?P<utc>z|utc|gmt)?"
    r"(?:(?P<sign>[-+])(?P<hours>[0-9]{1,2})(?::?(?P<minutes>[0-9]{2}))?)?$"
)


class Dates:
    def __init__(self, rows: Sequence[Row], chosen: str, *, from_a_workbook: bool) -> None:
        rows = [row for row in rows if row.cells.get("date")]
        numeric = [(row, found) for row in rows if (found := _EITHER_WAY.match(_without_weekday(row)))]
        day_first = sum(int(found[1]) > 12 for _row, found in numeric)
        month_first = sum(int(found[2]) > 12 for _row, found in numeric)
        self.order = chosen or (DateOrder.MONTH_FIRST if month_first > day_first else DateOrder.DAY_FIRST)
        unclear = () if chosen or day_first or month_first else numeric
        self._unclear = next((row for row, found in unclear if int(found[1]) != int(found[2])), None)
        all_out_of_range = from_a_workbook and 0 < len(numeric) == day_first + month_first
        self._converted = _first_converted(rows) if all_out_of_range else None

    def check_order_is_known(self, controls: Controls) -> None:
        if row := self._unclear:
            message = _(
                "Row %(number)d has “%(date)s”, and no date in the file shows whether the day or the month "
                "comes first. %(how)s"
            )
            about = {"number": row.number, "date": row.text("date"), "how": controls.choose_dates()}
            raise BadInput({"dates": message % about})
        if row := self._converted:
            message = _(
                "Some dates are text. A spreadsheet has converted others, such as row %d's, and may have "
                "swapped their day and month. Make them all one kind, or use the original CSV file."
            )
            raise BadInput({"dates": message % row.number})

    def of(self, row: Row) -> date | None:
        if not row.plain("date"):
            return None
        with suppress(ValueError, OverflowError):
            when = self._read(_without_weekday(row))
            if not isinstance(when, datetime) and (clock := _clock_of(row)) is not None:
                when = datetime.combine(when, clock)
            if FIRST_YEAR <= when.year <= LAST_YEAR:
                return when
        if not _EITHER_WAY.match(_without_weekday(row)):
            raise row.refusal("date", _("“%s” is not a date like 2026-06-11 or 11 Jun 2026 19:30."))
        if self.order == DateOrder.DAY_FIRST:
            raise row.refusal("date", _("“%s” is not a date, in a column that has the day first."))
        raise row.refusal("date", _("“%s” is not a date, in a column that has the month first."))

    def _read(self, text: str) -> date:
        if _SERIAL.fullmatch(text):
            moment = _EPOCH + timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))
            return moment.date() if moment.time() == time.min else moment
        found = _TIME.search(text)
        if found and found.start():
            return datetime.combine(
                self._day(text[: found.start()].removesuffix(" at").strip(" ,")), _clock(found)
            )
        return self._day(text)

    def _day(self, text: str) -> date:
        if found := _YEAR_FIRST.fullmatch(text):
            return date(*(int(part) for part in found.groups() if part))
        if found := _EITHER_WAY.fullmatch(text):
            day, month = found.group(1, 2) if self.order == DateOrder.DAY_FIRST else found.group(2, 1)
            return date(_year(found[3]), int(month), int(day))
        parts = re.findall(r"[0-9]+|[^\W0-9]+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", text))
        [word], [day, year] = [p for p in parts if p.isalpha()], [p for p in parts if not p.isalpha()]
        [named] = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(word))
        day, year = (year, day) if len(day) == 4 else (day, year)
        return date(_year(year), named, int(day))


def _without_weekday(row: Row) -> str:
    with suppress(BadInput):  # it is refused with its row
        return _WEEKDAY.sub("", row.plain("date")[:100])
    return ""


def _first_converted(rows: Sequence[Row]) -> Row | None:
    """A spreadsheet that expects the other order turns only the days up to 12 into dates, and wrongly."""
    dated = [(row, found) for row in rows if (found := _YEAR_FIRST.match(_without_weekday(row))) and found[1]]
    if any(int(found[3]) > 12 for _row, found in dated):
        return None
    return next((row for row, found in dated if found[2] != found[3]), None)


def _year(digits: str) -> int:
    return int(digits) if len(digits) != 2 else int(digits) + (1900 if digits >= "69" else 2000)


def _clock_of(row: Row) -> time | None:
    if not (text := row.plain("time")[:100].partition(" (")[0]):  # FBref adds the reader's own time
        return None
    with suppress(ValueError):
        if found := _TIME.match(re.sub(r"^([0-9]{1,2}) ?(?=[ap]m$)", r"\1:00", text.removesuffix(" uhr"))):
            return _clock(found)
    raise row.refusal("time", _("“%s” is not a time like 19:30."))


def _clock(found: re.Match[str]) -> time:
    hour, zone = int(found["hour"]), UTC if found["utc"] else None
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    if found["sign"]:
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        zone = timezone(-offset if found["sign"] == "-" else offset)
    return time(hour, int(found["minute"]), int(found["second"] or 0), tzinfo=zone)
