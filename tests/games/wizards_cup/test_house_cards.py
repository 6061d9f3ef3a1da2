"""The house pack's own cards, in the situations that the rulebook and its FAQ describe."""

import pytest

from tests.support.wizards_cup import ANA, BEN, BOTH, Bout, wizard


@pytest.mark.rules("WZ-E1")
def test_the_powder_monk_takes_its_opponent_with_it():
    bout = Bout(["Powder Monk"], ["Harbour Sentry"])
    assert bout.first == (BOTH, "power")
    assert (bout.discards(0), bout.discards(1)) == (["Powder Monk"], ["Harbour Sentry"])


@pytest.mark.rules("WZ-E1", "WZ-R4")
def test_a_standing_hush_librarian_stops_the_powder_monk():
    report = Bout(["Last Echo", "Powder Monk"], ["Hush Librarian"]).table.reports[1]
    assert report.before == ["Ben’s Hush Librarian cancels the power of Ana’s Powder Monk."]
    assert (report.verdict.losers, report.verdict.reason) == (ANA, "Value 6 against 2")


@pytest.mark.rules("WZ-36")
def test_the_wick_trimmer_makes_the_lower_value_win():
    (verdict,) = Bout(["Wick Trimmer"], ["Prism Grinder"]).verdicts
    assert (verdict.winner, verdict.reason) == (0, "Value 2 against 8, and Wick Trimmer makes the lower win")
    assert Bout(["Wick Trimmer"], ["Last Echo"]).losers == [ANA]


@pytest.mark.rules("WZ-36")
def test_the_kiln_warden_wins_ties():
    (verdict,) = Bout([wizard(8)], ["Kiln Warden"]).verdicts
    assert (verdict.winner, verdict.reason) == (1, "Value 8 against 8, and Kiln Warden wins ties")


@pytest.mark.rules("WZ-E6", "WZ-48", "WZ-R11")
def test_a_card_brought_in_by_the_ferry_keeper_uses_its_power():
    bout = Bout(["Ferry Keeper"], ["Elder Yew"], waiting=("Dawn Herald", None))
    assert (bout.pairs, bout.first) == ([["Dawn Herald", "Elder Yew"]], (BEN, "power"))
    assert bout.discards(0) == ["Ferry Keeper"]


@pytest.mark.rules("WZ-E6", "WZ-49")
@pytest.mark.parametrize("card", ["Powder Monk", "Candle Snuffer", "Kiln Warden"])
def test_a_card_brought_in_to_face_its_namesake_has_no_power_and_nor_has_the_other(card):
    bout = Bout(["Ferry Keeper"], [card], waiting=(card, None))
    assert bout.first == (BOTH, "value")
    assert "(" not in bout.verdicts[0].reason


@pytest.mark.rules("WZ-18", "WZ-R4")
def test_the_ferry_keeper_stays_when_a_standing_power_has_decided_the_duel():
    bout = Bout(["Crypt Mutterer", "Ferry Keeper"], ["Midnight Regent"], waiting=("Elder Yew", None))
    assert (bout.pairs[1], bout.losers[1]) == (["Ferry Keeper", "Midnight Regent"], BEN)


@pytest.mark.rules("WZ-R11")
@pytest.mark.parametrize(
    ("card", "reason"), [("Ferry Keeper", "7 against 1"), ("Moss Pruner", "7 against 5")]
)
def test_a_power_that_needs_the_waiting_card_does_nothing_without_it(card, reason):
    assert Bout([card], [wizard(7)], attended=True).verdicts[0].reason == f"Value {reason}"


@pytest.mark.rules("WZ-E7", "WZ-50", "WZ-51", "WZ-R10")
def test_the_briar_rebel_forces_its_discard_before_the_harbour_sentry_can_guard():
    bout = Bout(["Briar Rebel"], ["Harbour Sentry", "Elder Yew", "Kiln Warden"])
    assert bout.discards(1) == ["Elder Yew", "Harbour Sentry"]
    assert bout.table.reports[0].after == ["Ana’s Briar Rebel sends Ben’s Elder Yew to the discard pile."]


@pytest.mark.rules("WZ-51", "WZ-R10")
def test_a_harbour_sentry_that_is_already_discarded_does_guard():
    bout = Bout(["Briar Rebel"], ["Dawn Herald", "Kiln Warden"], discards=([], ["Harbour Sentry"]))
    assert bout.discards(1) == ["Harbour Sentry", "Dawn Herald"]


@pytest.mark.rules("WZ-R10")
def test_a_forced_discard_from_an_empty_deck_takes_nothing():
    bout = Bout(["Briar Rebel"], ["Harbour Sentry"], waiting=(None, "Elder Yew"))
    assert (bout.discards(1), bout.table.reports[0].after) == (["Harbour Sentry"], [])


@pytest.mark.rules("WZ-E8", "WZ-52")
def test_a_power_over_values_does_not_save_a_wizard_that_loses_by_element():
    assert Bout(["Wick Trimmer"], ["Elder Yew"]).first == (ANA, "element")
    level = Bout(["Kiln Warden"], ["Harbour Sentry"], discards=(["Crypt Mutterer"], ["Ember Widow"]))
    assert level.first == (ANA, "element")  # 8 against 7 + 3 − 3 would have been its win


@pytest.mark.rules("WZ-E9", "WZ-53")
def test_a_waiting_card_discarded_by_the_moss_pruner_has_its_dormant_power_at_once():
    (verdict,) = Bout(["Moss Pruner"], ["Midnight Regent"], waiting=("Ember Widow", None)).verdicts
    assert verdict.reason == "Value 11 (+3 from Ember Widow, +3 from Moss Pruner) against 10"


@pytest.mark.rules("WZ-R1")
def test_the_card_that_the_moss_pruner_discards_covers_the_last_dormant_power():
    bout = Bout(
        ["Moss Pruner"], ["Midnight Regent"], waiting=("Kiln Warden", None), discards=(["Ember Widow"], [])
    )
    assert bout.verdicts[0].reason == "Value 10 against 8 (+3 from Moss Pruner)"


@pytest.mark.parametrize(
    ("ana", "pile", "ben", "winner", "reason"),
    [
        ("Tide Turner", [], "Elder Yew", 0, "Water beats Nature, with the Elements reversed by Tide Turner"),
        ("Tide Turner", [], "Kiln Warden", 0, "Water beats Fire"),
        ("Ember Widow", ["Prism Grinder"], "Harbour Sentry", 0, "Fire beats Light (from Prism Grinder)"),
        ("Ember Widow", ["Prism Grinder"], "Tide Turner", 1, "Water beats Fire"),
        ("Null Auditor", [], "Kiln Warden", 0, "Value 5 against 0 (set to 0 by Null Auditor)"),
        ("Null Auditor", [], "Elder Yew", 1, "Value 9 against 5"),
        ("Candle Snuffer", [], "Harbour Sentry", 0, "Value 7 against 5 (−2 from Candle Snuffer)"),
        ("Briar Rebel", [], "Midnight Regent", 0, "the power of Midnight Regent"),
        ("Last Echo", ["Elder Yew"], "Ember Widow", 1, "Value 3 against −1 (−2 from Elder Yew)"),
    ],
)
def test_each_duel_gives_its_reason(ana, pile, ben, winner, reason):
    (verdict,) = Bout([ana], [ben], discards=(pile, [])).verdicts
    assert (verdict.winner, verdict.reason) == (winner, reason)
