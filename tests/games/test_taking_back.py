"""Choices that have shown nothing can be taken back, until the player says that they are ready."""

import pytest

from common.errors import Refusal
from games.challengers.game import GAME as CHALLENGERS
from games.core.game import REFEREE
from games.cuphead.game import GAME as CUPHEAD
from games.golden_cup.game import GAME as GOLDEN_CUP
from tests.support.cuphead import won
from tests.support.playing import sit_down


def do(sitting, key, seat=0):
    action = next(action for action in sitting.actions(seat) if key in action)
    sitting.move(seat, action)
    return action


def take_back(sitting, seat=0):
    return sitting.move(seat, sitting.listed(seat, {"undo": True}))


@pytest.fixture
def buying():
    sitting = sit_down(GOLDEN_CUP, 2, waits_for_ready=True)
    do(sitting, "keep")
    return sitting


def test_purchases_are_taken_back_last_first_even_with_every_coin_spent(buying):
    for key in ("train", "develop"):  # 1 coin and 3, of 4
        last = do(buying, key)
    assert [action["label"] for action in buying.actions(0)] == ["Finish buying"]
    assert buying.take_back(0)["label"] == f"Take back: {last['label']}"
    assert take_back(buying) == ["Player 1 takes back a choice."]
    assert (buying.state.players[0].coins, buying.state.players[0].scout) == (3, "bronze")
    take_back(buying)
    assert (buying.state.players[0].coins, buying.state.players[0].tokens) == (4, [-1, 2, 4])


def test_drawing_a_card_makes_everything_before_it_final(buying):
    for key in ("train", "scout", "discard"):
        do(buying, key)
    take_back(buying)
    assert (len(buying.state.players[0].hand), buying.state.decks["bronze"].discards) == (3, [])
    do(buying, "discard")
    do(buying, "draw")
    with pytest.raises(Refusal):
        take_back(buying)


def test_a_discard_that_has_been_shuffled_in_stays_gone(buying):
    do(buying, "scout")
    do(buying, "discard")
    buying.state.decks["bronze"].cards.clear()
    for key in ("keep", "scout", "discard", "draw"):
        do(buying, key, seat=1)
    assert buying.take_back(0) is None


def test_slots_are_open_until_ready_and_the_last_to_finish_cannot_go_back_to_buying(buying):
    buying.state.players[0].champions = [0]
    for seat, key in ((1, "keep"), (1, "finish"), (0, "finish")):
        do(buying, key, seat)
    assert buying.take_back(0) is None
    do(buying, "place")
    assert buying.state.players[0].in_slots == [None, None, None, 0]
    take_back(buying)
    assert buying.state.players[0].slots == []
    do(buying, "place")
    do(buying, "ready")
    assert (buying.take_back(0), buying.actions(REFEREE)) == (None, [])  # the other has yet to say so


def test_picks_and_removals_are_taken_back_but_not_past_a_redraw_or_ready():
    sitting = sit_down(CHALLENGERS, 2)
    do(sitting, "redraw")
    assert sitting.take_back(0) is None
    before = CHALLENGERS.save(sitting.state)
    for key in ("stop", "remove", "remove"):
        do(sitting, key)
    for _choice in range(3):
        take_back(sitting)
    assert CHALLENGERS.save(sitting.state) == before
    for key in ("stop", "remove", "ready"):
        do(sitting, key)
    assert sitting.take_back(0) is None


def test_a_purchase_in_the_shop_is_taken_back_with_its_coins_until_ready():
    sitting = sit_down(CUPHEAD, 2, battles=(won(1, players=(0, 1)),))
    coins = sitting.state.sheets()[0].coins
    for key in ("buy", "equip", "character"):
        do(sitting, key)
    take_back(sitting)
    sheet = sitting.state.sheets()[0]
    assert (sheet.coins, list(sheet.owned), list(sheet.equipped), sheet.character) == (
        coins,
        [],
        [],
        "Cuphead",
    )
    do(sitting, "buy")
    do(sitting, "ready")
    assert sitting.take_back(0) is None


@pytest.mark.parametrize(("key", "waiting"), [("timer", [0, 1]), ("boss", [0, 1]), ("character", [1])])
def test_changing_the_timer_or_the_boss_asks_the_others_again(key, waiting):
    sitting = sit_down(CUPHEAD, 2, battles=(won(1, players=(0, 1)),), asks_again=True)
    do(sitting, "ready")
    do(sitting, key, seat=1)
    assert sitting.waiting_for() == waiting
