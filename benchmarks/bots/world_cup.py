"""The bot and the house pack of the World Cup game."""

from collections.abc import Iterator

from benchmarks.bots.playing import against_random
from benchmarks.measuring import Finding


def world_cup_bot() -> Iterator[Finding]:
    for board in ("world-cup", "olympics"):
        yield against_random("world-cup-game", f"a random mover ({board})", list, 0.65, board=board)
