"""The choices under an upload's preview, which say how its file is to be read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from openpyxl.utils import get_column_letter

from tournaments.exchange.reading.competitions import EVERY
from tournaments.exchange.reading.controls import Controls
from tournaments.exchange.reading.dates import DateOrder
from tournaments.exchange.reading.sheet import Reading

_NONE = "none"
_MOST_OFFERED = 500
_TITLES = {
    "home": _("Home side"),
    "away": _("Away side"),
    "player": _("Player"),
    "table": _("Table"),
    "score": _("Score, in one column"),
    "place": _("Place"),
    "seat": _("Seat"),
    "home_score": _("Home score"),
    "away_score": _("Away score"),
    "date": _("Date"),
    "time": _("Time"),
    "round": _("Round"),
    "group": _("Group"),
    "stage": _("Stage"),
    "status": _("Status"),
    "cancelled": _("Cancelled, yes or no"),
    "postponed": _("Postponed, yes or no"),
    "played": _("Played, yes or no"),
    "note": _("Note"),
    "extra_time": _("Extra time"),
    "penalties": _("Penalties, in one column"),
    "home_penalties": _("Home penalties"),
    "away_penalties": _("Away penalties"),
    "forfeit": _("Forfeit"),
    "games": _("Each game’s score"),
    "drawn_games": _("Drawn games"),
    "home_tries": _("Home tries"),
    "away_tries": _("Away tries"),
    "home_total_points": _("Home points in all sets"),
    "away_total_points": _("Away points in all sets"),
    "retired": _("Who retired"),
    "winner": _("Winner"),
    "ending": _("How it ended, such as OT or RET"),
    "home_seed": _("Home seed"),
    "away_seed": _("Away seed"),
    "leg": _("Leg"),
    "home_club": _("Home club"),
    "away_club": _("Away club"),
    "home_members": _("Home members"),
    "away_members": _("Away members"),
    "club": _("Club"),
    "name": _("Name"),
    "first_name": _("First name"),
    "last_name": _("Last name"),
    "seed": _("Seed"),
    "rating": _("Rating"),
    "title": _("Chess title"),
    "fide_id": _("FIDE id"),
    "members": _("Members, in one column"),
    "member_1": _("First of a pair"),
    "member_2": _("Second of a pair"),
    "kind": _("Kind"),
    "adjustment": _("Points added"),
}
_ALWAYS_SHOWN = ("home", "away", "score", "home_score", "away_score", "name", "player", "table", "place")


class _Selects(Controls):
    def choose_column(self, column: str) -> str:
        return gettext("Choose a column for “%s” below.") % _TITLES[column]

    def choose_scores(self) -> str:
        titles = {column: _TITLES[column] for column in ("score", "home_score", "away_score")}
        return (
            gettext("Below, choose a column for “%(score)s”, or for “%(home_score)s” and “%(away_score)s”.")
            % titles
        )

    def ignore_column(self, column: str) -> str:
        return gettext("To do without it, set “%s” to “Not in the file”.") % _TITLES[column]

    def choose_dates(self) -> str:
        return gettext("Say which under “Dates” below.")

    def choose_sport(self, name: str) -> str:
        return gettext("Check the choice under “Sport”.")

    def choose_rows(self, heading: str, value: str) -> str:
        return gettext("Choose one under “%s” below.") % heading


@dataclass(frozen=True)
class Choice:
    name: str
    title: object
    options: Mapping[str, object]
    chosen: str
    is_minor: bool = False


class UploadChoices:
    """Each is left to the reader until the organiser changes it."""

    def __init__(self, prefix: str, posted: QueryDict) -> None:
        self._prefix, self._posted = prefix, posted
        letters = {column: self._chosen(f"column-{column}") for column in _TITLES}
        header_row, dates = self._chosen("header-row"), self._chosen("dates")
        self.reading = Reading(
            {column: "" if letter == _NONE else letter for column, letter in letters.items() if letter},
            int(header_row) if header_row.isdecimal() and len(header_row) < 8 else None,
            self._chosen("sheet"),
            dates if dates in list(DateOrder) else "",
            self._only(),
            _Selects(),
        )

    def _only(self) -> dict[str, str]:
        start = f"{self._prefix}-only-"
        named = (name for name in self._posted if name.startswith(start) and self._posted[name])
        return {name.removeprefix(start): str(self._posted[name]) for name in named}

    def _chosen(self, name: str) -> str:
        return str(self._posted.get(f"{self._prefix}-{name}", ""))

    def _choice(self, name: str, title: object, options: Mapping[str, object], **more: Any) -> Choice:
        return Choice(f"{self._prefix}-{name}", title, options, self._chosen(name), **more)

    def all(self) -> list[Choice]:
        """Once the file has been read."""
        reading, choices = self.reading, []
        if len(reading.sheets) > 1:
            sheets = {"": _("The first that fits")} | {title: title for title in reading.sheets}
            choices.append(self._choice("sheet", _("Sheet"), sheets))
        for heading, values in reading.competitions.items():
            offered = {
                "": _("Choose…"),
                **{one: one for one in values[:_MOST_OFFERED]},
                EVERY: _("All, in one event"),
            }
            choices.append(self._choice(f"only-{heading}", heading, offered))
        if "date" in reading.positions:
            orders = {
                "": _("As the column shows"),
                "day-first": _("Day first"),
                "month-first": _("Month first"),
            }
            choices.append(self._choice("dates", _("Dates"), orders))
        lettered = {get_column_letter(at): heading for at, heading in enumerate(reading.headings, 1)}
        headings = {
            letter: f"{letter}: {heading}" if heading else letter for letter, heading in lettered.items()
        }
        for column in (column for column in _TITLES if column in reading.looked_for and headings):
            is_found = column in reading.positions and column not in reading.columns
            found = headings[get_column_letter(reading.positions[column] + 1)] if is_found else "—"
            options = {"": found, **headings, _NONE: _("Not in the file")}
            is_minor = not (column in _ALWAYS_SHOWN or is_found or column in reading.columns)
            choices.append(self._choice(f"column-{column}", _TITLES[column], options, is_minor=is_minor))
        rows = {str(number): gettext("Row %d") % number for number in range(1, 21)}
        rows = {"": gettext("Found by its words"), "0": gettext("There is none")} | rows
        return [
            *choices,
            self._choice("header-row", _("Header"), rows, is_minor=not self._chosen("header-row")),
        ]
