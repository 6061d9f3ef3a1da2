"""Arranges a board's stages for the event page."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.core.paginator import Page, Paginator

from tournaments.board.shapes import Board, BoardMatch, BoardStage
from tournaments.engine.resolver import OPEN
from tournaments.pages.bracket import Drawing, draw_bracket

_FIXTURES_PER_PAGE = 600


@dataclass(frozen=True, slots=True)
class RoundOfFixtures:
    label: str
    matches: list[BoardMatch]
    unfolded: bool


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
        brackets=[draw_bracket(stage["name"], stage["matches"]) for stage in stages if not stage["groups"]],
        bracket_first=current is not None and not stages[current]["groups"],
    )


def _table_section(board: Board, stage: BoardStage, page_number: str | None) -> TableSection:
    matches = stage["matches"]
    next_up = next(
        (index for index, match in enumerate(matches) if match["status"] in OPEN), len(matches) - 1
    )
    page = Paginator(matches, _FIXTURES_PER_PAGE).get_page(page_number or next_up // _FIXTURES_PER_PAGE + 1)
    rounds = [
        RoundOfFixtures(label, list(same_round), unfolded=number == matches[next_up]["round"])
        for (number, label), same_round in groupby(page, itemgetter("round", "label"))
    ]
    names = {entrant["id"]: entrant["name"] for entrant in board["entrants"]}
    ties = [[names[entrant] for entrant in tie["entrants"]] for tie in stage["ties"] if tie["blocking"]]
    return TableSection(stage, rounds, page, ties)
