from typing import get_args

import pytest

from games.golden_cup.effects import Count, Deed, Trigger
from games.golden_cup.wording import effect_text
from tests.support.golden_cup import (
    BLANK,
    ICONS,
    act,
    card,
    do,
    effect,
    end_on,
    enlist,
    goals,
    hold,
    icons,
    match,
    next_round,
    offered,
    play,
    put,
    seen,
    start,
    team,
)

FAME = do("fame")
RELEASE = card(effect("played", do("discard-champion")))


@pytest.mark.rules("GC-25", "GC-60", "GC-61", "GC-78")
@pytest.mark.parametrize(("amount", "fame"), [(3, 8), (-2, 3), (-7, 0)])
def test_an_immediate_effect_applies_once(amount, fame):
    game = start()
    play(game, card(effect("played", do("fame", amount))))
    assert seen(game, "fame") == fame
    play(game, BLANK)
    next_round(game)
    assert seen(game, "fame") == fame + 2


@pytest.mark.rules("GC-E7", "GC-82", "GC-92")
def test_a_cards_own_icon_sets_off_its_trigger_and_so_does_each_later_one():
    game = start()
    trigger = effect("icon-played", do("improve", token="attack"), icon="Magic")
    play(game, card(effect("played", do("add-token", value=-1)), trigger, icons="Magic"))
    assert seen(game, "tokens") == [-1, -1, 3, 4]
    play(game, card(icons="Power"))
    act(game, 1, play=hold(game, 1, card(icons="Magic"))[0])
    assert seen(game, "tokens") == [-1, -1, 3, 4]
    play(game, card(icons="Power Magic"))
    assert seen(game, "tokens") == [-1, -1, 4, 4]


@pytest.mark.rules("GC-R17")
def test_a_repeated_icon_triggers_twice():
    game = start()
    enlist(game, 0, card(effect("icon-played", FAME, icon="Magic")))
    play(game, card(icons="Magic Speed Magic"))
    assert seen(game, "fame") == 7


@pytest.mark.rules("GC-R20")
def test_immediate_effects_come_in_printed_order_and_then_triggers_by_the_age_of_their_cards():
    def adds(value, when="icon-played", **keys):
        return effect(when, do("add-token", value=value), **keys)

    game = start()
    enlist(game, 0, card(adds(-2, icon="Speed")), card(adds(-3, icon="Power")))
    new = card(adds(-4, icon="Power"), adds(3, "played"), adds(1, "played"), icons="Power Speed")
    told = act(game, 0, play=hold(game, 0, new)[0])
    order = [line.split()[-1] for line in told if " adds " in line]
    assert order == ["3.", "1.", "−2.", "−3.", "−4."]


@pytest.mark.rules("GC-86", "GC-87")
@pytest.mark.parametrize(
    ("kind", "choices"),
    [("attack", {1: 2, 2: 3}), ("defense", {-2: -3, -1: -2}), (None, {-2: -3, -1: -2, 1: 2, 2: 3})],
)
def test_the_player_picks_which_token_of_the_type_improves_by_one(kind, choices):
    game = start()
    put(game, 0, tokens=[-2, -1, 1, 2, 4])
    play(game, card(effect("played", do("improve", token=kind))))
    assert {action["improve"]: action["to"] for action in game.actions(0)} == choices
    old = max(choices)
    act(game, 0, improve=old)
    assert seen(game, "tokens") == sorted(
        choices[old] if value == old else value for value in [-2, -1, 1, 2, 4]
    )


@pytest.mark.rules("GC-R6")
def test_a_deed_that_cannot_be_done_is_lost_and_the_rest_go_ahead():
    game = start()
    put(game, 0, tokens=[4])
    play(game, card(effect("played", do("discard-token", token="defense"), do("improve"), FAME)))
    assert (seen(game, "tokens"), seen(game, "fame"), offered(game, "finish")) == ([4], 6, [True])


@pytest.mark.rules("GC-83", "GC-R16")
def test_a_card_that_discards_a_champion_needs_another_in_the_team():
    game = start()
    release, blank = hold(game, 0, RELEASE, BLANK)
    assert offered(game, "play") == [blank]
    first, second = enlist(game, 0, BLANK, BLANK)
    act(game, 0, play=release)
    assert [action.get("release") for action in game.actions(0)] == [first, second]
    act(game, 0, release=second)
    assert team(game) == [first, release]


