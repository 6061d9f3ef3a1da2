import pytest

from common.errors import BadInput
from games.golden_cup.game import GAME
from tests.support.golden_cup import (
    BLANK,
    PLAIN,
    act,
    card,
    do,
    effect,
    enlist,
    hand,
    next_round,
    offered,
    play,
    put,
    seen,
    start,
    team,
)
from tests.support.playing import sit_down


def income(amount):
    return card(effect("income", do("coins", amount)))


def check_refused(game, **action):
    before = GAME.save(game.state)
    with pytest.raises(BadInput):
        game.listed(0, action)
    assert GAME.save(game.state) == before


@pytest.mark.rules("GC-E2", "GC-E3", "GC-19", "GC-20", "GC-24", "GC-25", "GC-26")
def test_seven_coins_come_in_and_buy_a_scout_a_new_hand_and_a_champion():
    game = start(in_round=3)
    enlist(game, 0, income(1))
    put(game, 0, stadium="silver", sponsors=1)
    next_round(game)
    assert (game.state.round, seen(game, "coins"), seen(game, "sponsors")) == (4, 7, 0)
    act(game, 0, develop="scout")
    assert (seen(game, "scout"), seen(game, "coins")) == ("silver", 4)
    act(game, 0, "scout")
    for number in hand(game):
        act(game, 0, discard=number)
    assert (hand(game, 0, "deck"), seen(game, "coins")) == (["silver"] * 3, 3)
    played, *kept = hand(game)
    act(game, 0, play=played)
    assert (seen(game, "coins"), hand(game), team(game)[-1], game.actions(0)) == (0, kept, played, [])


@pytest.mark.rules("GC-19", "GC-97", "GC-R11")
@pytest.mark.parametrize(
    ("stadium", "cards", "sponsors", "coins"),
    [
        ("bronze", [], 0, 4),
        ("gold", [2, -1], -2, 5),
        ("bronze", [], -6, 0),
        ("bronze", [3], -6, 1),
        ("gold", [5], 4, 12),
        ("gold", [9], -4, 11),
    ],
)
def test_income_is_added_up_and_then_kept_on_the_track(stadium, cards, sponsors, coins):
    game = start()
    enlist(game, 0, *map(income, cards))
    put(game, 0, stadium=stadium, sponsors=sponsors)
    next_round(game)
    assert seen(game, "coins") == coins


@pytest.mark.rules("GC-R11")
def test_round_one_has_four_coins_whatever_the_stadium_pays():
    game = sit_down(GAME, 2, pack=PLAIN.model_copy(update={"stadium_income": (7, 8, 9)}))
    act(game, 0, "keep")
    assert seen(game, "coins") == 4
    act(game, 1, "keep")
    next_round(game)
    assert seen(game, "coins") == 7


@pytest.mark.rules("GC-20", "GC-21", "GC-85")
@pytest.mark.parametrize("amount", [1, -1])
def test_a_sponsor_token_counts_once_at_the_next_income(amount):
    game = start()
    play(game, card(effect("played", do("sponsor", amount))))
    coins = [seen(game, "coins")]
    for _round in range(2):
        next_round(game)
        coins.append(seen(game, "coins"))
    assert coins == [4, 4 + amount, 4]


@pytest.mark.rules("GC-22")
def test_purchases_can_be_repeated_in_any_order_while_the_coins_last():
    game = start()
    put(game, 0, coins=7)
    for purchase in ({"learn": 1}, {"train": 1}, {"learn": 1}, {"train": 1}):
        act(game, 0, **purchase)
    assert (seen(game, "tokens"), seen(game, "coins")) == ([-1, 2, 2, 2, 4], 1)
    assert set(offered(game, "cost")) == {1}
    with pytest.raises(BadInput, match="costs 2, and you have 1"):
        game.listed(0, {"learn": 1, "cost": 2})
    check_refused(game, learn=1, cost=1)


@pytest.mark.rules("GC-23", "GC-R8")
def test_a_player_may_stop_early_and_loses_what_is_left():
    game = start()
    act(game, 0, "finish")
    assert (seen(game, "coins"), game.waiting_for()) == (0, [1])
    next_round(game)
    assert seen(game, "coins") == 4


@pytest.mark.rules("GC-24", "GC-R9")
def test_playing_leaves_a_gap_in_the_hand_that_scouting_fills_with_no_discard():
    game = start()
    put(game, 0, scout="gold")
    played, *kept = hand(game)
    act(game, 0, play=played)
    assert (hand(game), seen(game, "coins")) == (kept, 1)
    act(game, 0, "scout")
    act(game, 0, "draw")
    assert (hand(game)[:2], hand(game, 0, "deck")[2:], seen(game, "coins")) == (kept, ["gold"], 0)


@pytest.mark.rules("GC-27")
@pytest.mark.parametrize(("number", "cost"), list(enumerate([3, 3, 2, 2, 1, 1], 1)))
def test_only_the_stadium_gets_cheaper(number, cost):
    game = start(in_round=number)
    costs = {action["develop"]: action["cost"] for action in game.actions(0) if "develop" in action}
    assert costs == {"scout": 3, "stadium": cost}
    act(game, 0, develop="stadium")
    assert (seen(game, "stadium"), seen(game, "coins")) == ("silver", 4 - cost)


