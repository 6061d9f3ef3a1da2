import pytest

from games.cuphead.game import GAME
from games.cuphead.state import Stage
from tests.support.cuphead import HEAL_CARD, PARRY, PARRY_CARD, TIME_CARD, WALLOP, Fight, do, on


def case(card, dice, health_lost, damage, marks):
    return pytest.param(card, dice, health_lost, damage, marks=marks, id=f"{dice or 'nothing'} on {card}")


@pytest.mark.parametrize(
    ("card", "dice", "health_lost", "damage"),
    [
        case("duck", "duck", 0, 0, pytest.mark.rules("CU-18", "CU-29", "CU-48")),
        case("duck", "duck shoot", 0, 1, pytest.mark.rules("CU-E1", "CU-30", "CU-35", "CU-51")),
        case("duck", "duck EX-shoot", 0, 2, pytest.mark.rules("CU-E2", "CU-36", "CU-37")),
        case("duck", "shoot duck", 0, 1, pytest.mark.rules("CU-32")),
        case("duck", "shoot", 1, 0, pytest.mark.rules("CU-E5", "CU-33")),
        case("duck", "EX-duck shoot", 0, 1, pytest.mark.rules("CU-38")),
        case("duck", "duck jump", 0, 0, pytest.mark.rules("CU-E6", "CU-50")),
        case("duck", "jump dash", 1, 0, pytest.mark.rules("CU-R7")),
        case("shoot", "shoot", 0, 0, pytest.mark.rules("CU-E7", "CU-34")),
        case("shoot", "EX-shoot", 0, 0, pytest.mark.rules("CU-34")),
        case("shoot", "shoot shoot", 0, 1, pytest.mark.rules("CU-R8")),
        case("shoot", "EX-shoot shoot", 0, 2, pytest.mark.rules("CU-R8")),
        case("shoot", "shoot EX-shoot", 0, 2, pytest.mark.rules("CU-R8")),
        case("jump duck", "", 1, 0, pytest.mark.rules("CU-49")),
        case("jump jump", "jump", 1, 0, pytest.mark.rules("CU-49")),
        case("jump duck", "jump shoot", 1, 0, pytest.mark.rules("CU-31", "CU-R7")),
        case("jump shoot", "shoot jump", 0, 0, pytest.mark.rules("CU-31", "CU-34")),
        case(WALLOP, "", 0, 0, pytest.mark.rules("CU-40")),
        case(WALLOP, "jump shoot", 0, 0, pytest.mark.rules("CU-40", "CU-R9")),
        case(WALLOP, "diamond shoot", 0, 1, pytest.mark.rules("CU-42")),
    ],
)
def test_what_dice_do_on_a_card(card, dice, health_lost, damage):
    assert Fight(card).round(dice).standing == (3 - health_lost, 20 - damage)


@pytest.mark.rules("CU-27", "CU-E4")
def test_each_skipped_card_costs_one_health():
    assert Fight("duck", "jump", "dash").round("| jump | dash").you.health == 2
    assert Fight("duck", "jump", "dash").round("").you.health == 0


@pytest.mark.rules("CU-41", "CU-43")
def test_a_wallop_attack_has_its_own_spaces_and_rewards_whoever_completes_it():
    fight = Fight(WALLOP, "duck", players=3).round("diamond | duck", "| duck", "duck")
    assert [(len(p.wallops), p.health) for p in fight.players] == [(1, 3), (0, 3), (0, 2)]


@pytest.mark.rules("CU-44", "CU-45", "CU-R16")
def test_dodging_a_parry_attack_gives_a_token_up_to_three():
    fight = Fight(PARRY, PARRY, players=2)
    assert [p.parries for p in fight.round("parry | parry", "parry").players] == [2, 1]
    assert [p.parries for p in fight.round("parry | parry", "| parry").players] == [3, 2]


