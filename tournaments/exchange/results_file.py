"""Reads a file of results and fixtures."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import compress
from typing import TypeAlias

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.limits import MAX_ENTRANTS, MAX_MATCHES, MAX_NAME_LENGTH
from tournaments.engine.names import checked_text, name_key
from tournaments.engine.scores import Scoreline
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.stages.kind import Kind
from tournaments.exchange.file_matches import FIELD, PLACEHOLDER, FileBye, FileMatch, ResultsFile, whereabouts
from tournaments.exchange.other_sports import likeness
from tournaments.exchange.reading import rounds
from tournaments.exchange.reading.byes import Worth, is_a_bye, may_be_a_bye, worth_of_bye
from tournaments.exchange.reading.cells import Row, once_for_like_cells
from tournaments.exchange.reading.competitions import of_one_competition
from tournaments.exchange.reading.dates import Dates
from tournaments.exchange.reading.faults import convert_rows, refuse_rows, shortened
from tournaments.exchange.reading.grids import Grid
from tournaments.exchange.reading.headings import RESULT_COLUMNS, SPORT_COLUMNS, Columns
from tournaments.exchange.reading.notations import MATCH_TIE_BREAK
from tournaments.exchange.reading.score_columns import with_scores_settled
from tournaments.exchange.reading.scores import SCORE_COLUMNS, SIDES
from tournaments.exchange.reading.seat_headings import ANY_SEAT_COLUMNS, SCORED_SEAT_COLUMNS, SEAT_COLUMNS
from tournaments.exchange.reading.sheet import NoHeader, Reading, grids_of, has_header, rows_in
from tournaments.exchange.reading.source import Source
from tournaments.exchange.reading.sport_rows import in_one_layout, move_endings_from_labels
from tournaments.exchange.reading.sport_scores import SportScores
from tournaments.exchange.reading.statuses import STATUS_COLUMNS, Called, called_in, has_an_unknown_status
from tournaments.exchange.sport_options import A_TIE_BREAK_TO_TEN
from tournaments.exchange.tables_file import options_stated, tables_in, two_sided

_ReadsAResult: TypeAlias = Callable[[Row], Scoreline | None]
_OF_NO_MATCH = {"stage", "group", "round", "date", "time", "status", "note", "result"}
_MOST_STATUSES_NAMED = 10
_COUNTED = re.compile(r"(.+) \(([0-9]{1,3})\)")
_SHORT_PLACEHOLDER = re.compile(r"[1-3][a-l](/?[a-l])*|[a-l][1-3]|(w|l|ru)[0-9]{1,3}")  # or a school class


def read_results(
    source: Source,
    reading: Reading,
    known: Collection[str] = (),
    *,
    with_byes: bool = False,
    kinds: Collection[Kind] = (),
    terms: Mapping[str, Terms] | None = None,
    is_new: bool = False,
) -> ResultsFile:
    """A name among the `known` name keys is an entrant's, however like a placeholder it looks.

    `with_byes` is for a caller that may count byes, and so says itself which rows were skipped.
    `kinds` are those of the event's stages, which say whether it may have tables of several.
    `terms` are those of `terms_in`. The reading then notes if the file is like another sport's.
    """
    grids, takes_tables = grids_of(source, reading), {kind.takes_tables for kind in kinds}
    if True in takes_tables and has_header(grids, SEAT_COLUMNS, reading):
        found = tables_in(rows_in(grids, SEAT_COLUMNS, reading, FIELD), reading, known)
    elif True in takes_tables and not has_header(grids, RESULT_COLUMNS, reading):
        found = tables_in(rows_in(grids, ANY_SEAT_COLUMNS, reading, FIELD), reading, known)
    elif takes_tables == {True}:
        raise two_sided()
    else:
        terms = terms or {}
        if len({one.sport.name for one in terms.values()}) == 1:
            reading.likeness = likeness(grids, reading, terms[""], is_new=is_new)
        has_a_sport = any(one.sport.name for one in terms.values())
        if has_a_sport and reading.likeness and reading.likeness.is_plain:
            raise BadInput({FIELD: reading.likeness.told})
        rows = _two_sided_rows(grids, reading, SPORT_COLUMNS if has_a_sport else RESULT_COLUMNS)
        found = _matches_in(rows, reading, known, terms or {"": Terms()})
    reading.notices += [] if with_byes else found.skipped_notices()
    if not found.matches:
        raise BadInput({FIELD: _("The file has no match between two known sides.")})
    if len(found.matches) > MAX_MATCHES:
        raise _too_many_matches()
    _note_repeats(found.matches, reading)
    return found


def _two_sided_rows(grids: Sequence[Grid], reading: Reading, columns: Columns) -> list[Row]:
    """Player 1 and Player 2 are no home and away if there is a Player 3."""
    try:
        rows = rows_in(grids, columns, reading, FIELD)
    except NoHeader:
        if not reading.likeness and has_header(grids, SPORT_COLUMNS, reading):
            return rows_in(grids, SPORT_COLUMNS, reading, FIELD)
        if not has_header(grids, SCORED_SEAT_COLUMNS, reading):
            raise
    else:
        first_of_several = SEAT_COLUMNS.found_in(reading.headings).get("player_1")
        if "home" in reading.columns or first_of_several != [reading.positions["home"]]:
            return rows
    message = _(
        "This file has tables of several players, and this format has matches between two. "
        "Load it with the format pods, or heats for a knockout."
    )
    raise BadInput({FIELD: message})


def _matches_in(
    rows: list[Row], reading: Reading, known: Collection[str], terms: Mapping[str, Terms]
) -> ResultsFile:
    if of_a_sport := reading.looked_for is SPORT_COLUMNS.names:
        move_endings_from_labels(rows)
    rows = list(rounds.with_stages_from_titles(of_one_competition(rows, reading, FIELD, ask=True)))
    if of_a_sport:
        rows, away_first = in_one_layout(rows, reading, terms[""], FIELD)
    else:
        away_first = reading.positions["away"] < reading.positions["home"]
        rows, away_first = with_scores_settled(rows, reading, FIELD, away_first=away_first)
    rows = _without_match_counts(_without_headings(rows, reading), reading)
    if len(rows) > MAX_MATCHES + MAX_ENTRANTS:  # some may be byes
        raise _too_many_matches()
    dates = Dates(rows, reading.dates, from_a_workbook=bool(reading.sheets))
    scores = SportScores(rows, terms, away_first=away_first)
    scoreline = scores.of if of_a_sport else once_for_like_cells(scores.without_a_sport, SCORE_COLUMNS)
    byes = _names_for_a_bye(rows, known, reading, scoreline)
    listed = convert_rows(rows, _RowReader(dates, byes, scoreline, away_first=away_first).read, FIELD)
    if scores.goes_by_the_order:
        reading.notices.append(_("The winner is always named first, so it is the other side that gave up."))
    dates.check_order_is_known(reading.controls)
    _note_statuses(rows, listed, reading)
    found = _without_placeholders(_without_replayed(listed, reading), known)
    if not of_a_sport:
        return found
    has_a_tie_break = any(
        MATCH_TIE_BREAK.search(r.cells.get(one, "")) for r in rows for one in ("score", "games")
    )
    return replace(found, options=options_stated(rows) | (A_TIE_BREAK_TO_TEN if has_a_tie_break else {}))


def _too_many_matches() -> BadInput:
    return BadInput({FIELD: _("An event holds at most %d matches.") % MAX_MATCHES})


def _note_repeats(matches: list[FileMatch], reading: Reading) -> None:
    """Only a date or a round tells a row that was pasted twice from a second meeting."""
    alike: dict[object, list[FileMatch]] = defaultdict(list)
    for match in (match for match in matches if match.when or match.round):
        alike[match.name_keys, match.when, match.round, match.last_of, match.stage_name].append(match)
    repeats = []
    for same in (same for same in alike.values() if len(same) > 1):
        first_with: dict[str, int] = {}
        repeats += [(match.row, first_with.setdefault(repr(match.scoreline), match.row)) for match in same]
    for row, first in sorted(repeats):
        if first != row:
            reading.note(row, _("It repeats row %d, and is taken for another match.") % first)


def _note_statuses(rows: list[Row], listed: list[FileMatch], reading: Reading) -> None:
    unknown = {row.cells["status"]: row.number for row in reversed(rows) if has_an_unknown_status(row)}
    for status, number in sorted(unknown.items(), key=lambda one: one[1])[:_MOST_STATUSES_NAMED]:
        reading.note(number, _("The status “%s” is unknown, so only the score was read.") % shortened(status))
    for row in (row for row, match in zip(rows, listed, strict=True) if match.called):
        if any(re.search("[0-9]", row.cells.get(one, "")) for one in ("score", "home_score")):
            reading.note(row.number, _("The match wasn't played to its end, so its score doesn't count."))


def _without_replayed(rows: list[FileMatch], reading: Reading) -> list[FileMatch]:
    """A match that was called off is often listed again on its new date, and is still one match."""
    if not any(row.called in (Called.OFF, Called.LATER) for row in rows):
        return rows
    others = [row for row in rows if row.called not in (Called.OFF, Called.LATER)]
    in_round = {(frozenset(row.name_keys), row.round) for row in others if row.round}
    hosted = Counter(row.name_keys for row in others)
    # A pair that has as many other rows as most pairs have needs no more.
    usual = Counter(hosted.values()).most_common(1)[0][0] if hosted else 1
    kept = []
    for row in rows:
        is_listed_again = (frozenset(row.name_keys), row.round) in in_round or hosted[row.name_keys] >= usual
        if row.called in (Called.OFF, Called.LATER) and is_listed_again:
            reading.notices.append(
                row.fault(_("it was called off and is listed again, so this row was skipped."))
            )
        else:
            kept.append(row)
    return kept


def _names_for_a_bye(
    rows: list[Row], known: Collection[str], reading: Reading, scoreline: _ReadsAResult
) -> set[str]:
    """The cells that stand for no opponent. A word such as `Frei` does only if it never scores."""
    seeded = {
        row.cells[side] for side in SIDES for seed in [f"{side}_seed"] for row in rows if row.cells.get(seed)
    }
    keys = {name: name_key(name) for name in {row.cells[side] for side in SIDES for row in rows} - seeded}
    doubtful = {name for name, key in keys.items() if key not in known and may_be_a_bye(key)}
    for row in rows if doubtful else ():
        for side, name in enumerate(row.cells[one] for one in SIDES):
            if name in doubtful and _may_have_scored(row, side, scoreline):
                doubtful.remove(name)
    for name in sorted(doubtful):
        reading.notices.append(
            _("“%s” was taken for a bye. If it is an entrant, list it in an entrants file.") % name
        )
    return doubtful | {name for name, key in keys.items() if key not in known and is_a_bye(key)}


def _may_have_scored(row: Row, side: int, read: _ReadsAResult) -> bool:
    try:
        scoreline = read(row)
    except BadInput:
        return False
    return bool(scoreline and scoreline.lines[side].shown_score)


def _without_headings(rows: list[Row], reading: Reading) -> list[Row]:
    """Skips lines such as “Matchday 2” in a side's column, and rows that were made ready and never filled."""
    key_of = cache(name_key)
    sides = [(key_of(row.cells["home"]), key_of(row.cells["away"])) for row in rows]
    playing = {name for names in sides if all(names) for name in names}
    kept = []
    for row, names in zip(rows, sides, strict=True):
        if all(names):
            kept.append(row)
            continue
        filled = {column: cell for column, cell in row.cells.items() if cell and column != "winner"}
        is_a_heading = len(filled.keys() - {"stage"}) == 1 and playing.isdisjoint(names)
        if not row.fault and (is_a_heading or filled.keys() <= _OF_NO_MATCH):
            reading.note_skipped(row.number, ", ".join(filled.values()))
        else:
            kept.append(row)
    return kept


