import importlib.util
import json
import random

import pytest

from common.errors import BadInput
from tests.support.cup import Cup, story
from tests.support.files import load
from tests.support.marks import exhaustive, seeds
from tests.support.shared import shared
from tournaments.models import Decision, Event, User
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.pairing.rounds import pair_again

pytestmark = pytest.mark.django_db

PLAIN = "home,away,home_score,away_score"
FULL = "stage,group,home,away,home_score,away_score,home_penalties,away_penalties"
# Each real competition, with the ties that were settled off the pitch.
REFERENCE = {
    "champions-league-2024-25": [],
    "euro-2024": [["Denmark", "Slovenia"]],
    "league-england-2011-12": [],
    "league-germany-2022-23": [],
    "league-italy-2006-07": [],
    "league-spain-2021-22": [],
    "world-cup-1990": [["Republic of Ireland", "Netherlands"]],
    "world-cup-2018": [["Japan", "Senegal"]],
    "world-cup-2022": [],
    "world-cup-2026": [],
}


def real_rows(folder, name="results.csv"):
    path = shared(f"reference/{folder}") / name
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else None


@pytest.mark.parametrize("folder", REFERENCE)
def test_a_real_competition_gives_its_real_tables_bracket_and_podium(folder):
    spec = importlib.util.spec_from_file_location("replay", shared("tools/replay.py"))
    spec.loader.exec_module(replay := importlib.util.module_from_spec(spec))
    real = json.loads(shared(f"reference/{folder}/expected.json").read_text(encoding="utf-8"))
    how = real["load"]
    cup = load(real_rows(folder), how["format"], real_rows(folder, "entrants.csv"), **how["options"])
    assert list(replay.differences(cup.board, real)) == []
    decisions = Decision.objects.filter(kind="file")
    assert [[p.entrant.name for p in d.places.order_by("place")] for d in decisions] == REFERENCE[folder]


def test_romania_finish_above_belgium_on_goals_in_the_four_way_table():
    cup = load(real_rows("euro-2024")[:37], "euro-2024")
    assert cup.table("name", "decided_by", group=4)[:2] == [
        ("Romania", "head-to-head-scored"),
        ("Belgium", "head-to-head-scored"),
    ]


def test_a_tie_that_the_file_does_not_show_stays_open():
    cup = load(real_rows("world-cup-1990")[:39], "world-cup-1990")
    assert cup.blocking_ties() == [["Republic of Ireland", "Netherlands"]]
    assert not Decision.objects.exists()


@pytest.mark.parametrize(
    ("right", "wrong", "row"),
    [("Cameroon,Colombia", "Cameroon,Scotland", 38), ("Cameroon,England", "Cameroon,Belgium", 49)],
)
def test_a_row_that_contradicts_the_bracket_is_named(right, wrong, row):
    with pytest.raises(
        BadInput, match=f"Row {row}: {wrong.replace(',', ' v ')}: the bracket has no such match"
    ):
        load([line.replace(right, wrong) for line in real_rows("world-cup-1990")], "world-cup-1990")
    assert not Event.objects.exists()


def as_file(cup, shuffler=None):
    rows = [
        ["knockout" if match["group"] is None else "group", match["group"] or ""]
        + [side[column] for column in ("name", "score", "penalties") for side in match["sides"]]
        for match in cup.matches(status="done")
    ]
    if shuffler:
        shuffler.shuffle(rows)
    return [FULL, *(",".join("" if cell is None else str(cell) for cell in row) for row in rows)]


@pytest.mark.parametrize("seed", seeds(4, usual=1))
@pytest.mark.parametrize(
    ("format_name", "size", "options"),
    [*exhaustive(("euro-2024", 24, {})), ("groups-knockout", 15, {"best_thirds": 2})],
)
def test_many_ties_at_once_are_read_from_rows_in_any_order(seed, format_name, size, options):
    options |= {"ranking": ["points"], "points": [1, 0, 0]}  # so that ties abound
    played = Cup.started(format_name, size, kind="bank", seed=str(seed), **options)
    run_pending_jobs(played.id)
    loaded = load(as_file(played, random.Random(seed)), format_name, **options)
    assert sorted(map(sorted, loaded.pairs(status="done"))) == sorted(
        map(sorted, played.pairs(status="done"))
    )
    assert loaded.placings[:2] == played.placings[:2]