@pytest.mark.rules("GC-R16")
def test_a_discarded_champion_stops_counting_but_what_it_gave_stays():
    game = start()
    gifts = effect("played", do("fame", 2), do("add-token", value=3))
    lasting = effect("income", do("coins")), effect("icon-played", FAME, icon="Cunning")
    play(game, card(gifts, *lasting, icons="Magic"))
    play(game, RELEASE)
    play(game, card(effect("played", FAME, for_each=icons("Magic"))))
    assert (seen(game, "fame"), seen(game, "tokens")) == (7, [-1, 2, 3, 4])
    next_round(game)
    assert seen(game, "coins") == 4


@pytest.mark.rules("GC-82", "GC-88", "GC-96", "GC-R19")
@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (icons("Power"), 5),
        (icons("Magic"), 0),
        (icons("Power", per=2), 2),
        (icons("Power", most=3), 3),
        (icons("Power", per=2, most=3), 2),
        ({"count": "different-icons"}, 3),
        ({"count": "champions"}, 4),
        ({"count": "champions", "deck": "silver"}, 2),
        ({"count": "champions", "deck": "gold"}, 1),
        ({"count": "champions", "effect_type": "permanent"}, 2),
        ({"count": "champions", "effect_type": "immediate"}, 1),
        ({"count": "champions", "effect_type": "shooting"}, 1),
        ({"count": "champions", "effect_type": "end-game"}, 0),
        ({"count": "champions", "deck": "silver", "effect_type": "permanent"}, 1),
        ({"count": "effect-types"}, 3),
        ({"count": "tokens"}, 5),
        ({"count": "tokens", "token": "attack"}, 3),
        ({"count": "tokens", "token": "defense"}, 2),
        ({"count": "tokens", "value": 2}, 2),
        ({"count": "tokens", "value": -2}, 1),
        ({"count": "scout-level"}, 3),
        ({"count": "stadium-level"}, 2),
        ({"count": "sets", "icons": ["Power", "Speed"]}, 3),
        ({"count": "sets", "icons": ["Power", "Power", "Speed"]}, 2),
        ({"count": "sets", "icons": ["Power", "Magic"]}, 0),
    ],
    ids=str,
)
def test_each_count_repeats_an_effect_for_the_players_own_team(count, expected):
    game, permanent = start(), effect("you-win", FAME)
    enlist(game, 1, card(icons="Power Magic", deck="gold"))
    enlist(
        game,
        0,
        card(permanent, permanent, icons="Power Power Speed", deck="silver"),
        card(effect("misses", FAME), icons="Power Speed", deck="silver"),
        card(permanent, icons="Power Speed Skill", deck="gold"),
    )
    put(game, 0, tokens=[-2, -1, 2, 2, 4], scout="gold", stadium="silver")
    play(game, card(effect("played", do("fame", 2), for_each=count), icons="Power"))
    assert seen(game, "fame") == 5 + 2 * expected


@pytest.mark.rules("GC-82", "GC-95")
@pytest.mark.parametrize(
    ("condition", "applies"),
    [
        (icons("Magic", at_least=2), [0, 1, 1, 1]),
        (icons("Magic", at_most=2), [1, 1, 0, 0]),
        (icons("Magic", at_least=2, at_most=3), [0, 1, 1, 0]),
        (icons("Power", at_most=0), [1, 1, 1, 1]),
        (icons("Magic", at_most=0), [0, 0, 0, 0]),
        ({"count": "champions", "at_least": 2}, [0, 1, 1, 1]),
    ],
    ids=str,
)
def test_a_condition_is_checked_as_each_of_four_like_cards_is_played(condition, applies):
    game, gained = start(), []
    for _card in applies:
        play(game, card(effect("played", FAME, provided=condition), icons="Magic"))
        gained.append(seen(game, "fame") - 5 - sum(gained))
    assert gained == applies


@pytest.mark.rules("GC-91", "GC-104", "GC-R13")
def test_a_whole_bundle_is_received_for_each_icon_with_no_limit_on_fame_or_sponsors():
    game = start()
    enlist(game, 0, card(icons="Skill Skill"))
    bundle = do("fame", 12), do("fame", 8), do("sponsor", 4), do("add-token", value=1)
    play(game, card(effect("played", *bundle, for_each=icons("Skill")), icons="Skill"))
    assert (seen(game, "fame"), seen(game, "sponsors")) == (65, 12)
    assert seen(game, "tokens") == [-1, 1, 1, 1, 2, 4]


