"""The bot and the house pack of Challengers!."""

from collections.abc import Iterator, Sequence

from benchmarks.bots.playing import against_random, solo
from benchmarks.measuring import Finding
from games.core.game import Action


def challengers_bot() -> Iterator[Finding]:
    def drafts(actions: Sequence[Action]) -> list[Action]:
        return [action for action in actions if "pick" in action or "option" in action]

    yield against_random("challengers", "a random drafter", drafts, 0.75)
    yield solo("challengers", range(1, 6), never_certain=False)
