import pytest
from pydantic import ValidationError

from games.core.packs import read_pack
from games.cuphead.campaign import (
    Battle,
    Kit,
    leaderboard,
    sheets,
    why_not_buy,
    why_not_equip,
    why_not_fight,
    why_not_play_as,
)
from games.cuphead.pack import CupheadPack
from tests.support.cuphead import HOUSE, won

LOST = Battle(boss=1, won=False, health=3, players=[0])
WEAPON, CHARM = "Cork Popper", "Lucky Button"  # Boss 1 reveals them, at 4 and 3 coins


def sheet(*battles, pack=HOUSE, **kit):
    return sheets(pack, battles, [Kit(**kit)])[0]


def names(items):
    return [item.name for item in items]


def shop_with(*changes, **settings):
    data = HOUSE.as_data() | settings
    for item, change in zip(data["bosses"][0]["shop"], changes, strict=True):
        item |= change
    return read_pack(CupheadPack, data)


@pytest.mark.rules("CU-6", "CU-7")
def test_each_boss_is_unlocked_by_all_those_before_it():
    campaign = [won(boss) for boss in range(1, 9)]
    assert [sheet(*campaign[:wins]).unlocked for wins in range(9)] == [1, 2, 3, 4, 5, 6, 7, 8, 8]
    assert why_not_fight(2, [sheet(won(1))]) is None
    assert "Boss 3 is locked until everyone in the battle has defeated Boss 2" in why_not_fight(
        3, [sheet(won(1))]
    )
    assert "1 to 8" in why_not_fight(9, [sheet(*campaign)])
    assert "at least one player" in why_not_fight(1, [])


@pytest.mark.rules("CU-8", "CU-69", "CU-70", "CU-79")
def test_a_first_knockout_pays_the_card_and_a_repeat_pays_one():
    assert why_not_fight(1, [sheet(won(1))]) is None
    assert sheet(won(1), won(1), won(2), won(1)).coins == 4 + 1 + 4 + 1
    assert sheet(won(1, coins=7), won(1, coins=9), won(2, coins=0)).coins == 7 + 1 + 0


@pytest.mark.rules("CU-R22")
def test_mixed_sheets_are_judged_player_by_player():
    first = won(1, [0])
    veteran, novice = sheets(HOUSE, [first], [Kit(), Kit()])
    assert why_not_fight(2, [veteran]) is None
    assert "locked" in why_not_fight(2, [veteran, novice])
    assert [each.coins for each in sheets(HOUSE, [first, won(1, [0, 1])], [Kit(), Kit()])] == [5, 4]


@pytest.mark.rules("CU-R23")
def test_a_loss_gives_nothing_and_takes_nothing():
    assert (LOST.score, LOST.grade) == (None, None)
    assert sheet(LOST) == sheet()
    assert sheet(won(1), LOST, bought=[CHARM], equipped=[CHARM]) == sheet(
        won(1), bought=[CHARM], equipped=[CHARM]
    )


@pytest.mark.rules("CU-94", "CU-95", "CU-96", "CU-81")
def test_a_sheet_keeps_the_choices_and_the_best_grades():
    battles = [won(1, health=2), won(1, health=3), won(1, health=1), won(2, health=1)]
    saved = sheet(*battles, character="Mugman", bought=[CHARM], equipped=[CHARM], notes="Duck more")
    assert (saved.character, saved.notes, saved.coins, saved.unlocked) == ("Mugman", "Duck more", 7, 3)
    assert names(saved.equipped) == [CHARM]
    assert saved.grades == ("B-", "D+", *[None] * 6)


@pytest.mark.rules("CU-78", "CU-80", "CU-97", "CU-98", "CU-R21")
def test_shop_cards_stay_out_from_the_first_knockout_until_the_campaign_starts_afresh():
    assert names(sheet().on_sale) == []
    assert names(sheet(won(1), won(1), LOST).on_sale) == [WEAPON, CHARM]
    assert names(sheet(won(1), won(2), bought=[WEAPON]).on_sale) == [CHARM, "Tin Whistle", "Silk Ribbon"]


@pytest.mark.rules("CU-78", "CU-R21")
def test_each_player_buys_one_copy_with_their_own_coins():
    spender, saver = sheets(HOUSE, [won(1, [0, 1])], [Kit(bought=[CHARM]), Kit()])
    assert why_not_buy(HOUSE, saver, CHARM) is why_not_buy(HOUSE, saver, WEAPON) is None
    assert "costs 4, and this sheet has 1" in why_not_buy(HOUSE, spender, WEAPON)
    assert "one copy" in why_not_buy(HOUSE, spender, CHARM)
    assert "once Boss 2 is defeated" in why_not_buy(HOUSE, saver, "Silk Ribbon")
    assert "needs a Knockout of Boss 2" in why_not_buy(HOUSE, saver, "Falling Piano")
    assert "No shop sells “Moon”" in why_not_buy(HOUSE, saver, "Moon")


