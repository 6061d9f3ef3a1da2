"""Plays a game's bot against an earlier one, and watches what it chooses."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

from benchmarks.bots.playing import GAMES, begin
from benchmarks.measuring import Finding
from common.chance import Chance
from games.core.game import REFEREE, Action, View
from games.core.registry import all_games
from games.core.sitting import Sitting

Bot: TypeAlias = Callable[[View, Sequence[Action], Chance], Action]


def against_rival(name: str, rival: Bot, **options: object) -> Finding:
    """Both play the house pack. They change seats every game, and a shared rank counts against the bot."""
    game, above = all_games()[name], 0
    for number in range(GAMES):
        bot, other = number % 2, 1 - number % 2
        sitting = begin(game, 2, number, options)
        chance = Chance(sitting.seed, "rival")
        while (seat := sitting.automatic_seat([bot, other])) is not None:
            if seat == other:
                sitting.move(other, rival(game.view(sitting.state, other), sitting.actions(other), chance))
            elif move := sitting.automatic_move([bot, other]):
                sitting.move(*move)
        ranks = game.ranks(sitting.state)
        above += ranks[bot] < ranks[other]
    work = f"{game.title}: the bot against the first release's"
    return Finding(work, f"above it in {above / GAMES:.1%}", "at least 50%", 2 * above >= GAMES)


def tables(name: str, variants: Sequence[Mapping[str, object]] = ({},)) -> Iterator[Sitting]:
    """New games for one to four players in turn, and for each of these sets of options in turn."""
    game = all_games()[name]
    for number in range(GAMES):
        names = ["First", "Second", "Third", "Fourth"][: 1 + number % 4]
        options = game.options_type(**variants[number // 4 % len(variants)])
        yield Sitting.begin(game, options, game.house_pack, names, f"benchmark {number}")


def choices_in(sitting: Sitting) -> Iterator[tuple[int, Action]]:
    """Plays it out with a bot in every seat. Each choice is given just before it is made."""
    while move := sitting.automatic_move(range(len(sitting.names))):
        if move[0] != REFEREE:
            yield move
        sitting.move(*move)
