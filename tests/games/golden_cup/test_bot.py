from itertools import permutations

import pytest

from common.chance import Chance
from games.golden_cup.bot_odds import Defense, Goals, odds_of, shots_by_slot
from games.golden_cup.bot_team import Team
from games.golden_cup.game import GAME
from games.golden_cup.match import Drawn, Pitch, Squad, resolve
from games.golden_cup.state import Task
from tests.support.golden_cup import (
    BLANK,
    act,
    card,
    do,
    effect,
    enlist,
    finish_buying,
    hold,
    icons,
    put,
    start,
    view,
)
from tests.support.playing import sit_down

STRIKER = card(effect("played", do("add-token", value=4), do("add-token", value=4)))
BANKER = card(effect("income", do("coins", 2)))
LEGEND = card(effect("end", do("fame", 5)))


def chosen(game, seed="bot"):
    return GAME.bot(view(game, 0), game.actions(0), Chance(seed))


def buying(in_round, coins, *cards):
    game = start(in_round=in_round)
    put(game, 0, coins=coins)
    return game, hold(game, 0, *cards)


def test_a_strong_bronze_card_is_played_at_once_and_a_blank_hand_is_not():
    game, (_blank, striker) = buying(1, 4, BLANK, STRIKER)
    assert chosen(game).get("play") == striker
    game, _cards = buying(1, 4, BLANK, BLANK)
    assert "develop" in chosen(game)


@pytest.mark.parametrize(("in_round", "wanted"), [(1, 0), (6, 1)])
def test_income_is_for_early_rounds_and_fame_for_late_ones(in_round, wanted):
    game, cards = buying(in_round, 3, BANKER, LEGEND)
    assert chosen(game).get("play") == cards[wanted]


def test_it_keeps_a_strong_card_and_discards_a_weak_one():
    game, (_striker, blank) = buying(2, 0, STRIKER, BLANK)
    put(game, 0, task=Task.SETUP)
    assert chosen(game).get("discard") == blank
    act(game, 0, discard=blank)
    assert "draw" in chosen(game)


def test_it_gives_up_the_champion_that_has_nothing_more_to_give():
    game, (usurper,) = buying(3, 4, card(effect("played", do("discard-champion"))))
    _legend, spent, _banker = enlist(game, 0, LEGEND, STRIKER, BANKER)
    act(game, 0, play=usurper)
    assert chosen(game)["release"] == spent


def test_extra_dice_go_to_the_slot_that_will_shoot():
    game = start()
    _blank, sharp = enlist(game, 0, BLANK, card(effect("shoots", do("dice", 2))))
    put(game, 0, tokens=[3, 3, 3])
    put(game, 1, tokens=[2])
    finish_buying(game)
    while any("place" in action for action in game.actions(0)):
        game.move(0, chosen(game))
    assert view(game, 0)["you"]["slots"][2] == sharp


def test_its_choices_owe_nothing_to_chance():
    game = sit_down(GAME, 1, "1", GAME.house_pack)
    while move := game.automatic_move([0]):
        assert move[0] != 0 or chosen(game, "another") == move[1]
        game.move(*move)


@pytest.mark.parametrize(
    "count",
    [
        icons("Power"),
        {"count": "different-icons"},
        {"count": "sets", "icons": ["Power", "Magic"]},
        {"count": "champions", "deck": "silver"},
        {"count": "champions", "effect_type": "permanent"},
        {"count": "effect-types"},
        {"count": "tokens", "token": "attack", "per": 2},
        {"count": "tokens", "value": 4},
        {"count": "scout-level", "most": 2},
        {"count": "stadium-level"},
    ],
    ids=lambda count: count["count"],
)
def test_it_counts_a_team_as_the_referee_does(count):
    game = start()
    counting = card(effect("end", do("fame"), for_each=count), icons="Power Magic", deck="silver")
    enlist(game, 0, counting, card(icons="Power"), BANKER)
    put(game, 0, scout="gold", stadium="silver")
    team = Team.seen_in(view(game, 0))
    [written] = team.champions[0]["effects"]
    assert team.times(written) == written["times"] > 0


def test_the_shots_expected_of_one_attack_are_those_of_every_order_of_the_bag():
    squads = [Squad("A", [4]), Squad("B", [-1], defense_per_token=1)]
    pitch, shots = Pitch(2, GAME.house_pack.slot_faces), [0.0] * 4
    for order in permutations([Drawn(0, 4), Drawn(1, -1)]):
        [shot] = (drawn.shot for drawn in resolve(order, squads, pitch, Chance("dice")) if drawn.shot)
        shots[shot.slot] += 0.5
    assert list(shots_by_slot((4,), Defense((1,), per_token=1))) == shots == [0, 0.5, 0, 0.5]


def test_equal_sides_have_equal_odds_and_more_goals_better_ones():
    level, ahead = odds_of(Goals(1, 0.5), Goals(1, 0.5)), odds_of(Goals(2, 0.5), Goals(1, 0.5))
    assert level.win == level.loss == pytest.approx(0.3085, abs=1e-4)  # half a standard deviation
    assert ahead.win == pytest.approx(0.6915, abs=1e-4)