@pytest.mark.rules("GC-28")
def test_a_developed_stadium_pays_from_the_next_round_on():
    game = start()
    act(game, 0, develop="stadium")
    coins = [seen(game, "coins")]
    for _round in range(2):
        next_round(game)
        coins.append(seen(game, "coins"))
    assert coins == [1, 5, 5]


@pytest.mark.rules("GC-6", "GC-29", "GC-R6")
@pytest.mark.parametrize("name", ["scout", "stadium"])
def test_developing_stops_at_gold(name):
    game = start()
    put(game, 0, coins=12)
    for level in ("silver", "gold"):
        act(game, 0, develop=name)
        assert seen(game, name) == level
    check_refused(game, develop=name, cost=3)


@pytest.mark.rules("GC-30", "GC-33", "GC-R5")
@pytest.mark.parametrize(("old", "new"), [(1, 2), (2, 3), (3, 4), (-1, -3), (-2, -4), (-3, -4)])
def test_training_swaps_one_token_for_a_stronger_one(old, new):
    game = start()
    put(game, 0, tokens=[old, old])
    act(game, 0, train=old)
    assert (seen(game, "tokens"), seen(game, "coins")) == (sorted([old, new]), 3)


@pytest.mark.rules("GC-E1", "GC-33")
def test_an_improved_token_goes_back_to_the_supply():
    game = start()
    put(game, 0, tokens=[-1] * 4)
    act(game, 0, train=-1)
    assert seen(game, "tokens") == [-3, -1, -1, -1]
    play(game, card(effect("played", do("add-token", value=-1))))
    assert seen(game, "tokens") == [-3, -1, -1, -1, -1]


@pytest.mark.rules("GC-34", "GC-35", "GC-R5", "GC-R6", "GC-R13")
@pytest.mark.parametrize(
    ("tokens", "old", "new"),
    [([-4, 4], 4, 5), ([3, 4, 4, 4], 3, 4), ([-4, -4, -2], -2, -3), ([-4, -4, -3], -3, -4)],
)
def test_nothing_improves_past_four_or_into_a_token_that_has_run_out(tokens, old, new):
    game = start()
    put(game, 0, tokens=list(tokens))
    assert offered(game, "train") == []
    check_refused(game, train=old, to=new, cost=1)
    play(game, card(effect("played", do("improve", 2))))
    assert (seen(game, "tokens"), seen(game, "task"), offered(game, "improve")) == (tokens, "buying", [])


@pytest.mark.rules("GC-31")
@pytest.mark.parametrize("value", [1, -2])
def test_tactics_add_an_attack_one_or_a_defense_two(value):
    game = start()
    assert offered(game, "learn") == [1, -2]
    act(game, 0, learn=value)
    assert (seen(game, "tokens"), seen(game, "coins")) == (sorted([-1, 2, 4, value]), 2)


@pytest.mark.rules("GC-36", "GC-R6")
def test_tactics_fall_back_on_a_weaker_token_and_are_refused_when_there_is_none():
    game = start()
    put(game, 0, tokens=[-2] * 4 + [-1] * 3 + [1] * 4)
    assert (offered(game, "learn"), offered(game, "learn", 1)) == ([-1], [1, -2])
    act(game, 0, learn=-1)
    assert (offered(game, "learn"), seen(game, "coins")) == ([], 2)
    check_refused(game, learn=1, cost=2)


@pytest.mark.rules("GC-4", "GC-5", "GC-36", "GC-89", "GC-R7")
def test_added_tokens_empty_the_supply_from_the_strongest_down():
    game, added = start(), []
    for value in [4] * 13 + [-4] * 13:
        before = seen(game, "tokens")
        play(game, card(effect("played", do("add-token", value=value))))
        added.append(sum(seen(game, "tokens")) - sum(before))
    assert added[:13] == [4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1, 1, 0]
    assert added[13:] == [-4, -4, -3, -3, -3, -2, -2, -2, -2, -1, -1, -1, 0]
    assert len(seen(game, "tokens")) == 27


@pytest.mark.rules("GC-37", "GC-90")
def test_the_player_chooses_a_token_of_the_stated_type_to_return_to_the_supply():
    game = start()
    put(game, 0, tokens=[-1, 2, 4, 4, 4])
    play(game, card(effect("played", do("discard-token", token="attack"))))
    assert [action.get("drop") for action in game.actions(0)] == [2, 4]
    act(game, 0, drop=4)
    assert seen(game, "tokens") == [-1, 2, 4, 4]
    play(game, card(effect("played", do("add-token", value=4))))
    assert seen(game, "tokens") == [-1, 2, 4, 4, 4]


@pytest.mark.rules("GC-32")
def test_a_choice_left_open_by_the_last_coin_holds_the_matches_back():
    game = start()
    enlist(game, 0, BLANK)
    act(game, 1, "finish")
    put(game, 0, coins=0)
    play(game, card(effect("played", do("improve"))))
    assert (offered(game, "improve"), seen(game, "task", 1)) == ([-1, 2], "bought")
    act(game, 0, improve=-1)
    assert (seen(game, "tokens"), seen(game, "task")) == ([-2, 2, 4], "arranging")
