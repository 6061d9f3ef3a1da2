"""The order of a duel, and of the powers in it."""

import pytest

from games.wizards_cup.elements import ELEMENTS, chart
from tests.support.wizards_cup import (
    ANA,
    BEN,
    BOTH,
    Bout,
    against,
    do,
    dormant,
    immediate,
    permanent,
    wizard,
)

# For the row against each column: it wins, it loses, or Values decide.
TABLE = {
    "Fire": "VLWWVV",
    "Water": "WVLWVV",
    "Nature": "LWVWVV",
    "Light": "LLLVWV",
    "Shadow": "VVVLVV",
    "Void": "VVVVVV",
}
PLUS_THREE = wizard(0, dormant("always", do("add", amount=3)), name="Plus Three")
WIN, CANCEL = do("win"), against("cancel", type="immediate")


@pytest.mark.rules("WZ-4", "WZ-25", "WZ-26", "WZ-27", "WZ-28", "WZ-29", "WZ-30", "WZ-31", "WZ-32", "WZ-R8")
@pytest.mark.parametrize("element", TABLE)
def test_the_whole_element_table(element):
    for other, result in zip(TABLE, TABLE[element], strict=True):
        for value, by_value in ((1, ANA), (9, BEN)):
            expected = {"W": (BEN, "element"), "L": (ANA, "element"), "V": (by_value, "value")}[result]
            assert Bout([wizard(value, element=element)], [wizard(5, element=other)]).first == expected


def test_the_chart_is_the_element_table():
    def where(element, result):
        return [other for other, cell in zip(TABLE, TABLE[element], strict=True) if cell == result]

    assert tuple(TABLE) == ELEMENTS
    assert chart() == [{"element": e, "beats": where(e, "W"), "loses_to": where(e, "L")} for e in TABLE]


@pytest.mark.rules("WZ-E2")
def test_nature_beats_a_stronger_water():
    (verdict,) = Bout([wizard(7, element="Water")], [wizard(2, element="Nature")]).verdicts
    assert (verdict.winner, verdict.reason) == (1, "Nature beats Water")


@pytest.mark.rules("WZ-E3", "WZ-34")
@pytest.mark.parametrize(("nature", "void", "winner"), [(5, 3, 0), (3, 5, 1)])
def test_nature_and_void_go_to_values(nature, void, winner):
    (verdict,) = Bout([wizard(nature, element="Nature")], [wizard(void)]).verdicts
    assert (verdict.winner, verdict.reason) == (winner, "Value 5 against 3")


@pytest.mark.rules("WZ-13", "WZ-14")
def test_a_power_comes_before_elements_and_values():
    later_steps = wizard(9, permanent("values", against("discard")), "Water")
    bout = Bout([wizard(1, immediate(WIN), "Fire"), wizard(2)], [later_steps])
    assert (bout.first, bout.discards(0)) == ((BEN, "power"), [])


@pytest.mark.rules("WZ-33", "WZ-35")
def test_values_that_are_equal_once_changed_both_lose():
    (verdict,) = Bout([wizard(4)], [wizard(7)], discards=([PLUS_THREE], [])).verdicts
    assert (verdict.losers, verdict.reason) == (BOTH, "Value 7 (+3 from Plus Three) against 7")


@pytest.mark.rules("WZ-5", "WZ-12", "WZ-37", "WZ-38", "WZ-39", "WZ-40")
def test_the_winner_stays_and_the_loser_is_replaced_until_a_player_runs_out():
    bout = Bout([wizard(5), wizard(8), wizard(1)], [wizard(2), wizard(6), wizard(7)])
    assert [[int(name[-1]) for name in pair] for pair in bout.pairs] == [[5, 2], [5, 6], [8, 6], [8, 7]]
    assert (bout.discards(0), bout.discards(1)) == (["Void 5"], ["Void 2", "Void 6", "Void 7"])
    assert bout.table.winners == ANA


@pytest.mark.rules("WZ-41")
def test_players_who_run_out_together_both_win_the_round():
    assert Bout([wizard(1), wizard(4)], [wizard(4, element="Fire")]).table.winners == BOTH


