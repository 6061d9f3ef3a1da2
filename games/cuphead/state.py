from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import SkipValidation

from games.core.game import Step
from games.core.piles import Pile
from games.cuphead.campaign import STARTING_HEALTH, Battle, Kit, Sheet, sheets
from games.cuphead.effects import Effect, Span
from games.cuphead.pack import Attack, Boss, CupheadPack, Phase
from games.cuphead.spaces import Aliases, Dice, Reading, Spaces, read


class Stage(StrEnum):
    PREPARING = "preparing"
    BETWEEN = "between"  # rounds
    ROLLING = "rolling"
    ASSIGNING = "assigning"  # from the last roll
    INCOMING = "incoming"  # a card is about to strike
    AFTERMATH = "aftermath"  # it has struck, and revivals are still to come
    WON = "won"
    LOST = "lost"


TIMED = (Stage.ROLLING, Stage.ASSIGNING)
RESOLVING = (Stage.INCOMING, Stage.AFTERMATH)
OVER = (Stage.WON, Stage.LOST)


@dataclass
class Power:
    """An effect that a player has for this battle, from equipment or from the Boss."""

    source: str
    effect: Effect
    spent: bool = False


@dataclass
class Alias:
    face: str
    counts_as: str
    lasts: Span


@dataclass
class Tally:
    """A player's part in one round."""

    spaces: list[Spaces] = field(default_factory=list)
    showing: Dice = ()
    rolls: int = 0
    shots: int = 0
    hits: int = 0
    plays: int = 0
    revived: bool = False


@dataclass
class Player:
    name: str
    kit: Kit
    health: int = STARTING_HEALTH
    full_health: int = STARTING_HEALTH
    parries: int = 0
    new_parries: int = 0  # of those, the ones that came from the card being resolved
    blocks: int = 0
    wallops: list[int] = field(default_factory=list)
    powers: list[Power] = field(default_factory=list)
    treats: list[Alias] = field(default_factory=list)
    round: Tally = field(default_factory=Tally)
    done: bool = False  # with this stage
    earlier_kits: list[Kit] = field(default_factory=list)  # as it was before each purchase that is still open

    @property
    def aliases(self) -> Aliases:
        return tuple([(alias.face, alias.counts_as) for alias in self.treats])

    @property
    def is_fighting(self) -> bool:
        return self.health > 0 and not self.round.revived


@dataclass
class State:
    pack: SkipValidation[CupheadPack]  # or every load would check it again
    battles: tuple[Battle, ...]  # those before this one
    players: list[Player]
    boss_number: int
    timer: int
    wallop_pile: Pile
    attack_pile: Pile
    stage: Stage = Stage.PREPARING
    phase_number: int = 1
    boss_health: int = 0
    round: int = 0
    rounds_in_phase: int = 0
    revealed: list[int] = field(default_factory=list)
    position: int = 0  # of the card being resolved, from 0
    damage: int = 0  # to the Boss, this round
    time_tokens: int = 0
    told: list[str] = field(default_factory=list)  # since the last reveal
    account: list[Step] = field(default_factory=list)
    asks_again: bool = False

    @property
    def boss(self) -> Boss:
        return self.pack.bosses[self.boss_number - 1]

    @property
    def phase(self) -> Phase:
        return self.boss.phases[self.phase_number - 1]

    @property
    def boss_full_health(self) -> int:
        return self.phase.health[len(self.players) - 1]

    @property
    def attacks(self) -> list[Attack]:
        deck = self.phase.attacks
        return [deck[card] for card in self.revealed]

    @property
    def attack(self) -> Attack:
        return self.attacks[self.position]

    @property
    def is_solo(self) -> bool:
        return len(self.players) == 1

    @property
    def is_knockout(self) -> bool:
        return not self.boss_health and self.phase_number == len(self.boss.phases)

    @property
    def fallen(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.health]

    def spaces(self, player: Player) -> Spaces:
        return player.round.spaces[self.position]

    def reading(self, player: Player) -> Reading:
        return read(self.attack.icons, self.spaces(player).dice, player.aliases)

    def sheets(self) -> list[Sheet]:
        return sheets(self.pack, self.battles, [player.kit for player in self.players])

    def enter(self, stage: Stage) -> None:
        self.stage = stage
        self.ask_again()

    def ask_again(self) -> None:
        for player in self.players:
            player.done = False

    def record(self) -> Battle:
        return Battle(
            boss=self.boss_number,
            won=self.stage is Stage.WON,
            health=sum(player.health for player in self.players),
            parries=sum(player.parries for player in self.players),
            wallops=sum(len(player.wallops) for player in self.players),
            time_tokens=self.time_tokens,
            timer=self.timer,
            players=tuple(range(len(self.players))),
        )
