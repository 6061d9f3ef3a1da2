"""Arranges a board's stages for the event page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.core.paginator import Page
from django.utils.translation import gettext as _

from tournaments.board.kinds import kind_of
from tournaments.board.order_of_play import OrderOfPlay
from tournaments.board.shapes import Board, BoardMatch, BoardStage, Standing
from tournaments.engine.matches import OPEN
from tournaments.models import SitOut
from tournaments.pages.bracket import Drawing, draw_bracket
from tournaments.pages.bracket_sections import PartedBracket, in_parts
from tournaments.pages.paging import NAMES_PER_PAGE, page_of

_FIXTURES_PER_PAGE = 400


class GroupRows(NamedTuple):
    name: str | None  # None for the thirds
    rows: list[Standing]


@dataclass(frozen=True, slots=True)
class RoundOfFixtures:
    number: int
    label: str
    matches: list[BoardMatch]
    unfolded: bool
    absent: list[str]


@dataclass(frozen=True, slots=True)
class TableSection:
    stage: BoardStage
    rounds: list[RoundOfFixtures]
    page: Page[BoardMatch]
    waiting_ties: list[list[str]]
    groups_page: Page[list[GroupRows]]

    @property
    def groups(self) -> list[GroupRows]:
        return self.groups_page[0]


@dataclass(frozen=True, slots=True)
class Sections:
    tables: list[TableSection]
    brackets: list[Drawing]
    bracket_first: bool


def sections_of(order: OrderOfPlay, page: str | None, *, table_page: str | None = None) -> Sections:
    board = order.board
    stages, current = board["stages"], order.round.stage if order.round else board["current"]["stage"]
    return Sections(
        tables=[_table_section(order, stage, page, table_page) for stage in stages if stage["groups"]],
        brackets=brackets_of(board),
        bracket_first=current is not None and not stages[current]["groups"],
    )


def brackets_of(board: Board) -> list[Drawing]:
    return [drawing for stage in board["stages"] if not stage["groups"] for drawing in _drawings(stage)]


def parted_brackets(sections: Sections, asked: Mapping[str, str]) -> list[PartedBracket]:
    named = ((f"bracket{number}", whole) for number, whole in enumerate(sections.brackets, 1))
    return [in_parts(whole, parameter, asked.get(parameter)) for parameter, whole in named]


def round_in_play(order: OrderOfPlay) -> str:
    """Its label, or nothing unless the event is running."""
    board, round = order.board, order.round
    if board["status"] != "running" or not round or kind_of(board["stages"][round.stage]).never_ends:
        return ""
    matches = order.matches_of(round)
    return next((match for match in matches if match["status"] in OPEN), matches[-1])["label"]


def _drawings(stage: BoardStage) -> list[Drawing]:
    upper = [match for match in stage["matches"] if match["bracket"] != "losers"]
    lower = [match for match in stage["matches"] if match["bracket"] == "losers"]
    if not lower:
        return [draw_bracket(stage["name"], upper)]
    return [
        draw_bracket(_("Winners’ bracket"), upper),
        draw_bracket(_("Losers’ bracket"), lower),
    ]


def _table_section(
    order: OrderOfPlay, stage: BoardStage, page_number: str | None, table_page: str | None
) -> TableSection:
    board, in_play = order.board, order.round
    matches = sorted(stage["matches"], key=itemgetter("round"))  # a late entry's are numbered last
    wishes: list[Callable[[BoardMatch], bool]] = [
        lambda match: match["status"] in OPEN and bool(in_play and match["round"] == in_play.number),
        lambda match: match["status"] in OPEN,
        lambda match: match is matches[-1],
    ]
    page = page_of(matches, _FIXTURES_PER_PAGE, page_number, *wishes)
    unfolded = next((match["round"] for wish in wishes for match in page if wish(match)), None)
    # A match that was moved to this day stays under its own round, which opens too.
    of_the_day = {m["round"] for m in order.current if m["group"] is not None and order.is_on_the_day(m)}
    rounds = [
        RoundOfFixtures(
            number, label, list(same_round), number in {unfolded, *of_the_day}, _absent(board, number)
        )
        for (number, label), same_round in groupby(page, itemgetter("round", "label"))
    ]
    names = {entrant["id"]: entrant["name"] for entrant in board["entrants"]}
    ties = [[names[entrant] for entrant in tie["entrants"]] for tie in stage["ties"] if tie["blocking"]]
    groups_page = page_of(_pages_of_groups(stage), 1, table_page)
    return TableSection(stage, rounds, page, ties, groups_page)


def _pages_of_groups(stage: BoardStage) -> list[list[GroupRows]]:
    """Only a table that is longer than a page is ever split."""
    tables = [GroupRows(group["name"], group["standings"]) for group in stage["groups"]]
    pages: list[list[GroupRows]] = [[]]
    for name, rows in [*tables, GroupRows(None, stage["thirds"])]:
        for start in range(0, len(rows), NAMES_PER_PAGE):
            piece = GroupRows(name, rows[start : start + NAMES_PER_PAGE])
            if sum(len(group.rows) for group in (*pages[-1], piece)) > NAMES_PER_PAGE:
                pages.append([])
            pages[-1].append(piece)
    return pages


def _absent(board: Board, round_number: int) -> list[str]:
    sit_outs = (row for row in board["sit_outs"] if row["round"] == round_number)
    return [row["name"] for row in sit_outs if row["kind"] == SitOut.Kind.ABSENCE]