@pytest.mark.rules("WZ-11", "WZ-R11")
def test_the_waiting_card_does_not_keep_a_player_in():
    bout = Bout([wizard(1)], [wizard(2)], waiting=(wizard(9), None))
    assert (bout.losers, bout.table.winners) == ([ANA], BEN)


@pytest.mark.rules("WZ-15", "WZ-22", "WZ-R6")
def test_an_immediate_power_acts_unasked_and_only_in_its_first_duel():
    bout = Bout([wizard(2, immediate(do("add", amount=5)))], [wizard(4), wizard(3)], attended=True)
    assert bout.losers == [BEN, ANA]


@pytest.mark.rules("WZ-16", "WZ-R9")
@pytest.mark.parametrize("when", ["always", "duel", "elements", "values"])
def test_a_permanent_bonus_is_the_same_in_every_duel_and_leaves_with_its_card(when):
    ana = [wizard(2, permanent(when, do("add", amount=5))), wizard(4)]
    assert Bout(ana, [wizard(6), wizard(6, element="Fire"), wizard(8)]).losers == [BEN, BEN, ANA, ANA]


@pytest.mark.rules("WZ-17", "WZ-R1")
def test_a_dormant_power_applies_only_from_the_top_of_the_discard_pile():
    bout = Bout([PLUS_THREE, wizard(1), wizard(4)], [wizard(2), wizard(5)])
    assert bout.losers == [ANA, BEN, ANA, ANA]  # 0 v 2, 1 + 3 v 2, 1 + 3 v 5, 4 v 5


@pytest.mark.rules("WZ-18", "WZ-R4")
@pytest.mark.parametrize("deed", [WIN, CANCEL])
@pytest.mark.parametrize("kind", ["permanent", "dormant"])
def test_a_power_in_play_that_decides_or_cancels_stops_an_entering_one(kind, deed):
    power = {"type": kind, "when": "duel", "deeds": [deed]}
    standing, pile = (wizard(9, power), []) if kind == "permanent" else (wizard(9), [wizard(8, power)])
    bout = Bout([standing], [wizard(2), wizard(1, immediate(WIN))], discards=(pile, []))
    assert bout.losers == [BEN, BEN]


@pytest.mark.rules("WZ-19")
@pytest.mark.parametrize(("value", "losers"), [(4, BEN), (6, ANA)])
def test_a_permanent_power_that_enters_with_another_takes_its_turn_by_value(value, losers):
    canceller = wizard(value, permanent("always", CANCEL), "Light")
    assert Bout([canceller], [wizard(5, immediate(WIN), "Shadow")]).losers == [losers]


def setting_both_to(value, mine, theirs, name):
    return wizard(value, immediate(do("set", amount=mine), against("set", amount=theirs)), name=name)


@pytest.mark.rules("WZ-E4", "WZ-19", "WZ-20", "WZ-21")
def test_the_lower_printed_value_acts_first_even_if_a_dormant_power_makes_it_the_higher():
    low, high = setting_both_to(4, 20, 10, "Low"), setting_both_to(5, 40, 30, "High")
    (verdict,) = Bout([low], [high], discards=([PLUS_THREE], [])).verdicts
    assert (verdict.winner, verdict.reason[:8]) == (1, "Value 40")  # the later has the last word


@pytest.mark.rules("WZ-21")
@pytest.mark.parametrize("deed", [WIN, CANCEL, against("move", source="zone", to="discard")])
def test_the_second_immediate_power_acts_whatever_the_first_did(deed):
    ana, ben = [wizard(1, immediate(deed)), wizard(7)], [wizard(2, immediate(against("discard"))), wizard(9)]
    assert Bout(ana, ben).discards(0) == ["Void 7", "Void 1"]


@pytest.mark.rules("WZ-R5")
def test_two_entering_cards_that_both_win_both_lose():
    assert Bout([wizard(1, immediate(WIN))], [wizard(2, immediate(WIN))]).first == (BOTH, "power")


@pytest.mark.rules("WZ-R2")
def test_dormant_powers_act_first_then_the_standing_wizard_then_the_newcomer():
    second_duel = {"fact": "discard-size", "whose": "opponent", "at_least": 1}
    standing = wizard(8, permanent("duel", do("discard"), provided=second_duel), name="Standing")
    sleeper = wizard(7, dormant("duel", against("discard")), name="Sleeper")
    newcomer = wizard(1, immediate(against("discard")), name="Newcomer")
    bout = Bout([standing, wizard(2), wizard(3), wizard(4)], [sleeper, newcomer])
    casters = [note.split()[1] for note in bout.table.reports[1].before]
    assert casters == ["Sleeper", "Standing", "Newcomer"]


