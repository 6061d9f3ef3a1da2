"""Brings the many layouts of a sport's results to one, before any row is read."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.names import name_key
from tournaments.engine.scoring.terms import Terms
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.headings import SETS_IN_COLUMNS, is_a_sports_side, outcome_named
from tournaments.exchange.reading.marks import is_a_mark, marks_alone_in, overtime_in
from tournaments.exchange.reading.score_columns import (
    with_figures_by_their_teams,
    with_scores_settled,
)
from tournaments.exchange.reading.scores import DETAILS, SIDES
from tournaments.exchange.reading.sheet import Reading

_ROUNDS = {"F": "Final", "SF": "Semi-final", "QF": "Quarter-final", "BR": "Third place"} | {
    f"R{2**power}": f"Round of {2**power}" for power in range(4, 9)
}
_WON = re.compile(r"(.+) (?:won|wins) ([0-9][-0-9]+)")
_POINTS = re.compile(r"(?i)(?<![a-z])(p(oi|o|u)n[kt]|pts)")
_TOTALS = re.compile(r"(?=.*[0-9]{2})([0-9]{1,4}) ?[-–:] ?([0-9]{1,4})")  # and not the league's points
_HAS_A_BYE = re.compile(r"(?i)(.* )?bye")
_MOST_UNKNOWN_ENDINGS = 2
_NO_SET = ("", "-", "0-0", "0:0", "---")


def move_endings_from_labels(rows: list[Row]) -> None:
    """A column such as Type that holds only OT, SO and the like doesn't tell competitions apart."""
    for heading in rows[0].labels:
        values = {row.labels[heading] for row in rows}
        if any(map(is_a_mark, values)) and None not in map(marks_alone_in, values):
            for row in rows:
                row.cells = {**row.cells, "ending": row.labels[heading]}
                row.labels = {other: value for other, value in row.labels.items() if other != heading}


def in_one_layout(rows: list[Row], reading: Reading, terms: Terms, field: str) -> tuple[list[Row], bool]:
    """Return the rows, and whether a score in one cell has the away side's first.

    The sets are then in `games`, any marks of other columns in `ending`, and `winner` is home or away.
    """
    outcomes = [outcome_named(reading.heading_of(side)) for side in SIDES]
    if outcomes.count(None) == 1 and reading.columns.keys().isdisjoint(SIDES):
        side = SIDES[outcomes[0] is None]
        message = _("“%s” doesn't name one of the two sides.") % reading.heading_of(side)
        raise BadInput({field: f"{message} {reading.controls.choose_column(side)}"})
    winner_first = outcomes == [0, 1]
    has_its_own_order = winner_first or is_a_sports_side(reading.heading_of("home"))  # as White's is first
    away_first = reading.positions["away"] < reading.positions["home"] and not has_its_own_order
    unused = _unused(rows, reading, terms)
    reading.positions = {column: at for column, at in reading.positions.items() if column not in unused}
    figures = [*DETAILS, *(f"set_{number}" for number in SETS_IN_COLUMNS)]
    rows = with_figures_by_their_teams(rows, reading, figures, away_first=away_first)
    of_sets = [column for column in reading.positions if "set_" in column]
    if joins_sets := bool(of_sets) and "games" not in reading.columns:
        reading.positions["games"] = reading.positions[of_sets[0]]
    has_short_rounds = any(row.cells.get("round", "").upper() in ("F", "SF", "QF") for row in rows)
    tidied = []
    for row in rows:
        cells = {column: cell for column, cell in row.cells.items() if column not in unused}
        if joins_sets:
            cells["games"] = _sets_in(cells, away_first=away_first) or cells.get("games", "")
        if has_short_rounds:
            cells["round"] = _ROUNDS.get(cells["round"].upper(), cells["round"])
        for column in ("status", "note"):
            if cells.get(column) and is_a_mark(cells[column]):
                cells |= {"ending": cells[column], column: ""}
        if not (terms.sport.draws or cells.get("ending")) and (word := overtime_in(cells.get("note", ""))):
            cells["ending"] = word
        if terms.sport.sets and (totals := _TOTALS.fullmatch(cells.get("total_points", ""))):
            sides = SIDES[::-1] if away_first else SIDES
            cells |= {f"{side}_total_points": own for side, own in zip(sides, totals.groups(), strict=True)}
        if not cells["away"] and _HAS_A_BYE.fullmatch(cells.get("score", "")):
            cells |= {"away": "BYE", "score": ""}
        cells |= {"winner": "home"} if winner_first else _winner_in(cells, away_first=away_first)
        tidied.append(replace(row, cells=cells))
    if terms.sport.try_bonus and "home_tries" not in reading.positions:
        reading.notices.append(_("No columns are headed home_tries and away_tries, so tries earn no bonus."))
    return with_scores_settled(tidied, reading, field, away_first=away_first, or_in=["games"])


def _unused(rows: list[Row], reading: Reading, terms: Terms) -> set[str]:
    """Return the columns that were found by a heading or a value, and hold something else."""
    unused, found = set(), reading.positions
    unknown = {one for one in {row.cells.get("ending", "") for row in rows} if marks_alone_in(one) is None}
    if len(unknown) > _MOST_UNKNOWN_ENDINGS or "SA" in unknown:  # SO is then a German Sunday
        unused.add("ending")
    if terms.scoring.name not in ("sets", "games"):
        unused |= {column for column in found if "set_" in column}
    has_a_result = "score" in found and "home_score" in found
    if terms.scoring.name != "goals" and has_a_result and _POINTS.search(reading.heading_of("home_score")):
        unused |= {"home_score", "away_score"}  # the players' points so far
    return unused - reading.columns.keys()


def _sets_in(cells: dict[str, str], *, away_first: bool) -> str:
    sets = []
    for number in SETS_IN_COLUMNS:
        two = [cells.get(f"{side}_set_{number}", "").removesuffix(".0") for side in SIDES]
        sets.append(
            "-".join(two[::-1] if away_first else two) if any(two) else cells.get(f"set_{number}", "")
        )
    return ", ".join(one for one in sets if one not in _NO_SET)


def _winner_in(cells: dict[str, str], *, away_first: bool) -> dict[str, str]:
    """A result such as `Ants won 2-1-0` names the winner too, and has their games first."""
    won = _WON.fullmatch(cells.get("score", ""))
    if not (said := won[1] if won else cells.get("winner")):
        return {}
    key = name_key(said)
    names = {"home": "home", "away": "away"} | {name_key(cells[side]): side for side in SIDES}
    if not (won and key in names):
        return {"winner": names.get(key, "")}
    figures: list[str] = won[2].split("-")
    if (names[key] == "away") != away_first:
        figures[:2] = figures[1::-1]
    return {"winner": names[key], "score": "-".join(figures)}