@pytest.mark.rules("GC-94", "GC-R13", "GC-R15")
def test_a_die_is_rolled_for_each_icon_even_on_the_bench_and_past_the_four_in_the_box():
    game = start()
    shooter = card(effect("shoots", do("dice"), for_each=icons("Speed")), icons="Speed")
    enlist(game, 0, shooter, BLANK, BLANK, card(icons="Speed"), card(icons="Speed Speed"))
    match(game, "A4", [1, 1, 1, 1, 6])
    assert goals(game) == (1, 0)


@pytest.mark.rules("GC-106")
@pytest.mark.parametrize(("others", "dice", "scored"), [(ICONS[:4], [], 1), (ICONS[1:], [1], 0)])
def test_with_all_five_icons_a_shot_scores_with_no_roll(others, dice, scored):
    game = start()
    sure = effect("shoots", do("score"), provided={"count": "different-icons", "at_least": 5})
    enlist(game, 0, card(sure, icons="Magic"), card(icons=" ".join(others)))
    match(game, "A2 A4", [1, *dice])
    assert goals(game) == (scored, 0)


@pytest.mark.rules("GC-98")
@pytest.mark.parametrize(("only", "other"), [("stadium", "scout"), ("scout", "stadium")])
def test_a_trigger_can_wait_for_one_kind_of_development(only, other):
    game = start()
    enlist(game, 0, card(effect("develops", do("sponsor", -1), only=only)))
    put(game, 0, coins=7)
    act(game, 1, develop=only)
    act(game, 0, develop=other)
    assert seen(game, "sponsors") == 0
    act(game, 0, develop=only)
    assert seen(game, "sponsors") == -1


@pytest.mark.rules("GC-103")
def test_a_trigger_can_reward_either_development():
    game = start()
    enlist(game, 0, card(effect("develops", do("improve", token="attack"), do("sponsor"))))
    put(game, 0, coins=7)
    act(game, 0, develop="scout")
    assert (seen(game, "tokens"), seen(game, "sponsors")) == ([-1, 3, 4], 1)
    act(game, 0, develop="stadium")
    assert (seen(game, "tokens"), seen(game, "sponsors")) == ([-1, 4, 4], 2)


@pytest.mark.rules("GC-80", "GC-107")
def test_a_coin_comes_every_round_for_every_two_icons():
    game, coins = start(), []
    play(game, card(effect("income", do("coins"), for_each=icons("Skill", per=2)), icons="Skill"))
    for _round in range(4):
        next_round(game)
        coins.append(seen(game, "coins"))
        enlist(game, 0, card(icons="Skill"))
    assert coins == [4, 5, 5, 6]


@pytest.mark.rules("GC-21")
def test_a_sponsor_token_taken_at_income_waits_for_the_next():
    game, coins = start(), []
    enlist(game, 0, card(effect("income", do("sponsor"))))
    for _round in range(3):
        next_round(game)
        coins.append(seen(game, "coins"))
    assert coins == [4, 5, 5]


@pytest.mark.rules("GC-R15")
def test_a_benched_champion_still_works_outside_matches():
    game = start()
    effects = effect("income", do("coins", 2)), effect("develops", FAME), effect("end", do("fame", 7))
    enlist(game, 0, *[BLANK] * 4, card(*effects))
    next_round(game)
    assert seen(game, "coins") == 6
    act(game, 0, develop="scout")
    assert seen(game, "fame") == 5 + 2 + 1
    assert seen(end_on(game, 10, 10), "fame") == 10 + 7 + 1  # 6 coins are worth 1 more than 4


@pytest.mark.rules("GC-77", "GC-101", "GC-102", "GC-105", "GC-R19")
@pytest.mark.parametrize(
    ("count", "fame"),
    [
        ({"count": "different-icons"}, 5),
        ({"count": "effect-types"}, 4),
        ({"count": "champions", "effect_type": "permanent"}, 3),
    ],
    ids=str,
)
def test_end_game_counts_find_five_icons_and_four_types_of_effect(count, fame):
    game, nothing = start(), do("fame", 0)
    enlist(
        game,
        0,
        card(effect("end", FAME, for_each=count), icons="Power Speed"),
        card(
            effect("played", nothing),
            effect("shoots", nothing),
            effect("scores", nothing),
            icons="Speed Skill",
        ),
        card(effect("income", nothing), effect("develops", nothing), icons="Cunning Magic"),
        card(effect("you-score", nothing), icons="Magic"),
        card(effect("icon-played", nothing, icon="Magic"), icons="Power"),
    )
    assert seen(end_on(game, 10, 10), "fame") == 10 + fame


