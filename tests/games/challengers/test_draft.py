import pytest

from common.chance import Chance
from common.errors import BadInput
from games.challengers.game import GAME
from games.challengers.state import Task
from games.core.piles import Pile
from tests.support.challengers import (
    act,
    boost,
    do,
    get_ready,
    kinds,
    move,
    names_of,
    number_of,
    on,
    pack_with,
    play_matches,
    play_round,
    printed,
    skip_to,
    table,
)

STARTERS = ["Starter 1"] * 3 + ["Starter 2", "Starter 3", "Starter 4"]


def drafting(round_number=1):
    sitting = table()
    if round_number > 1:
        play_round(skip_to(sitting, round_number - 1), 0)
    return sitting, sitting.state.players[0]


def levels(sitting, cards):
    return "".join(sitting.state.pack.cards[card].level for card in cards)


def picked(*effects, also=()):
    sitting = table(pack=pack_with(printed("Hero", 4, *effects), *also))
    player = sitting.state.players[0]
    player.offer[0] = number_of(sitting, "Hero")
    if also:
        sitting.state.piles["B"] = Pile([number_of(sitting, each["name"]) for each in also])
    act(sitting, pick=player.offer[0])
    return sitting, player


@pytest.mark.rules("CH-E1", "CH-23", "CH-24", "CH-26")
def test_three_from_a_keeps_three_of_five_and_discards_the_rest():
    sitting, player = drafting()
    drawn = list(player.offer)
    assert levels(sitting, drawn) == "AAAAA"
    for card in drawn[:3]:
        act(sitting, pick=card)
    assert names_of(sitting, player.deck) == sorted(STARTERS + names_of(sitting, drawn[:3]))
    assert (sorted(sitting.state.piles["A"].discards), player.winnings.tokens) == (drawn[3:], 0)
    assert kinds(sitting) == {"remove", "ready"}


@pytest.mark.rules("CH-E2", "CH-E3", "CH-22", "CH-25", "CH-R1")
@pytest.mark.parametrize(
    ("round_number", "option", "level", "picks", "fans"),
    [(6, 0, "B", 2, 0), (6, 1, "C", 1, 0), (5, 0, "B", 2, 2), (5, 1, "C", 1, 0)],
)
def test_one_option_is_taken_before_any_card_is_seen(round_number, option, level, picks, fans):
    sitting, player = drafting(round_number)
    assert (player.offer, kinds(sitting), len(sitting.actions(0))) == ([], {"option"}, 2)
    act(sitting, option=option)
    assert (levels(sitting, player.offer), player.winnings.tokens) == (level * 5, fans)
    assert "option" not in kinds(sitting)
    for _pick in range(picks):
        act(sitting, pick=player.offer[0])
    assert kinds(sitting) == {"remove", "ready"}


@pytest.mark.rules("CH-R1", "CH-R2")
def test_picking_nothing_still_pays_the_options_fans():
    sitting, player = drafting(2)
    deck = list(player.deck)
    act(sitting, option=0)
    act(sitting, stop=True)
    assert (player.deck, player.winnings.tokens, player.task) == (deck, 2, Task.TRIMMING)


@pytest.mark.rules("CH-E6", "CH-27")
def test_a_redraw_replaces_the_cards_not_picked_once_in_each_deck_phase():
    sitting, player = drafting(6)
    pile = sitting.state.piles["B"]
    act(sitting, option=0)
    act(sitting, pick=player.offer[0])
    rest, before, deck = list(player.offer), len(pile.cards), list(player.deck)
    act(sitting, redraw=True)
    assert (sorted(pile.discards), len(pile.cards), levels(sitting, player.offer)) == (
        rest,
        before - 4,
        "BBBB",
    )
    assert (player.deck, player.picks_left) == (deck, 1)
    with pytest.raises(BadInput, match="only once"):
        act(sitting, redraw=True)
    play_round(sitting, 1)
    assert "redraw" in kinds(sitting)


@pytest.mark.rules("CH-28", "CH-R4")
def test_discards_come_back_under_a_pile_that_runs_short():
    pile = Pile([1, 2], [3, 4, 5, 6])
    drawn = pile.draw(5, Chance("1"))
    assert (sorted(drawn[:2]), sorted(drawn + pile.cards), pile.discards) == ([1, 2], [1, 2, 3, 4, 5, 6], [])


@pytest.mark.rules("CH-R4")
@pytest.mark.parametrize(("left", "task"), [(2, Task.PICKING), (0, Task.TRIMMING)])
def test_a_player_draws_what_there_is(left, task):
    sitting, player = drafting(2)
    del sitting.state.piles["B"].cards[left:]
    act(sitting, option=1)
    assert (len(player.offer), player.task) == (left, task)


@pytest.mark.rules("CH-29", "CH-30", "CH-R3")
def test_any_card_but_the_last_may_be_removed():
    sitting, player = drafting()
    act(sitting, stop=True)
    strong = number_of(sitting, "Set 1 C11")
    player.deck.append(strong)
    while player.deck[1:]:
        act(sitting, remove=player.deck[-1])
    assert kinds(sitting) == {"ready"}
    piles = sitting.state.piles
    assert [levels(sitting, piles[level].discards) for level in "ABC"] == ["AAAAA", "", "C"]


@pytest.mark.rules("CH-R5")
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_whoever_asks_first_is_served_first(order):
    sitting, _player = drafting(2)
    del sitting.state.piles["B"].cards[7:]
    for seat in order:
        act(sitting, seat, option=1)
    assert [len(sitting.state.players[seat].offer) for seat in order] == [5, 2]


