"""The order of play for lists that mix stages, in which each match has its full label."""

from collections.abc import Iterable

from tournaments.board.chains import with_full_labels
from tournaments.board.current import CurrentBoard
from tournaments.board.order_of_play import OrderOfPlay, all_matches
from tournaments.board.shapes import BoardMatch


def labelled_order(current: CurrentBoard) -> OrderOfPlay:
    return current.once(_order)


def labelled(current: CurrentBoard, matches: Iterable[BoardMatch]) -> list[BoardMatch]:
    labels = current.once(_labels)
    return [{**match, "label": labels.get(match["id"], match["label"])} for match in matches]


def _order(current: CurrentBoard) -> OrderOfPlay:
    board = with_full_labels(current.board)
    return current.order if board is current.board else OrderOfPlay(board, current.order.now)


def _labels(current: CurrentBoard) -> dict[int, str]:
    return {match["id"]: match["label"] for match in all_matches(labelled_order(current).board)}
