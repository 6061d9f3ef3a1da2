"""The bot and the house pack of Golden Cup."""

from collections.abc import Iterator, Sequence

from benchmarks.bots.playing import against_random, solo
from benchmarks.measuring import Finding
from games.core.game import Action


def golden_cup_bot() -> Iterator[Finding]:
    def purchases(actions: Sequence[Action]) -> list[Action]:
        return [action for action in actions if "cost" in action]

    yield against_random("golden-cup", "a random buyer", purchases, 0.75)
    yield solo("golden-cup", ["amateur", "pro", "legend"], never_certain=True)
