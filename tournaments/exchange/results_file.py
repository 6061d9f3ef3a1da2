"""Reads a file of results and fixtures."""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from django.utils.translation import gettext as _

from games.core.errors import BadInput
from tournaments.engine.limits import MAX_MATCHES, MAX_NAME_LENGTH
from tournaments.engine.names import checked_text, name_key, tidy_group
from tournaments.engine.scores import Line, Scoreline
from tournaments.exchange.sheet import Columns, Row, convert_rows, read_rows, row_fault

FIELD = "file"
THIRD_PLACE = 3  # as a `last_of`, it sorts between the semi-finals and the final
_SIDES = ("home", "away")
_COLUMNS = Columns(
    _SIDES,
    (
        "home_score",
        "away_score",
        "home_penalties",
        "away_penalties",
        "extra_time",
        "stage",
        "group",
        "round",
        "date",
    ),
)
_KNOCKOUT_WORDS = re.compile(r"(?i)knock|final|round of|last \d|third place|play-?off|elimination")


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

    @property
    def name_keys(self) -> tuple[str, str]:
        return name_key(self.home), name_key(self.away)

    def fault(self, problem: str) -> str:
        message = _("%(home)s v %(away)s: %(problem)s")
        return row_fault(self.row, message % {"home": self.home, "away": self.away, "problem": problem})


def read_results_file(path: Path) -> list[FileMatch]:
    rows = read_rows(path, _COLUMNS, FIELD)
    if len(rows) > MAX_MATCHES:
        raise BadInput({FIELD: _("An event holds at most %d matches.") % MAX_MATCHES})
    _refuse_unread_scores(rows)
    return convert_rows(rows, _file_match, FIELD)


def _refuse_unread_scores(rows: list[Row]) -> None:
    """A list of fixtures needs no score columns, but scores under another heading must not be dropped."""
    columns = {column for row in rows for column in row.cells}
    unread = sorted(column for column in columns if re.search("score|result|goals", column))
    if unread and not {"home_score", "away_score"} & columns:
        message = _("Put the scores in two columns called home_score and away_score, not in %s.")
        raise BadInput({FIELD: message % ", ".join(unread)})


def _file_match(row: Row) -> FileMatch:
    home, away = (checked_text(side, row.text(side), longest=MAX_NAME_LENGTH) for side in _SIDES)
    if "bye" in (name_key(home), name_key(away)):
        raise BadInput({"away": _("A bye is not a match. Leave the row out.")})
    if name_key(home) == name_key(away):
        raise BadInput({"away": _("%s can't play itself.") % home})
    lines = tuple(
        Line(row.whole_number(f"{side}_score"), row.whole_number(f"{side}_penalties")) for side in _SIDES
    )
    played = any(line != Line() for line in lines)
    round_number = re.fullmatch(r"\D*([0-9]{1,4})\D*", row.text("round"))
    return FileMatch(
        row=row.number,
        home=home,
        away=away,
        scoreline=Scoreline(lines, row.yes_or_no("extra_time")) if played else None,
        group=tidy_group(row.text("group")),
        round=int(round_number[1]) if round_number else None,
        when=row.when("date"),
        in_knockout=_in_knockout(row),
        last_of=_last_of(row.text("round")) or _last_of(row.text("stage")),
    )


def _last_of(name: str) -> int | None:
    name = re.sub(r"[\s-]+", "", name.casefold())
    if numbered := re.fullmatch(r"(?:roundof|last)([0-9]{1,4})", name):
        return int(numbered[1])
    if re.search("(third|3rd)place", name):
        return THIRD_PLACE
    return {"final": 2, "semifinal": 4, "quarterfinal": 8}.get(name.removesuffix("s"))


def _in_knockout(row: Row) -> bool | None:
    if "group" in row.text("stage").casefold():
        return False
    if _KNOCKOUT_WORDS.search(f"{row.text('stage')} {row.text('round')}"):
        return True
    return False if row.text("group") else None
