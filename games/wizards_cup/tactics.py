"""Finds lineups that do well against those that an opponent may bring."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from common.chance import Chance
from games.wizards_cup.pack import DECK_SIZE, TEAM_SIZE
from games.wizards_cup.sparring import Lineup, Sparring

T = TypeVar("T")
Change: TypeAlias = Callable[[Lineup], Lineup]

_SPARE_WIZARD = 0.1  # of a round won. It tells close rounds from safe ones, which a few guesses can't
_BOOK_SIZE, _BOOK_ROUNDS, _BOOK_STEPS, _BOOK_RIVALS = 64, 64, 50, 20


def one_of(among: Sequence[T], chance: Chance) -> T:
    return among[chance.below(len(among))]


def reordered(lineup: Lineup, chance: Chance, settled: int = 0) -> Lineup:
    """One card moves, or two change places. The first `settled` stay."""
    cards, (one, other) = list(lineup), chance.shuffled(range(settled, TEAM_SIZE))[:2]
    if chance.below(2) and DECK_SIZE not in (one, other):
        cards.insert(other, cards.pop(one))
    else:
        cards[one], cards[other] = cards[other], cards[one]
    return tuple(cards)


def replaced(lineup: Lineup, leaving: int, joining: int) -> Lineup:
    return lineup if joining in lineup else tuple(joining if card == leaving else card for card in lineup)


def including(lineup: Lineup, cards: Sequence[int], chance: Chance) -> Lineup:
    """A card that has to be there may take any place, but the Waiting place is the likeliest."""
    for card in cards:
        spare = [other for other in lineup if other not in cards]
        if card not in lineup:
            lineup = replaced(lineup, one_of([*spare, spare[-1]], chance), card)
    return lineup


@dataclass
class Trials:
    """Scores lineups against some rivals, from about −1 for losing to them all to 1 for beating them all."""

    sparring: Sparring
    rivals: Counter[Lineup]
    shared_round: int = 0  # what it is worth if both sides win
    scores: dict[Lineup, float] = field(default_factory=dict)

    def score(self, lineup: Lineup) -> float:
        if lineup not in self.scores:
            total = 0.0
            for rival, count in self.rivals.items():
                margin = self.sparring.margin(lineup, rival)
                result = 1 if margin > 0 else -1 if margin else self.shared_round
                total += count * (result + _SPARE_WIZARD * margin)
            self.scores[lineup] = total / self.rivals.total()
        return self.scores[lineup]

    def climb(self, starts: Iterable[Lineup], change: Change, steps: int) -> Lineup:
        best = max(starts, key=self.score)
        for _step in range(steps):
            best = max(change(best), best, key=self.score)
        return best


def opening_book(sparring: Sparring) -> list[Lineup]:
    """Each lineup answers those before it, so that no one answer beats them all."""
    chance, cards = Chance("practice"), range(len(sparring.wizards))

    def dealt() -> Lineup:
        return tuple(chance.shuffled(cards)[:TEAM_SIZE])

    def change(lineup: Lineup) -> Lineup:
        if chance.below(3):
            return replaced(lineup, one_of(lineup, chance), one_of(cards, chance))
        return reordered(lineup, chance)

    book = [dealt() for _lineup in range(_BOOK_RIVALS // 2)]
    for _round in range(_BOOK_ROUNDS):
        trials = Trials(sparring, Counter(chance.shuffled(book[-_BOOK_SIZE:])[:_BOOK_RIVALS]))
        book.append(trials.climb([dealt()], change, _BOOK_STEPS))
    return book[-_BOOK_SIZE:]
