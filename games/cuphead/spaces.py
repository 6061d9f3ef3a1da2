"""A player's pair of dice spaces under one Attack card, and what the dice there achieve."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from games.cuphead.pack import SHOOT

PAIR = 2


class Die(NamedTuple):
    face: str
    ex: bool = False


Dice: TypeAlias = tuple[Die, ...]
Icons: TypeAlias = tuple[str, ...]
Aliases: TypeAlias = tuple[tuple[str, str], ...]  # a face, and another that it counts as


@dataclass
class Spaces:
    dice: Dice = ()
    extra_shot: bool = False  # from a card, so it is never the EX die and never dodges
    landed: bool = False


class Reading(NamedTuple):
    missing: Icons
    shot: Die | None  # it does damage only if nothing is missing

    @property
    def merit(self) -> tuple[int, bool, bool]:
        return -len(self.missing), bool(self.shot), bool(self.shot and self.shot.ex)


@lru_cache(maxsize=4096)
def read(icons: Icons, dice: Dice, aliases: Aliases) -> Reading:
    """Either die may go in either space, so they are taken whichever way round is better."""

    def shows(die: Die | None, icon: str) -> bool:
        return die is not None and (die.face == icon or (die.face, icon) in aliases)

    def in_order(*pair: Die | None) -> Reading:
        missing = tuple(icon for icon, die in zip(icons, pair, strict=False) if not shows(die, icon))
        return Reading(missing, pair[1] if len(icons) == 1 and shows(pair[1], SHOOT) else None)

    first, second, *_empty = (*dice, None, None)
    return max(in_order(first, second), in_order(second, first), key=lambda reading: reading.merit)


def with_icon(icons: Icons, dice: Dice, aliases: Aliases, face: str) -> Dice | None:
    """The dice once a card has supplied this face, over a wrong die if there is one. None if it's no help."""
    ways = [(*dice[:index], Die(face), *dice[index + 1 :]) for index in range(min(PAIR, len(dice) + 1))]
    best = max(ways, key=lambda way: read(icons, way, aliases).merit)
    return best if len(read(icons, best, aliases).missing) < len(read(icons, dice, aliases).missing) else None