SAMPLES = [
    (effect("played", do("add-token", value=-2)), ["played", "add Defense −2"]),
    (effect("played", do("discard-champion")), ["discard another Champion"]),
    (effect("shoots", do("dice", 2), for_each=icons("Speed")), ["shoots", "2 extra dice", "each Speed icon"]),
    (
        effect("shoots", do("score"), provided={"count": "different-icons", "at_least": 5}),
        ["5 or more different icons", "no roll"],
    ),
    (effect("scores", FAME, for_each={"count": "scout-level"}), ["it scores", "+1 Fame", "each Scout level"]),
    (effect("misses", do("discard-token", token="attack")), ["misses", "discard an Attack token"]),
    (
        effect("income", do("coins"), for_each=icons("Skill", per=2)),
        ["income", "+1 coin ", "every 2 Skill icons"],
    ),
    (
        effect("icon-played", do("improve", 2, token="defense"), icon="Magic"),
        ["Magic", "a Defense token by 2"],
    ),
    (effect("develops", do("sponsor", -1), only="stadium"), ["develop your Stadium", "−1 Sponsor"]),
    (effect("develops", do("improve"), do("sponsor")), ["Scout or Stadium", "any token by 1", "+1 Sponsor"]),
    (effect("you-attack", do("attack")), ["you attack", "+1 to your Attack"]),
    (effect("opponent-attacks", do("attack", -1)), ["opponent attacks", "−1 to their Attack"]),
    (effect("you-defend", do("defense-per-token")), ["your Defense", "+1", "each Defense token"]),
    (effect("you-defend", do("defense-per-attack", 2)), ["your Defense", "+2", "in all"]),
    (
        effect("you-score", FAME, provided={"count": "tokens", "token": "defense", "at_most": 2}),
        ["you score", "at most 2 Defense tokens"],
    ),
    (
        effect("you-win", FAME, provided={"count": "tokens", "value": 4, "at_least": 2, "at_most": 3}),
        ["you win", "2 to 3 Attack 4 tokens"],
    ),
    (effect("you-draw", FAME, for_each={"count": "stadium-level"}), ["you draw", "each Stadium level"]),
    (
        effect("you-lose", do("fame", -2), for_each={"count": "effect-types"}),
        ["you lose", "−2 Fame", "effect type"],
    ),
    (
        effect(
            "end",
            FAME,
            for_each={"count": "champions", "deck": "gold", "effect_type": "permanent", "most": 3},
        ),
        ["end", "each Gold Champion with a permanent effect", "at most 3"],
    ),
    (effect("end", FAME, for_each={"count": "sets", "icons": ["Power", "Skill"]}), ["set of Power + Skill"]),
]


@pytest.mark.parametrize(("sample", "phrases"), SAMPLES, ids=[phrases[-1] for _sample, phrases in SAMPLES])
def test_a_cards_text_states_every_part_of_its_effect(sample, phrases):
    assert [phrase for phrase in phrases if phrase not in effect_text(sample)] == []


def test_the_samples_use_every_word_of_the_vocabulary():
    effects = [sample for sample, _phrases in SAMPLES]
    counts = {count.count for sample in effects for count in (sample.provided, sample.for_each) if count}
    assert {sample.when for sample in effects} == set(get_args(Trigger))
    assert {deed.do for sample in effects for deed in sample.deeds} == set(
        get_args(Deed.model_fields["do"].annotation)
    )
    assert counts == set(get_args(Count.model_fields["count"].annotation))


def test_the_table_sees_the_text_of_all_of_a_champions_effects():
    game = start()
    enlist(game, 0, card(effect("shoots", do("dice")), effect("end", do("fame", 2))))
    assert seen(game, "champions")[0]["text"] == "When it shoots: roll an extra die. At the end: +2 Fame."


@pytest.mark.rules("GC-104")
def test_the_text_of_a_bundle_does_not_tie_the_count_to_its_last_deed():
    text = effect_text(effect("played", do("sponsor"), do("fame"), for_each=icons("Power")))
    assert text == "When played, for each Power icon: take a +1 Sponsor token, +1 Fame."