@pytest.mark.rules("CU-47", "CU-62", "CU-63", "CU-64", "CU-65", "CU-66", "CU-67", "CU-R5", "CU-R12")
def test_a_phase_ends_with_the_card_on_which_the_boss_falls():
    fight = Fight(PARRY, PARRY, "duck", players=2, health=1)
    fight.hand(HEAL_CARD)
    fight.state.time_tokens = 2
    fight.round("parry EX-shoot | parry shoot", "")
    assert [(p.health, p.parries, len(p.wallops)) for p in fight.players] == [(3, 1, 1), (2, 0, 0)]
    state = fight.state
    assert (state.stage, state.phase_number, state.boss_health, state.time_tokens) == (Stage.BETWEEN, 2, 2, 2)
    assert (len(state.attack_pile.cards), state.attack_pile.discards) == (4 * 20, [])


@pytest.mark.rules("CU-R4")
def test_a_phase_won_on_the_last_cards_costs_no_time_token():
    fight = Fight("duck", health=1).start()
    fight.state.attack_pile.cards = []
    assert fight.round("duck shoot").start().state.time_tokens == 0


@pytest.mark.rules("CU-1", "CU-68", "CU-87")
def test_a_knockout_gives_the_party_one_result():
    fight = Fight(PARRY, players=2, health=1, phases=1, timer=15)
    fight.hand(HEAL_CARD, TIME_CARD, seat=1)
    fight.state.time_tokens = 1
    assert GAME.results(fight.state) == []
    (result,) = GAME.results(fight.round("parry shoot", "").state)
    (party,) = result.sides
    assert (result.number, party.entrant, party.place, party.score) == (1, 0, 1, 50 + 5 + 10 - 10 + 10)
    kits = [{"character": name, "bought": [], "equipped": [], "notes": ""} for name in ("Cuphead", "Mugman")]
    counts = {"boss": 1, "health": 5, "parries": 1, "wallops": 2, "time_tokens": 1, "timer": 15}
    assert party.details == counts | {"kits": kits, "grade": "C"}
    assert [step["text"] for step in result.account] == [
        "Test: 1 damage, 0 to go. Player 2 loses 1 Health.",
        "Knockout! Score 65, grade C.",
    ]
    assert (fight.sitting.is_over, GAME.ranks(fight.state)) == (True, [1, 1])


def frail(*cards, tokens, **setup):
    """The first player is on their last Health."""
    fight = Fight(*cards, players=len(tokens), **setup)
    fight.you.health = 1
    for player, held in zip(fight.players, tokens, strict=True):
        player.parries = held
    return fight


@pytest.mark.rules("CU-46", "CU-54", "CU-55", "CU-56", "CU-57", "CU-R14")
def test_a_revived_player_sits_out_the_rest_of_the_round():
    fight = frail("duck", PARRY, WALLOP, "jump", tokens=[3, 2])
    fight.hand(TIME_CARD)
    fight.assign("| parry shoot | diamond shoot", "duck | parry | | jump")
    assert (fight.you.health, fight.you.parries, fight.sitting.waiting_for()) == (0, 0, [1])
    fight.act(1, revive=0)
    fight.carry_on()
    assert (fight.standing, fight.you.parries, fight.you.wallops) == ((1, 20), 0, [fight.card(TIME_CARD)])
    assert fight.players[1].parries == 2 - 1 + 1
    assert fight.round("duck shoot | parry | | jump", "duck | parry | | jump").standing == (1, 19)


@pytest.mark.rules("CU-58", "CU-59", "CU-R13")
def test_declining_to_revive_loses_the_battle_with_every_card_and_token():
    fight = frail("duck", tokens=[0, 2])
    fight.hand(TIME_CARD, seat=1)
    (party,) = GAME.results(fight.round("", "duck").state)[0].sides
    assert (party.score, party.place, party.details["parries"], party.details["wallops"]) == (0, 2, 0, 0)
    assert GAME.ranks(fight.state) == [2, 2]


