from dataclasses import dataclass, field
from enum import StrEnum

from games.wizards_cup.options import WizardsOptions
from games.wizards_cup.pack import WizardsPack
from games.wizards_cup.table import SIDES, Report, Table


class Phase(StrEnum):
    TEAM = "team"
    ORDER = "order"
    DUELS = "duels"
    SWAP = "swap"
    OVER = "over"


@dataclass
class Player:
    name: str
    drawn: int  # the random card, which was shown
    team: list[int]
    order: list[int] = field(default_factory=list)
    leaving: int | None = None  # chosen to be swapped out
    is_keeping: bool = False  # has chosen not to swap, and has yet to confirm
    is_ready: bool = False


@dataclass
class Round:
    """What was seen of a round that is over."""

    reports: list[Report]
    discards: list[list[int]]
    winners: list[int]


@dataclass
class Contest:
    """One game of the match."""

    rounds: list[Round] = field(default_factory=list)
    teams: list[list[int]] | None = None  # shown only for a tiebreak
    winner: int | None = None

    @property
    def tokens(self) -> list[int]:
        return [sum(side in played.winners for played in self.rounds) for side in SIDES]


@dataclass
class State:
    pack: WizardsPack
    options: WizardsOptions
    players: list[Player]
    contests: list[Contest]  # the last is the one being played
    phase: Phase = Phase.TEAM
    table: Table | None = None  # while a round waits for a choice

    @property
    def games_won(self) -> list[int]:
        return [sum(contest.winner == side for contest in self.contests) for side in SIDES]

    @property
    def winner(self) -> int | None:
        return self.contests[-1].winner if self.phase is Phase.OVER else None

    def reserve(self, seat: int) -> list[int]:
        return [card for card in range(len(self.pack.wizards)) if card not in self.players[seat].team]

    def totals(self, contest: Contest) -> list[int] | None:
        if contest.teams is None:
            return None
        return [sum(self.pack.wizards[card].value for card in team) for team in contest.teams]
