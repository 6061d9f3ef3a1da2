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
    seats = [*range(len(sitting.names)), REFEREE]
    while offers := [(seat, actions) for seat in seats if (actions := sitting.actions(seat))]:
        seat, actions = picker.choice(offers)
        action = picker.choice(actions)
        yield seat, action
        sitting.move(seat, action)
