"""Reads a file of tables of several, with a row for each seat or for each table."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.limits import MAX_ENTRANTS, MAX_NAME_LENGTH, MAX_SEATS
from tournaments.engine.names import checked_text, name_key
from tournaments.engine.scores import Line, Scoreline, games_from_text
from tournaments.exchange.file_matches import (
    FIELD,
    PLACEHOLDER,
    FileBye,
    FileMatch,
    FileSide,
    ResultsFile,
    whereabouts,
)
from tournaments.exchange.reading.byes import Worth, is_a_bye, is_unpaired
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.competitions import of_one_competition
from tournaments.exchange.reading.dates import Dates
from tournaments.exchange.reading.faults import refuse_rows, row_fault
from tournaments.exchange.reading.headings import plain
from tournaments.exchange.reading.scores import DETAILS
from tournaments.exchange.reading.seat_headings import SCORE_WORDS
from tournaments.exchange.reading.seats import line_in, tables_of, word_for_a_bye
from tournaments.exchange.reading.sheet import Reading

_FIGURE = re.compile(r"[-−]?[0-9][0-9,. ]*")
_LAST_OF = {8: re.compile(r"(?i)quarter"), 4: re.compile(r"(?i)semi|halbfinal")}
_FINAL = re.compile(r"(?i)(grand |the )?finale?( ?table| game|tisch)?:?")
_NOTHING = Line()


class _Seat(NamedTuple):
    row: Row
    side: FileSide
    line: Line
    number: int | None
    bye: str  # the word that says so


def two_sided() -> BadInput:
    message = _(
        "This file has matches between two sides, and this format has tables of three or more. "
        "Load it with a format such as round-robin, swiss or single-elimination."
    )
    return BadInput({FIELD: message})


def tables_in(rows: list[Row], reading: Reading, known: Collection[str]) -> ResultsFile:
    """A name among the `known` name keys is an entrant's, however like a placeholder it looks."""
    rows = of_one_competition(rows, reading, FIELD, ask=True)
    _check_the_columns_of_results(reading)
    dates = Dates(rows, reading.dates, from_a_workbook=bool(reading.sheets))
    reader = _TableReader(reading, dates, known)
    for table in tables_of(rows, reading):
        reader.read(table)
    refuse_rows(FIELD, list(dict.fromkeys(reader.faults)))
    dates.check_order_is_known(reading.controls)
    return replace(reader.found, options=options_stated(rows))


def _check_the_columns_of_results(reading: Reading) -> None:
    """Scores under an unknown heading mustn't be passed over, and two that could be meant are pointed out."""
    columns = {column.partition("_")[0] for column in (*reading.positions, *reading.columns)}
    figures = [at for at, values in reading.unread.items() if values and all(map(_FIGURE.fullmatch, values))]
    how = reading.controls.choose_column("score")
    if columns.isdisjoint(("score", "place")) and figures:
        if "player" not in reading.positions:
            how = _("Head them Score 1, Score 2 and so on, with one for each player.")
        message = _("No column is headed Score or Place, but %(headings)s could be. %(how)s")
        raise BadInput({FIELD: message % {"headings": ", ".join(map(reading.name_of, figures)), "how": how}})
    if columns.isdisjoint(("score", "place")):
        reading.notices.append(_("No column is headed Score or Place."))
    elif (
        "score" in reading.positions.keys() - reading.columns
        and plain(reading.heading_of("score")) != "score"
    ):
        for other in (name for name in map(reading.name_of, figures) if plain(name) in SCORE_WORDS):
            about = {"read": reading.heading_of("score"), "other": other, "how": how}
            reading.notices.append(_("The scores are those under %(read)s, not %(other)s. %(how)s") % about)


def options_stated(rows: Sequence[Row]) -> dict[str, int]:
    stated = {}
    for column in ("seats", "rounds"):
        if len({row.cells.get(column) for row in rows}) == 1:
            with suppress(BadInput):
                stated[column] = rows[0].whole_number(column) or 0
    return stated


