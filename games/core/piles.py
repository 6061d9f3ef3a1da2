from collections.abc import Iterable
from dataclasses import dataclass, field

from common.chance import Chance


@dataclass
class Pile:
    """A face-down deck of cards, by their numbers, with its discards.

    A card is picked at random as it is drawn. That is the same as shuffling, but leaves no order to be
    worked out from a seed that has since been published.
    """

    cards: list[int]
    discards: list[int] = field(default_factory=list)

    def draw(self, count: int, chance: Chance) -> list[int]:
        """The discards come back when the deck runs out. If they run out too, there are fewer."""
        drawn: list[int] = []
        while len(drawn) < count and (self.cards or self.discards):
            if not self.cards:
                self.cards, self.discards = sorted(self.discards), []
            drawn.append(self.cards.pop(chance.below(len(self.cards))))
        return drawn

    def discard(self, cards: Iterable[int]) -> None:
        self.discards += cards
