"""Who met whom, and how it went: a round robin's grid, or a Swiss's rounds side by side."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.board.chains import is_chain, title_in, within
from tournaments.board.kinds import kind_of
from tournaments.board.shapes import Board, BoardMatch, BoardSide, BoardStage, Standing
from tournaments.board.sport_standings import SportStandings
from tournaments.board.sports import sport_of_stage
from tournaments.board.wording import (
    bye_title,
    ending_mark,
    pair_text,
    points_text,
    side_score,
    side_title,
    sit_out_title,
)
from tournaments.models import SitOut

_Own = tuple[BoardMatch, int]  # a match, and the position of the side that it is seen from


class Entry(NamedTuple):
    """One match in a cell, or a round without one."""

    opponent: str  # their number, with the side that was played
    result: str
    fate: str  # won, drawn or lost, once it is over
    in_words: str


class CrossRow(NamedTuple):
    number: int
    name: str
    points: str
    cells: list[list[Entry] | None]  # None where they would meet themselves


class Heading(NamedTuple):
    number: int
    title: str


@dataclass(frozen=True, slots=True)
class CrossTable:
    """Some or all of the rows of one table."""

    title: str
    headings: list[Heading]
    rows: list[CrossRow]
    is_a_grid: bool
    key: str


def has_cross_tables(stage: BoardStage) -> bool:
    kind = kind_of(stage)
    is_of_pairs = (kind.all_play_all or kind.draws_opponents) and not kind.seater
    return is_of_pairs and "points" in stage and any(group["standings"] for group in stage["groups"])


class CrossTables:
    """Those of one stage."""

    def __init__(self, board: Board, position: int) -> None:
        self._stage = stage = board["stages"][position]
        self._name, self.is_a_grid = stage["name"] * is_chain(board), kind_of(stage).all_play_all
        self._sport, self._is_chess = SportStandings.of(stage), sport_of_stage(stage).rules.is_chess
        self._sit_outs = {
            (one["entrant"], one["round"]): one for one in board["sit_outs"] if one["stage"] == position
        }
        self._carried = {match["id"] for match in _carried(board, stage)}
        self._own: dict[int, list[_Own]] = defaultdict(list)
        matches = [*_carried(board, stage), *sorted(stage["matches"], key=lambda match: match["round"])]
        for match in (match for match in matches if match["status"] != "cancelled"):
            for at, side in enumerate(match["sides"]):
                self._own[side["entrant"] or 0].append((match, at))
        paired = max((match["round"] for match in stage["matches"]), default=0)
        self._rounds = range(0 if self._carried else 1, paired + 1)  # 0 holds what was carried in

    def title(self, group: int) -> str:
        return within(
            self._name, title_in(self._stage, self._stage["groups"][group]["name"]), _("Cross-table")
        )

    def width(self, group: int) -> int:
        """Return how many cells each of its rows has."""
        return len(self._stage["groups"][group]["standings"] if self.is_a_grid else self._rounds)

    def table(self, group: int, rows: slice = slice(None)) -> CrossTable:
        standings = self._stage["groups"][group]["standings"]
        numbers = {row["entrant"]: number for number, row in enumerate(standings, start=1)}
        if self.is_a_grid:
            headings = [Heading(numbers[row["entrant"]], row["name"]) for row in standings]
        else:
            headings = [Heading(n, _("Round %d") % n if n else _("Brought forward")) for n in self._rounds]
        lines = [self._row(row, numbers) for row in standings[rows]]
        return CrossTable(self.title(group), headings, lines, self.is_a_grid, self._key())

    def _row(self, row: Standing, numbers: Mapping[int, int]) -> CrossRow:
        entrant, found = row["entrant"], defaultdict(list)
        for match, at in self._own[entrant]:
            opponent = match["sides"][1 - at]["entrant"] or 0
            column = opponent if self.is_a_grid else match["round"] * (match["id"] not in self._carried)
            found[column].append(self._entry(match, at, numbers.get(opponent)))
        cells: list[list[Entry] | None]
        if self.is_a_grid:
            cells = [None if other == entrant else found[other] for other in numbers]
        else:
            cells = [found[number] or self._without_a_match(entrant, number) for number in self._rounds]
        points = self._sport.points_text(row["points"]) if self._sport else points_text(row["points"])
        return CrossRow(numbers[entrant], row["name"], points, cells)

    def _without_a_match(self, entrant: int, number: int) -> list[Entry]:
        if (sit_out := self._sit_outs.get((entrant, number))) is None:
            return [Entry("", "–", "", _("No match"))]
        if sit_out["kind"] == SitOut.Kind.HALF_BYE:
            return [Entry(_("bye"), "½", "drawn", sit_out_title(sit_out))]
        return [Entry("", "–", "", sit_out_title(sit_out))]

    def _entry(self, match: BoardMatch, at: int, number: int | None) -> Entry:
        own, other = match["sides"][at], match["sides"][1 - at]
        if other["bye"]:
            return Entry(_("bye"), "1" if self._is_chess else "+", "won", bye_title(match))
        title, is_forfeited = side_title(own, match), own["forfeit"] or other["forfeit"]
        letter = "" if is_forfeited else title[:1].lower() or "ab"[at]
        opponent = "" if self.is_a_grid else f"{number or ''}{letter}"
        about = {
            "name": other["name"] or other["source"],
            "side": title or (_("named first"), _("named second"))[at],
        }
        if match["status"] != "done":
            return Entry(opponent, "·", "", _("To play %(name)s, %(side)s") % about)
        fate = (
            "won"
            if match["winner"] == own["entrant"]
            else "lost"
            if match["winner"] or own["forfeit"]
            else "drawn"
        )
        if is_forfeited:
            told = _("Forfeited to %(name)s") if own["forfeit"] else _("Won by forfeit against %(name)s")
            return Entry(opponent, "−" if own["forfeit"] else "+", fate, told % about)
        score = _score(own, other)
        told = {
            "won": _("Won %(score)s against %(name)s, %(side)s"),
            "drawn": _("Drew %(score)s with %(name)s, %(side)s"),
            "lost": _("Lost %(score)s to %(name)s, %(side)s"),
        }[fate] % {**about, "score": score}
        if mark := ending_mark(match):
            score, told = f"{score} {mark}", f"{told}, {mark}"
        is_one_game = self._is_chess and match["best_of"] == 1
        return Entry(opponent, side_score(own, match) if is_one_game else score, fate, told)

    def _key(self) -> str:
        notes = [_("Rows are numbered in the order of the standings.")]
        if self.is_a_grid:
            notes.append(_("Each cell has the row’s results against that number, in the order of play."))
        elif sides := sport_of_stage(self._stage).words.sides:
            letters = ", ".join(f"{_(side)[:1].lower()}: {_(side)}" for side in sides)
            notes.append(_("Each round has the opponent’s number, the side (%s) and the result.") % letters)
        else:
            letters = _("a: named first, b: named second")
            notes.append(_("Each round has the opponent’s number, the side (%s) and the result.") % letters)
        notes.append(_("+ is a win without play, − a forfeit, and · a match still to be played."))
        return " ".join(notes)


def _score(own: BoardSide, other: BoardSide) -> str:
    score = pair_text(own["score"] or 0, other["score"] or 0)
    return score if own["penalties"] is None else f"{score} ({own['penalties']}–{other['penalties']})"


def _carried(board: Board, stage: BoardStage) -> list[BoardMatch]:
    """Return the earlier results that count in this stage too: those between members of one group."""
    if not stage["carry"]:
        return []
    names = {source["stage"] for source in stage["sources"]}
    sources = [one for one in board["stages"] if one["name"] in names and kind_of(one).can_carry]
    earlier = {match["id"]: match for one in sources for match in (*_carried(board, one), *one["matches"])}
    group_of = {row["entrant"]: group["name"] for group in stage["groups"] for row in group["standings"]}
    return [
        match
        for match in earlier.values()
        if match["status"] == "done"
        and None not in (groups := {group_of.get(side["entrant"] or 0) for side in match["sides"]})
        and len(groups) == 1
    ]