@pytest.mark.rules("WZ-R3")
def test_equal_printed_values_go_in_the_packs_order_whoever_holds_them():
    early, late = setting_both_to(5, 2, 1, "Early"), setting_both_to(5, 2, 1, "Late")
    assert Bout([early], [late], pack_order=[early, late]).losers == [ANA]
    assert Bout([late], [early], pack_order=[early, late]).losers == [BEN]


@pytest.mark.rules("WZ-R3")
def test_of_two_dormant_powers_the_lower_printed_value_is_first():
    low, high = (wizard(n, dormant("always", do("set", amount=2), against("set", amount=1))) for n in (3, 4))
    assert Bout([wizard(9)], [wizard(5)], discards=([low], [high]), pack_order=[high, low]).losers == [ANA]


@pytest.mark.rules("WZ-R3")
@pytest.mark.parametrize("when", ["always", "duel"])
def test_two_copies_of_a_dormant_card_both_apply_and_favour_nobody(when):
    card = wizard(1, dormant(when, against("set", amount=3), do("add", amount=1)))
    (verdict,) = Bout([wizard(9)], [wizard(5)], discards=([card], [card])).verdicts
    assert (verdict.losers, verdict.reason[:8]) == (BOTH, "Value 4 ")


@pytest.mark.rules("WZ-E5", "WZ-23", "WZ-24")
@pytest.mark.parametrize(("pile", "losers"), [([], BOTH), ([PLUS_THREE], BEN)])
def test_namesakes_have_no_powers_and_only_dormant_bonuses_part_them(pile, losers):
    card = wizard(5, immediate(WIN))
    assert Bout([card], [card], discards=(pile, [])).first == (losers, "value")


@pytest.mark.rules("WZ-24")
@pytest.mark.parametrize(
    ("power", "losers"),
    [
        (dormant("always", do("become", element="Water")), BOTH),
        (dormant("duel", WIN), BOTH),
        (dormant("duel", do("add", amount=1)), BEN),
        (dormant("values", against("add", amount=-1)), BEN),
    ],
)
def test_namesakes_go_straight_to_values(power, losers):
    card = wizard(5, element="Fire")
    assert Bout([card], [card], discards=([wizard(1, power)], [])).first == (losers, "value")


@pytest.mark.rules("WZ-R6")
@pytest.mark.parametrize(("power", "losers"), [(immediate(WIN), ANA), (permanent("duel", WIN), BEN)])
def test_only_a_permanent_power_returns_when_the_namesake_leaves(power, losers):
    card = wizard(2, power)
    assert Bout([card], [card, wizard(9)], discards=([PLUS_THREE], [])).losers == [BEN, losers]


@pytest.mark.rules("WZ-R7")
def test_discarded_namesakes_have_their_dormant_powers():
    second = Bout([PLUS_THREE, wizard(2)], [PLUS_THREE, wizard(1)]).verdicts[1]
    assert second.reason == "Value 5 (+3 from Plus Three) against 4 (+3 from Plus Three)"


@pytest.mark.rules("WZ-R9")
def test_values_have_no_floor_and_no_ceiling():
    curse = wizard(1, dormant("always", do("add", amount=-9), against("add", amount=-9)))
    assert Bout([wizard(2)], [wizard(3)], discards=([curse], [])).losers == [ANA]
    assert Bout([wizard(99)], [wizard(98)], discards=([PLUS_THREE], [PLUS_THREE])).losers == [BEN]


@pytest.mark.rules("WZ-R9")
def test_two_reversals_of_the_comparison_are_one():
    lower = permanent("always", do("lower-wins"))
    assert Bout([wizard(2, lower)], [wizard(7, lower)]).losers == [BEN]


def test_when_both_win_ties_both_lose():
    ties = permanent("always", do("win-ties"))
    assert Bout([wizard(5, ties, "Fire")], [wizard(5, ties)]).losers == [BOTH]
