"""The bot and the house pack of Wizards Cup."""

from collections.abc import Iterator, Sequence

from benchmarks.bots.playing import against_random
from benchmarks.measuring import Finding
from games.core.game import Action


def wizards_cup_bot() -> Iterator[Finding]:
    def steps_forward(actions: Sequence[Action]) -> list[Action]:
        return [action for action in actions if "take_back" not in action and "restart" not in action]

    yield against_random("wizards-cup", "a random chooser", steps_forward, 0.65)
