"""Arranges an event's forecast for its page."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.board.chains import deciding_stage
from tournaments.board.forecasts import (
    EntrantForecast,
    EventForecast,
    NoForecast,
    advance_title,
    chance_as_text,
    has_ratings,
    stored_forecast,
    wants_forecast,
)
from tournaments.board.place_standings import goes_by_places
from tournaments.board.shapes import Board
from tournaments.engine.forecast.position import Hurdle
from tournaments.models import Event

_MOST_ROWS = 64
_MOST_IN_ONE_TABLE = 8


class Cell(NamedTuple):
    text: str
    certainty: str | None
    percent: int


class Row(NamedTuple):
    entrant: int
    name: str
    cells: list[Cell]


@dataclass(frozen=True, slots=True)
class ForecastSection:
    why_none: str = ""
    runs: int = 0
    current: bool = False
    is_rated: bool = False
    advance_title: str = ""
    tables: list[list[Row]] = field(default_factory=list)  # side by side on a wide screen
    left_out: int = 0


def forecast_section(event: Event, board: Board) -> ForecastSection | None:
    if event.status != Event.Status.RUNNING or not wants_forecast(event):
        return None
    try:
        forecast = stored_forecast(event)
    except NoForecast as refusal:
        return ForecastSection(why_none=refusal.detail)
    title, current = _advance_title(forecast, board), forecast["current"]
    rows = [_row(entrant, bool(title), current) for entrant in forecast["entrants"][:_MOST_ROWS]]
    half = len(rows) if len(rows) <= _MOST_IN_ONE_TABLE else (len(rows) + 1) // 2
    return ForecastSection(
        runs=forecast["runs"],
        current=current,
        is_rated=has_ratings(event),
        advance_title=title,
        tables=[table for table in (rows[:half], rows[half:]) if table],
        left_out=len(forecast["entrants"]) - len(rows),
    )


def _advance_title(forecast: EventForecast, board: Board) -> str:
    """Heats are got through without winning, and a final table is no knockout."""
    deciding = board["stages"][deciding_stage(board)]
    if not goes_by_places(deciding) or deciding["groups"]:
        return advance_title(forecast)
    is_one_table = len(deciding["matches"]) == 1
    titles: dict[str | None, str] = {
        Hurdle.REACH_KNOCKOUT: _("Reach the final table") if is_one_table else _("Reach the heats"),
        Hurdle.WIN_AGAIN: "" if is_one_table else _("Get through another round"),
    }
    return titles.get(forecast["advance_means"], advance_title(forecast))


def _row(entrant: EntrantForecast, with_advance: bool, current: bool) -> Row:
    def cell(chance: float, certainty: str | None) -> Cell:
        certainty = certainty if current else None  # a correction since may have undone the proof
        return Cell(chance_as_text(chance, certainty), certainty, round(100 * chance))

    advance = [cell(entrant["advance"], entrant["certainty"])] if with_advance else []
    return Row(entrant["id"], entrant["name"], [*advance, cell(entrant["win"], entrant["win_certainty"])])
