import pytest

from games.cuphead.state import Stage
from tests.support.cuphead import (
    DUCK_CARD,
    HEAL_CARD,
    JUMP_CARD,
    PARRY_CARD,
    SHOT_CARD,
    TIME_CARD,
    WALLOP,
    Fight,
    do,
    on,
)


def holding(cards, *attacks, **setup):
    fight = Fight(*attacks, **setup)
    fight.hand(*cards)
    return fight


@pytest.mark.rules("CU-72", "CU-76", "CU-R17")
@pytest.mark.parametrize(("dice", "damage"), [("", 0), ("jump dash", 0), ("shoot", 1), ("EX-shoot shoot", 2)])
def test_an_icon_card_dodges_on_a_skipped_card_or_over_a_wrong_die(dice, damage):
    fight = holding([DUCK_CARD], "duck", "jump").assign(f"{dice} | jump")
    fight.play(DUCK_CARD)
    fight.referee()
    assert fight.standing == (3, 20 - damage)
    assert (fight.you.wallops, fight.state.wallop_pile.discards) == ([], [fight.card(DUCK_CARD)])


@pytest.mark.rules("CU-72", "CU-R17")
def test_two_players_can_make_up_a_teammates_dodge_between_them():
    fight = holding([DUCK_CARD], "jump duck", players=3)
    fight.hand(JUMP_CARD, seat=1)
    fight.assign("jump duck", "jump duck", "").act(0, done=True)
    fight.play(JUMP_CARD, 1, target=2)
    fight.play(DUCK_CARD, 0, target=2)
    fight.referee()
    assert fight.healths == [3, 3, 3]


@pytest.mark.rules("CU-73", "CU-74", "CU-R17")
def test_a_shoot_card_is_a_regular_shot_with_its_bonuses():
    fight = holding([SHOT_CARD] * 2, "shoot", effects=[on("shot", do("add-damage", 4))]).assign("EX-shoot")
    fight.play(SHOT_CARD)
    assert (fight.state.boss_health, fight.offers()) == (20 - 5, [])


@pytest.mark.rules("CU-72", "CU-73")
def test_a_shoot_card_also_dodges_a_card_that_needs_shoot():
    fight = holding([SHOT_CARD], "shoot").assign("")
    fight.play(SHOT_CARD)
    fight.referee()
    assert fight.standing == (3, 20)


@pytest.mark.rules("CU-R17")
@pytest.mark.parametrize(
    ("held", "card", "dice"),
    [
        (SHOT_CARD, "duck", "duck jump"),
        (SHOT_CARD, "duck", "duck shoot"),
        (SHOT_CARD, "duck", ""),
        (SHOT_CARD, "duck jump", "duck jump"),
        (DUCK_CARD, "duck jump", ""),
        (DUCK_CARD, "duck", "duck"),
        (HEAL_CARD, "duck", ""),
    ],
)
def test_nobody_is_asked_about_a_card_that_is_no_use_or_can_wait(held, card, dice):
    assert holding([held], card).assign(dice).state.stage is Stage.BETWEEN


@pytest.mark.rules("CU-71", "CU-R10")
@pytest.mark.parametrize("at_once", [True, False])
def test_a_card_just_drawn_may_shoot_from_that_cards_space_before_the_boss_is_checked(at_once):
    fight = Fight(WALLOP, "duck", health=1)
    fight.state.wallop_pile.cards = [fight.card(SHOT_CARD)]
    fight.assign("diamond")
    if at_once:
        fight.play(SHOT_CARD)
    fight.carry_on()
    assert (fight.state.phase_number, fight.you.health, len(fight.you.wallops)) == (
        (2, 3, 0) if at_once else (1, 2, 1)
    )


@pytest.mark.rules("CU-75", "CU-R5", "CU-R16", "CU-R18")
def test_the_other_cards_are_played_while_the_clock_is_stopped_and_never_past_a_limit():
    cards = [HEAL_CARD, TIME_CARD, PARRY_CARD]
    fight = holding(cards * 3, "duck")
    fight.you.health, fight.you.parries, fight.state.time_tokens = 2, 2, 1
    assert fight.start().values("wallop") == []
    fight.round("duck")
    for card in cards:
        fight.play(card)
    assert (fight.you.health, fight.you.parries, fight.state.time_tokens) == (3, 3, 0)
    assert (len(fight.you.wallops), fight.values("wallop")) == (6, [])


@pytest.mark.rules("CU-R10", "CU-R18")
def test_healing_comes_before_the_hit_or_not_at_all():
    healed, too_late = (holding([HEAL_CARD], "duck") for _way in range(2))
    for fight in (healed, too_late):
        fight.you.health = 1
        fight.assign("")
    healed.play(HEAL_CARD)
    healed.referee()
    too_late.act(done=True)
    too_late.referee()
    assert (healed.state.stage, healed.you.health, too_late.state.stage) == (Stage.BETWEEN, 1, Stage.LOST)


def test_a_solo_player_is_offered_the_token_that_would_rescue_them():
    fight = holding([PARRY_CARD], "duck")
    fight.you.health, fight.you.parries = 1, 2
    fight.assign("").play(PARRY_CARD)
    fight.referee()
    assert (fight.state.stage, fight.you.health) == (Stage.BETWEEN, 1)


@pytest.mark.rules("CU-R18")
def test_there_is_a_last_chance_before_the_score_is_counted():
    fight = holding([TIME_CARD], "duck", health=1, phases=1)
    fight.state.time_tokens = 1
    fight.assign("duck shoot").play(TIME_CARD)
    fight.referee()
    assert fight.view()["outcome"]["score"] == 30


@pytest.mark.rules("CU-77", "CU-R18")
def test_the_discards_come_back_and_then_there_is_nothing_to_draw():
    fight = Fight(WALLOP, WALLOP)
    fight.state.wallop_pile.cards, fight.state.wallop_pile.discards = [], [fight.card(TIME_CARD)]
    assert fight.round("diamond | diamond").you.wallops == [fight.card(TIME_CARD)]
