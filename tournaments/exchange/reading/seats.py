"""Gathers a file's rows into tables, and reads each seat's part of a result."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.limits import MAX_TABLE_SCORE
from tournaments.engine.names import name_key
from tournaments.engine.scores import Line
from tournaments.exchange.reading.byes import is_a_bye
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.faults import shortened
from tournaments.exchange.reading.headings import plain
from tournaments.exchange.reading.notations import HALF
from tournaments.exchange.reading.seat_headings import (
    GAME_WORDS,
    ORDINALS,
    SEAT_PARTS,
    SEATS_READ,
    place_called,
)
from tournaments.exchange.reading.sheet import Reading

_TITLES = {
    "round": re.compile(
        r"(?i)(round|runde|ronda|ronde|rd\.?) ?[0-9]{1,3}\b.*|(grand |semi.?|quarter.?)?final[es]?( table)?:?"
    ),
    "table": re.compile(r"(?i)(table|pod|tisch|mesa|game|heat) #?([0-9]{1,4}|[a-z]):?"),
}
_PLACE = re.compile(r"[=t#]?[- ]?([0-9]{1,3})(?:[.,]0+|st|nd|rd|th|er?|[.o°])?(?: place)? ?[=t]?")
_FORFEIT = re.compile(r"forfeit(ed)?|ff|dn[fs]|dq|dsq|no.?show|absent")
_SAT_OUT = re.compile(r"s[ai]t(s|ting)?[- ]out")


def tables_of(rows: Sequence[Row], reading: Reading) -> list[list[Row]]:
    """Return each table's seats, as rows that all say where the table belongs."""
    levels = ("stage", "round" if "round" in reading.positions else "date", "round", "match", "table")
    placed = list(_filled_down(rows, tuple(dict.fromkeys(levels)), reading))
    if "player" not in reading.positions:
        tables = [list(_seats_across(row, reading)) for row, _key, _starts in placed]
    else:
        runs, by_key = list[list[Row]](), defaultdict(list)
        for row, key, starts in placed:
            runs += [[]] if starts or not runs else []
            runs[-1].append(row)
            by_key[key].append(row)
        # With no rounds, a table's number comes again. But rows sorted by name make no runs.
        has_rounds = any(row.cells["round"] for row, _key, _starts in placed)
        are_sorted = 2 * sum(len(run) == 1 for run in runs) > len(runs)
        tables = list(by_key.values()) if has_rounds or are_sorted else runs
    return _without_a_count_of_games([table for table in tables if table], reading)


def _filled_down(
    rows: Sequence[Row], levels: Sequence[str], reading: Reading
) -> Iterator[tuple[Row, tuple[str, ...], bool]]:
    """Yield each row with its table's key, and whether it starts a run of that table's rows.

    An empty cell is as the one above, unless a wider level has changed: a new round has new tables.
    """
    now, was_named, used = dict.fromkeys(levels, ""), True, set[str]()
    for row in rows:
        titles = {level: one for one in row.above for level, words in _TITLES.items() if words.fullmatch(one)}
        used.update(titles.values())
        said = {level: row.cells.get(level) or titles.get(level, "") for level in levels}
        before, has_changed = now, False
        now = {}
        for level in levels:
            now[level] = said[level] or ("" if has_changed else before[level])
            has_changed |= _key(now[level]) != _key(before[level])
        cells = {**row.cells, **now}
        if cells.get("player") in titles.values():  # it stood in the column of names
            cells["player"] = ""
        starts, was_named = has_changed or bool(said["table"] and not was_named), bool(said["table"])
        yield replace(row, cells=cells), tuple(map(_key, now.values())), starts
    skipped = tuple(_("“%s” was skipped.") % shortened(title) for title in used)
    reading.notices[:] = [notice for notice in reading.notices if not notice.endswith(skipped)]


@lru_cache(maxsize=1024)
def _key(label: str) -> str:
    """`2`, `02` and `2.0` are one table."""
    return re.sub(r"^0+(?=[0-9])|[.,]0*$", "", name_key(label))


def _seats_across(row: Row, reading: Reading) -> Iterator[Row]:
    of_one_seat = dict.fromkeys(("seed", "club", "members", "forfeit", "withdrawn"), "")
    for seat in (seat for seat in SEATS_READ if f"player_{seat}" in row.cells):
        own = {part: row.cells.get(f"{part}_{seat}", "") for part in SEAT_PARTS}
        if own["player"] and not own["place"]:
            own["place"] = str(place_called(reading.heading_of(f"player_{seat}")) or "")
        yield replace(row, cells={**row.cells, **of_one_seat, **own})


def _without_a_count_of_games(tables: list[list[Row]], reading: Reading) -> list[list[Row]]:
    """A column such as Game holds rounds only if some tables share a number."""
    if "round" not in reading.positions or plain(reading.heading_of("round")) not in GAME_WORDS:
        return tables
    if len({table[0].cells["round"] for table in tables}) < len(tables):
        return tables
    return [
        [replace(row, cells={**row.cells, "round": row.cells["round"].strip("0123456789.")}) for row in table]
        for table in tables
    ]


def word_for_a_bye(row: Row) -> str:
    """Return what says that this player sat out, if anything does. A mere dash or N/A says nothing."""
    said = (row.plain(column) for column in ("table", "score", "place"))
    return next(
        (one for one in said if re.search("[a-z]", one) and (is_a_bye(one) or _SAT_OUT.match(one))), ""
    )


def line_in(row: Row, reading: Reading) -> Line:
    gave_up = [column for column in ("score", "place", "forfeit") if _FORFEIT.fullmatch(row.plain(column))]
    if "penalties" in reading.positions and re.fullmatch(HALF, row.plain("score")):  # a chain's game of chess
        return Line(0, row.whole_number("penalties"), half=True)
    return Line(
        None if "score" in gave_up else _score(row, reading),
        row.whole_number("penalties"),
        bool(gave_up) or row.yes_or_no("forfeit"),
        None if "place" in gave_up else _place(row),
    )


def _score(row: Row, reading: Reading) -> int | None:
    score = row.decimal("score")
    if score is not None and score != int(score):
        message = _("“%s” is not a whole number, as a game’s score must be.") % shortened(row.cells["score"])
        hint = (
            [reading.controls.ignore_column("score")]
            if {"score", "place"} <= reading.positions.keys()
            else []
        )
        raise BadInput({"score": " ".join([message, *hint])})
    if score and abs(score) > MAX_TABLE_SCORE:
        raise row.refusal("score", _("“%%s” is more than %d from 0.") % MAX_TABLE_SCORE)
    return None if score is None else int(score)


def _place(row: Row) -> int | None:
    if not (text := row.plain("place")):
        return None
    if text in ORDINALS:
        return 1 + ORDINALS.index(text)
    if not (found := _PLACE.fullmatch(text)) or not int(found[1]):
        raise row.refusal("place", _("“%s” is not a place like 1, 2nd or 3=."))
    return int(found[1])
