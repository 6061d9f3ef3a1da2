"""Reads a file of results and fixtures."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.errors import BadInput
from tournaments.engine.limits import MAX_GROUP_NAME_LENGTH, MAX_MATCHES, MAX_NAME_LENGTH
from tournaments.engine.names import checked_text, name_key, tidy_group
from tournaments.engine.scores import Scoreline
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.dates import Dates
from tournaments.exchange.reading.faults import convert_rows, refuse_rows, row_fault, shortened
from tournaments.exchange.reading.headings import RESULT_COLUMNS, plain
from tournaments.exchange.reading.scores import SIDES, scoreline_in
from tournaments.exchange.reading.sheet import Reading, grids_of, rows_in
from tournaments.exchange.reading.source import Source

FIELD = "file"
THIRD_PLACE = 3  # as a `last_of`, it sorts between the semi-finals and the final
_KNOCKOUT_WORDS = re.compile(r"(?i)knock|final|round of|last \d|third place|play-?off|elimination")
_PLACEHOLDER = re.compile(
    r"to be (announced|confirmed|decided|determined)\b.*|t\.?b\.?[acd]\.?( ?[0-9]+)?|n\.n\.|\?+"
    r"|(?!(first|second|third) [a-z]$)"  # a club's squads
    r"(winners?|losers?|runners?[- ]up|(best )?([1-4](st|nd|rd|th)|first|second|third)([- ]placed?)?)"
    r"( of| in)? (group|pool|match|game|play-?off|semi|quarter|round|[qs]f|r?[0-9]|[a-z](/[a-z])*$).*"
    r"|(group|pool|match|play-?off|uefa path|ic path|[qs]f) ?\S+ (winners?|losers?|runners?[- ]up)"
)
_A_GROUP = re.compile(r"(?i)group ([a-z]|[0-9]{1,3})")
_COUNTED = re.compile(r"(.+) \(([0-9]{1,3})\)")
_SHORT_PLACEHOLDER = re.compile(r"[1-3][a-l](/?[a-l])*|[a-l][1-3]|(w|l|ru)[0-9]{1,3}")  # or a school class


@dataclass(frozen=True, slots=True)
class FileMatch:
    row: int
    home: str
    away: str
    scoreline: Scoreline | None
    group: str
    round: int | None
    when: date | None
    in_knockout: bool | None  # None where the row doesn't say
    last_of: int | None  # 2 for a final, 4 for a semi-final and so on, if the row names its knockout round
    seeds: tuple[int | None, ...] = (None, None)

    @property
    def name_keys(self) -> tuple[str, str]:
        return name_key(self.home), name_key(self.away)

    def fault(self, problem: str) -> str:
        message = _("%(home)s v %(away)s: %(problem)s")
        return row_fault(self.row, message % {"home": self.home, "away": self.away, "problem": problem})


@dataclass(frozen=True, slots=True)
class FileBye:
    row: int
    name: str
    round: int


@dataclass(frozen=True, slots=True)
class ResultsFile:
    matches: list[FileMatch]
    waiting: list[tuple[str, int | None]]  # the name and seed of each who is listed against a placeholder
    byes: list[FileBye]


def read_results(
    source: Source, reading: Reading, known: Collection[str] = (), *, with_byes: bool = False
) -> ResultsFile:
    """A name among the `known` name keys is an entrant's, however like a placeholder it looks."""
    rows = rows_in(grids_of(source, reading), RESULT_COLUMNS, reading, FIELD)
    rows = _without_headings(_with_one_kind_of_score(rows, reading), reading)
    rows = _without_match_counts(rows, reading)
    dates = Dates(rows, reading.dates, from_a_workbook=bool(reading.sheets))
    listed = convert_rows(rows, partial(_file_match, dates=dates), FIELD)
    dates.check_order_is_known()
    found = _without_placeholders(listed, known, reading, with_byes)
    if not found.matches:
        raise BadInput({FIELD: _("The file has no match between two known sides.")})
    if len(found.matches) > MAX_MATCHES:
        raise BadInput({FIELD: _("An event holds at most %d matches.") % MAX_MATCHES})
    _note_repeats(found.matches, reading)
    return found


