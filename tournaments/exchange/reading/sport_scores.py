"""A row's result in an event with a sport, from all the cells that tell of it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.names import name_key
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.scoring.base import both_scores
from tournaments.engine.scoring.chess import DRAW
from tournaments.engine.scoring.terms import Terms
from tournaments.exchange.reading.cells import NO, YES, Row, once_for_like_cells
from tournaments.exchange.reading.faults import shortened
from tournaments.exchange.reading.marks import Mark, marks_alone_in, without_marks
from tournaments.exchange.reading.notations import (
    BY_SIGNS,
    MOST_SETS_WON,
    NOTHING,
    result_in,
    sets_won,
    side_in,
    with_totals_told_apart,
)
from tournaments.exchange.reading.scores import (
    DETAILS,
    SCORE_COLUMNS,
    SIDES,
    check_both_scores,
    scoreline_in,
    with_how_it_ended,
)

_COLUMNS = (
    *SCORE_COLUMNS,
    *("stage", "result", "ending", "winner", "retired", "drawn_games"),
    *(f"{side}_{column}" for column in DETAILS for side in SIDES),
)
_GIVEN_UP = {Mark.WALKOVER, Mark.RETIRED, Mark.DEFAULTED}
_MARK_OF_A_TICK = {"penalties": Mark.SHOOT_OUT, "forfeit": Mark.WALKOVER, "retired": Mark.RETIRED}
_LEVEL_AND_KICKS = re.compile(r"^([0-9]+) ?[-:] ?\1 ?\(([0-9]+ ?[-:] ?[0-9]+)\)$")
_SHOWS_THE_ORDER = 4  # so many wins for the side named first, and none for the other


class SportScores:
    """It reads the rows of `in_one_layout`. `terms` are by a stage's name key, and under "" for any other."""

    def __init__(self, rows: Sequence[Row], terms: Mapping[str, Terms], *, away_first: bool) -> None:
        self._rows, self._terms, self._away_first = rows, terms, away_first
        self.of = once_for_like_cells(self._read, _COLUMNS)
        self.goes_by_the_order = False  # whether it took the side named second for one that gave up

    def without_a_sport(self, row: Row) -> Scoreline | None:
        """Of all the notations, such an event knows only those of a forfeit."""
        try:
            return scoreline_in(row, away_first=self._away_first)
        except BadInput:
            text = row.plain("score")[:100]
            if BY_SIGNS.fullmatch(text) or without_marks(text)[1] == {Mark.WALKOVER}:
                return self._read(row)
            raise

    def _read(self, row: Row) -> Scoreline | None:
        terms = self._terms.get(name_key(row.cells.get("stage", "")), self._terms[""])
        row, marks = _without_marks(row)
        scoreline = self._as_written(row, terms, is_broken_off=bool(marks & _GIVEN_UP))
        winner = SIDES.index(row.cells["winner"]) if row.cells.get("winner") else None
        if winner is not None and terms.scoring.name != "goals":
            scoreline = self._won_by(winner, scoreline, is_played_out=not marks & _GIVEN_UP)
        scoreline = with_how_it_ended(row, scoreline, away_first=self._away_first)
        if marks & _GIVEN_UP and not scoreline.forfeited:
            scoreline = self._given_up(row, scoreline, marks, winner)
        if scoreline.forfeited:
            return Scoreline(tuple(replace(line, details={}) for line in scoreline.lines))
        if scoreline.lines == NOTHING.lines and not scoreline.games:
            return None
        if any(line.score is not None for line in scoreline.lines) or not (scoreline.games or marks):
            check_both_scores(scoreline)
        if terms.scoring.name == "chess":
            scoreline = _in_chess(scoreline)
        elif terms.scoring.name == "goals":
            scoreline = _after_overtime(scoreline, marks, winner, terms)
        return _with_figures(row, scoreline, terms)

    def _as_written(self, row: Row, terms: Terms, *, is_broken_off: bool = False) -> Scoreline:
        found = Scoreline(tuple(side_in(row, f"{side}_score", terms) for side in SIDES))
        for column in ("score", "result", "games"):
            is_a_set = is_broken_off and bool(terms.sport.sets) and (column == "games" or self._lists_sets)
            try:
                told = result_in(row, column, terms, is_a_set=is_a_set)
            except BadInput:
                if column != "result":  # which stands beside two columns of scores, and may hold anything
                    raise
                continue
            told = told.swapped() if self._away_first else told
            if found.lines == NOTHING.lines:
                found = replace(told, games=found.games or told.games)
            elif told.forfeited:
                found = told
            else:
                told = told if terms.scoring.name == "goals" else _agreeing(told, found, row, column)
                found = replace(
                    found, games=told.games or found.games, drawn_games=told.drawn_games or found.drawn_games
                )
        if not (found.games or is_broken_off) and _is_one_games_score(found, terms):
            return replace(NOTHING, games=(both_scores(found),))
        return with_totals_told_apart(found) if terms.sport.sets and not is_broken_off else found

    @cached_property
    def _lists_sets(self) -> bool:
        """Whether the column of scores has each set's, so that `2-0 RET` is within the first."""
        cells = {row.cells.get("score", "") for row in self._rows}
        return not any(re.fullmatch("[0-4] ?[-–:] ?[0-4]", cell) for cell in cells)

    @cached_property
    def _wins(self) -> Counter[int | None]:
        """By side, as the scores of the matches that were played out are written."""
        wins = Counter[int | None]()
        for row in self._rows:
            with suppress(BadInput):
                row, marks = _without_marks(row)
                if not marks & _GIVEN_UP:
                    wins[_leader(self._as_written(row, self._terms[""]))] += 1
        return wins

    def _won_by(self, winner: int, scoreline: Scoreline, *, is_played_out: bool) -> Scoreline:
        """Beside a column of winners, the scores may all have the winner's first."""
        second = int(not self._away_first)
        if winner == second and self._wins[1 - second] and not (self._wins[second] or scoreline.forfeited):
            return scoreline.swapped()
        if is_played_out and _leader(scoreline) == 1 - winner:
            raise BadInput({"winner": _("The score has the other side winning.")})
        return scoreline

    def _given_up(self, row: Row, scoreline: Scoreline, marks: set[Mark], winner: int | None) -> Scoreline:
        has_begun = bool(scoreline.games or any(line.score for line in scoreline.lines))
        retires = Mark.RETIRED in marks or (Mark.DEFAULTED in marks and has_begun)
        column = "retired" if retires else "forfeit"
        if (said := row.plain("retired")) in SIDES:
            winner = 1 - SIDES.index(said)
        if winner is None and not retires:
            winner = _leader(scoreline)
        if winner is None:
            first = int(self._away_first)
            if self._wins[first] < _SHOWS_THE_ORDER or self._wins[1 - first]:
                message = _("It doesn't say who gave up. Write home or away in a column headed %s.")
                raise BadInput({column: message % column})
            winner, self.goes_by_the_order = first, True
        lines = (
            line if side == winner else replace(line, retired=retires, forfeit=not retires)
            for side, line in enumerate(scoreline.lines)
        )
        return replace(scoreline, lines=tuple(lines))


