import csv
import re

import pytest

from games.cuphead.grades import GRADES, grade, score
from tests.support.cuphead import won
from tests.support.shared import shared


def printed_table():
    lines = shared("rules/cuphead.md").read_text("utf-8").split("| Grade | Solo")[1].splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:15]]


@pytest.mark.rules("CU-93", "CU-R2")
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_every_score_in_the_printed_table_earns_its_grade(players):
    rows = printed_table()
    assert tuple(row[0] for row in rows) == GRADES
    for row in rows:
        ends = [-5] if row[players] == "below 0" else [int(end) for end in re.findall(r"\d+", row[players])]
        assert {grade(points, players) for points in range(ends[0], ends[-1] + 1, 5)} == {row[0]}


@pytest.mark.rules("CU-R1")
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_any_score_earns_the_best_grade_whose_minimum_it_reaches(players):
    with shared("rules/cuphead-grades.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["players"] == str(players)]
    assert len(rows) == 13
    for points in range(-60, 300):
        reached = (row["grade"] for row in rows if not row["min_score"] or points >= int(row["min_score"]))
        assert grade(points, players) == next(reached)


@pytest.mark.rules("CU-88", "CU-89", "CU-90", "CU-91", "CU-92", "CU-R3")
@pytest.mark.parametrize(
    ("counts", "points"),
    [
        ((2, 0, 0, 0, 20), 20),
        ((0, 3, 0, 0, 20), 15),
        ((0, 0, 4, 0, 20), 20),
        ((0, 0, 0, 3, 20), -30),
        ((0, 0, 0, 0, 15), 10),
        ((0, 0, 0, 0, 10), 20),
    ],
)
def test_each_part_of_the_score(counts, points):
    assert score(*counts) == points


@pytest.mark.rules("CU-E9", "CU-E10", "CU-E11", "CU-E12", "CU-E13")
@pytest.mark.parametrize(
    ("players", "counts", "expected"),
    [
        (1, {"health": 3, "parries": 1, "timer": 10}, (55, "A+")),
        (1, {"health": 1, "time_tokens": 1}, (0, "D-")),
        (1, {"health": 1, "time_tokens": 2}, (-10, "F")),
        (2, {"health": 4, "parries": 3, "wallops": 2, "time_tokens": 1, "timer": 15}, (65, "C")),
        (3, {"health": 3, "time_tokens": 4}, (-10, "F")),
        (4, {"health": 12, "parries": 12, "wallops": 5, "timer": 10}, (225, "A+")),
    ],
)
def test_the_worked_scores(players, counts, expected):
    battle = won(1, range(players), **counts)
    assert (battle.score, battle.grade) == expected