def _note_repeats(matches: list[FileMatch], reading: Reading) -> None:
    """Only a date or a round tells a row that was pasted twice from a second meeting."""
    first_like: dict[object, int] = {}
    for match in matches:
        first = first_like.setdefault(
            (match.name_keys, match.when, match.round, match.last_of, str(match.scoreline)), match.row
        )
        if first != match.row and (match.when or match.round):
            reading.note(match.row, _("It repeats row %d, and is taken for another match.") % first)


def _with_one_kind_of_score(rows: list[Row], reading: Reading) -> list[Row]:
    """A list of fixtures needs no scores, but scores under an unknown heading must not be dropped."""
    two = [column for column in ("home_score", "away_score") if column in reading.positions]
    if len(two) == 2 and not reading.columns.get("score"):
        convert_rows(rows, _check_scores_agree, FIELD)
        reading.positions.pop("score", None)  # which may well hold H, D or A
        return [replace(row, cells={c: row.cells[c] for c in reading.positions}) for row in rows]
    if "score" in reading.positions or reading.columns.keys() & {"score", "home_score", "away_score"}:
        return rows
    unread = [heading for heading in reading.headings if re.search("score|result|goals", plain(heading))]
    if unread or two:
        message = _(
            "It isn't clear where the scores are: %s. Call the columns home_score and away_score, or score."
        )
        raise BadInput({FIELD: message % ", ".join(unread or two)})
    reading.notices.append(_("No column holds scores, so every row is a match still to play."))
    return rows


def _check_scores_agree(row: Row) -> None:
    """The two columns may be the league's points, or the goals at half-time."""
    two = [row.cells[f"{side}_score"] for side in SIDES]
    one = re.fullmatch(r"([0-9]{1,3}) ?[-–:] ?([0-9]{1,3})", row.cells.get("score", ""))
    if (
        one
        and all(re.fullmatch("[0-9]{0,3}", goals) for goals in two)
        and [*map(int, one.groups())] != [int(goals) for goals in two if goals]
    ):
        message = _(
            "“%s” isn't what the home and away scores say. Choose which columns to read: on the command, "
            "--column score=HEADING, or --column score= to ignore this one."
        )
        raise row.refusal("score", message)


def _without_headings(rows: list[Row], reading: Reading) -> list[Row]:
    """Skips lines such as “Matchday 2” in a side's column, and rows that were made ready and never filled."""
    sides = [[name_key(row.cells[side]) for side in SIDES] for row in rows]
    playing = {name for names in sides if all(names) for name in names}
    kept = []
    for row, names in zip(rows, sides, strict=True):
        filled = {column: cell for column, cell in row.cells.items() if cell}
        is_a_heading = len(filled) == 1 and playing.isdisjoint(names)
        if not row.fault and (is_a_heading or filled.keys() <= {"stage", "group", "round", "date", "time"}):
            reading.note(row.number, _("“%s” was skipped.") % shortened(", ".join(filled.values())))
        else:
            kept.append(row)
    return kept


def _without_match_counts(rows: list[Row], reading: Reading) -> list[Row]:
    """footballcsv writes `Ajax (3)` in Ajax's third match. A seed would recur, and be nobody else's."""
    counted = [found for row in rows for side in SIDES if (found := _COUNTED.fullmatch(row.cells[side]))]
    if not len({found[2] for found in counted}) < len({found[0] for found in counted}) == 2 * len(rows):
        return rows
    reading.notices.append(_("The number after each name was taken for a count of matches, and left out."))
    return [
        replace(row, cells={**row.cells, **{side: row.cells[side].rpartition(" (")[0] for side in SIDES}})
        for row in rows
    ]


def _with_its_group(row: Row) -> Row:
    """Many lists have one column, under any of three headings, for both `Group A` and `Final`."""
    stage, group, named_round = (row.cells.get(column, "") for column in ("stage", "group", "round"))
    if _last_of(group) and not stage:
        return replace(row, cells={**row.cells, "stage": group, "group": ""})
    if not group and (named := next(filter(_A_GROUP.fullmatch, (stage, named_round)), "")):
        return replace(row, cells={**row.cells, "group": named, "round": named_round.removeprefix(named)})
    return row


