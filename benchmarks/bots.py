"""How well each game's bot plays."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import TypeAlias

from benchmarks.measuring import Finding
from games.core.chance import Chance
from games.core.game import REFEREE, Action, AnyGame
from games.core.registry import all_games
from games.core.sitting import Sitting

_GAMES = 500

# Of a seat's actions, those among which it picks at random. With none, it does as the bot would.
_Whims: TypeAlias = Callable[[Sequence[Action]], Sequence[Action]]


def _begin(game: AnyGame, players: int, number: int, options: dict[str, object]) -> Sitting:
    names = ["First", "Second"][:players]
    return Sitting.begin(game, game.options_type(**options), game.house_pack, names, f"benchmark {number}")


def _against_random(name: str, opponent: str, whims: _Whims, target: float, **options: object) -> Finding:
    """The two change seats every game, and a shared rank counts against the bot."""
    game, above = all_games()[name], 0
    for number in range(_GAMES):
        bot, other = number % 2, 1 - number % 2
        sitting = _begin(game, 2, number, options)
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
        work, f"above it in {above / _GAMES:.1%}", f"at least {target:.0%}", above >= target * _GAMES
    )


def _solo(name: str, difficulties: Sequence[object], *, never_certain: bool) -> Finding:
    game, rates = all_games()[name], []
    for difficulty in difficulties:
        wins = 0
        for number in range(_GAMES):
            sitting = _begin(game, 1, number, {"difficulty": difficulty})
            while move := sitting.automatic_move([0]):
                sitting.move(*move)
            wins += game.ranks(sitting.state) == [1]
        rates.append(wins / _GAMES)
    measured = ", ".join(f"{level} {rate:.1%}" for level, rate in zip(difficulties, rates, strict=True))
    falling = all(easier > harder for easier, harder in pairwise([1, *rates, 0] if never_certain else rates))
    target = "falling, and never 0 or 100%" if never_certain else "falling"
    return Finding(f"{game.title}: the bot's solo wins", measured, target, falling)


def world_cup_bot() -> Iterator[Finding]:
    for board in ("world-cup", "olympics"):
        yield _against_random("world-cup-game", f"a random mover ({board})", list, 0.65, board=board)


def golden_cup_bot() -> Iterator[Finding]:
    def purchases(actions: Sequence[Action]) -> list[Action]:
        return [action for action in actions if "cost" in action]

    yield _against_random("golden-cup", "a random buyer", purchases, 0.75)
    yield _solo("golden-cup", ["amateur", "pro", "legend"], never_certain=True)


def challengers_bot() -> Iterator[Finding]:
    def drafts(actions: Sequence[Action]) -> list[Action]:
        return [action for action in actions if "pick" in action or "option" in action]

    yield _against_random("challengers", "a random drafter", drafts, 0.75)
    yield _solo("challengers", range(1, 6), never_certain=False)


def wizards_cup_bot() -> Iterator[Finding]:
    def steps_forward(actions: Sequence[Action]) -> list[Action]:
        return [action for action in actions if "take_back" not in action and "restart" not in action]

    yield _against_random("wizards-cup", "a random chooser", steps_forward, 0.65)


@cache
def _knockout_rate(boss: int, timer: int) -> float:
    """Solo. The earlier Bosses paid no coins, so the bot meets each with the starting weapon."""
    game, wins = all_games()["cuphead"], 0
    earlier = [{"boss": number, "won": True, "players": [0], "coins": 0} for number in range(1, boss)]
    for number in range(_GAMES):
        sitting = _begin(game, 1, number, {"battles": earlier, "timer": timer})
        chance = Chance(sitting.seed, "bot")
        while True:  # as `automatic_move` would play it, but listing each move's actions once
            if actions := sitting.actions(0):
                sitting.move(0, game.bot(game.view(sitting.state, 0), actions, chance))
            elif actions := sitting.actions(REFEREE):
                sitting.move(REFEREE, actions[0])
            else:
                break
        wins += game.ranks(sitting.state) == [1]
    return wins / _GAMES


def cuphead_bot() -> Iterator[Finding]:
    by_timer = {f"{timer} s": _knockout_rate(1, timer) for timer in (20, 15, 10)}
    by_boss = {f"Boss {boss}": _knockout_rate(boss, 20) for boss in (1, 4, 8)}
    for setting, rates in (("against Boss 1", by_timer), ("on the 20-second timer", by_boss)):
        measured = ", ".join(f"{level} {rate:.1%}" for level, rate in rates.items())
        falling = all(easier > harder for easier, harder in pairwise(rates.values()))
        yield Finding(f"Cuphead: the bot's solo wins {setting}", measured, "falling", falling)
