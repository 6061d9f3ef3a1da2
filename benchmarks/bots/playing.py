"""Plays seeded games for the bots' benchmarks."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

from benchmarks.measuring import Finding
from common.chance import Chance
from games.core.game import Action, AnyGame
from games.core.registry import all_games
from games.core.sitting import Sitting

GAMES = 500

# Of a seat's actions, those among which it picks at random. With none, it does as the bot would.
_Whims: TypeAlias = Callable[[Sequence[Action]], Sequence[Action]]


def begin(game: AnyGame, players: int, number: int, options: dict[str, object]) -> Sitting:
    names = ["First", "Second"][:players]
    return Sitting.begin(game, game.options_type(**options), game.house_pack, names, f"benchmark {number}")


def against_random(name: str, opponent: str, whims: _Whims, target: float, **options: object) -> Finding:
    """The two change seats every game, and a shared rank counts against the bot."""
    game, above = all_games()[name], 0
    for number in range(GAMES):
        bot, other = number % 2, 1 - number % 2
        sitting = begin(game, 2, number, options)
        chance = Chance(sitting.seed, "random mover")
        while True:
            if move := sitting.automatic_move([bot]):
                sitting.move(*move)
            elif among := whims(sitting.actions(other)):
                sitting.move(other, among[chance.below(len(among))])
            elif move := sitting.automatic_move([other]):
                sitting.move(*move)
            else:
                break
        ranks = game.ranks(sitting.state)
        above += ranks[bot] < ranks[other]
    work = f"{game.title}: the bot against {opponent}"
    return Finding(
        work, f"above it in {above / GAMES:.1%}", f"at least {target:.0%}", above >= target * GAMES
    )


def solo(name: str, difficulties: Sequence[object], *, never_certain: bool) -> Finding:
    game, rates = all_games()[name], []
    for difficulty in difficulties:
        wins = 0
        for number in range(GAMES):
            sitting = begin(game, 1, number, {"difficulty": difficulty})
            while move := sitting.automatic_move([0]):
                sitting.move(*move)
            wins += game.ranks(sitting.state) == [1]
        rates.append(wins / GAMES)
    measured = ", ".join(f"{level} {rate:.1%}" for level, rate in zip(difficulties, rates, strict=True))
    falling = all(easier > harder for easier, harder in pairwise([1, *rates, 0] if never_certain else rates))
    target = "falling, and never 0 or 100%" if never_certain else "falling"
    return Finding(f"{game.title}: the bot's solo wins", measured, target, falling)