@pytest.mark.rules("CH-R5")
def test_a_pick_is_seen_only_by_its_player():
    sitting, player = drafting()
    before = [GAME.view(sitting.state, seat) for seat in (0, 1, None)]
    assert act(sitting, pick=player.offer[0]) == ["Player 1 picks a card."]
    assert [GAME.view(sitting.state, s) == view for s, view in zip((0, 1, None), before, strict=True)] == [
        False,
        True,
        True,
    ]


@pytest.mark.rules("CH-71", "CH-72", "CH-R2")
def test_a_when_picked_effect_comes_at_once_and_never_again():
    sitting, player = picked(on("picked", do("fans", 2)))
    assert (player.winnings.tokens, player.picks_left) == (2, 2)
    play_round(sitting, 0, strong="Hero")
    get_ready(sitting, 0)
    assert player.winnings.tokens == 2


def test_an_effect_may_give_more_picks():
    assert picked(on("picked", do("extra-pick", 2)))[1].picks_left == 4


@pytest.mark.parametrize(("use", "picks", "cards"), [(True, 3, 5), (False, 2, 7)])
def test_an_extra_pick_may_cost_cards(use, picks, cards):
    sitting, player = picked(
        on("picked", do("extra-pick"), cost=move("deck", "removed", 2, cards={"power": 1}))
    )
    assert kinds(sitting) == {"use"}
    act(sitting, use=use)
    assert (player.picks_left, len(player.deck)) == (picks, cards)


@pytest.mark.parametrize("cost", [move("deck", "removed", 4, cards={"power": 1}), move("deck", "removed", 7)])
def test_a_cost_that_the_deck_cannot_spare_is_not_offered(cost):
    sitting, player = picked(on("picked", do("extra-pick"), cost=cost))
    assert ("use" in kinds(sitting), player.picks_left, len(player.deck)) == (False, 2, 7)


def test_a_compulsory_removal_offers_only_matching_cards():
    sitting, player = picked(on("picked", move("deck", "removed", cards={"at_least": 4})))
    assert [action["label"] for action in sitting.actions(0)] == ["Remove Starter 4 (4)", "Remove Hero (4)"]
    act(sitting, remove=number_of(sitting, "Starter 4"))
    assert names_of(sitting, player.deck) == ["Hero", *STARTERS[:-1]]


@pytest.mark.parametrize(("wanted", "left"), [({"lowest": True}, 4), ({}, 1)])
def test_removing_all_takes_just_those_that_match_and_spares_the_last(wanted, left):
    assert len(picked(on("picked", move("deck", "removed", every=True, cards=wanted)))[1].deck) == left


def test_a_side_draw_gives_one_card_and_costs_no_pick():
    sitting, player = picked(
        on("picked", do("draw-and-pick", 2, level="B")), also=[printed("Ant", 1), printed("Bee", 2)]
    )
    assert [action["label"] for action in sitting.actions(0)] == ["Pick Ant (1)", "Pick Bee (2)"]
    act(sitting, pick=number_of(sitting, "Bee"))
    assert (names_of(sitting, player.deck), player.picks_left) == (["Bee", "Hero", *STARTERS], 2)
    assert names_of(sitting, sitting.state.piles["A"].discards) == ["Ant"]


@pytest.mark.rules("CH-71")
def test_a_card_picked_by_an_effect_has_its_own_effect_before_anything_else():
    doubling = on("picked", do("fans"), for_each={"count": "fans"})
    ant = printed("Ant", 1, on("picked", do("fans", 3)))
    assert picked(on("picked", do("draw-and-pick", level="B")), doubling, also=[ant])[1].winnings.tokens == 6


@pytest.mark.rules("CH-R25")
def test_trainers_are_a_labelled_house_option_that_is_off_by_default():
    assert [player.trainers for player in table().state.players] == [[], []]
    assert "house option" in GAME.options_type.model_fields["trainers"].description


@pytest.mark.rules("CH-9")
@pytest.mark.parametrize(("players", "each"), [(8, 2), (16, 1)])
def test_sixteen_trainers_go_round(players, each):
    hands = [player.trainers for player in table(players, trainers=True).state.players]
    assert ({len(hand) for hand in hands}, len({card for hand in hands for card in hand})) == ({each}, 16)


def test_the_trainer_that_is_kept_lies_face_up_outside_the_deck():
    sitting = table(trainers=True)
    player = sitting.state.players[0]
    assert (kinds(sitting), GAME.view(sitting.state, 1)["players"][0]["trainer"]) == ({"keep"}, None)
    act(sitting, keep=(kept := player.trainers[1]))
    assert GAME.view(sitting.state, 1)["players"][0]["trainer"]["name"] == f"Trainer {kept}"
    assert names_of(sitting, player.deck) == STARTERS


def test_a_trainer_is_called_on_once_a_game():
    sitting = table(trainers=True)
    player = sitting.state.players[0]
    act(sitting, keep=player.trainers[0])
    act(sitting, trainer=True)
    assert (player.winnings.tokens, kinds(sitting)) == (1, {"pick", "redraw", "stop"})
    play_round(sitting, 0)
    act(sitting, option=1)
    assert kinds(sitting) == {"pick", "redraw", "stop"}


def test_a_lasting_trainer_helps_in_matches():
    sitting = table(1, pack=pack_with(trainer=on("always", boost(5))), trainers=True)
    get_ready(sitting, 0)
    for player, name in zip(sitting.state.players, ("Starter 1", "Set 1 B5"), strict=True):
        player.deck = [number_of(sitting, name)]
    assert "Player 1 beats Robot." in play_matches(sitting)