@pytest.mark.parametrize("size", [2, 5, 6, 8, 11])
def test_a_knockout_with_no_entrants_file_is_seeded_to_fit_its_rows(size):
    played = Cup.started("single-elimination", size, kind="bank", seed="3", third_place=True)
    run_pending_jobs(played.id)
    loaded = load(as_file(played), "single-elimination", third_place=True)
    assert sorted(story(loaded.board)[1]) == sorted(played.placings)


def test_a_knockout_listed_final_first_is_read_by_its_round_names():
    lines = [f"round,{PLAIN}", "Final,a,c,1,0", "Semi-finals,a,b,1,0", "Semi-finals,c,d,1,0"]
    assert load(lines, "single-elimination").placings[:2] == [(1, "a"), (2, "c")]


def test_a_row_that_names_the_wrong_round_is_refused():
    lines = [f"round,{PLAIN}", "semi-final,a,d,1,0", "semi-final,b,c,1,0", "final,d,c,1,0"]
    with pytest.raises(BadInput, match=r"Row 4: d v c: .*another round: Third place"):
        load(lines, "single-elimination", ["name", *"abcd"], third_place=True)


def test_an_order_that_the_file_leaves_open_follows_the_home_sides_and_says_so():
    groups = ["group,A,a,b,0,0", "group,B,c,d,0,0"]
    cup = load([FULL, *groups, "knockout,,b,c,1,0", "knockout,,d,a,1,0"], "groups-knockout")
    assert cup.pairs(label="Semi-final") == [["b", "c"], ["d", "a"]]
    assert {decision.reason for decision in Decision.objects.all()} == {
        "one of several orders that fit the file"
    }


@pytest.mark.parametrize(("format_name", "options"), [("double-elimination", {}), ("swiss", {"top_cut": 4})])
def test_double_elimination_and_swiss_results_load(format_name, options):
    played = Cup.started(format_name, 8, kind="bank", seed="5", **options)
    run_pending_jobs(played.id)
    lines = as_file(played)
    loaded = load(lines, format_name, ["name", *"12345678"], **options)
    assert loaded.placings[:2] == played.placings[:2]


def test_with_an_entrants_file_a_knockout_follows_its_seeds():
    with pytest.raises(BadInput, match=r"Row 2: a v b: .* a's next opponent is d"):
        load([PLAIN, "a,b,1,0"], "single-elimination", ["name", *"abcd"])


def test_in_a_round_robin_the_rows_are_the_fixtures():
    cup = load([f"date,{PLAIN}", "2026-06-11,a,b,1,0", "2026-06-12 19:30,A ,b,0,0", ",c,a,,"], legs=2)
    assert [(m["round"], m["status"], m["starts_at"], m["date_only"]) for m in cup.matches()] == [
        (1, "done", "2026-06-11T00:00:00Z", True),
        (2, "done", "2026-06-12T19:30:00Z", False),
        (3, "ready", None, False),
    ]
    assert cup.play("c 0-2 a").placings == [(1, "a"), (2, "b"), (3, "c")]


def test_a_half_played_group_gets_the_fixtures_that_the_file_lacks():
    cup = load([FULL, "group,A,a,b,1,0", "group,A,c,d,1,0"], "groups-knockout")
    assert [len(cup.matches(group="A", round=number)) for number in (1, 2, 3)] == [2, 2, 2]
    assert cup.pairs(label="Final") == [[None, None]]