def _without_match_counts(rows: list[Row], reading: Reading) -> list[Row]:
    """footballcsv writes `Ajax (3)` in Ajax's third match. A seed would recur, and be nobody else's."""
    if not rows or not _COUNTED.fullmatch(rows[0].cells["home"]):
        return rows
    counted = [found for row in rows for side in SIDES if (found := _COUNTED.fullmatch(row.cells[side]))]
    if not len({found[2] for found in counted}) < len({found[0] for found in counted}) == 2 * len(rows):
        return rows
    reading.notices.append(_("The number after each name was taken for a count of matches, and left out."))
    return [
        replace(row, cells={**row.cells, **{side: row.cells[side].rpartition(" (")[0] for side in SIDES}})
        for row in rows
    ]


class _RowReader:
    def __init__(
        self, dates: Dates, byes: Collection[str], scoreline: _ReadsAResult, *, away_first: bool
    ) -> None:
        self._byes, self._scoreline, self._away_first = byes, scoreline, away_first
        self._called = once_for_like_cells(called_in, STATUS_COLUMNS)
        self._when = once_for_like_cells(dates.of, ("date", "time"))
        self._where = once_for_like_cells(whereabouts, ("stage", "group", "round", "leg", "note"))
        self._seeds = once_for_like_cells(_seeds_in, ("home_seed", "away_seed"))
        self._have_left = once_for_like_cells(_have_left, ("home_withdrawn", "away_withdrawn"))
        self._name = cache(partial(checked_text, longest=MAX_NAME_LENGTH))

    def read(self, row: Row) -> FileMatch:
        called, away_first = self._called(row), self._away_first
        home, away = self._name("home", row.text("home")), self._name("away", row.text("away"))
        bye_worths: tuple[Worth | None, ...] = (None, None)
        if home in self._byes or away in self._byes:
            bye_worths = tuple(
                worth_of_bye(row, side, name_key(other), away_first=away_first)
                if other in self._byes
                else None
                for side, other in enumerate((away, home))
            )
        match = FileMatch(
            row=row.number,
            names=(home, away),
            scoreline=None if called or any(bye_worths) else self._scoreline(row),
            **self._where(row),
            when=self._when(row),
            seeds=self._seeds(row),
            called=called,
            bye_worths=bye_worths,
            clubs=(row.text("home_club"), row.text("away_club")),
            members=(row.text("home_members"), row.text("away_members"))
            if "home_members" in row.cells
            else (),
            leavers=tuple(compress((home, away), self._have_left(row))),
        )
        if len(match.pair) == 1 and not (home in self._byes or PLACEHOLDER.fullmatch(name_key(home))):
            raise BadInput({"away": _("%s can't play itself.") % home})
        return match