def _without_marks(row: Row) -> tuple[Row, set[Mark]]:
    """A side whose own cell has a mark such as DQ or RET is put in the column that says so."""
    cells, marks = dict(row.cells), set(marks_alone_in(row.plain("ending")) or ())
    for column in ("score", "result", "games", "extra_time", "penalties", "forfeit", "retired"):
        if not cells.get(column):
            continue
        text, own = without_marks(row.plain(column)[:300])
        if column in _MARK_OF_A_TICK and text in YES | NO:
            text, own = "", {_MARK_OF_A_TICK[column]} if text in YES else set()
        elif column == "extra_time" and marks_alone_in(text) is not None:
            text = ""
        elif column == "retired" and text:
            if text not in SIDES:
                raise row.refusal(column, _("“%s” doesn't say who retired: home or away."))
            own = {Mark.RETIRED}
        elif Mark.SHOOT_OUT in own:
            text = _LEVEL_AND_KICKS.sub(r"\1-\1 (\2 pens)", text)
        elif not own:
            continue
        cells[column], marks = text, marks | own
    for side, other in (SIDES, SIDES[::-1]):
        text, own = without_marks(row.plain(f"{side}_score")[:40])
        if Mark.RETIRED in own:
            cells["retired"] = side
        elif (
            Mark.DEFAULTED in own or row.plain(f"{side}_score") == "ff" or row.plain(f"{other}_score") == "+"
        ):
            cells["forfeit"] = "both" if cells.get("forfeit") == other else side
        if own:
            cells[f"{side}_score"], marks = text, marks | own
    if cells.get("forfeit"):
        cells |= {f"{side}_score": "" for side in SIDES if row.plain(f"{side}_score") in ("+", "w")}
    return replace(row, cells=cells), marks


