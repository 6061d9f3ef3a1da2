"""Fans, trophies and who starts. Games at a table and online are both scored here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from common.chance import Chance
from games.challengers.options import Choices
from games.challengers.pack import ROBOT, ROUNDS, ChallengersPack

FINAL = ROUNDS + 1
WINNING_LEAD = 11
_REPLACEMENTS = {1: 0, 2: 1, 3: 2, 4: 3, 5: 5}


class Trophy(NamedTuple):
    round: int
    fans: int


@dataclass
class Winnings:
    tokens: int = 0
    trophies: list[Trophy] = field(default_factory=list)

    @property
    def total(self) -> int:
        return self.tokens + sum(trophy.fans for trophy in self.trophies)

    def latest_trophy(self, before: int = FINAL) -> int:
        return max((trophy.round for trophy in self.trophies if trophy.round < before), default=0)

    @property
    def tiebreaks(self) -> tuple[int, int]:
        return len(self.trophies), self.latest_trophy()


def is_won_outright(players: int, totals: Collection[int]) -> bool:
    return players <= 2 and max(totals) - min(totals) >= WINNING_LEAD


def deal_tosses(entrants: int, chance: Chance) -> list[list[int]]:
    """For each entrant, a number for each round and the final. The higher wins a coin toss."""
    rounds = [chance.shuffled(range(entrants)) for _round in range(FINAL)]
    return [list(numbers) for numbers in zip(*rounds, strict=True)]


def starting_side(round_number: int, winnings: Sequence[Winnings], tosses: Sequence[Sequence[int]]) -> int:
    """Both lists have an item for each side."""
    return max(
        (0, 1), key=lambda side: (winnings[side].latest_trophy(round_number), tosses[side][round_number - 1])
    )


def deal_robot(pack: ChallengersPack, choices: Choices, chance: Chance) -> list[int]:
    numbers = [number for number, card in enumerate(pack.cards) if card.level == ROBOT]
    starters, cyborg, spare = numbers[:4], numbers[4], numbers[5:]
    pool = spare if choices.solo_cards else spare[: len(pack.robot.replacements)]
    brought_in = chance.shuffled(pool)[: _REPLACEMENTS[choices.difficulty]]
    return sorted(starters[len(brought_in) :] + brought_in + [cyborg] * (5 if choices.trainers else 4))
