import random

import pytest

from common.chance import Chance
from games.wizards_cup.duels import Duels
from games.wizards_cup.game import GAME
from games.wizards_cup.guessing import sighting
from games.wizards_cup.sparring import Sparring
from games.wizards_cup.table import Side, Table
from tests.support.marks import seeds
from tests.support.wizards_cup import HOUSE, Match

WIZARDS = GAME.house_pack.wizards


def cards(*names):
    return [list(HOUSE).index(name) for name in names]


STEADY = cards("Kiln Warden", "Ember Widow", "Tide Turner", "Elder Yew", "Midnight Regent", "Dawn Herald")


def refereed(*lineups):
    table = Table([Side("", list(lineup[:5]), lineup[5]) for lineup in lineups])
    Duels(WIZARDS, table).play_unattended()
    return table


def bot_finishes(match, seat=0):
    while match.sitting.actions(seat):
        match.sitting.move(*match.sitting.automatic_move([seat]))
    return match.state.players[seat]


def test_imagined_rounds_nearly_always_end_as_refereed_ones_do():
    sparring, picker, agreed = Sparring(WIZARDS), random.Random(1), 0
    for _round in range(300):
        lineups = [tuple(picker.sample(range(18), 6)) for _side in range(2)]
        ours, theirs = (len(side.deck) + (side.zone is not None) for side in refereed(*lineups).sides)
        agreed += sparring.margin(*lineups) == ours - theirs
    assert agreed >= 294


def test_what_was_imagined_before_changes_no_round():
    """Or a seed would give another game in another process."""
    picker = random.Random(2)
    rounds = [[tuple(picker.sample(range(18), 6)) for _side in range(2)] for _round in range(200)]
    one, other = Sparring(WIZARDS), Sparring(WIZARDS)
    backwards = [-other.margin(theirs, ours) for ours, theirs in reversed(rounds)]
    assert [one.margin(ours, theirs) for ours, theirs in rounds] == backwards[::-1]


@pytest.mark.parametrize(
    ("fought", "discards", "deck", "waiting"),
    [
        (["Elder Yew", "Last Echo"], ["Elder Yew"], ["Elder Yew", "Last Echo"], None),
        (["Elder Yew"], ["Last Echo", "Elder Yew"], ["Elder Yew", "Last Echo"], None),
        (["Elder Yew"], ["Ferry Keeper", "Elder Yew"], ["Ferry Keeper"], "Elder Yew"),
        (["Moss Pruner"], ["Ember Widow"], ["Moss Pruner"], "Ember Widow"),
    ],
)
def test_an_order_is_read_from_the_duels_and_the_discards(fought, discards, deck, waiting):
    seen = sighting(WIZARDS, cards(*fought), cards(*discards))
    assert seen == (tuple(cards(*deck)), waiting and cards(waiting)[0])


def test_the_bot_varies_its_team_on_the_same_deal():
    teams = set()
    for seed in range(12):
        match = Match(GAME.house_pack)
        match.sitting.seed = str(seed)
        teams.add(frozenset(bot_finishes(match).team))
    assert len(teams) >= 3


def test_the_bot_beats_an_order_that_it_has_seen():
    won = 0
    for seed in range(10):
        match = Match(GAME.house_pack, str(seed)).choose(STEADY, STEADY).play(STEADY[:5], STEADY[:5])
        bot_finishes(match)
        match.move(1, keep=True)
        match.move(1, confirm=True)
        match.referee()
        bot = bot_finishes(match)
        won += refereed(list(dict.fromkeys([*bot.order, *bot.team])), STEADY).winners == [0]
    assert won >= 8


@pytest.mark.usefixtures("novice_wizards")
def test_the_bot_recalls_the_last_game_of_a_match():
    match = Match(best_of=3).game([5, 6, 7, 8, 9, 0], [10, 11, 12, 13, 14, 1])
    earlier = match.view(0)["you"]["earlier"]
    assert [played["this_game"] for played in earlier] == [False, False]
    assert earlier[-1]["sides"][1] == {"fought": [10], "discards": []}
    assert len(set(bot_finishes(match).team)) == 6


@pytest.mark.parametrize("seed", seeds(6, usual=1))
@pytest.mark.usefixtures("novice_wizards")
def test_the_bot_can_take_over_after_any_taps(seed):
    match, chance = Match(GAME.house_pack, str(seed), best_of=3), Chance(str(seed))
    while move := match.sitting.automatic_move([0, 1]):
        seat, action = move
        actions = match.sitting.actions(seat)
        assert action in actions
        match.sitting.move(seat, action if chance.below(3) else actions[chance.below(len(actions))])
    assert match.sitting.is_over
