"""The bot and the house pack of Cuphead."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from benchmarks.bots.playing import GAMES, begin
from benchmarks.measuring import Finding
from games.core.chance import Chance
from games.core.game import REFEREE
from games.core.registry import all_games


@cache
def _knockout_rate(boss: int, timer: int) -> float:
    """Solo. The earlier Bosses paid no coins, so the bot meets each with the starting weapon."""
    game, wins = all_games()["cuphead"], 0
    earlier = [{"boss": number, "won": True, "players": [0], "coins": 0} for number in range(1, boss)]
    for number in range(GAMES):
        sitting = begin(game, 1, number, {"battles": earlier, "timer": timer})
        chance = Chance(sitting.seed, "bot")
        while True:  # as `automatic_move` would play it, but listing each move's actions once
            if actions := sitting.actions(0):
                sitting.move(0, game.bot(game.view(sitting.state, 0), actions, chance))
            elif actions := sitting.actions(REFEREE):
                sitting.move(REFEREE, actions[0])
            else:
                break
        wins += game.ranks(sitting.state) == [1]
    return wins / GAMES


def cuphead_bot() -> Iterator[Finding]:
    by_timer = {f"{timer} s": _knockout_rate(1, timer) for timer in (20, 15, 10)}
    by_boss = {f"Boss {boss}": _knockout_rate(boss, 20) for boss in (1, 4, 8)}
    for setting, rates in (("against Boss 1", by_timer), ("on the 20-second timer", by_boss)):
        measured = ", ".join(f"{level} {rate:.1%}" for level, rate in rates.items())
        falling = all(easier > harder for easier, harder in pairwise(rates.values()))
        yield Finding(f"Cuphead: the bot's solo wins {setting}", measured, "falling", falling)
