"""Arranges a board's stages for the event page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count, groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.core.paginator import Page

from tournaments.board.attention import rounds_to_pair
from tournaments.board.chains import deciding_stage, depths, is_chain, stage_notes, within
from tournaments.board.kinds import kind_of
from tournaments.board.order_of_play import OrderOfPlay
from tournaments.board.place_standings import goes_by_places, points_note, sitting_out_note
from tournaments.board.shapes import Board, BoardAdjustment, BoardMatch, BoardStage
from tournaments.board.sport_standings import SportStandings
from tournaments.board.wording import cut_title, standings_title
from tournaments.engine.matches import OPEN
from tournaments.models import SitOut
from tournaments.pages.bracket import Drawing
from tournaments.pages.bracket_sections import PartedBracket, in_parts
from tournaments.pages.cross_tables import has_cross_tables
from tournaments.pages.destinations import KeyLine
from tournaments.pages.drawings import drawings_of
from tournaments.pages.paging import NAMES_PER_PAGE, page_of
from tournaments.pages.rows import clubs_of, destinations_of, shown_rows

_FIXTURES_PER_PAGE, _PODS_PER_PAGE = 400, 200


class GroupRows(NamedTuple):
    title: str
    rows: list[dict[str, Any]]
    cross_table: dict[str, int] | None  # the query of its page


@dataclass(frozen=True, slots=True)
class RoundOfFixtures:
    id: str
    label: str
    matches: list[BoardMatch]
    unfolded: bool
    absent: list[str]
    half_byes: list[str]
    note: str


@dataclass(frozen=True, slots=True)
class TableSection:
    stage: BoardStage
    suffix: str  # of its ids and parameters. The first table stage has none
    rounds: list[RoundOfFixtures]
    page: Page[BoardMatch]
    waiting_ties: list[list[str]]
    groups_page: Page[list[GroupRows]]
    adjustments: list[BoardAdjustment]
    key: list[KeyLine]
    sport: SportStandings | None

    @property
    def groups(self) -> list[GroupRows]:
        return self.groups_page[0]

    @property
    def by_places(self) -> bool:
        return goes_by_places(self.stage)

    @property
    def points_note(self) -> str:
        return points_note(self.stage)


class LotRow(NamedTuple):
    places: list[int]
    upper: str
    lower: str
    is_entered: bool  # and not drawn by Cupboard


@dataclass(frozen=True, slots=True)
class StageSection:
    name: str
    notes: list[str]
    table: TableSection | None
    drawings: list[Drawing]
    brackets: list[PartedBracket]  # the same, cut up for a phone
    lots: list[LotRow]
    by_places: bool

    @property
    def holds_pods(self) -> bool:
        return bool(self.table and kind_of(self.table.stage).holds_pods)

    @property
    def anchor(self) -> str:
        return f"tables{self.table.suffix}" if self.table else self.brackets[0].id


@dataclass(frozen=True, slots=True)
class Sections:
    stages: list[StageSection]  # those in play first, and then any beside them
    is_chain: bool

    @property
    def tables(self) -> list[TableSection]:
        return [stage.table for stage in self.stages if stage.table]

    @property
    def brackets(self) -> list[Drawing]:
        return [drawing for stage in self.stages for drawing in stage.drawings]

    @property
    def bracket_first(self) -> bool:
        return bool(self.stages) and not self.stages[0].table


def sections_of(order: OrderOfPlay, asked: Mapping[str, str]) -> Sections:
    """`asked` has the page of each list that was turned, by its parameter."""
    board, numbers = order.board, count(1)
    sections: dict[int, StageSection] = {}
    # A pod's final is shown with its table, in the stage before.
    finals = {at + 1: at for at, stage in enumerate(board["stages"]) if kind_of(stage).holds_pods}
    for position, stage in enumerate(board["stages"]):
        suffix = str(position + 1) if any(section.table for section in sections.values()) else ""
        table = _table_section(order, position, suffix, asked) if stage["groups"] else None
        drawings = [] if position in finals else drawings_of(board, stage)
        named = ((f"bracket{next(numbers)}", whole) for whole in drawings)
        brackets = [in_parts(whole, parameter, asked.get(parameter)) for parameter, whole in named]
        if table or brackets:
            notes = stage_notes(board, stage)
            sections[position] = StageSection(
                stage["name"], notes, table, drawings, brackets, _lots(board, stage), goes_by_places(stage)
            )
    first = {finals.get(at, at) for at in _stages_in_play(order) if at is not None}
    depth = depths(board)
    beside = {depth[at] for at in first}
    in_order = sorted(sections, key=lambda at: (at not in first, depth[at] not in beside))
    return Sections([sections[at] for at in in_order], is_chain(board))


def _lots(board: Board, stage: BoardStage) -> list[LotRow]:
    names: dict[int | None, str] = {one["id"]: one["name"] for one in board["entrants"] if stage["lots"]}
    return [
        LotRow(
            lot["places"],
            names.get(lot["upper_half"], ""),
            names.get(lot["lower_half"], ""),
            lot["by"] != "lots",
        )
        for lot in stage["lots"]
    ]


def _stages_in_play(order: OrderOfPlay) -> set[int | None]:
    board = order.board
    if not is_chain(board):
        return {order.round.stage if order.round else board["current"]["stage"]}
    if board["status"] == "finished" and not board["finished_early"]:
        return {deciding_stage(board)}
    due = {one.stage for one in rounds_to_pair(board)}
    between_rounds = {at for at, stage in enumerate(board["stages"]) if stage["name"] in due}
    return {*(one.stage for one in order.rounds), *between_rounds} or {board["current"]["stage"]}


def round_in_play(order: OrderOfPlay) -> str:
    """Its label, or those of the stages side by side. Nothing unless the event is running."""
    board, labels = order.board, []
    for round in order.rounds if board["status"] == "running" else ():
        stage, matches = board["stages"][round.stage], order.matches_of(round)
        if not kind_of(stage).never_ends:
            shown = [match for match in matches if match["status"] in OPEN] or matches[-1:]
            # Matches for lesser places are played in the same rounds.
            match = min(shown, key=lambda one: "-" in (one["bracket"] or ""))
            labels.append(within(stage["name"] * is_chain(board), match["label"]))
    return ", ".join(labels)


def _table_section(order: OrderOfPlay, position: int, suffix: str, asked: Mapping[str, str]) -> TableSection:
    board, stage = order.board, order.board["stages"][position]
    matches = sorted(stage["matches"], key=itemgetter("round"))  # a late entry's are numbered last
    wishes: list[Callable[[BoardMatch], bool]] = [
        lambda match: match["status"] in OPEN and (position, match["round"]) in order.rounds,
        lambda match: match["status"] in OPEN,
        lambda match: match is matches[-1],
    ]
    per_page = _PODS_PER_PAGE if goes_by_places(stage) else _FIXTURES_PER_PAGE
    page = page_of(matches, per_page, asked.get(f"page{suffix}"), *wishes)
    unfolded = {next((match["round"] for wish in wishes for match in page if wish(match)), None)}
    # A match that was moved to this day stays under its own round, which opens too.
    current = {match["id"] for match in order.current if order.is_on_the_day(match)}
    unfolded |= {match["round"] for match in matches if match["id"] in current}
    with_byes = {match["round"] for match in page if match["status"] == "bye"}
    rounds = [
        RoundOfFixtures(
            round_id(suffix, number),
            label,
            list(same_round),
            number in unfolded and stage["has_entrants"],
            _sitting_out(board, position, number, SitOut.Kind.ABSENCE),
            _sitting_out(board, position, number, SitOut.Kind.HALF_BYE),
            sitting_out_note(stage) if number in with_byes else "",
        )
        for (number, label), same_round in groupby(page, itemgetter("round", "label"))
    ]
    names = {entrant["id"]: entrant["name"] for entrant in board["entrants"]}
    sport = SportStandings.of(stage)
    return TableSection(
        stage,
        suffix,
        rounds,
        page,
        [[names[entrant] for entrant in tie["entrants"]] for tie in stage["ties"] if tie["blocking"]],
        page_of(_pages_of_groups(board, position, sport), 1, asked.get(f"table{suffix}")),
        [row for row in board["adjustments"] if row["stage"] == position],
        destinations_of(board, stage).key,
        sport,
    )


def round_id(suffix: str, number: int) -> str:
    return f"round{suffix}-{number}"


def _pages_of_groups(board: Board, position: int, sport: SportStandings | None) -> list[list[GroupRows]]:
    """Only a table that is longer than a page is ever split."""
    stage = board["stages"][position]
    tables = [(standings_title(stage, group["name"]), group["standings"]) for group in stage["groups"]]
    tables += [(cut_title(cut), cut["standings"]) for cut in stage["cuts"]]
    pages: list[list[GroupRows]] = [[]]
    clubs, destinations = clubs_of(board), destinations_of(board, stage)
    crossed = len(stage["groups"]) * has_cross_tables(stage)
    for number, (title, rows) in enumerate(tables, start=1):
        query = {"stage": position + 1, "group": number} if number <= crossed else None
        for start in range(0, len(rows), NAMES_PER_PAGE):
            piece = GroupRows(
                title, shown_rows(rows[start:][:NAMES_PER_PAGE], destinations, clubs, sport), query
            )
            if sum(len(group.rows) for group in (*pages[-1], piece)) > NAMES_PER_PAGE:
                pages.append([])
            pages[-1].append(piece)
    return pages


def _sitting_out(board: Board, stage: int, round_number: int, kind: SitOut.Kind) -> list[str]:
    sit_outs = (row for row in board["sit_outs"] if (row["stage"], row["round"]) == (stage, round_number))
    return [row["name"] for row in sit_outs if row["kind"] == kind]
