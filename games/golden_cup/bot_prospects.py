"""What the coins of the rounds still to come are likely to buy, in Fame."""

from functools import lru_cache
from itertools import product

from games.golden_cup.pack import ROUNDS

# The rulebook's prices, in coins.
PLAYING, _DEVELOPING_THE_SCOUT = 3, 3
_STADIUM_BY_ROUND = (3, 3, 2, 2, 1, 1)

# The best card of a new hand, by deck, in rounds 1 to 6. Appraised with the house pack, then tuned in play.
_BEST_CARD = (
    (11.5, 8.5, 7.2, 5.4, 4.2, 2.6),
    (15.0, 11.8, 10.2, 7.8, 6.0, 3.7),
    (17.3, 14.0, 12.2, 9.7, 7.6, 5.0),
)
_FIRST_CARDS = (0.0, 1.0, 1.65, 2.1)  # the best none, one, two and three of a hand, against the best alone
_SPARE_COIN = (1.2, 1.0, 0.8, 0.7, 0.6, 0.5)  # spent on tokens, in rounds 1 to 6
_WINS = 0.5  # in each match
_FINANCE = 0.5  # Fame at the end, for each coin of income


def best_card(scout: int, round_number: int) -> float:
    return _BEST_CARD[scout][round_number - 1]


@lru_cache(maxsize=4096)
def prospects(round_number: int, scout: int, incomes: tuple[int, ...], sponsors: int = 0) -> float:
    """From that round on, spent as well as can be. `incomes` has the Stadium's level and those above it."""
    if round_number > ROUNDS:
        return 0.0
    coins, worths = max(0, incomes[0] + sponsors), []
    for develops, builds, cards in product(range(3 - scout), range(len(incomes)), range(len(_FIRST_CARDS))):
        spare = coins - develops * _DEVELOPING_THE_SCOUT - cards * PLAYING
        spare -= builds * _STADIUM_BY_ROUND[round_number - 1]
        if spare >= 0:
            worths.append(
                _FIRST_CARDS[cards] * best_card(scout, round_number)
                + spare * _SPARE_COIN[round_number - 1]
                + develops * _WINS * (ROUNDS + 1 - round_number)
                + (incomes[builds] - incomes[0]) * _FINANCE
                + prospects(round_number + 1, scout + develops, incomes[builds:])
            )
    return max(worths)
