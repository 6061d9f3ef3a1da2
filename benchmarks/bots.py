"""Each game's bot against a seat that moves at random."""

from collections.abc import Iterator

from benchmarks.measuring import Finding
from games.core.chance import Chance
from games.core.game import AnyGame
from games.core.options import Options
from games.core.sitting import Sitting
from games.world_cup.game import GAME as WORLD_CUP
from games.world_cup.options import WorldCupOptions

_GAMES = 500


def _share_ranked_above_random(game: AnyGame, options: Options) -> float:
    """The two change seats every game, and a shared rank counts against the bot."""
    above = 0
    for number in range(_GAMES):
        bot, other = number % 2, 1 - number % 2
        sitting = Sitting.begin(game, options, game.house_pack, ["First", "Second"], f"benchmark {number}")
        whim = Chance(sitting.seed, "random mover")
        while True:
            if move := sitting.automatic_move([bot]):
                sitting.move(*move)
            elif actions := sitting.actions(other):
                sitting.move(other, actions[whim.below(len(actions))])
            else:
                break
        ranks = game.ranks(sitting.state)
        above += ranks[bot] < ranks[other]
    return above / _GAMES


def world_cup_bot() -> Iterator[Finding]:
    for board in ("world-cup", "olympics"):
        share = _share_ranked_above_random(WORLD_CUP, WorldCupOptions(board=board))
        work = f"World Cup game bot against a random mover, {board} board"
        yield Finding(work, f"above it in {share:.1%} of {_GAMES} games", "at least 65%", share >= 0.65)
