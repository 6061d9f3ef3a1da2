"""Splits a stage's matches into the brackets that are drawn apart, and names each."""

from collections import defaultdict

from django.utils.translation import gettext as _

from tournaments.board.chains import is_chain, title_in, within
from tournaments.board.shapes import Board, BoardMatch, BoardStage
from tournaments.engine.knockout import places_label
from tournaments.pages.bracket import Drawing, draw_bracket

_MAIN, _LOSERS = (0, 0), (1, 0)  # any other is known by its first and last place


def brackets_of(board: Board) -> list[Drawing]:
    return [drawing for stage in board["stages"] for drawing in drawings_of(board, stage)]


def drawings_of(board: Board, stage: BoardStage) -> list[Drawing]:
    """Pool by pool: the main bracket, the losers', and then those for places."""
    pools: dict[str, dict[tuple[int, int], list[BoardMatch]]] = defaultdict(lambda: defaultdict(list))
    for match in () if stage["groups"] else stage["matches"]:
        pools[match["pool"] or ""][_bracket_of(match)].append(match)
    drawings, prefix = [], stage["name"] * is_chain(board)
    for pool in sorted(pools, key=lambda name: (len(name), name)):
        for bracket, matches in sorted(pools[pool].items()):
            title = within(prefix, title_in(stage, pool), _title(bracket, _LOSERS in pools[pool]))
            drawing = draw_bracket(title or stage["name"], matches)
            if drawing.columns or bracket in (_MAIN, _LOSERS):
                drawings.append(drawing)
    return drawings


def _bracket_of(match: BoardMatch) -> tuple[int, int]:
    first, _dash, last = (match["bracket"] or "").partition("-")
    if last:
        return int(first), int(last)
    return _LOSERS if first == "losers" else _MAIN


def _title(bracket: tuple[int, int], has_losers: bool) -> str:
    if bracket == _MAIN:
        return _("Winners’ bracket") if has_losers else ""
    return _("Losers’ bracket") if bracket == _LOSERS else places_label(*bracket)
