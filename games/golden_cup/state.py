from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from games.core.circuit import Circuit
from games.core.game import MatchResult, Step
from games.core.piles import Pile
from games.core.undo import OpenChoices
from games.golden_cup.effects import LEVELS, Champion, Count, Effect, Level
from games.golden_cup.fame import Fame
from games.golden_cup.options import GoldenCupOptions
from games.golden_cup.pack import ROUNDS, SLOTS, GoldenCupPack
from games.golden_cup.tokens import STARTING_TEAM, of_type

HAND_SIZE = 3
STARTING_COINS = 4
FINAL = ROUNDS + 1


class Task(StrEnum):
    """What a player is doing."""

    SUPPORTER = "supporter"
    SETUP = "setup"
    BUYING = "buying"
    SCOUTING = "scouting"
    BOUGHT = "bought"
    ARRANGING = "arranging"
    READY = "ready"
    PLAYED = "played"


class Owed(NamedTuple):
    """An effect that has been triggered, or one of its deeds once it has been counted out."""

    card: int
    effect: int
    deed: int | None = None


@dataclass
class Player:
    name: str
    is_automa: bool = False
    task: Task = Task.SUPPORTER
    fame: Fame = field(default_factory=Fame)
    tokens: list[int] = field(default_factory=lambda: list(STARTING_TEAM))
    scout: Level = "bronze"
    stadium: Level = "bronze"
    coins: int = 0
    sponsors: int = 0  # the sum of the tokens
    hand: list[int] = field(default_factory=list)
    champions: list[int] = field(default_factory=list)  # in the order played
    supporters: list[int] = field(default_factory=list)  # two, until one is kept
    slots: list[int | None] = field(default_factory=list)  # as far as they are chosen, from 4+ down to 1
    owed: list[Owed] = field(default_factory=list)

    @property
    def in_slots(self) -> list[int | None]:
        """From slot 1 to slot 4+."""
        return [*[None] * (SLOTS - len(self.slots)), *reversed(self.slots)]


@dataclass
class DrawnFinal:
    goals: int
    account: list[Step]


@dataclass(kw_only=True)
class State(Circuit):
    pack: GoldenCupPack
    options: GoldenCupOptions
    players: list[Player]  # the Automa, if any, is last
    decks: dict[Level, Pile]
    automa_track: list[list[int]]
    round: int = 1
    results: list[MatchResult] = field(default_factory=list)
    drawn_final: DrawnFinal | None = None
    open_choices: OpenChoices[Player] = field(default_factory=OpenChoices)

    @property
    def seats(self) -> int:
        return len(self.players) - self.players[-1].is_automa

    def counts(self, entrant: int) -> tuple[int, ...]:
        player = self.players[entrant]
        decks = [card.deck for card in self.team_of(player)]
        return player.fame.total, len(decks), decks.count("gold"), decks.count("silver")

    def team_of(self, player: Player) -> list[Champion]:
        return [self.pack.champions[card] for card in player.champions]

    def count(self, player: Player, wanted: Count) -> int:
        """Benched Champions count too."""
        team = self.team_of(player)
        icons = [icon for card in team for icon in card.icons]
        match wanted.count:
            case "icons":
                return icons.count(wanted.icon or "")
            case "different-icons":
                return len(set(icons))
            case "sets":
                return min(icons.count(icon) // wanted.icons.count(icon) for icon in wanted.icons)
            case "champions":
                return sum(
                    wanted.deck in (None, card.deck)
                    and wanted.effect_type in (None, *(e.type for e in card.effects))
                    for card in team
                )
            case "effect-types":
                return len({effect.type for card in team for effect in card.effects})
            case "tokens":
                return sum(wanted.value in (None, value) for value in of_type(player.tokens, wanted.token))
            case "scout-level":
                return LEVELS.index(player.scout) + 1
            case "stadium-level":
                return LEVELS.index(player.stadium) + 1

    def times(self, player: Player, effect: Effect) -> int:
        """How often a triggered effect's deeds are done."""
        if condition := effect.provided:
            found = self.count(player, condition)
            if found < condition.at_least or (condition.at_most is not None and found > condition.at_most):
                return 0
        if repeat := effect.for_each:
            times = self.count(player, repeat) // repeat.per
            return min(times, repeat.most or times)
        return 1
