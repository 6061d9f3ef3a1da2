"""The odds of a match, worked out from the bag without playing it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import erf, exp, pi, sqrt
from typing import NamedTuple

from games.golden_cup.pack import SLOTS

_SPENDS_DEFENSE = 0.7  # the share of Attacks that are blocked or score
_LEAST_VARIANCE = 0.05


class Defense(NamedTuple):
    tokens: tuple[int, ...]  # as strengths
    per_token: int = 0
    per_attack: int = 0


class Goals(NamedTuple):
    mean: float
    variance: float


class Odds(NamedTuple):
    win: float
    loss: float
    lead: float  # the goal difference to expect, counting only wins
    deficit: float

    @property
    def draw(self) -> float:
        return 1 - self.win - self.loss


@lru_cache(maxsize=4096)
def shots_by_slot(attacks: tuple[int, ...], defense: Defense) -> tuple[float, ...]:
    """How many to expect from each slot, if the whole bag is drawn."""
    # A Defense token meets an Attack if it came out first, and no other Attack has spent it since.
    meets = 1 / (2 + _SPENDS_DEFENSE * max(0, len(attacks) - 1))
    waiting: dict[int | None, float] = {None: 1.0}
    for token in defense.tokens:
        more: dict[int | None, float] = defaultdict(float)
        for strength, chance in waiting.items():
            more[strength] += chance * (1 - meets)
            so_far = defense.per_attack if strength is None else strength
            more[so_far + token + defense.per_token] += chance * meets
        waiting = more
    shots = [0.0] * SLOTS
    for strength, chance in waiting.items():
        for attack in attacks:
            if (value := attack - max(0, strength or 0)) > 0:
                shots[min(value, SLOTS) - 1] += chance
    return tuple(shots)


def goals_from(shots: Sequence[float], hits: Sequence[float], attacks: int) -> Goals:
    """`hits` is the chance that a shot from each slot scores."""
    mean = sum(count * hit for count, hit in zip(shots, hits, strict=True))
    return Goals(mean, mean * (1 - mean / max(1, attacks)))


def odds_of(own: Goals, other: Goals) -> Odds:
    """Takes the goal difference to be normal, and rounds it."""
    mean, spread = own.mean - other.mean, sqrt(max(_LEAST_VARIANCE, own.variance + other.variance))
    (win, lead), (loss, deficit) = _ahead(mean, spread), _ahead(-mean, spread)
    return Odds(win, loss, lead, deficit)


def _ahead(mean: float, spread: float) -> tuple[float, float]:
    z = (mean - 0.5) / spread
    chance = (1 + erf(z / sqrt(2))) / 2
    return chance, mean * chance + spread * exp(-z * z / 2) / sqrt(2 * pi)
