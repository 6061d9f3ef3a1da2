"""Cross-tables cut to the width of a sheet. Their rows run on from one sheet to the next."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from tournaments.board.chains import within
from tournaments.board.shapes import Board
from tournaments.pages.cross_tables import CrossTable, CrossTables, has_cross_tables

_ROOM, _A_LETTER, _PADDING = 124, 1.65, 2.5  # in millimetres, beside the names and points


def cross_table_sheets(board: Board) -> list[CrossTable]:
    sheets: list[CrossTable] = []
    for position, stage in enumerate(board["stages"]):
        if has_cross_tables(stage):
            tables = CrossTables(board, position)
            for group in range(len(stage["groups"])):
                sheets += _cut(tables.table(group))
    return sheets


def _cut(table: CrossTable) -> Iterator[CrossTable]:
    entries = (entry for row in table.rows for cell in row.cells for entry in cell or ())
    letters = max((len(one.opponent) + max(map(len, one.result.split())) for one in entries), default=0)
    columns = len(table.headings)
    sheets = ceil(columns / (_ROOM // (max(letters, 2) * _A_LETTER + _PADDING)))
    if sheets <= 1:
        yield table
        return
    for start in range(0, columns, each := ceil(columns / sheets)):
        headings = table.headings[start : start + each]
        yield replace(
            table,
            title=within(table.title, f"{headings[0].number}–{headings[-1].number}"),
            headings=headings,
            rows=[row._replace(cells=row.cells[start : start + each]) for row in table.rows],
        )
