"""Who has won an event, for its page and for lists of events."""

from tournaments.board.shapes import Board
from tournaments.board.wording import is_undecided


def champions_of(board: Board) -> list[str]:
    """Return the entrants in first place, once it is finished and unless its final went unplayed."""
    return [] if is_undecided(board) else [row["name"] for row in board["placings"] if row["rank"] == 1]


def winners_of(board: Board) -> list[str]:
    """The same, except that a game which its managers play is won by the champion's manager."""
    winner = board["game"]["summary"].get("winner") if board["game"] else None
    return [one["name"] for one in board["managers"] if one["name"] == winner] or champions_of(board)
