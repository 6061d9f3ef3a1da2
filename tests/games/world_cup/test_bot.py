import random

import pytest

from games.core.game import REFEREE
from games.world_cup.game import GAME
from tests.support.marks import exhaustive
from tests.support.world_cup import (
    cards,
    close_groups,
    fill,
    half_fields,
    hold,
    lay,
    level_table,
    start,
)


def choice(sitting, seat=0):
    mover, action = sitting.automatic_move([seat])
    assert mover == seat
    return "{}/{}".format(*action["card"]), action["field"]


def test_the_bot_puts_its_best_card_on_its_own_team():
    sitting = level_table("C2", "A1")
    hold(sitting, "3/2 2/0 1/1 1/0 1/0")
    assert choice(sitting) == ("3/2", "C2")


def test_with_only_poor_cards_the_bot_spoils_a_rival_in_its_own_group():
    sitting = level_table("C2", "A1")
    hold(sitting, "0/0 0/2 1/0")
    card, field = choice(sitting)
    assert card == "0/0"
    assert field in {"C1", "C3", "C4"}


@pytest.mark.parametrize(("hand", "expected"), [("3/2 1/0", ("3/2", "9a")), ("0/0 1/0", ("0/0", "9b"))])
def test_the_bot_backs_its_team_in_the_knockout_or_spoils_the_opponent(hand, expected):
    sitting = level_table("A1", "C1")
    close_groups(sitting)
    fill(sitting, half_fields(sitting).keys() - {"7a", "7b", "9a", "9b", "11a", "11b"})
    sitting.state.hands[1] = cards(hand)
    assert choice(sitting, 1) == expected


def test_the_bots_move_does_not_depend_on_what_its_seat_cannot_see():
    def move(rival, secret):
        sitting = level_table(rival, "A1", hidden_play=True)
        hold(sitting, f"{secret} {secret}", "3/0 2/1 0/0")
        lay(sitting, "A1")
        lay(sitting, "7a")
        return choice(sitting, 1)

    assert move("A2", "3/2") == move("F4", "0/0")


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (3, {"hidden_play": True, "wild_play": True}),
        *exhaustive((24, {"longer_version": True, "open_play": True})),
    ],
)
def test_bots_alone_finish_a_game_with_listed_moves(players, options):
    sitting = start(players, **options)
    while move := sitting.automatic_move(range(players)):
        seat, action = move
        sitting.move(seat, sitting.listed(seat, action))
    assert sitting.is_over
    assert sitting.moves_made[REFEREE] == 16


def test_the_bot_usually_beats_a_manager_who_plays_at_random():
    wins = 0
    for seed in range(12):
        sitting, picker = start(seed=str(seed), board="olympics"), random.Random(seed)
        while not sitting.is_over:
            sitting.move(*sitting.automatic_move([0]) or (1, picker.choice(sitting.actions(1))))
        wins += GAME.ranks(sitting.state) == [1, 2]
    assert wins >= 10  # which an equal player would manage one time in fifty
