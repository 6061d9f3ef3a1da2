from collections.abc import Sequence
from typing import Literal, TypeAlias

Move: TypeAlias = Literal["up", "down"]
STEPS: dict[Move | None, int] = {"up": -1, "down": 1, None: 0}  # in the list of divisions


def moves(best_first: Sequence[int | None], promoted: int, relegated: int) -> dict[int, Move]:
    """Return who goes up and down. None stands for someone who is leaving anyway.

    A leaver passes a promotion place on, but fills a relegation place. In a division too small for both,
    going up comes first.
    """
    going_up = [player for player in best_first if player is not None][:promoted]
    going_down = [player for player in best_first[::-1][:relegated] if player is not None]
    return {**dict.fromkeys(going_down, "down"), **dict.fromkeys(going_up, "up")}
