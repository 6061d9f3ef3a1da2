"""What the rest of a round is worth to a player who has yet to see the dice, in points of damage.

It is an estimate: the dice left over from one card are taken to be a fresh roll for the next.
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

_FACES = 6


class Stake(NamedTuple):
    """What one Attack card offers."""

    icons: int
    faces: int  # of a die, that show its first icon
    is_double: bool  # one icon is wanted twice, whether to dodge or to shoot
    dodge: float
    shot: float  # on top of the dodge
    finishes: bool  # a shot here ends the phase, so the later cards never strike


Stakes: TypeAlias = tuple[Stake, ...]


@lru_cache(maxsize=32768)
def prospect(stakes: Stakes, missing: int, has_shot: bool, dice: int, rolls: int) -> float:
    """With the first card partly filled, `dice` just rolled, and `rolls` more to come."""
    stake, later = stakes[0], stakes[1:]

    def after(dodges: int, shots: int) -> float:
        lacking, armed, left = missing - dodges, has_shot or bool(shots), dice - dodges - shots
        banked = 0 if lacking else stake.dodge + stake.shot * armed
        if stake.finishes and armed and not lacking:
            return banked + sum(other.dodge for other in later)
        moving_on = banked + (prospect(later, later[0].icons, False, left, rolls) if later and left else 0)
        if rolls and left and (lacking or (stake.shot and not armed)):
            return max(moving_on, prospect(stakes, lacking, armed, left, rolls - 1))
        return moving_on

    wants_a_shot = bool(stake.shot) and not has_shot
    none, first, second, both = _chances(stake.faces, stake.is_double, dice)
    nothing = after(0, 0)
    if missing + wants_a_shot < 2:
        if not (missing or wants_a_shot):
            return nothing
        found = 1 - (1 - (stake.faces if missing else 1) / _FACES) ** dice
        return nothing + found * max(0, after(missing, int(wants_a_shot)) - nothing)
    with_first = max(nothing, after(1, 0))
    with_second = max(nothing, after(0, 1)) if wants_a_shot else with_first
    with_both = max(with_first, with_second, after(missing, int(wants_a_shot))) if dice > 1 else 0
    return none * nothing + first * with_first + second * with_second + both * with_both


def _chances(faces: int, is_double: bool, dice: int) -> tuple[float, float, float, float]:
    """That a roll has neither of two wanted dice, only the first, only the second, or both."""
    hit = faces / _FACES
    no_first = (1 - hit) ** dice
    if is_double:
        just_one = dice * hit * (1 - hit) ** (dice - 1)
        return no_first, just_one, 0, 1 - no_first - just_one
    no_second, neither = (1 - 1 / _FACES) ** dice, max(0, 1 - hit - 1 / _FACES) ** dice
    return neither, no_second - neither, no_first - neither, 1 - no_first - no_second + neither