def _have_left(row: Row) -> tuple[bool, bool]:
    return row.yes_or_no("home_withdrawn"), row.yes_or_no("away_withdrawn")


def _seeds_in(row: Row) -> tuple[int | None, int | None]:
    return row.whole_number("home_seed"), row.whole_number("away_seed")


def _without_placeholders(rows: list[FileMatch], known: Collection[str]) -> ResultsFile:
    has_groups = any(row.group for row in rows)
    played = {key for row in rows if row.scoreline or row.group for key in row.name_keys}

    def is_nobody(row: FileMatch, key: str, seed: int | None) -> bool:
        if key in known or seed is not None:
            return False
        may_be_short = key not in played and (row.in_knockout or has_groups)
        return bool(PLACEHOLDER.fullmatch(key) or (may_be_short and _SHORT_PLACEHOLDER.fullmatch(key)))

    names = {key for row in rows for key in row.name_keys}
    doubtful = {key for key in names if PLACEHOLDER.fullmatch(key) or _SHORT_PLACEHOLDER.fullmatch(key)}
    found, faults = ResultsFile([], [], [], []), []
    rounds_had: Counter[tuple[str, str]] = Counter()
    for row in rows:
        keys = row.name_keys
        for key in keys:
            rounds_had[row.stage_name, key] += 1
        if len(row.pair) == 2 and doubtful.isdisjoint(keys) and not any(row.bye_worths):
            found.matches.append(row)
            continue
        sides = zip(row.sides, keys, row.bye_worths[::-1], strict=True)
        real = [side for side, key, is_bye in sides if not (is_bye or is_nobody(row, key, side.seed))]
        if len(real) == 2 and keys[0] != keys[1]:
            found.matches.append(row)
        elif row.scoreline:
            faults.append(row.fault(_("it has a result, but a side is only a placeholder.")))
        else:
            found.waiting.extend(real)
            found.skipped.append(row)
            if real and (worth := next(filter(None, row.bye_worths), None)):
                number = row.round or rounds_had[row.stage_name, name_key(real[0].name)]
                found.byes.append(FileBye(row, real[0].name, number, worth))
    refuse_rows(FIELD, faults)
    return found