@pytest.mark.parametrize(
    ("lines", "format_name", "message"),
    [
        ([], "round-robin", "is empty"),
        ([PLAIN], "round-robin", "no rows"),
        (["home,away,goals for,goals against", "a,b,1,0"], "round-robin", "home_score and away_score"),
        (
            [PLAIN, "a,b,1,0", "a,c,x,0", "", "b,b,1,0"],
            "round-robin",
            "(?s)Row 3: home_score: “x”.*Row 5: .*itself",
        ),
        ([PLAIN, "a,b,1,0", "a,c,-1,0"], "round-robin", "Row 3: home_score: “-1” is not between"),
        ([PLAIN, "a,b,1,"], "round-robin", "Row 2: away_score: .*Give both scores"),
        ([f"{PLAIN},note", 'a,b,1,0,"late', "b,c,2,0,"], "round-robin", "Row 2: .*quotation mark"),
        ([PLAIN, "a,b,1,0", "Smith, J,b,1,0"], "round-robin", "Row 3: .*more cells"),
        ([f"{PLAIN},home_score", "a,b,1,0,7"], "round-robin", "two columns called home_score"),
        ([f"round,{PLAIN}", "1,a,b,1,0", "3,c,a,1,0"], "swiss", "Round 2 has no matches"),
        ([f"round,{PLAIN}", "1,a,b,1,0", "1,c,a,1,0"], "swiss", "twice in round 1"),
        ([PLAIN, "a,b,1,0", "c,TBD,1,0"], "swiss", "Row 3: .*only a placeholder"),
        ([f"round,{PLAIN}", "1,a,b,1,0", "1,a,BYE,,"], "swiss", "Row 3: a has a bye in round 1, but"),
        ([PLAIN, "a,,1,0"], "round-robin", "Row 2: away"),
        ([f"date,{PLAIN}", "01/02/2026,a,b,1,0"], "round-robin", "Row 2 has “01/02/2026”.*the month"),
        ([PLAIN, "a,b,1,1"], "single-elimination", "Row 2: .*needs a winner"),
        ([PLAIN, "a,b,1,0", "a,b,1,0"], "single-elimination", "Row 3"),
        ([PLAIN, "a,b,1,0"], "groups-knockout", "needs a group column"),
        ([FULL, "group,A,a,b,1,0", "group,B,a,c,1,0"], "groups-knockout", "Row 3: .*a is in group A"),
        (
            [FULL, "group,A,a,b,1,0", "group,A,a,c,1,0", "group,A,b,a,1,0"],
            "groups-knockout",
            "Row 4: .*already met",
        ),
        ([FULL, "group,A,a,b,1,0"], "world-cup-2022", "exactly 32"),
    ],
)
def test_a_bad_file_is_refused_whole(lines, format_name, message):
    with pytest.raises(BadInput, match=message):
        load(lines, format_name)
    assert not Event.objects.exists()
    assert not User.objects.exists()


@pytest.mark.parametrize("heading", ["Stage", "Group", "Round"])
def test_one_column_may_name_both_groups_and_knockout_rounds(heading):
    rows = [f"{heading},{PLAIN}", "Group A,a,b,1,0", "Group B,c,d,1,0"]
    assert load(rows).table("name", group=1) == ["c", "d"]
    assert load([*rows, "Final,a,c,0,1"], "groups-knockout", advance=1).placings[:2] == [(1, "c"), (2, "a")]


def test_a_repeated_row_and_a_final_in_a_league_are_pointed_out():
    repeat, cup = load([f"round,{PLAIN}", "1,a,b,1,0", "2,a,b,1,0", "2,a,b,1,0", "Final,a,c,1,0"]).notices
    assert repeat.startswith("Row 4: It repeats row 3")
    assert cup.startswith("Row 5: a v c: this knockout match was left out")


def test_a_refusal_names_the_format_or_option_that_the_file_needs():
    with pytest.raises(BadInput, match=r"Row 2: .* no penalties\. For a knockout, choose a format"):
        load([FULL, "knockout,,a,b,1,1,4,3"])
    rows = [PLAIN, "a,b,1,0", "c,d,1,0", "a,c,1,0", "b,d,0,1"]
    with pytest.raises(BadInput, match=r"Row 5: b v d: both lost a semi-final\. .*third_place"):
        load(rows, "single-elimination")
    with pytest.raises(BadInput, match="Row 5: b v c: the bracket has no such match"):
        load([*rows[:4], "b,c,0,1"], "single-elimination")
    assert load(rows, "single-elimination", third_place=True).placings[2:] == [(3, "d"), (4, "b")]


def test_a_loaded_swiss_round_with_no_results_can_be_paired_again():
    cup = load([f"round,{PLAIN}", "1,a,b,1,0", "1,c,d,1,0", "2,a,d,,", "2,b,c,,"], "swiss")
    pair_again(cup.id, 2, by=COMMAND_LINE)
    assert sorted(map(sorted, cup.pairs(round=2))) == [["a", "c"], ["b", "d"]]


def test_a_swiss_bye_scores_and_a_file_that_lacks_its_byes_is_told_so():
    rows = [PLAIN, "a,b,1,0", "c,BYE,1,0", "a,c,1,0", "bye,b,,"]
    assert load(rows[:3], "swiss").points() == {"a": 3, "b": 0, "c": 3}
    assert load(rows, "swiss").points() == {"a": 6, "b": 3, "c": 3}
    assert "no byes" in load([PLAIN, *rows[1::2]], "swiss").notices[0]
