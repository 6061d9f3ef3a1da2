import csv
import io

import openpyxl
import pytest

from tests.support.cup import Cup, story
from tests.support.every_event import IN_MID_PLAY, play_on
from tests.support.files import load
from tests.support.marks import exhaustive_unless
from tournaments.engine.new_entrants import NewEntrant
from tournaments.exchange.spreadsheets import PARTS, as_csv, as_xlsx
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.scheduling.progress import note_progress

pytestmark = pytest.mark.django_db

FORMULAS = ["=1+1", "+49 30", "-Team-", "@home", "'=quoted", "TBD"]


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def meetings(cup):
    return sorted(repr(match[1:]) for match in story(cup.board)[0] if match[1] != "bye")


@pytest.mark.parametrize(
    ("format_name", "size", "options", "steps"),
    [
        pytest.param(name, size, options, steps, marks=exhaustive_unless(steps == usual_steps))
        for name, size, options, usual_steps in [
            ("round-robin", 4, {"legs": 2}, 3),
            ("single-elimination", 6, {"third_place": True}, 40),
            ("double-elimination", 5, {"best_of": 3}, 40),
            ("groups-knockout", 7, {}, 40),
            ("swiss", 7, {"rounds": 3}, 3),
        ]
        for steps in (3, 40)
    ],
)
def test_the_results_load_again_as_they_stand(format_name, size, options, steps):
    cup = Cup.started(format_name, size, seed="2", **options)
    play_on(cup.id, steps)
    for content in (as_csv(cup.board, "results"), as_xlsx(cup.board, list(PARTS))):
        again = load(content, format_name, **options)
        assert (meetings(again), again.placings) == (meetings(cup), cup.placings)


def test_swiss_byes_load_again_with_their_points():
    cup = Cup.started("swiss", 5, rounds=3).play_favourites().pair(2).play_favourites()
    again = load(as_csv(cup.board, "results"), "swiss", rounds=3)
    assert again.table("name", "points") == cup.table("name", "points")
    assert sum(again.points().values()) == 2 * 3 * 3  # each round has two wins and a bye
    assert len({pair[0] for pair in again.pair(3).pairs(status="bye")}) == 3


def test_forfeits_and_times_load_again_and_a_running_score_is_no_result():
    cup = IN_MID_PLAY["single-elimination"]()
    note_progress(cup.match("c", "f")["id"], [4, 0], by=COMMAND_LINE)
    again = load(as_csv(cup.board, "results"), "single-elimination", third_place=True)
    assert again.match("b", "g")["winner"] == again.entrant("b")
    assert (again.match("c", "f")["status"], again.match("c", "f")["starts_at"]) == (
        "ready",
        cup.match("c", "f")["starts_at"],
    )


def test_a_name_that_looks_like_a_formula_stays_text_and_comes_back_the_same():
    cup = Cup.started("round-robin", list(map(NewEntrant, FORMULAS)))
    play_on(cup.id, 4)
    for part in PARTS:
        cells = [cell for row in rows_of(as_csv(cup.board, part)) for cell in row.values()]
        assert "'=1+1" in cells
        assert [cell for cell in cells if cell.startswith(tuple("=+-@")) and not cell[1:].isdecimal()] == []
    content = as_xlsx(cup.board, list(PARTS))
    cells = [cell for sheet in openpyxl.load_workbook(io.BytesIO(content)) for row in sheet for cell in row]
    assert {(cell.data_type, cell.quotePrefix) for cell in cells if cell.value in FORMULAS[:5]} == {
        ("s", True)
    }
    for file in (content, as_csv(cup.board, "results")):
        assert [entrant["name"] for entrant in load(file).board["entrants"]] == FORMULAS


def test_fixtures_are_what_is_left_and_tables_are_as_ranked():
    cup = Cup.started("groups-knockout", "abc").play("a 0-2 b", "a 1-1 c")
    fixtures, table = (rows_of(as_csv(cup.board, part)) for part in ("fixtures", "tables"))
    assert [{row["home"], row["away"]} == {"b", "c"} for row in fixtures] == [True, False]
    assert [(row["name"], row["points"], row["difference"]) for row in table] == [
        ("b", "3", "2"),
        ("c", "1", "0"),
        ("a", "1", "-2"),
    ]


@pytest.mark.parametrize("name", ["draft", "cuphead-table", "world-cup-game-table", "challengers-table"])
def test_a_games_workbook_has_a_row_for_each_finished_side_or_match(name):
    cup = IN_MID_PLAY[name]()
    results = openpyxl.load_workbook(io.BytesIO(as_xlsx(cup.board, list(PARTS))))["Results"]
    header, *rows = results.values
    scored = [row for row in rows if "won" in header or row[header.index("home_score")] is not None]
    per_match = (len(match["sides"]) if "won" in header else 1 for match in cup.matches(status="done"))
    assert len(scored) == sum(per_match)
