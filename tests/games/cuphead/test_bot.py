from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from games.cuphead.campaign import Kit
from games.cuphead.effects import Effect
from games.cuphead.odds import Stake, prospect
from games.cuphead.state import OVER, TIMED, Stage
from tests.support.cuphead import PARRY, WALLOP, Fight, Table, attack, bots_play, do, on, pack_with, won
from tests.support.marks import exhaustive


def bots_act_while(table, stages):
    while table.state.stage in stages:
        seat, action = table.sitting.automatic_move(range(len(table.players)))
        table.sitting.move(seat, action)
        yield action


@pytest.mark.parametrize(("timer", "rolls"), [(10, 4), (15, 6), (20, 8)])
def test_a_bot_rolls_twice_in_five_seconds_at_most(timer, rolls):
    fight, counts = Fight("jump jump", "duck duck", "dash dash", timer=timer), []
    fight.you.blocks = 99
    for _round in range(8):
        counts.append(sum("roll" in action for action in bots_act_while(fight.start(), TIMED)))
    assert max(counts) == rolls


def test_a_bot_buys_and_equips_what_is_better_and_leaves_the_partys_choices_alone():
    kit = Kit(bought=["Cork Popper"], equipped=["Cork Popper"])
    table = Table(battles=[won(boss) for boss in range(1, 8)], kits=[kit], boss=3, timer=15)
    list(bots_act_while(table, [Stage.PREPARING]))
    (sheet,) = table.state.sheets()
    assert {item.kind for item in sheet.equipped} == {"weapon", "charm", "super-art"}
    assert "Cork Popper" not in table.you.kit.equipped
    assert (sheet.debt, table.state.boss_number, table.state.timer) == (0, 3, 15)


def placed_from_a_last_roll(fight, dice):
    fight.start().show(dice)
    fight.you.round.rolls = 8
    row = fight.you.round.spaces
    list(bots_act_while(fight, [Stage.ROLLING]))
    return [" ".join(sorted(die.face for die in spaces.dice)) for spaces in row]


def test_a_bot_keeps_a_shoot_die_for_the_card_that_needs_it():
    fight = Fight("duck", "jump shoot")
    assert placed_from_a_last_roll(fight, "duck shoot jump dash dash EX-dash") == ["duck", "jump shoot"]


def test_a_bot_shoots_where_the_bosss_rules_make_it_count():
    fight = Fight("duck", "jump", effects=[on("shot", do("add-damage", -1), provided={"position": 1})])
    assert placed_from_a_last_roll(fight, "duck shoot jump dash dash EX-dash") == ["duck", "jump shoot"]


def test_a_bot_takes_a_finishing_shot_over_a_later_dodge():
    fight = Fight("duck", "shoot", health=1)
    assert placed_from_a_last_roll(fight, "duck shoot dash dash dash EX-dash")[0] == "duck shoot"


@pytest.mark.parametrize(
    ("icons", "is_double", "dice", "rolls", "chance"),
    [(1, False, 6, 2, 1 - (5 / 6) ** 18), (2, False, 2, 0, 2 / 36), (2, True, 3, 0, 16 / 216)],
)
def test_the_odds_of_dodging_one_card_are_exact(icons, is_double, dice, rolls, chance):
    stake = Stake(icons, faces=1, is_double=is_double, dodge=1, shot=0, finishes=False)
    assert prospect((stake,), icons, False, dice, rolls) == pytest.approx(chance)


def test_a_bot_revives_a_teammate():
    fight = Fight("duck", players=2)
    fight.you.health, fight.players[1].parries = 1, 1
    assert fight.assign("", "duck").sitting.automatic_move([1])[1]["revive"] == 0


@pytest.mark.parametrize("players", [1, *exhaustive(2, 3, 4)])
def test_bots_usually_beat_the_first_boss(players):
    assert sum(bots_play(players, str(seed)).state.stage is Stage.WON for seed in range(4)) >= 3


def test_a_battle_that_neither_side_can_win_is_lost_after_100_rounds():
    effects = [on("hit", do("prevent")), on("round-start", do("heal-boss", 9))]
    state = bots_play(1, pack=pack_with([attack("duck")], effects=effects), timer=10).state
    assert (state.stage, state.round) == (Stage.LOST, 100)


def test_cards_that_draw_each_other_stop_after_40_plays():
    echo = {"name": "Echo", "copies": 2, "effect": on("played", do("draw-wallop"))}
    fight = Fight("duck", wallops=[echo])
    fight.hand("Echo")
    fight.state.wallop_pile.cards = [fight.card("Echo")]
    assert sum("wallop" in action for action in bots_act_while(fight, [Stage.BETWEEN])) == 40


def every_effect(*triggers):
    counted = "set-damage add-damage heal gain-parry remove-time draw-wallop max-health prevent damage-boss"
    deeds = [do(verb, 2) for verb in (*counted.split(), "heal-boss")]
    deeds += [do(verb) for verb in ("lose-parry", "discard-wallop", "add-time")]
    deeds += [do("shoot"), do("supply", face="duck"), do("treat", face="dash", counts_as="shoot")]
    for when in triggers:
        for deed in deeds:
            with suppress(ValidationError):
                Effect(**(effect := on(when, deed, do("gain-parry"), cost=int(when == "activated"))))
                yield effect


POWERS = list(
    every_effect("shot", "activated", "battle-start", "round-start", "dodge", "hit", "parry-gained")
)


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from(POWERS), min_size=4, max_size=4),
    st.sampled_from(list(every_effect("played"))),
    st.integers(1, 2),
)
@pytest.mark.exhaustive
def test_bots_finish_a_battle_within_the_limits_whatever_the_effects(effects, played, players):
    attacks = [attack(card, 2) for card in ("duck", "duck shoot", WALLOP, PARRY)]
    wallops = [{"name": "Wild", "copies": 20, "effect": played}]
    pack = pack_with(attacks, health=4, effects=effects, wallops=wallops)
    state = bots_play(players, pack=pack, timer=10).state
    assert state.stage in OVER
    assert all(0 <= p.health <= p.full_health and 0 <= p.parries <= 3 for p in state.players)
