from collections import Counter

import pytest

from common.errors import BadInput
from games.core.game import REFEREE
from games.cuphead.game import GAME
from games.cuphead.state import Stage
from tests.support.cuphead import WALLOP, Fight, Table, attack, die, pack_with
from tests.support.playing import random_moves


def revealing(*attacks, seed="1"):
    table = Table(seed=seed, pack=pack_with(list(attacks)))
    table.all_ready()
    table.all_ready()
    return table


def next_round(table):
    table.you.blocks = 4
    table.carry_on()
    table.all_ready()


@pytest.mark.rules("CU-16", "CU-17", "CU-19", "CU-R6")
def test_a_wallop_among_the_first_three_cards_brings_a_fourth_and_never_a_fifth():
    seen = set()
    for seed in range(25):
        view = revealing(attack("duck", 8), attack(WALLOP, 4), seed=str(seed)).view()
        wallops = [card["wallop"] for card in view["attacks"]]
        assert len(wallops) == len(view["you"]["spaces"]) == 3 + any(wallops[:3])
        seen.add(tuple(wallops[3:]))
    assert seen == {(), (False,), (True,)}


@pytest.mark.rules("CU-53", "CU-R4", "CU-R5")
def test_a_time_token_is_taken_whenever_a_card_must_come_from_an_empty_pile():
    table, tokens = revealing(attack("duck", 6)), []
    for _round in range(13):
        tokens.append(table.state.time_tokens)
        next_round(table)
    assert tokens == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]


@pytest.mark.rules("CU-R4")
def test_cards_already_revealed_stay_out_of_the_reshuffle():
    table = revealing(*(attack(icon, 1) for icon in ("jump", "duck", "dash", "parry")))
    (last,) = table.state.attack_pile.cards
    next_round(table)
    assert (table.state.revealed[0], len(set(table.state.revealed)), table.state.time_tokens) == (last, 3, 1)


@pytest.mark.rules("CU-3", "CU-20", "CU-21")
def test_every_roll_is_of_all_the_unassigned_dice():
    fight, faces = Fight("duck", "jump", "dash").start(), Counter()
    for _roll in range(200):
        fight.act(roll=True)
        assert [shown.ex for shown in fight.you.round.showing] == [False] * 5 + [True]
        faces.update(shown.face for shown in fight.you.round.showing)
    assert len(faces) == 6
    assert all(150 < count < 250 for count in faces.values())  # 200, give or take four standard deviations
    fight.show("duck EX-shoot")
    fight.act(card=1, use="pair")
    fight.act(roll=True)
    assert [shown.ex for shown in fight.you.round.showing] == [False] * 4


@pytest.mark.rules("CU-23", "CU-24", "CU-25", "CU-E3")
def test_there_is_no_going_back():
    fight = Fight("duck", "jump", "dash").start()
    fight.show("duck jump shoot")
    fight.put(1, "duck")
    (late_shot,) = fight.offers(card=1, use="shot")
    fight.put(2, "jump")
    assert [(action["card"], action["dice"]) for action in fight.offers() if "card" in action] == [
        (card, [{"face": "shoot", "ex": False}]) for card in (2, 3)
    ]
    with pytest.raises(BadInput, match="closed"):
        fight.sitting.listed(0, late_shot)


@pytest.mark.rules("CU-22", "CU-E8", "CU-52")
def test_one_roll_may_fill_every_card_and_the_dice_come_back_next_round():
    fight = Fight("duck", "jump dash", "dash").start()
    fight.show("duck shoot jump dash dash EX-shoot")
    fight.put(1, "duck")
    fight.put(1, "shoot")
    fight.act(card=2, use="pair")
    fight.act(card=3, use="pair")
    assert fight.offers() == []
    fight.referee()
    assert (fight.standing, fight.state.attack_pile.discards) == ((3, 17), [0, 1, 2])
    assert fight.start().view()["you"]["unassigned"] == 6


@pytest.mark.rules("CU-26")
@pytest.mark.parametrize("faces", [("jump", "duck"), ("duck", "jump")])
def test_two_icons_may_come_from_two_rolls_in_either_order(faces):
    fight = Fight("jump duck").start()
    for face in faces:
        fight.act(roll=True)
        fight.show(face)
        fight.act(card=1, use="dodge")
    fight.carry_on()
    assert fight.you.health == 3


def test_the_quick_buttons_save_the_ex_die_for_shooting():
    fight = Fight("duck", "shoot").start()

    def quick(card):
        return {
            a["use"]: {tuple(d.values()) for d in a["dice"]}
            for a in fight.offers(card=card)
            if a["use"] != "other"
        }

    fight.show("duck EX-duck shoot")
    assert quick(1)["pair"] == {die("duck"), die("shoot")}
    assert quick(1)["dodge"] == {die("duck")}
    fight.show("duck shoot EX-shoot")
    assert quick(1)["pair"] == {die("duck"), die("EX-shoot")}
    assert quick(2) == {"pair": {die("shoot"), die("EX-shoot")}, "dodge": {die("shoot")}}


@pytest.mark.rules("CU-15", "CU-28", "CU-R19")
def test_the_timer_is_followed_by_five_seconds_for_the_last_roll():
    fight = Fight("duck", timer=15).start()
    clocks = [(fight.view()["clock"], GAME.deadline(fight.state))]
    fight.show("duck")
    assert fight.sitting.automatic_seat([]) is None
    fight.sitting.move(*fight.sitting.automatic_move([], time_is_up=True))
    clocks.append((fight.view()["clock"], GAME.deadline(fight.state)))
    with pytest.raises(BadInput, match="time for rolling is over"):
        fight.sitting.listed(0, {"roll": True})
    fight.put(1, "duck")
    fight.referee()
    assert (fight.you.health, GAME.deadline(fight.state)) == (3, None)
    clocks.append((fight.start().view()["clock"], GAME.deadline(fight.state)))
    assert [(name, timer.seconds) for name, timer in clocks] == [
        ("rolling", 15),
        ("assigning", 5),
        ("rolling", 15),
    ]
    assert len({timer.key for _name, timer in clocks}) == 3


def test_nobody_waits_for_the_clock_once_all_are_done():
    fight = Fight("duck", players=2).start()
    fight.act(0, roll=True)
    fight.act(0, done=True)
    assert fight.sitting.automatic_seat([]) is None
    fight.act(1, done=True)
    fight.sitting.move(*fight.sitting.automatic_move([]))
    assert fight.state.stage is Stage.BETWEEN


@pytest.mark.rules("CU-15")
def test_under_the_clock_no_move_changes_another_seats_actions():
    checked = 0
    for seed in range(8):
        sitting, before = Table(3, str(seed)).sitting, {}
        for mover, _action in random_moves(sitting, seed):
            assert {seat: sitting.actions(seat) for seat in before} == before
            racing = GAME.deadline(sitting.state) and mover != REFEREE
            before = {seat: sitting.actions(seat) for seat in range(3) if racing and seat != mover}
            checked += len(before)
    assert checked > 50