class _TableReader:
    def __init__(self, reading: Reading, dates: Dates, known: Collection[str]) -> None:
        self._reading, self._dates, self._known = reading, dates, known
        self.found, self.faults = ResultsFile([], [], [], []), list[str]()
        self._rounds_had: Counter[tuple[str, str]] = Counter()

    def read(self, rows: Sequence[Row]) -> None:
        seats, faults = [], len(self.faults)
        for row in rows:
            try:
                seats += [self._seat(row)] if self._is_filled(row) else []
            except BadInput as refusal:
                self.faults.append(row_fault(row.number, refusal.detail))
        if seats and len(self.faults) == faults:
            try:
                self._take(seats)
            except BadInput as refusal:
                self.faults.append(row_fault(seats[0].row.number, refusal.detail))

    def _is_filled(self, row: Row) -> bool:
        """A seat that was made ready and never taken may have a dash, and a formula's 0."""
        name = row.text("player")
        return bool(name and not self._is_a_bye(name, row)) or row.plain("score") not in ("", "0")

    def _is_a_bye(self, name: str, row: Row) -> bool:
        return is_a_bye(key := name_key(name)) and key not in self._known and not row.cells.get("seed")

    def _seat(self, row: Row) -> _Seat:
        name, bye = checked_text("player", row.text("player"), longest=MAX_NAME_LENGTH), word_for_a_bye(row)
        if self._is_a_bye(name, row):
            raise row.refusal("player", _("“%s” stands for an empty seat, but has a score."))
        number = None
        with suppress(BadInput):  # seats may be called East or Red
            number = row.whole_number("seat")
        side = FileSide(name, row.whole_number("seed"), row.text("club"), row.text("members"))
        return _Seat(row, side, _NOTHING if bye else line_in(row, self._reading), number, bye)

    def _is_nobody(self, side: FileSide) -> bool:
        key = name_key(side.name)
        return side.seed is None and key not in self._known and bool(PLACEHOLDER.fullmatch(key))

    def _take(self, seats: list[_Seat]) -> None:
        for seat in seats:
            self._rounds_had[seat.row.cells["stage"], name_key(seat.side.name)] += 1
        for seat in (seat for seat in seats if seat.bye):
            self._take_a_bye(seat)
        if not (seats := [seat for seat in seats if not seat.bye]):
            return
        if PLACEHOLDER.fullmatch(name_key(seats[0].row.cells["table"])):
            self.found.waiting.extend(seat.side for seat in seats)
            return
        if all(seat.number for seat in seats):
            seats.sort(key=lambda seat: seat.number or 0)
        match, real = self._match(seats), [seat.side for seat in seats if not self._is_nobody(seat.side)]
        if len(real) == len(seats):
            if fault := self._fault_in(seats):
                self.faults.append(row_fault(match.row, fault))
            self.found.matches.append(match)
        elif match.scoreline:
            self.faults.append(match.fault(_("it has a result, but a side is only a placeholder.")))
        else:
            self.found.waiting.extend(real)
            self.found.skipped.append(match)

    def _take_a_bye(self, seat: _Seat) -> None:
        listed, name = self._match([seat]), seat.side.name
        number = listed.round or self._rounds_had[listed.stage_name, name_key(name)]
        worth = Worth.NOTHING if is_unpaired(seat.bye) else Worth.WIN
        self.found.byes.append(FileBye(listed, name, number, worth))
        self.found.waiting.append(seat.side)
        self.found.skipped.append(listed)

    def _fault_in(self, seats: Sequence[_Seat]) -> str:
        reading, first_row = self._reading, dict[str, int]()
        if len(seats) == 1:
            return (
                _("%s is alone at a table. If they sat out, write BYE as their table.") % seats[0].side.name
            )
        lacking = [column for column in ("table", "round") if column not in reading.positions]
        hint = (
            [reading.controls.choose_column(lacking[0])] if lacking and "player" in reading.positions else []
        )
        for seat in seats:
            if (key := name_key(seat.side.name)) in first_row:
                about = {"name": seat.side.name, "row": seat.row.number}
                return " ".join([_("%(name)s is at this table again in row %(row)d.") % about, *hint])
            first_row[key] = seat.row.number
        if len(seats) > MAX_SEATS:
            message = _("This table has %(count)d players, and the most is %(most)d.")
            return " ".join([message % {"count": len(seats), "most": MAX_SEATS}, *hint])
        return ""

    def _match(self, seats: Sequence[_Seat]) -> FileMatch:
        first = min((seat.row for seat in seats), key=lambda row: row.number)
        names, seeds, clubs, members = zip(*(seat.side for seat in seats), strict=True)
        table = re.fullmatch(r"\D*([0-9]{1,4})(\.0)?\D*", first.cells["table"])
        return FileMatch(
            first.number,
            names,
            _scoreline(first, seats),
            **_whereabouts(first),
            when=self._dates.of(first),
            seeds=seeds,
            clubs=clubs,
            members=members,
            is_seated=True,
            leavers=tuple(seat.side.name for seat in seats if seat.row.yes_or_no("withdrawn")),
            table=int(table[1]) if table and 0 < int(table[1]) <= MAX_ENTRANTS else None,
        )


def _whereabouts(row: Row) -> dict[str, Any]:
    """A final table may be named as a stage, a round or a table."""
    where, named = whereabouts(row), (row.cells["round"], row.cells["table"])
    last_of = next((size for size, words in _LAST_OF.items() if any(map(words.search, named))), None)
    if last_of or any(map(_FINAL.fullmatch, (*named, row.cells["stage"]))):
        where |= {"in_knockout": True, "last_of": last_of or 2}
    return where


def _scoreline(row: Row, seats: Sequence[_Seat]) -> Scoreline | None:
    lines = [seat.line for seat in seats]
    if all(line == _NOTHING for line in lines):
        return None
    if len(lines) > 2:
        return Scoreline(tuple(replace(line, penalties=None) for line in lines))
    games, drawn = games_from_text(row.plain("games")), row.whole_number("drawn_games") or 0
    return Scoreline(tuple(map(_in_a_sport, seats)), row.yes_or_no("extra_time"), games, drawn_games=drawn)


def _in_a_sport(seat: _Seat) -> Line:
    noted = {name: seat.row.whole_number(column) for column, name in DETAILS.items()}
    details = {name: value for name, value in noted.items() if value is not None}
    return replace(seat.line, retired=seat.row.yes_or_no("retired"), details=details)
