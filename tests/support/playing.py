"""Plays games with no database."""

import random

from games.core.game import REFEREE
from games.core.sitting import Sitting


def sit_down(game, players, seed="1", pack=None, **options):
    names = [f"Player {number}" for number in range(1, players + 1)]
    return Sitting.begin(game, game.options_type(**options), pack or game.house_pack, names, seed)


def random_moves(sitting, seed):
    """Yields each move before it is made, until the game is over. Any seat that may act can be next."""
    picker = random.Random(seed)
    while seats := sitting.waiting_for() + [REFEREE] * bool(sitting.actions(REFEREE)):
        seat = picker.choice(seats)
        action = picker.choice(sitting.actions(seat))
        yield seat, action
        sitting.move(seat, action)
