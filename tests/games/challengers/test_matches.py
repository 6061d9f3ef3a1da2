import pytest

from common.chance import Chance
from games.challengers.beach import Half
from games.challengers.match import begin
from tests.support.challengers import SIX_NAMES, WALL, Bout, attacking, boost, card, do, holding, move, on

FAN = do("fans")


@pytest.mark.rules("CH-31")
def test_both_decks_are_shuffled():
    halves = begin([Half(name, list(range(20))) for name in "ab"], 1, 0, Chance("1")).halves
    assert len({tuple(range(20)), *(tuple(half.deck) for half in halves)}) == 3
    assert [sorted(half.deck) for half in halves] == [list(range(20))] * 2


@pytest.mark.rules("CH-35", "CH-36", "CH-61")
def test_the_starters_top_card_takes_the_flag_and_has_its_effect():
    bout = Bout([card(3, on("revealed", FAN), on("flag-won", do("fans", 2))), 9], [1])
    assert bout.powers([bout.first.holder.card, *bout.first.deck]) == [3, 9]
    assert bout.first.fans == 3


@pytest.mark.rules("CH-R10")
def test_the_opening_card_is_not_attacking():
    bonuses = [on("revealed", do("power", 1)), on("holding", do("power", 2)), on("attacking", do("power", 4))]
    bout = Bout([card(0, *bonuses, on("no-flag", FAN))], [])
    assert (bout.match.total(0), bout.first.fans) == (3, 0)


@pytest.mark.rules("CH-R10")
def test_an_opening_card_that_leaves_has_not_failed_an_attack():
    bout = Bout([card(1, on("revealed", move("this", "exhaust")), on("no-flag", FAN)), 5], [])
    assert (bout.match.total(0), bout.first.fans) == (5, 0)


@pytest.mark.rules("CH-E7", "CH-37", "CH-38", "CH-39", "CH-40", "CH-41", "CH-42", "CH-R7")
def test_an_attack_stops_on_reaching_the_holder_and_its_last_card_defends_alone():
    bout = Bout([4], [1, 1, 2, 9])
    assert bout.powers([bout.second.holder.card]) == [2]
    assert (bout.powers(bout.second.beneath), bout.powers(bout.second.deck)) == ([1, 1], [9])
    assert (bout.match.total(1), bout.beach.winner) == (2, 1)


@pytest.mark.rules("CH-43", "CH-46")
def test_the_beaten_holder_is_benched_with_the_cards_beneath_it_and_its_owner_attacks():
    bout = Bout([4, 2], [1, 1, 2, 9])
    assert (bout.powers(bout.first.bench), sorted(bout.powers(bout.second.bench))) == ([4, 2], [1, 1, 2])
    assert bout.powers([bout.second.holder.card]) == [9]


@pytest.mark.rules("CH-R7")
def test_even_a_holder_with_no_power_must_be_attacked_with_a_card():
    assert Bout([0], []).beach.winner == 0
    assert Bout([0], [0]).beach.winner == 1


@pytest.mark.rules("CH-47", "CH-R13")
def test_an_attack_that_falls_short_loses_and_is_not_benched():
    bout = Bout([4], [1, 2])
    assert (bout.beach.winner, bout.second.bench) == (0, [])


@pytest.mark.rules("CH-R13")
@pytest.mark.parametrize("first", [[2, 1, 1], {"deck": [2, 9], "bench": SIX_NAMES}])
def test_a_capture_with_the_last_card_can_win(first):
    assert Bout(first, [3]).beach.winner == 1


@pytest.mark.rules("CH-E8", "CH-44", "CH-45", "CH-48")
@pytest.mark.parametrize(
    ("bench", "benched", "winner"),
    [
        (SIX_NAMES, 11, 0),
        (SIX_NAMES, card(1, name="Plain 11"), 0),
        (SIX_NAMES, 1, 1),
        (SIX_NAMES[1:] * 2, 1, 0),
    ],
)
def test_a_bench_seats_six_names(bench, benched, winner):
    assert Bout({"deck": [benched, WALL], "bench": bench}, [20]).beach.winner == winner


@pytest.mark.rules("CH-51")
def test_a_deck_is_gathered_from_wherever_its_cards_lie():
    bout = Bout([4], {"deck": [1, 3, 5], "bench": [6], "exhaust": [7]})
    assert sorted(bout.powers(bout.second.gathered())) == [1, 3, 5, 6, 7]


@pytest.mark.rules("CH-38", "CH-62")
def test_an_immediate_bonus_counts_in_the_attack_and_stays_with_the_flag():
    assert Bout([5], [card(2, on("revealed", do("power", 3)))]).match.total(1) == 5


@pytest.mark.rules("CH-61")
def test_an_effect_goes_as_far_as_it_can():
    hero = card(1, on("revealed", move("bench", "exhaust", 3), FAN))
    bout = Bout({"deck": [hero], "bench": [2]}, [])
    assert (bout.powers(bout.first.exhaust), bout.first.fans) == ([2], 1)


