from decimal import Decimal

import pytest

from common.errors import BadInput, Conflict
from tests.support.cup import Cup, field_of
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import Decision
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.errors import VoidsResults
from tournaments.services.results.adjustments import adjust_points
from tournaments.services.results.ties import draw_lots

pytestmark = pytest.mark.django_db

B_IN_ORDER = ("d 1-0 e", "d 1-0 f", "e 1-0 f")
A_LEVEL_FOR_SECOND = ("a 1-0 b", "a 1-0 c", "b 0-0 c")


def two_groups(**options):
    return Cup.started("groups-knockout", "A:abc B:def", **options)


def test_a_group_sends_its_qualifiers_on_as_soon_as_it_is_over_and_not_before():
    cup = two_groups().play(*B_IN_ORDER[:2])
    assert cup.pairs(label="Semi-final") == [[None, None], [None, None]]
    cup.play(B_IN_ORDER[2])
    assert cup.pairs(label="Semi-final") == [[None, "e"], ["d", None]]
    assert cup.matches(label="Semi-final")[0]["sides"][0]["source"] == "Winner of group A"
    assert cup.table("qualifying", group=1) == [True, True, False]


def test_a_table_match_takes_no_penalties():
    with pytest.raises(BadInput, match="may be drawn"):
        Cup.started("round-robin", "ab").play("a 1-1 b (4-3)")


def test_the_2026_world_cup_applies_head_to_head_again():
    others = [NewEntrant(f"{group}{n}", group=group) for group in "BCDEFGHIJKL" for n in range(4)]
    cup = Cup.started("world-cup-2026", field_of("A:ABCD") + others)
    cup.play_together("A 2-1 B", "B 2-1 C", "C 1-0 A", "A 5-0 D", "B 1-0 D", "C 1-0 D")
    assert cup.table("name") == ["B", "C", "A", "D"]


def test_only_the_sides_that_a_tie_decides_wait_for_it():
    cup = two_groups().play_together(*A_LEVEL_FOR_SECOND, *B_IN_ORDER)
    assert cup.table("rank", "decided_by") == [(1, None), (2, None), (2, None)]
    assert cup.pairs(label="Semi-final") == [["a", "e"], ["d", None]]
    assert cup.blocking_ties() == [["b", "c"]]

    cup.decide("cb")
    assert cup.table("name", "rank", "decided_by") == [
        ("a", 1, None),
        ("c", 2, "decision"),
        ("b", 3, "decision"),
    ]
    assert cup.table("tiebreaks")[1][-1]["reason"] == "Fair play"
    assert cup.pairs(label="Semi-final") == [["a", "e"], ["d", "c"]]


def test_a_round_robin_ends_with_shared_places_which_can_still_be_ordered():
    cup = Cup.started("round-robin", "abc").play("a 0-0 b", "a 1-0 c", "b 1-0 c")
    assert cup.placings == [(1, "a"), (1, "b"), (3, "c")]
    cup.decide("ba")
    assert cup.placings == [(1, "b"), (2, "a"), (3, "c")]


def test_lots_settle_a_tie_and_asking_again_gains_nothing():
    cup = two_groups().play_together(*A_LEVEL_FOR_SECOND, *B_IN_ORDER)
    for tied in ("bc", "cb"):
        draw_lots(cup.id, [cup.entrant(name) for name in tied], by=COMMAND_LINE)
    assert (cup.table("decided_by"), Decision.objects.count()) == ([None, "lots", "lots"], 1)
    assert len(cup.matches(label="Semi-final", status="ready")) == 2


def test_a_decision_lapses_when_its_tie_changes():
    cup = two_groups().play_together(*A_LEVEL_FOR_SECOND, *B_IN_ORDER)
    cup.decide("cb")
    cup.play("a 0-0 b", "a 0-0 c")
    assert (cup.table("rank"), cup.blocking_ties()) == ([1, 1, 1], [["a", "b", "c"]])


def test_changing_a_decision_asks_before_voiding():
    cup = two_groups().play_together(*A_LEVEL_FOR_SECOND, *B_IN_ORDER)
    cup.decide("cb")
    cup.play("d 1-0 c")
    with pytest.raises(VoidsResults):
        cup.decide("bc")
    cup.decide("bc", confirm=True)
    assert cup.match("d", "b")["status"] == "ready"


@pytest.mark.parametrize(
    ("order", "reason", "refusal"),
    [
        ("ab", "x", Conflict),
        ("abc", "x", Conflict),
        ("de", "x", Conflict),
        ("bb", "x", BadInput),
        ("bc", " ", BadInput),
    ],
)
def test_a_decision_needs_a_whole_finished_tie_and_a_reason(order, reason, refusal):
    cup = two_groups().play_together(*A_LEVEL_FOR_SECOND)
    with pytest.raises(refusal):
        cup.decide(order, reason)
    assert not Decision.objects.exists()


def three_groups(*results):
    """The two best thirds join the top two of each group."""
    return Cup.started("groups-knockout", "A:abc B:def C:ghi", best_thirds=2).play_together(*results)


def group_whose_third_loses_by(goals, first, second, third):
    return f"{first} 1-0 {second}", f"{first} {goals}-0 {third}", f"{second} 1-0 {third}"


def qualifiers(cup):
    return "".join(sorted(name for pair in cup.pairs(label="Quarter-final") for name in pair if name))


def test_a_tie_across_the_last_slot_for_thirds_waits_for_a_decision():
    cup = three_groups(
        *group_whose_third_loses_by(1, *"abc"),
        *group_whose_third_loses_by(2, *"def"),
        *group_whose_third_loses_by(2, *"ghi"),
    )
    assert cup.blocking_ties() == [["f", "i"]]
    assert not {"f", "i"} & set(qualifiers(cup))
    cup.decide("if")
    assert qualifiers(cup) == "abcdeghi"


def test_a_group_correction_reaches_the_knockout():
    cup = two_groups().play_favourites()
    with pytest.raises(VoidsResults) as warning:
        cup.play("c 1-0 b")
    assert list(warning.value.voids) == [cup.match("d", "b")["id"], cup.match("a", "b")["id"]]
    cup.play("c 1-0 b", confirm=True)
    assert cup.pairs(status="ready") == [["d", "c"]]
    assert cup.match("a", "e")["status"] == "done"


def test_clearing_a_group_result_takes_back_its_qualifiers_and_all_the_thirds():
    cup = three_groups(
        *(
            r
            for n, names in enumerate(("abc", "def", "ghi"), 1)
            for r in group_whose_third_loses_by(n, *names)
        )
    )
    cup.clear("g", "h")
    assert qualifiers(cup) == "abde"


def test_an_adjustment_shows_its_reason_and_changes_who_qualifies():
    cup = two_groups().play_favourites(label="Round 1").play_favourites(group="A").play_favourites(group="B")
    adjust_points(cup.id, cup.entrant("a"), Decimal(-7), "Ineligible player", by=COMMAND_LINE)
    assert cup.table("name", "points") == [("b", 3), ("c", 0), ("a", -1)]
    assert cup.pairs(label="Semi-final") == [["b", "e"], ["d", "c"]]
    assert cup.board["adjustments"][0]["reason"] == "Ineligible player"
