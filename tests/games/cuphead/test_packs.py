from collections import Counter
from functools import reduce
from operator import getitem

import pytest

from games.core.packs import BadPack, read_pack
from games.cuphead.pack import CupheadPack
from games.cuphead.wording import effect_text
from tests.support.cuphead import HOUSE, Table, attack, do, on, won

PHASE, PHASE_PLACE = ("bosses", 1, "phases", 2), "bosses, item 2, phases, item 3"
ITEM, ITEM_PLACE = ("bosses", 0, "shop", 0), "bosses, item 1, shop, item 1"
DATA = HOUSE.as_data()


def count(phase, wanted):
    return sum(card.copies for card in phase.attacks if wanted(card))


@pytest.mark.rules("CU-6", "CU-10", "CU-12")
def test_the_house_bosses_follow_the_house_defaults():
    assert [len(boss.phases) for boss in HOUSE.bosses] == [3] * 8
    assert HOUSE.bosses[0].phases[0].health == (6, 8, 10, 12)
    for number, boss in enumerate(HOUSE.bosses, 1):
        assert boss.coins == 4
        assert [item.kind for item in boss.shop] == (["weapon", "charm"] if number < 8 else [])
        assert {item.price for item in boss.shop} <= {3, 4}
        for phase in boss.phases:
            assert 18 <= count(phase, lambda card: True) <= 30
            assert count(phase, lambda card: card.wallop and card.icons == ("diamond",)) in (1, 2)
            assert count(phase, lambda card: card.parry and card.icons == ("parry",)) in (2, 3, 4)


def test_regular_shots_alone_can_end_any_house_phase_solo_before_its_pile_runs_out():
    for boss in HOUSE.bosses:
        for phase in boss.phases:
            assert count(phase, lambda card: len(card.icons) == 1) > phase.health[0]


@pytest.mark.rules("CU-9")
@pytest.mark.parametrize("number", range(1, 9))
def test_each_boss_from_the_third_has_rules_that_the_seat_shows(number):
    boss, table = HOUSE.bosses[number - 1], Table(battles=[won(earlier) for earlier in range(1, number)])
    assert bool(boss.effects) == (number >= 3)
    assert all(boss.effects != other.effects for other in HOUSE.bosses[2:] if other is not boss)
    assert all(effect_text(effect) in table.view()["boss"]["text"] for effect in boss.effects)


@pytest.mark.rules("CU-5")
def test_the_house_wallop_deck_has_24_cards():
    kinds = Counter(
        deed.face or deed.do for card in HOUSE.wallops for deed in card.effect.deeds * card.copies
    )
    icons = dict.fromkeys(["jump", "duck", "dash", "parry", "diamond"], 2)
    assert kinds == icons | {"shoot": 5, "heal": 3, "remove-time": 3, "gain-parry": 3}


def faults_with(path, value):
    data = HOUSE.as_data()
    reduce(getitem, path[:-1], data)[path[-1]] = value
    with pytest.raises(BadPack) as refused:
        read_pack(CupheadPack, data)
    return refused.value.messages


@pytest.mark.parametrize(
    ("path", "value", "place", "reason"),
    [
        (("faces",), DATA["faces"][:5], "faces", "at least 6 items"),
        (("faces", 1, "name"), "shoot", "faces", "listed twice"),
        (("faces", 0, "name"), "fire", "faces", "“shoot”"),
        (("characters", 1), "cuphead", "characters", "listed twice"),
        (("bosses",), DATA["bosses"][:7], "bosses", "at least 8 items"),
        (("bosses", 0, "note"), "a\0b", "bosses, item 1, note", "printable"),
        (("bosses", 0, "repeat_coins"), 2, "bosses, item 1, repeat_coins", "no such key"),
        ((*PHASE, "health"), [6, 8, 8, 12], f"{PHASE_PLACE}, health", "four rising"),
        ((*PHASE, "health"), [6, 8, 10], f"{PHASE_PLACE}, health", "four rising"),
        ((*PHASE, "attacks"), [attack("duck", 3)], f"{PHASE_PLACE}, attacks", "at least 4"),
        ((*PHASE, "attacks"), [attack("duck jump")], f"{PHASE_PLACE}, attacks", "nobody could shoot"),
        ((*PHASE, "attacks", 3), attack(""), f"{PHASE_PLACE}, attacks, item 4", "1 or 2 icons"),
        ((*PHASE, "attacks", 3), attack("duck duck duck"), f"{PHASE_PLACE}, attacks, item 4", "1 or 2 icons"),
        ((*PHASE, "attacks", 3), attack("duck jump wallop"), f"{PHASE_PLACE}, attacks, item 4", "one icon"),
        ((*PHASE, "attacks", 3), attack("swim"), f"{PHASE_PLACE}, attacks, item 4, icons", "no face called"),
        (("wallops",), DATA["wallops"][:-1], "wallops", "“gain-parry”"),
        (("wallops", 0, "effect"), on("hit", do("heal")), "wallops, item 1, effect", "“played”"),
        (("super_arts",), DATA["super_arts"][:3], "super_arts", "at least 4 items"),
        (("super_arts", 1, "requires"), None, "super_arts, item 2", "battle records"),
        (("super_arts", 1, "requires"), {"purchase": True}, "super_arts, item 2", "battle records"),
        (("super_arts", 1, "requires"), {}, "super_arts, item 2, requires", "what is required"),
        (("super_arts", 1, "requires"), {"grade": "S"}, "super_arts, item 2, requires, grade", "A+"),
        (("super_arts", 1, "price"), 3, "super_arts, item 2", "no price"),
        (("starting_weapon", "kind"), "charm", "starting_weapon", "must be a weapon"),
        ((*ITEM, "copies"), 3, f"{ITEM_PLACE}, copies", "no such key"),
        ((*ITEM, "kind"), "super-art", ITEM_PLACE, "under super_arts"),
        ((*ITEM, "name"), "Peashooter", f"{ITEM_PLACE}, name", "listed twice"),
        ((*ITEM, "requires"), {"bought": "Moon"}, f"{ITEM_PLACE}, requires, bought", "No shop sells"),
        ((*ITEM, "effects"), [on("shot", do("heal"))], ITEM_PLACE, "“ex-shot”"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_place_and_the_reason(path, value, place, reason):
    (fault,) = faults_with(path, value)
    assert fault.startswith(f"{place}: ")
    assert reason in fault


@pytest.mark.parametrize(
    ("effect", "reason"),
    [
        (on("played", do("heal")), "Only a Wallop card"),
        (on("activated", do("heal")), "cost or once_per"),
        (on("hit", do("heal"), cost=1), "doesn't take the key cost"),
        (on("hit", do("heal", -1)), "at least 1"),
        (on("hit", do("set-damage")), "works only with: shot, ex-shot"),
        (on("hit", do("heal", face="duck")), "doesn't take the key face"),
        (on("round-start", do("heal"), provided={"position": 1}), "no Attack card"),
        (on("round-start", do("treat", face="duck")), "needs the key counts_as"),
        (on("round-start", do("treat", face="duck", counts_as="swim")), "no face called “swim”"),
        (on("hit", do("heal"), provided={"icon": "swim"}), "no face called “swim”"),
    ],
)
def test_an_effect_that_could_not_work_is_refused(effect, reason):
    (fault,) = faults_with(("bosses", 0, "effects"), [effect])
    assert fault.startswith("bosses, item 1, effects, item 1")
    assert reason in fault
