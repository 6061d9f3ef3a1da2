import pytest

from games.cuphead.effects import Effect
from games.cuphead.state import Stage
from games.cuphead.wording import effect_text
from tests.support.cuphead import DUCK_CARD, JUMP_CARD, PARRY, Fight, do, on, won

STING = do("damage-boss")
THREE_SHOTS = "duck shoot | parry shoot | jump EX-shoot"  # 1 + 1 + 2 damage


def damage_with(*effects, rounds=1, **setup):
    fight = Fight("duck", PARRY, "jump", "dash dash", health=90, effects=effects, **setup)
    for _round in range(rounds):
        fight.round(THREE_SHOTS)
    return 90 - fight.state.boss_health


@pytest.mark.rules("CU-9")
@pytest.mark.parametrize(
    ("when", "times"),
    [
        *[("battle-start", 1), ("phase-start", 1), ("round-start", 2), ("shot", 4), ("ex-shot", 2)],
        *[("dodge", 6), ("hit", 2), ("parry-gained", 2)],
    ],
)
def test_each_trigger_fires_as_often_as_its_moment_comes(when, times):
    assert damage_with(on(when, STING), rounds=2) == 2 * 4 + times


@pytest.mark.parametrize(
    ("keys", "times"),
    [
        ({"provided": {"icon": "parry"}}, 1),
        ({"provided": {"icons": 1}}, 3),
        ({"provided": {"icons": 2}}, 0),
        ({"provided": {"position": 3}}, 1),
        ({"provided": {"position": 3, "icon": "duck"}}, 0),
        ({"provided": {"shots": 1}}, 2),
        ({"provided": {"timer": 15}}, 3),
        ({"provided": {"timer": 20}}, 0),
        ({"requires": {"boss": 1, "grade": "B-"}}, 3),
        ({"requires": {"boss": 2}}, 0),
        ({"requires": {"grade": "B"}}, 0),
        ({"requires": {"purchase": True}}, 0),
    ],
)
def test_conditions(keys, times):
    setup = {"timer": 15, "battles": [won(1, health=3)], "boss": 1}
    assert damage_with(on("dodge", STING, **keys), **setup) == 4 + times


@pytest.mark.parametrize(
    ("span", "tokens"), [("round", [1, 2, 3]), ("phase", [1, 1, 2]), ("battle", [1, 1, 1])]
)
def test_a_limit_lasts_for_its_span(span, tokens):
    fight = Fight("duck", "duck", health=1, effects=[on("dodge", do("gain-parry"), once_per=span)])
    assert [fight.round(row).you.parries for row in ("duck | duck", "duck shoot", "duck | duck")] == tokens


@pytest.mark.rules("CU-39")
def test_damage_is_set_before_it_is_added_to_and_stops_at_nothing():
    assert damage_with(on("shot", do("add-damage", 2)), on("shot", do("set-damage", 3))) == 5 + 5 + 2
    assert damage_with(on("shot", do("add-damage", -3))) == 0 + 0 + 2


def test_a_lost_parry_token_stops_at_none():
    fight = Fight(PARRY, "duck", "duck", effects=[on("hit", do("lose-parry", 2))])
    fight.you.parries = 2
    assert fight.round("parry | | duck").you.parries == 2 + 1 - 2
    assert fight.round("parry | duck | duck").you.parries == 2
    fight.you.parries = 0
    assert fight.round("parry | | duck").you.parries == 0


def test_a_token_lost_to_the_last_hit_spoils_the_solo_rescue():
    fight = Fight("duck", effects=[on("hit", do("lose-parry"))])
    fight.you.health, fight.you.parries = 1, 3
    assert fight.round("").state.stage is Stage.LOST


def test_the_oldest_wallop_card_is_the_one_discarded():
    fight = Fight("dash", effects=[on("hit", do("discard-wallop"))])
    fight.hand(DUCK_CARD, JUMP_CARD)
    assert fight.round("").you.wallops == [fight.card(JUMP_CARD)]
    assert fight.state.wallop_pile.discards == [fight.card(DUCK_CARD)]


def test_each_player_can_cost_the_party_a_time_token():
    fight = Fight("duck", "duck", players=3, effects=[on("hit", do("add-time"), once_per="battle")])
    assert fight.round("", "duck", "duck | duck").state.time_tokens == 2


def test_a_seat_is_told_what_a_shot_would_do_on_each_card():
    effects = [
        on("shot", do("add-damage", 2), provided={"position": 2}),
        on("dodge", do("shoot"), provided={"icon": "jump"}),
    ]
    fight = Fight("duck", "duck", "jump", "jump duck", effects=effects).start()
    shots = [(shot["regular"], shot["ex"], shot["unarmed"]) for shot in fight.view()["outlook"]["shots"]]
    assert shots == [(1, 2, 0), (3, 2, 0), (1, 2, 1), (0, 0, 0)]
    assert fight.view(None)["outlook"] is None