@pytest.mark.rules("CU-82", "CU-R20")
@pytest.mark.parametrize("requirement", [{"purchase": True}, {"bought": CHARM}])
@pytest.mark.parametrize("counts", [True, False])
def test_a_free_item_is_a_purchase_unless_the_pack_says_not(requirement, counts):
    pack = shop_with({"requires": requirement}, {"price": 0}, free_items_are_purchases=counts)
    assert why_not_buy(pack, sheet(won(1, coins=0), pack=pack), CHARM) is None
    assert "purchase" in why_not_buy(pack, sheet(won(1), pack=pack), WEAPON)
    taken = sheet(won(1), pack=pack, bought=[CHARM])
    assert why_not_equip(taken, [CHARM]) is None
    assert (why_not_buy(pack, taken, WEAPON) is None) is counts


@pytest.mark.rules("CU-83", "CU-84")
def test_one_item_of_each_kind_is_equipped_from_those_owned():
    rich = sheet(*map(won, range(1, 5)), bought=[WEAPON, CHARM, "Tin Whistle", "Silk Ribbon"])
    assert why_not_equip(rich, [WEAPON, CHARM, "Falling Piano"]) is None
    assert why_not_equip(rich, [WEAPON, "Tin Whistle"]) == "Equip at most one Weapon."
    assert why_not_equip(rich, [CHARM, "Silk Ribbon"]) == "Equip at most one Charm."
    assert "isn't on this sheet" in why_not_equip(rich, ["Trapdoor"])


@pytest.mark.rules("CU-86", "CU-R21")
@pytest.mark.parametrize(
    ("battle", "opened"),
    [
        (won(1, health=2, parries=3, wallops=1), []),
        (won(2), ["Falling Piano"]),
        (won(1, health=2, parries=3, wallops=2), ["Tea Break"]),
        (won(1, timer=15), []),
        (won(1, timer=10), ["Trapdoor"]),
        (won(1, health=3), ["Stout Heart"]),
        (won(1, health=3, time_tokens=1), []),
        (won(1, [0, 1], health=5), []),
        (Battle(boss=2, won=False, health=3, timer=10, players=[0]), []),
    ],
)
def test_a_met_requirement_opens_an_envelope_for_the_whole_party(battle, opened):
    assert [names(each.owned) for each in sheets(HOUSE, [battle], [Kit()] * 3)] == [opened] * 3


def test_a_correction_leaves_purchases_in_debt_and_later_bosses_locked():
    kit = {"bought": [WEAPON, CHARM, "Lost in a new pack"], "equipped": [WEAPON, "Trapdoor"]}
    corrected = sheet(LOST, won(2, health=1), **kit)
    assert (corrected.coins, corrected.debt, corrected.unlocked, corrected.grades[1]) == (0, 3, 1, "D+")
    assert names(corrected.equipped) == [WEAPON]
    repaid = sheet(LOST, won(2), won(1), **kit)
    assert (repaid.coins, repaid.debt, repaid.unlocked) == (1, 0, 3)


def test_the_leaderboard_adds_up_the_best_grade_for_each_boss():
    battles = [LOST, won(1, health=1), won(1, health=3, parries=1, timer=10), won(2, time_tokens=1)]
    assert leaderboard(battles) == (2, ("A+", "F", *[None] * 6), 13 + 1)
    assert leaderboard([LOST]) == (0, (None,) * 8, 0)


def test_a_character_must_be_in_the_box_and_free():
    assert why_not_play_as(HOUSE, "Mugman", ["Cuphead"]) is None
    assert "Someone else" in why_not_play_as(HOUSE, "Mugman", ["Mugman"])
    assert "Elder Kettle" in why_not_play_as(HOUSE, "Teapot", [])


@pytest.mark.parametrize(
    "fault", [{"boss": 9}, {"timer": 12}, {"health": -1}, {"players": []}, {"players": [0, 0]}]
)
def test_an_impossible_battle_is_refused(fault):
    with pytest.raises(ValidationError, match=next(iter(fault))):
        Battle(**{"boss": 1, "won": True, "players": [0]} | fault)
