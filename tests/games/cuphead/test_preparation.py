import json

import pytest

from common.errors import BadInput
from common.options import read_options
from games.cuphead.campaign import Battle, Kit
from games.cuphead.options import CupheadOptions
from games.cuphead.state import Stage
from tests.support.cuphead import Fight, Table, won

TWO_WINS = [won(1, [0, 1]), won(2, [0, 1])]


@pytest.mark.rules("CU-1")
@pytest.mark.parametrize("players", [0, 5])
def test_a_party_has_one_to_four_players(players):
    with pytest.raises(BadInput, match="1 to 4"):
        Table(players)


def test_the_campaign_so_far_survives_being_stored():
    options = CupheadOptions(battles=TWO_WINS, kits=[Kit(bought=["Hatpin"], notes="Hello")], timer=15)
    assert read_options(CupheadOptions, json.loads(json.dumps(options.model_dump(mode="json")))) == options


@pytest.mark.parametrize("timer", [12, "20", 20.0, True])
def test_no_other_timer_is_taken(timer):
    with pytest.raises(BadInput, match=r"options\.timer"):
        read_options(CupheadOptions, {"timer": timer})


@pytest.mark.rules("CU-2")
def test_each_player_gets_a_different_character_and_choosers_come_first():
    table = Table(4, kits=[Kit(), Kit(character="Mugman"), Kit(character="Mugman")])
    table.act(0, ready=True)
    table.act(3, character="Cuphead")
    assert table.values("character", 2) == ["Ms. Chalice", "Elder Kettle"]
    table.all_ready()
    assert [p.kit.character for p in table.players] == ["Ms. Chalice", "Mugman", "Elder Kettle", "Cuphead"]


@pytest.mark.rules("CU-4", "CU-11", "CU-12", "CU-13", "CU-R3")
@pytest.mark.parametrize(("players", "health"), [(1, 6), (2, 8), (3, 10), (4, 12)])
def test_a_battle_starts_afresh(players, health):
    earlier = won(1, range(players), health=1, parries=2, wallops=2, time_tokens=3)
    table = Table(players, battles=[earlier], boss=1)
    table.all_ready()
    assert [(p.health, p.parries, p.wallops) for p in table.players] == [(3, 0, [])] * players
    assert (table.state.boss_health, table.state.time_tokens) == (health, 0)
    assert (len(table.state.attack_pile.cards), len(table.state.wallop_pile.cards)) == (18, 24)


def test_the_boss_is_the_first_unbeaten_or_the_last():
    assert Table(2, battles=TWO_WINS).state.boss_number == 3
    assert Table(3, battles=TWO_WINS).state.boss_number == 1
    assert Table(battles=[won(boss) for boss in range(1, 9)]).state.boss_number == 8
    with pytest.raises(BadInput, match="Boss 4 is locked"):
        Table(2, battles=TWO_WINS, boss=4)


@pytest.mark.rules("CU-14", "CU-60", "CU-61", "CU-85", "CU-R23")
def test_after_a_loss_the_party_chooses_its_boss_timer_and_equipment_until_the_battle_begins():
    table = Table(2, battles=[*TWO_WINS, Battle(boss=3, won=False, timer=10, players=[0, 1])])
    assert (table.values("boss"), table.values("timer")) == ([1, 2], [10, 15])
    table.act(0, boss=2)
    table.act(1, timer=15)
    table.act(1, equip="Falling Piano")
    table.all_ready()
    assert (table.state.boss_number, table.state.phase_number, table.state.timer) == (2, 1, 15)
    assert table.healths == [3, 3]
    assert [action["label"] for action in table.sitting.actions(1)] == ["Ready"]


@pytest.mark.rules("CU-78", "CU-83")
def test_a_bought_weapon_takes_the_place_of_the_last():
    table = Table(2, battles=TWO_WINS)
    for weapon in ("Tin Whistle", "Cork Popper"):
        table.act(buy=weapon)
        table.act(equip=weapon)
    assert (table.values("buy"), len(table.values("buy", 1))) == ([], 4)
    assert table.you.kit.equipped == ("Cork Popper",)
    table.act(unequip="Cork Popper")
    assert table.you.kit == Kit(bought=["Tin Whistle", "Cork Popper"])


@pytest.mark.rules("CU-36", "CU-39", "CU-83")
def test_equipment_works_for_its_owner_alone():
    kit = Kit(bought=["Cork Popper"], equipped=["Cork Popper"])
    fight = Fight("duck", players=2, battles=TWO_WINS, boss=1, kits=[kit])
    assert fight.round("duck EX-shoot", "duck EX-shoot").state.boss_health == 20 - 3 - 2


def test_nothing_begins_until_everyone_is_ready():
    table = Table(2)
    for stage in (Stage.PREPARING, Stage.BETWEEN):
        table.act(0, ready=True)
        assert table.sitting.automatic_seat([0]) is None
        assert (table.state.stage, table.sitting.game.deadline(table.state)) == (stage, None)
        table.all_ready()
    assert table.state.stage is Stage.ROLLING
