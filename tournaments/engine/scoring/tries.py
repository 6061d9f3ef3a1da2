"""How a rugby score is made up."""

from common.chance import Chance
from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.scores import TRIES, Scoreline

TRY, CONVERSION, KICK = 5, 2, 3
_CONVERTED = 0.7
_SHARE_FROM_TRIES = 0.75


def can_be_scored(points: int, tries: int) -> bool:
    rest = points - TRY * tries
    return any(
        rest >= CONVERSION * converted and (rest - CONVERSION * converted) % KICK == 0
        for converted in range(min(tries, KICK) + 1)
    )


def check(scoreline: Scoreline) -> None:
    for line in scoreline.lines:
        points, noted = line.score or 0, line.details.get(TRIES)
        if not any(can_be_scored(points, tries) for tries in range(KICK)):
            message = _("Tries, conversions and kicks can't add up to %d.")
            raise BadInput({"sides.score": message % points})
        if noted is not None and not can_be_scored(points, noted):
            message = _("With %(tries)d tries, a side can't have %(points)d points.")
            raise BadInput({"sides.details": message % {"tries": noted, "points": points}})


def simulate(usual_points: float, chance: Chance) -> tuple[int, int]:
    """Return a side's tries and its points."""
    tries = chance.poisson(usual_points * _SHARE_FROM_TRIES / (TRY + CONVERSION * _CONVERTED))
    converted = sum(chance.fraction() < _CONVERTED for _try in range(tries))
    kicks = chance.poisson(usual_points * (1 - _SHARE_FROM_TRIES) / KICK)
    return tries, TRY * tries + CONVERSION * converted + KICK * kicks