def test_a_dodge_adds_a_shot_only_where_there_is_room():
    fight = Fight("duck", "duck", "duck duck", effects=[on("dodge", do("shoot"))])
    assert fight.round("duck | duck shoot | duck duck").standing == (3, 18)


@pytest.mark.rules("CU-R16")
@pytest.mark.parametrize(("change", "full"), [(1, 4), (-2, 1)])
def test_equipment_moves_the_cap_on_health(change, full):
    fight = Fight("duck", effects=[on("battle-start", do("max-health", change)), on("dodge", do("heal", 9))])
    assert fight.you.health == fight.round("duck").you.health == full


def test_a_hit_uses_up_only_one_way_of_blocking():
    fight = Fight("duck", effects=[on("hit", do("prevent"), once_per="battle")] * 2).round("")
    assert [power["spent"] for power in fight.view()["you"]["powers"][-2:]] == [True, False]


def test_a_blocked_hit_is_no_hit():
    fight = Fight("duck", "duck", effects=[on("hit", STING), on("hit", do("prevent"), once_per="battle")])
    assert fight.round("").standing == (2, 19)


@pytest.mark.parametrize(("when", "healths"), [("battle-start", [3, 3]), ("phase-start", [3, 2])])
def test_one_face_counts_as_another_for_as_long_as_its_trigger_says(when, healths):
    effect = on(when, do("treat", face="dash", counts_as="duck"), once_per="battle")
    fight = Fight("dash duck", "duck", health=1, effects=[effect])
    assert [fight.round("dash dash | duck shoot").you.health for _phase in range(2)] == healths


@pytest.mark.rules("CU-46")
@pytest.mark.parametrize(
    "deed", [do("prevent"), do("supply", face="duck"), do("treat", face="dash", counts_as="duck")]
)
def test_an_ability_is_offered_when_it_would_save_a_player_who_can_pay(deed):
    fight = Fight("duck", effects=[on("activated", deed, cost=2)])
    fight.you.parries = 3
    assert fight.assign("duck").state.stage is Stage.BETWEEN
    fight.assign("dash").act(urgent=True)
    fight.referee()
    assert (fight.you.health, fight.you.parries) == (3, 1)
    assert (fight.assign("dash").state.stage, fight.you.health) == (Stage.BETWEEN, 2)


def test_direct_damage_interrupts_a_round_only_to_finish_the_phase():
    fight = Fight("duck", "duck", "duck", health=4, effects=[on("activated", do("damage-boss", 2), cost=1)])
    fight.you.parries = 1
    assert fight.assign("duck shoot | duck shoot").view()["resolving"] == 2
    fight.act(urgent=True)
    fight.referee()
    assert (fight.state.phase_number, fight.you.health) == (2, 3)


def test_a_boss_felled_between_rounds_reveals_no_more_cards():
    fight = Fight("duck", health=1, phases=1, effects=[on("activated", STING, once_per="battle")])
    fight.act(urgent=False)
    fight.all_ready()
    assert (fight.state.stage, fight.state.round) == (Stage.WON, 0)


def test_a_boss_heals_neither_past_its_start_nor_from_nothing():
    fight = Fight("duck", health=3, effects=[on("round-start", do("heal-boss", 9))])
    assert fight.round("duck EX-shoot").start().state.boss_health == 3
    felled = Fight("duck", health=1, effects=[on("shot", do("heal-boss"))]).round("duck shoot")
    assert felled.state.phase_number == 2


def test_a_token_from_gaining_a_token_does_not_give_another():
    assert Fight(PARRY, effects=[on("parry-gained", do("gain-parry"))]).round("parry").you.parries == 2


def test_amounts_apply_to_cards_and_time_tokens():
    fight = Fight("duck", effects=[on("dodge", do("draw-wallop", 2), do("remove-time", 2))])
    fight.state.time_tokens = 3
    assert (len(fight.round("duck").you.wallops), fight.state.time_tokens) == (2, 1)
    assert fight.round("duck").state.time_tokens == 0


@pytest.mark.parametrize(
    ("effect", "text"),
    [
        (on("ex-shot", do("set-damage", 3), do("draw-wallop")), "EX shot: 3 damage, draw a Wallop card."),
        (
            on("activated", do("prevent", 2), cost=2, once_per="phase", provided={"icon": "jump"}),
            "For 2 Parry tokens, once a phase, on a card that needs jump: block 2 hits.",
        ),
        (
            on("shot", do("add-damage", -1), requires={"boss": 3, "grade": "B", "purchase": True}),
            "Shot, given a Knockout of Boss 3, graded B or better and an earlier purchase: -1 damage.",
        ),
    ],
)
def test_a_cards_text_is_made_from_its_effects(effect, text):
    assert effect_text(Effect(**effect)) == text
