import pytest

from tests.support.notation import ranked
from tournaments.engine.ranking import Verdict
from tournaments.engine.scores import Line, Scoreline

CYCLE_OVER_D = ("A 2-1 B", "B 2-1 C", "C 1-0 A", "A 5-0 D", "B 1-0 D", "C 1-0 D")
MINI_TABLE = ["points", "head-to-head-points", "head-to-head-difference", "head-to-head-scored"]


def order(rows):
    return "".join(row.entrant for row in rows)


def reasons(rows):
    return [row.decided_by and row.decided_by[:2] for row in rows]


def test_three_way_tie_is_split_by_the_mini_table():
    rows = ranked("A 1-0 B", "B 3-0 C", "C 2-0 A", by=["points", "head-to-head-difference"])
    assert [(row.entrant, row.rank) for row in rows] == [("B", 1), ("A", 2), ("C", 2)]
    assert reasons(rows) == [("head-to-head-difference", 2), None, None]


def test_a_row_names_the_deciding_criterion_and_its_value():
    rows = ranked("A 1-0 C", "B 3-0 C", "A 0-0 B")
    assert order(rows) == "BAC"
    assert reasons(rows) == [("difference", 3), ("difference", 1), None]


def test_scheduled_matches_are_not_counted_as_played():
    rows = ranked("A 1-1 B", "C v D", "A v C", "B v D")
    assert [row.record.played for row in rows] == [1, 1, 0, 0]


def test_head_to_head_is_applied_again_to_those_it_leaves_level():
    rows = ranked(*CYCLE_OVER_D, by="uefa")
    assert order(rows) == "BCAD"
    assert reasons(rows)[:3] == [
        ("head-to-head-scored", 3),
        ("head-to-head-points", 3),
        ("head-to-head-points", 0),
    ]


def test_without_reapplying_the_next_criterion_decides():
    assert order(ranked(*CYCLE_OVER_D, by=[*MINI_TABLE, "difference"])) == "BACD"


def test_every_head_to_head_criterion_sees_the_whole_tied_set_before_any_restart():
    # All have four points. Difference leaves A and B on top; B beat A, but A scored more.
    rows = ranked("A 3-0 D", "B 0-1 C", "C 1-2 D", "B 2-0 A", "C 1-1 A", "D 0-0 B", by="uefa")
    assert order(rows) == "ABCD"


def test_fifa_puts_overall_difference_first():
    assert order(ranked(*CYCLE_OVER_D, by="fifa")) == "ABCD"


@pytest.mark.parametrize(
    ("criterion", "results", "expected"),
    [
        ("wins", ["B 1-0 C", "B 0-1 D", "B 0-1 E", "A 0-0 C", "A 0-0 D", "A 0-0 E"], "BA"),
        ("scored", ["A 1-0 C", "B 3-2 C"], "BA"),
        ("away-goals", ["A 2-0 C", "C 0-2 B"], "BA"),
        ("head-to-head-away-goals", ["A 1-2 B", "B 0-1 A"], "BA"),
    ],
)
def test_each_criterion_splits_two_level_on_points(criterion, results, expected):
    rows = [row for row in ranked(*results, by=["points", criterion]) if row.entrant in "AB"]
    assert order(rows) == expected
    assert rows[0].decided_by.criterion == criterion


def test_adjustments_count_in_the_table_but_not_head_to_head():
    rows = ranked("A 0-1 B", "A 9-0 C", "B 1-0 C", by="serie-a", adjustments={"B": -3})
    assert [(row.entrant, row.record.points) for row in rows] == [("B", 3), ("A", 3), ("C", 0)]
    assert reasons(rows)[0] == ("head-to-head-points", 3)


def test_la_liga_waits_for_both_meetings_before_using_head_to_head():
    first_half = ("A 1-0 B", "B 5-0 C")
    assert order(ranked(*first_half, "B v A", by="la-liga")) == "BAC"
    assert order(ranked(*first_half, "B 0-0 A", by="la-liga")) == "ABC"


def test_la_liga_compares_the_rest_afresh_once_one_drops_out():
    # The mini-table's differences are B +2, A -1, C -1. Afresh, C has beaten A.
    results = ("A 1-0 B", "B 3-0 C", "C 2-0 A", "A 9-0 D", "B 1-0 D", "C 1-0 D")
    assert order(ranked(*results, by="la-liga")) == "BCAD"
    assert order(ranked(*results, by="serie-a")) == "BACD"


def test_bundesliga_clubs_share_a_place_until_they_have_met_twice():
    level = ("A 1-0 B", "B 1-0 C", "D 1-0 A")
    assert [row.rank for row in ranked(*level, "B v A", by="bundesliga") if row.entrant in "AB"] == [2, 2]
    assert [row.rank for row in ranked(*level, "B 0-0 A", by="bundesliga") if row.entrant in "AB"] == [1, 2]


def test_fractional_points_compare_equal():
    rows = ranked("A 0-0 C", "A 0-0 D", "A 0-0 E", "B 1-0 C", by=["points"], points=(0.3, 0.1, 0))
    assert [row.rank for row in rows if row.entrant in "AB"] == [1, 1]


def test_a_forfeit_is_a_loss_worth_nothing_and_a_double_forfeit_is_two():
    rows = ranked("A W-F B", "C F-F D", "B 0-1 C", points=(3, 2, 1))
    assert {row.entrant: (row.record.lost, row.record.points) for row in rows} == {
        "A": (0, 3),
        "B": (2, 1),
        "C": (1, 3),
        "D": (1, 0),
    }


def test_a_verdict_orders_exactly_its_own_tie():
    verdict = Verdict({"B": 1, "A": 2}, reason="Fair play")
    assert order(ranked("A 0-0 B", verdicts=[verdict])) == "BA"
    lapsed = ranked("A 0-0 B", "A 0-0 C", "B 0-0 C", verdicts=[verdict])
    assert [row.rank for row in lapsed] == [1, 1, 1]


def test_a_forfeited_matchs_score_counts_only_if_it_favours_the_winner():
    def goals(forfeiter, winner):
        return Scoreline((Line(forfeiter, forfeit=True), Line(winner))).goals_that_count

    assert [goals(0, 3), goals(None, 3), goals(5, 1), goals(5, None)] == [(0, 3), (0, 3), (0, 0), (0, 0)]


# With 1 for a win and a half for a draw: A 2.5, B 1.5, C 2, D 1 and E 2. A met B, C and D; E met B and C.
SWISS = (
    *("A 1-0 B", "C 1-0 D", "E v bye"),
    *("A 0-0 C", "B 0-0 E", "D v bye"),
    *("A 1-0 D", "B v bye", "C 0-0 E"),
)


@pytest.mark.parametrize(
    ("criterion", "of_a", "of_e"),
    [
        ("buchholz", 1.5 + 2 + 1, 1.5 + 2),
        ("median-buchholz", 1.5, 1.5 + 2),
        ("sonneborn-berger", 1.5 + 2 / 2 + 1, 1.5 / 2 + 2 / 2),
        ("opponent-win-rate", (1.5 / 3 + 2 / 3 + 1 / 3) / 3, (1.5 / 3 + 2 / 3) / 2),
    ],
)
def test_swiss_criteria_count_real_opponents_and_no_byes(criterion, of_a, of_e):
    values = {row.entrant: row.steps[0].value for row in ranked(*SWISS, by=[criterion], points=(1, 0.5, 0))}
    assert (values["A"], values["E"]) == pytest.approx((of_a, of_e), abs=1e-5)
