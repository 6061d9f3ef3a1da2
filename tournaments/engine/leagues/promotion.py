from collections.abc import Sequence
from typing import Literal, TypeAlias

Move: TypeAlias = Literal["up", "down"]
STEPS: dict[Move | None, int] = {"up": -1, "down": 1, None: 0}  # in the list of divisions


def moves(best_first: Sequence[int], promoted: int, relegated: int) -> dict[int, Move]:
    """In a division too small for both, going up comes first."""
    going_down = best_first[max(promoted, len(best_first) - relegated) :]
    return {**dict.fromkeys(best_first[:promoted], "up"), **dict.fromkeys(going_down, "down")}