@pytest.mark.rules("CU-R13")
def test_only_a_token_from_before_this_card_pays_for_a_revival():
    assert frail(PARRY, tokens=[0, 0]).assign("", "parry").state.stage is Stage.LOST
    assert frail(PARRY, "duck", tokens=[0, 0]).assign("duck", "parry").state.stage is Stage.LOST
    assert frail(PARRY, tokens=[0, 1]).assign("", "parry").values("revive", 1) == [0]
    earlier_this_round = frail(PARRY, "duck", tokens=[0, 0]).assign("parry", "parry | duck")
    assert earlier_this_round.values("revive", 1) == [0]


@pytest.mark.rules("CU-R13")
def test_a_wallop_card_played_now_pays_for_a_revival():
    fight = frail(PARRY, tokens=[0, 0])
    fight.hand(PARRY_CARD, seat=1)
    fight.assign("", "parry").play(PARRY_CARD, 1)
    fight.act(1, revive=0)
    assert (fight.healths, fight.players[1].parries) == ([1, 3], 1)


@pytest.mark.rules("CU-R13")
def test_each_revival_costs_a_token_of_someone_still_standing():
    fight = frail("duck", tokens=[0, 3, 1])
    fight.players[1].health = 1
    fight.assign("", "", "duck").act(2, revive=1)
    assert fight.sitting.waiting_for() == []
    fight.referee()
    assert fight.state.stage is Stage.LOST


@pytest.mark.rules("CU-R11")
@pytest.mark.parametrize(("tokens", "ending"), [(0, Stage.LOST), (1, Stage.WON)])
def test_a_player_who_falls_with_the_boss_must_be_revived(tokens, ending):
    fight = frail("duck", tokens=[0, tokens], health=1, phases=1).assign("", "duck shoot")
    if tokens:
        fight.act(1, revive=0)
        fight.referee()
    assert (fight.state.boss_health, fight.state.stage) == (0, ending)


@pytest.mark.rules("CU-99", "CU-101", "CU-R15")
def test_three_tokens_rescue_a_solo_player_and_end_the_round():
    fight = frail("duck", "jump", "dash", tokens=[3]).assign("| jump shoot")
    assert (fight.state.stage, fight.standing, fight.you.parries) == (Stage.BETWEEN, (1, 20), 0)
    assert frail("duck", tokens=[2]).assign("").state.stage is Stage.LOST


@pytest.mark.rules("CU-R15")
def test_the_phase_still_ends_if_the_boss_falls_during_a_rescue():
    fight = frail("duck", tokens=[3], health=1, effects=[on("hit", do("damage-boss"))]).assign("")
    assert (fight.state.phase_number, fight.you.health) == (2, 1)


@pytest.mark.rules("CU-100", "CU-R16")
def test_a_solo_player_buys_health_between_rounds_and_phases():
    fight = frail("duck", tokens=[3], health=1).start()
    assert fight.offers(recover=True) == []
    fight.round("duck shoot").act(recover=True)
    assert (fight.state.phase_number, fight.you.health, fight.you.parries) == (2, 2, 1)
    assert fight.offers(recover=True) == []
    fight.you.parries, fight.you.health = 2, 3
    assert fight.offers(recover=True) == []
    fight.you.health = 2
    assert fight.assign("duck shoot").sitting.is_over
    assert frail("duck", tokens=[3, 3]).offers(recover=True) == []


@pytest.mark.parametrize(
    ("tokens", "dice", "why"),
    [
        ([2], [""], "Alone, it takes 3 Parry tokens"),
        ([0, 1], ["", "parry"], "could have paid for a revival, but was kept"),
        ([0, 0], ["", "parry"], "from before that card, and none was left"),
    ],
)
def test_a_defeat_says_who_fell_and_why_they_were_not_revived(tokens, dice, why):
    told = frail(PARRY, tokens=tokens).round(*dice).state.account[-1]["text"]
    assert told.startswith("Player 1 fell, with no Health left.")
    assert why in told


def test_a_party_that_falls_together_has_nobody_to_revive_it():
    fight = frail("duck", tokens=[1, 1])
    fight.players[1].health = 1
    told = fight.round("", "").state.account[-1]["text"]
    assert "Player 2 fell, with no Health left. Nobody was left standing" in told