@pytest.mark.rules("CH-63")
def test_an_attack_bonus_ends_when_the_flag_is_taken():
    hero = card(1, on("attacking", boost(2)))
    assert attacking(hero, 1) == 6
    bout = Bout([6, 1], [hero, 1, 2])
    assert bout.powers(bout.first.bench) == [6, 1]
    assert (bout.match.total(1), bout.beach.winner) == (2, 1)


@pytest.mark.rules("CH-64", "CH-65", "CH-R12")
@pytest.mark.parametrize(("zone", "copies", "power"), [("bench", 1, 3), ("bench", 3, 7), ("exhaust", 1, 1)])
def test_bench_bonuses_add_up_and_come_only_from_the_bench(zone, copies, power):
    assert attacking(1, **{zone: [card(1, on("on-the-bench", boost(2)))] * copies}) == power


@pytest.mark.rules("CH-64")
def test_a_bench_bonus_helps_the_very_next_attack():
    assert Bout([card(1, on("on-the-bench", boost(2))), 1], [3]).beach.winner == 0


@pytest.mark.rules("CH-39", "CH-66")
def test_a_possession_bonus_counts_only_under_the_flag():
    hero = card(2, on("holding", do("power", 3)))
    assert (attacking(hero), holding(hero)) == (2, 5)
    assert [Bout([hero], [power]).beach.winner for power in (4, 5)] == [0, 1]


@pytest.mark.rules("CH-67", "CH-R11")
@pytest.mark.parametrize(("holder", "fans"), [(2, 0), (3, 1), (9, 1)])
def test_no_flag_win_comes_once_and_only_to_a_card_that_fails(holder, fans):
    assert Bout([holder], [card(2, on("no-flag", FAN)), 1, 1]).second.fans == fans


@pytest.mark.rules("CH-R11")
def test_no_flag_win_can_keep_an_attack_alive():
    hero = card(1, on("no-flag", move("exhaust", "deck-top")))
    assert Bout([4], {"deck": [hero], "exhaust": [3]}).beach.winner == 1


@pytest.mark.rules("CH-68", "CH-R12")
def test_flag_loss_is_only_for_the_card_that_held_the_flag():
    hero = card(2, on("flag-lost", FAN), on("holding", boost(5)))
    assert Bout([hero], [7]).first.fans == 1
    beneath = Bout([3, 1], [hero, 1])
    assert (beneath.second.fans, beneath.beach.winner) == (0, 0)


@pytest.mark.rules("CH-69", "CH-R8")
def test_a_capture_runs_from_the_reveal_through_loss_and_gain_to_the_bench():
    loser = card(3, on("flag-lost", do("fans", 2)), on("benched", do("fans", 4)))
    taker = card(1, on("flag-won", do("fans", 3)), on("revealed", FAN, do("power", 2)))
    story = Bout([loser, 0], [taker]).story
    moments = ["fans: 1", "takes the flag", "fans: 2", "fans: 3", "fans: 4", "reveals Plain 0"]
    assert sorted(moments, key=story.index) == moments


@pytest.mark.rules("CH-R9")
@pytest.mark.parametrize(("when", "power"), [("revealed", 2), ("attacking", 0)])
def test_only_immediate_bonuses_are_fixed(when, power):
    assert (
        attacking(card(0, on(when, do("power"), for_each={"count": "cards", "zone": "deck"})), 0, 0) == power
    )


@pytest.mark.rules("CH-R9")
def test_the_holder_is_worked_out_again_at_each_comparison():
    tiring = on(
        "holding", do("power", -1), for_each={"count": "cards", "zone": "attack", "whose": "opponent"}
    )
    bout = Bout([card(4, tiring)], [1, 1, 1, 1])
    assert (bout.beach.winner, len(bout.second.deck)) == (1, 2)


@pytest.mark.rules("CH-R9")
def test_power_is_never_below_nothing():
    assert attacking(3, card(1, on("revealed", do("power", -5)))) == 3


@pytest.mark.rules("CH-E5", "CH-75", "CH-R14")
def test_a_rainbow_card_gets_each_sets_bonus_in_its_own_time():
    bench = [
        card(1, on("on-the-bench", boost(cards={"set": "X"}, during="attack"))),
        card(1, on("on-the-bench", boost(cards={"set": "Y"}, during="possession"))),
    ]
    bout = Bout([2], {"deck": [card(1, set="Rainbow", every_icon=True)], "bench": bench})
    assert (bout.beach.winner, bout.match.total(1)) == (1, 2)
    assert "takes the flag with 2" in bout.story
    assert attacking(card(1, set="Z"), bench=bench) == 1


@pytest.mark.rules("CH-75")
def test_a_rainbow_card_is_a_target_for_any_set():
    hero = card(1, on("revealed", move("bench", "exhaust", cards={"set": "X"})))
    bout = Bout({"deck": [hero], "bench": [card(2, set="Y"), card(3, set="Rainbow", every_icon=True)]}, [])
    assert bout.powers(bout.first.exhaust) == [3]
