"""Plays seeded Cuphead battles and campaigns with a given bot in every seat."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from games.core.game import REFEREE, Action, View
from games.core.sitting import Sitting
from games.cuphead.campaign import Battle, Kit
from games.cuphead.effects import BOSSES
from games.cuphead.game import GAME
from games.cuphead.options import CupheadOptions
from games.cuphead.state import State

Bot: TypeAlias = Callable[[View, Sequence[Action]], Action]

_MOST_LOSSES_IN_A_ROW = 3


class Fought(NamedTuple):
    options: CupheadOptions
    seed: str
    record: Battle
    kits: tuple[Kit, ...]
    outlasted: frozenset[int]  # the phases whose Attack pile ran out


def fight(bot: Bot, players: int, options: CupheadOptions, seed: str) -> Fought:
    """As `automatic_move` would play it, but listing each move's actions once."""
    sitting = Sitting.begin(GAME, options, GAME.house_pack, list("ABCD"[:players]), seed)
    state: State = sitting.state
    outlasted = set[int]()
    while True:
        moves = sitting.moves_made.total()
        for seat in range(players):
            while actions := sitting.actions(seat):
                sitting.move(seat, bot(GAME.view(state, seat), actions))
        if sitting.moves_made.total() > moves:
            continue
        if not (actions := sitting.actions(REFEREE)):
            kits = tuple(player.kit for player in state.players)
            return Fought(options, seed, state.record(), kits, frozenset(outlasted))
        cards_left = len(state.attack_pile.cards)
        sitting.move(REFEREE, actions[0])
        if actions[0]["end"] == "between" and len(state.revealed) > cards_left:
            outlasted.add(state.phase_number)


def unequipped(bot: Bot, boss: int, timer: int, seed: str) -> Fought:
    """Solo. The earlier Bosses paid no coins, so the bot has the starting weapon and no Charm."""
    earlier = tuple(Battle(boss=number, won=True, players=(0,), coins=0) for number in range(1, boss))
    return fight(bot, 1, CupheadOptions(battles=earlier, timer=timer), seed)


def campaign(bot: Bot, players: int, seed: str) -> Iterator[Fought]:
    """On the 20-second timer, shopping as it goes. Like a party of bots, it gives up after three losses."""
    options, losses = CupheadOptions(), 0
    while losses < _MOST_LOSSES_IN_A_ROW:
        yield (fought := fight(bot, players, options, f"{seed}, battle {len(options.battles)}"))
        if fought.record.won and fought.record.boss == BOSSES:
            return
        losses = 0 if fought.record.won else losses + 1
        options = CupheadOptions(battles=(*options.battles, fought.record), kits=fought.kits)
