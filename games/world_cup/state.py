from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from games.world_cup.layout import BoardName, Bracket, KnockoutGame, Layout, lay_out
from games.world_cup.options import WorldCupOptions
from games.world_cup.scoring import Finish, Progress, Score, Tournament, total_of

HAND_SIZE = 5


class Phase(StrEnum):
    GROUPS = "groups"
    FILLING = "filling"
    KNOCKOUT = "knockout"
    OVER = "over"


class Laid(NamedTuple):
    card: Score
    by: int  # a seat, or the referee


@dataclass
class State:
    options: WorldCupOptions
    board: BoardName
    bracket: Bracket
    worth: dict[Finish, int]
    managers: list[str]  # by seat, clockwise
    teams: list[str]
    ratings: list[Score]
    owners: list[int | None]  # None for a bank team
    hands: list[list[Score]]
    # Piles, the top one first. A card is picked at random as it is drawn, which is the same as shuffling
    # but leaves no order to be worked out from a seed that has since been published.
    deck: list[list[Score]]
    fields: dict[str, list[Laid]]
    turn: int
    owes_knockout_card: bool = False  # the turn's group card has been played
    returned: list[str] = field(default_factory=list)  # group fields whose cards are back in play
    progress: Progress = field(default_factory=Progress)

    @property
    def layout(self) -> Layout:
        return lay_out(self.board, self.bracket)

    @property
    def tournament(self) -> Tournament:
        return Tournament(self.layout, self.progress, self.options.longer_version)

    @property
    def phase(self) -> Phase:
        if len(self.progress.orders) < len(self.layout.groups):
            return Phase.GROUPS
        if self.with_room(self.layout.half_fields):
            return Phase.FILLING
        return Phase.KNOCKOUT if self.next_game else Phase.OVER

    @property
    def next_game(self) -> KnockoutGame | None:
        return next((game for game in self.layout.games if game.number not in self.progress.winners), None)

    def with_room(self, fields: list[str]) -> list[str]:
        capacity = self.options.cards_per_field
        return [name for name in fields if len(self.fields[name]) < capacity]

    def cards_on(self, name: str) -> list[Score]:
        return [laid.card for laid in self.fields[name]]

    def total(self, team: int, name: str) -> Score:
        return total_of([self.ratings[team], *self.cards_on(name)])

    def group_total(self, team: int) -> Score:
        return self.total(team, self.layout.group_fields[team])

    def teams_of(self, seat: int) -> list[int]:
        return [team for team, owner in enumerate(self.owners) if owner == seat]

    def still_in(self) -> list[int]:
        """The seats that aren't known to have lost every team, starting with the next to play."""
        gone, seats = self.tournament.eliminated() & self.tournament.revealed(), len(self.managers)
        alive = {owner for team, owner in enumerate(self.owners) if team not in gone}
        return [seat for step in range(1, seats + 1) if (seat := (self.turn + step) % seats) in alive]

    def is_face_up(self, name: str, index: int) -> bool:
        """Whether everyone can see the card at this index on a field."""
        options = self.options
        if name[0] in self.layout.groups:
            return not options.hidden_play or name[0] in self.progress.orders
        decided = int(name[:-1]) in self.progress.winners
        return decided or options.open_play or (options.wild_play and index == 0)
