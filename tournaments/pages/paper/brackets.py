"""Lays an event's brackets out on sheets. A big one is cut up, and small ones share a sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.board.kinds import kind_of
from tournaments.board.shapes import Board, BoardStage
from tournaments.pages.bracket import Drawing
from tournaments.pages.bracket_parts import BracketPart, cut_bracket
from tournaments.pages.drawings import drawings_of

_ROUNDS = 5  # 32 entrants to a sheet
_FEW_ROWS, _MOST_ROWS = 8, 10  # that share a sheet, and with a lone match squeezed in


class BracketSheet(NamedTuple):
    parts: list[BracketPart]
    rows: float
    number: int
    of: int
    sheet_of_match: dict[int, int]


def has_a_bracket_to_print(stage: BoardStage) -> bool:
    """The pods' finals are lone matches, which would fill a sheet with empty boxes."""
    return not stage["groups"] and not kind_of(stage).is_of_pods


def bracket_sheets(board: Board) -> list[BracketSheet]:
    """Each stage starts a sheet, but a lone match goes below whatever leaves room for it."""
    sheets: list[list[BracketPart]] = []
    for stage in filter(has_a_bracket_to_print, board["stages"]):
        parts = (part for drawing in drawings_of(board, stage) for part in _cut(drawing))
        for index, part in enumerate(parts):
            room = _MOST_ROWS if part.height == 1 else _FEW_ROWS if index else 0
            if sheets and _rows([*sheets[-1], part]) <= room:
                sheets[-1].append(part)
            else:
                sheets.append([part])
    numbered = list(enumerate(sheets, start=1))
    sheet_of = {match["number"]: at for at, sheet in numbered for part in sheet for match in part.matches}
    return [BracketSheet(sheet, _rows(sheet), at, len(sheets), sheet_of) for at, sheet in numbered]


def _rows(parts: Sequence[BracketPart]) -> float:
    """The title of each but the first takes a row."""
    return sum(part.height for part in parts) + len(parts) - 1


def _cut(drawing: Drawing) -> list[BracketPart]:
    """A short bracket, such as either half of a double elimination for 16, has room for one more round."""
    if drawing.seats:
        return cut_bracket(drawing, _ROUNDS)
    wider = cut_bracket(drawing, _ROUNDS + 1)
    return wider if len(wider) == 1 and wider[0].rows <= _FEW_ROWS else cut_bracket(drawing, _ROUNDS)