def _file_match(row: Row, dates: Dates) -> FileMatch:
    row = _with_its_group(row)
    home, away = (checked_text(side, row.text(side), longest=MAX_NAME_LENGTH) for side in SIDES)
    match = FileMatch(
        row=row.number,
        home=home,
        away=away,
        scoreline=scoreline_in(row),
        group=checked_text(
            "group", tidy_group(row.text("group")), longest=MAX_GROUP_NAME_LENGTH, required=False
        ),
        round=_round_number(row),
        when=dates.of(row),
        in_knockout=_in_knockout(row),
        last_of=_last_of(row.text("round")) or _last_of(row.text("stage")),
        seeds=tuple(row.whole_number(f"{side}_seed") for side in SIDES),
    )
    if name_key(home) == name_key(away) and not _PLACEHOLDER.fullmatch(name_key(home)):
        raise BadInput({"away": _("%s can't play itself.") % home})
    return match


def _round_number(row: Row) -> int | None:
    with suppress(BadInput):
        if (number := row.whole_number("round")) is not None:
            return number if 0 < number <= MAX_MATCHES else None
    row.text("round")  # refuses a spreadsheet's error
    found = re.fullmatch(r"\D*([0-9]{1,4})\D*", row.plain("round"))
    return int(found[1]) if found else None


def _without_placeholders(
    rows: list[FileMatch], known: Collection[str], reading: Reading, with_byes: bool
) -> ResultsFile:
    has_groups = any(row.group for row in rows)
    played = {key for row in rows if row.scoreline or row.group for key in row.name_keys}

    def is_nobody(row: FileMatch, key: str, seed: int | None) -> bool:
        if key in known or seed is not None:
            return False
        may_be_short = key not in played and (row.in_knockout or has_groups)
        return key == "bye" or bool(
            _PLACEHOLDER.fullmatch(key) or (may_be_short and _SHORT_PLACEHOLDER.fullmatch(key))
        )

    found, skipped, faults = ResultsFile([], [], []), [], []
    rounds_had: Counter[str] = Counter()
    for row in rows:
        rounds_had.update(row.name_keys)
        sides = zip((row.home, row.away), row.name_keys, row.seeds, strict=True)
        real = [(name, seed) for name, key, seed in sides if not is_nobody(row, key, seed)]
        if len(real) == 2 and len(set(row.name_keys)) == 2:
            found.matches.append(row)
        elif with_byes and real and "bye" in row.name_keys and not row.in_knockout:
            found.waiting.extend(real)
            found.byes.extend(
                FileBye(row.row, name, row.round or rounds_had[name_key(name)]) for name, _seed in real
            )
        elif row.scoreline and "bye" not in row.name_keys:
            faults.append(row.fault(_("it has a result, but a side is only a placeholder.")))
        else:
            found.waiting.extend(real)
            skipped.append(row)
    refuse_rows(FIELD, faults)
    if skipped:
        message = ngettext(
            "%(count)d row has a bye or a side not yet known, and was skipped. %(first)s",
            "%(count)d rows have a bye or a side not yet known, and were skipped. The first is %(first)s",
            len(skipped),
        )
        first = row_fault(skipped[0].row, f"{skipped[0].home} v {skipped[0].away}.")
        reading.notices.append(message % {"count": len(skipped), "first": first})
    return found


def _last_of(name: str) -> int | None:
    name = re.sub(r"[\s-]+", "", name.casefold())
    if numbered := re.fullmatch(r"(?:roundof|last)([0-9]{1,4})", name):
        return int(numbered[1])
    if re.search("(third|3rd)place", name):
        return THIRD_PLACE
    if name == "finals":  # which may take in the match for third place
        return None
    return {"final": 2, "semifinal": 4, "quarterfinal": 8}.get(name.removesuffix("s"))


def _in_knockout(row: Row) -> bool | None:
    if "group" in row.text("stage").casefold():
        return False
    if _KNOCKOUT_WORDS.search(f"{row.text('stage')} {row.text('round')}"):
        return True
    return False if row.text("group") else None
