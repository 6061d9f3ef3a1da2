"""Arranges a board's stages for the event page."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _

from tournaments.board.shapes import Board, BoardMatch, BoardStage
from tournaments.engine.resolver import OPEN
from tournaments.models import SitOut
from tournaments.pages.bracket import Drawing, draw_bracket

_FIXTURES_PER_PAGE = 600


@dataclass(frozen=True, slots=True)
class RoundOfFixtures:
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


@dataclass(frozen=True, slots=True)
class Sections:
    tables: list[TableSection]
    brackets: list[Drawing]
    bracket_first: bool


def sections_of(board: Board, page: str | None) -> Sections:
    stages, current = board["stages"], board["current"]["stage"]
    return Sections(
        tables=[_table_section(board, stage, page) for stage in stages if stage["groups"]],
        brackets=[drawing for stage in stages if not stage["groups"] for drawing in _drawings(stage)],
        bracket_first=current is not None and not stages[current]["groups"],
    )


def _drawings(stage: BoardStage) -> list[Drawing]:
    upper = [match for match in stage["matches"] if match["bracket"] != "losers"]
    lower = [match for match in stage["matches"] if match["bracket"] == "losers"]
    if not lower:
        return [draw_bracket(stage["name"], upper)]
    return [draw_bracket(_("Winners’ bracket"), upper), draw_bracket(_("Losers’ bracket"), lower)]


def _table_section(board: Board, stage: BoardStage, page_number: str | None) -> TableSection:
    matches = sorted(stage["matches"], key=itemgetter("round"))  # a late entry's are numbered last
    next_up = next(
        (index for index, match in enumerate(matches) if match["status"] in OPEN), len(matches) - 1
    )
    page = Paginator(matches, _FIXTURES_PER_PAGE).get_page(page_number or next_up // _FIXTURES_PER_PAGE + 1)
    rounds = [
        RoundOfFixtures(
            label, list(same_round), number == matches[next_up]["round"], absent=_absent(board, number)
        )
        for (number, label), same_round in groupby(page, itemgetter("round", "label"))
    ]
    names = {entrant["id"]: entrant["name"] for entrant in board["entrants"]}
    ties = [[names[entrant] for entrant in tie["entrants"]] for tie in stage["ties"] if tie["blocking"]]
    return TableSection(stage, rounds, page, ties)


def _absent(board: Board, round_number: int) -> list[str]:
    sit_outs = (row for row in board["sit_outs"] if row["round"] == round_number)
    return [row["name"] for row in sit_outs if row["kind"] == SitOut.Kind.ABSENCE]
