from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from pydantic import SkipValidation

from games.challengers.beach import Beach, Half
from games.challengers.options import ChallengersOptions
from games.challengers.pack import ChallengersPack
from games.challengers.scoring import FINAL, Winnings, starting_side
from games.core.circuit import Circuit, Fixture
from games.core.game import MatchResult
from games.core.piles import Pile
from games.core.undo import OpenChoices

TRAINER = -1  # stands for the player's Trainer where a card is expected


class Task(StrEnum):
    """What a player is doing."""

    TRAINER = "trainer"
    OPTION = "option"
    PICKING = "picking"
    TRIMMING = "trimming"
    READY = "ready"
    PLAYING = "playing"
    DONE = "done"


class Owed(NamedTuple):
    """An effect that has been triggered in the draft, or one of its deeds once it has been counted out."""

    card: int
    effect: int
    deed: int | None = None
    amount: int = 0


@dataclass
class Player:
    name: str
    deck: list[int]
    is_robot: bool = False
    round: int = 1  # each goes at their own pace
    task: Task = Task.OPTION
    winnings: Winnings = field(default_factory=Winnings)
    tokens_before: int = 0  # this round
    lost_last_match: bool = False
    trainers: list[int] = field(default_factory=list)  # two, until one is kept
    trainer_is_used: bool = False
    level: str = ""  # of this round's draft
    offer: list[int] = field(default_factory=list)
    picks_left: int = 0
    has_redrawn: bool = False
    side_offer: list[int] = field(default_factory=list)  # drawn by an effect
    side_draws: int = 0
    owed: list[Owed] = field(default_factory=list)


@dataclass(kw_only=True)
class State(Circuit):
    pack: SkipValidation[ChallengersPack]  # or every load would check it again
    options: ChallengersOptions
    players: list[Player]  # the Robot, if any, is last
    piles: dict[str, Pile]
    trophies: list[list[int]]  # the fans on each, by round and beach
    tosses: list[list[int]]
    beaches: dict[int, Beach] = field(default_factory=dict)  # the matches that wait for a choice, by number
    results: list[MatchResult] = field(default_factory=list)
    open_choices: OpenChoices[Player] = field(default_factory=OpenChoices)

    @property
    def seats(self) -> int:
        return len(self.players) - self.players[-1].is_robot

    @property
    def trophies_are_secret(self) -> bool:
        return self.seats > 2 and not (self.finalists or self.over)

    def counts(self, entrant: int) -> tuple[int, ...]:
        winnings = self.players[entrant].winnings
        return winnings.total, *winnings.tiebreaks

    def fixture_of(self, entrant: int) -> Fixture | None:
        number = self.players[entrant].round
        return next((f for f in self.fixtures if f.round == number and entrant in f.sides), None)

    def starter(self, fixture: Fixture) -> int | None:
        """The side, once both have played their earlier matches."""
        players = [self.players[entrant] for entrant in fixture.sides]
        if any(player.round < min(fixture.round, FINAL) for player in players):
            return None
        return starting_side(
            fixture.round, [p.winnings for p in players], [self.tosses[e] for e in fixture.sides]
        )

    def half_of(self, entrant: int) -> Half:
        player = self.players[entrant]
        trainer = self.pack.trainers[player.trainers[0]].effect if player.trainers else None
        fans, trophies = player.winnings.tokens, len(player.winnings.trophies)
        return Half(
            player.name, list(player.deck), fans, trophies, player.lost_last_match, trainer, player.is_robot
        )
