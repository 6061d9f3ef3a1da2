"""How much of a deck is played before its bench overflows, and which names are better left out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.challengers.beach import SEATS
from games.challengers.bot_cards import Stack

_MOMENTS = (0.1, 0.3, 0.5, 0.7, 0.9)  # how far through the deck a card may lie
_STILL_IN_PLAY = 0.07  # the share of a deck that has been revealed, and is not yet on the bench
_IN_TIME = 0.75  # the share of the cards that free a seat which come out before it is needed
_WEAKEST = 3  # how many stacks are tried for removal


class Trimmed(NamedTuple):
    strength: float
    left_out: list[Stack]


def strength(stacks: Sequence[Stack]) -> float:
    """The worth of the cards that are likely to be played."""
    shape = tuple(sorted((stack.copies, stack.seats) for stack in stacks))
    whole, part = divmod(max(0, SEATS + _IN_TIME * sum(stack.copies * stack.frees for stack in stacks)), 1)
    return sum(
        stack.copies * stack.worth * share * _is_played(shape, (stack.copies, stack.seats), seats)
        for seats, share in ((int(whole), 1 - part), (int(whole) + 1, part))
        if share
        for stack in stacks
    )


def trimmed(stacks: Sequence[Stack]) -> Trimmed:
    kept = sorted(stacks, key=lambda stack: stack.copies * stack.worth)
    best = Trimmed(strength(kept), [])
    while sum(stack.seats for stack in kept) > SEATS:
        weakest = {*range(min(_WEAKEST, len(kept))), min(range(len(kept)), key=lambda i: kept[i].worth)}
        left, index = max((strength(kept[:i] + kept[i + 1 :]), i) for i in weakest)
        if left <= best.strength:
            break
        best = Trimmed(left, [*best.left_out, kept.pop(index)])
    return best


@lru_cache(maxsize=16384)
def _is_played(shape: tuple[tuple[int, int], ...], own: tuple[int, int], seats: int) -> float:
    """The chance that the cards before one of `own` fit the bench. Each stack is its copies and seats."""
    others = [*shape, (own[0] - 1, own[1])]
    others.remove(own)
    if sum(width for copies, width in others if copies) <= seats:
        return 1.0
    played = 0.0
    for moment in _MOMENTS:
        taken = [1.0] + [0.0] * seats  # the chance of each number of seats
        for copies, width in others:
            absent = (1 - moment + _STILL_IN_PLAY) ** copies
            taken = [
                chance * absent + (taken[count - width] * (1 - absent) if count >= width else 0)
                for count, chance in enumerate(taken)
            ]
        played += sum(taken) / len(_MOMENTS)
    return played