def _is_one_games_score(scoreline: Scoreline, terms: Terms) -> bool:
    """Whether it is too high to be sets or games won, as in a match of one."""
    highest, sets = max(line.score or 0 for line in scoreline.lines), terms.sport.sets
    if any(line.score is None for line in scoreline.lines):
        return False
    if sets:
        return highest >= max(sets.target, terms.to_win + 1)
    return terms.scoring.name == "games" and terms.best_of == 1 and highest > MOST_SETS_WON


def _agreeing(told: Scoreline, known: Scoreline, row: Row, column: str) -> Scoreline:
    """Return a second telling of the result with its sides as in the first."""
    scores, own = ([line.shown_score for line in one.lines] for one in (known, told))
    if own in (scores, [None, None]):
        return told
    if own[::-1] != scores or column == "games":
        raise BadInput(
            {"score": _("“%s” isn't what the home and away scores say.") % shortened(row.cells[column])}
        )
    return told.swapped()


def _leader(scoreline: Scoreline) -> int | None:
    if scoreline.games and scoreline.lines == NOTHING.lines:
        scoreline = Scoreline.of(*sets_won(scoreline.games))
    return scoreline.winning_side


def _in_chess(scoreline: Scoreline) -> Scoreline:
    """Some lists write a draw as 1-1, and most a double forfeit as 0-0."""
    scores = [line.shown_score for line in scoreline.lines]
    if scores == [0, 0]:
        return Scoreline((Line(forfeit=True), Line(forfeit=True)))
    if scores == [1, 1]:
        both = zip(DRAW.lines, scoreline.lines, strict=True)
        return Scoreline(tuple(replace(half, penalties=line.penalties) for half, line in both))
    return scoreline


def _after_overtime(scoreline: Scoreline, marks: set[Mark], winner: int | None, terms: Terms) -> Scoreline:
    """Where a shoot-out adds a goal, a published score has it already, and a result doesn't."""
    scoreline = replace(scoreline, extra_time=scoreline.extra_time or Mark.OVERTIME in marks)
    (home, away), kicks = (
        (line.score or 0 for line in scoreline.lines),
        [one.penalties for one in scoreline.lines],
    )
    if Mark.SHOOT_OUT not in marks and kicks == [None, None]:
        return scoreline
    if terms.sport.shoot_out_goal and abs(home - away) == 1:
        winner, home = int(away > home), min(home, away)
        if (kicks[winner] or 0) < (kicks[1 - winner] or 0):
            raise BadInput({"penalties": _("The score has the other side winning.")})
        away = home
    if kicks == [None, None]:
        if home != away:
            raise BadInput({"score": _("A shoot-out only follows a level score.")})
        kicks = kicks if winner is None else [1 - winner, winner]
    lines = zip(scoreline.lines, (home, away), kicks, strict=True)
    return replace(scoreline, lines=tuple(replace(line, score=n, penalties=own) for line, n, own in lines))


def _with_figures(row: Row, scoreline: Scoreline, terms: Terms) -> Scoreline:
    lines, parts = [], terms.scoring.parts(terms)
    for side, line in zip(SIDES, scoreline.lines, strict=True):
        noted = {name: row.whole_number(f"{side}_{column}") for column, name in DETAILS.items()}
        details = {name: n for name, n in noted.items() if n is not None and f"details.{name}" in parts}
        lines.append(replace(line, details={**line.details, **details}))
    drawn = row.whole_number("drawn_games") or scoreline.drawn_games
    scoreline = replace(scoreline, lines=tuple(lines), drawn_games=drawn)
    return scoreline.bare if terms.sport.sets and scoreline.games and all(scoreline.games) else scoreline
