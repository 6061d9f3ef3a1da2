"""Which teams play, where they start and who owns them."""

from collections.abc import Sequence

from common.chance import Chance
from common.errors import BadInput
from common.text import gettext as _
from games.world_cup.history import CHARTED, LINE_UPS
from games.world_cup.layout import BoardName, team_count
from games.world_cup.options import Choices
from games.world_cup.pack import WorldCupPack
from games.world_cup.scoring import Score, best_first

MIN_MANAGERS = 2
_USUAL_YEAR: dict[BoardName, int] = {"world-cup": 1990, "olympics": 1978}


def board_for(choices: Choices, teams_listed: int = 0) -> BoardName:
    if teams_listed:
        board = choices.board or _smallest_board_for(teams_listed)
        if teams_listed != team_count(board):
            message = _("The board “%(board)s” takes %(needed)d teams, and %(count)d are listed.")
            about = {"board": board, "needed": team_count(board), "count": teams_listed}
            raise BadInput({"entrants": message % about})
        return board
    if choices.year is None:
        return choices.board or "world-cup"
    board = _smallest_board_for(len(LINE_UPS[choices.year]))
    if choices.board not in (None, board):
        message = _("%(year)d had %(count)d teams, so it is played on the board “%(board)s”.")
        about = {"year": choices.year, "count": len(LINE_UPS[choices.year]), "board": board}
        raise BadInput({"options.year": message % about})
    return board


def _smallest_board_for(teams: int) -> BoardName:
    return "olympics" if teams <= team_count("olympics") else "world-cup"


def teams_of_the_year(choices: Choices, pack: WorldCupPack) -> list[str]:
    """A short year is made up with the weakest teams, those that never played a World Cup first."""
    board = board_for(choices)
    played = LINE_UPS[choices.year or _USUAL_YEAR[board]]
    others = sorted(pack.teams, key=lambda team: (team.rating, team.name in CHARTED))
    return (played + [team.name for team in others if team.name not in played])[: team_count(board)]


def placed_by_rating(ratings: Sequence[Score], chance: Chance) -> list[int]:
    """The teams for A1, B1, C1 and onward. Equal ratings are ordered by lot."""
    return best_first(chance.shuffled(range(len(ratings))), ratings.__getitem__)


def manager_counts(choices: Choices, board: BoardName) -> range:
    return range(MIN_MANAGERS, team_count(board) // (choices.teams_each or 1) + 1)


def share_of_teams(choices: Choices, board: BoardName, managers: int) -> int:
    return choices.teams_each or team_count(board) // managers


def draw_owners(choices: Choices, board: BoardName, managers: int, chance: Chance) -> list[int | None]:
    """By team: its manager, or None for a bank team."""
    owned: list[int | None] = [*range(managers)] * share_of_teams(choices, board, managers)
    return chance.shuffled(owned + [None] * (team_count(board) - len(owned)))
