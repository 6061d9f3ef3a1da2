"""Pods and heats in files."""

import csv
import io

import pytest

from common.errors import BadInput, Refusal
from tests.support.cup import Cup
from tests.support.files import load, source, workbook
from tests.support.marks import exhaustive
from tournaments.engine.scores import Line, Scoreline
from tournaments.exchange.adding import add_results
from tournaments.exchange.downloads import download
from tournaments.exchange.loading import Load
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.spreadsheets import as_csv, as_xlsx
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.results.recording import Report, record_results

HEADER = "Round,Table,Player,Score"


def seats(*tables):
    """`1 a9 b5 c1` is a table of round 1, and `1 a b c` is still to play."""
    rows = [HEADER]
    for number, (round_name, *players) in enumerate(map(str.split, tables), 1):
        rows += [f"{round_name},{number},{player[0]},{player[1:]}" for player in players]
    return rows


def understood(content, format_name="pods", **options):
    return Load(source(content), None, format_name, options).understand()


def tables(content, format_name="pods", **options):
    """Return each table's round, and its names in the order that they finished."""
    event = understood(content, format_name, **options).played.event
    return [
        (match.plan.round, "".join(event.entrants()[one].name for one in match.state.finishers))
        for match in event.matches
    ]


def add(cup, content, **how):
    added = add_results(cup.event, source(content), Reading(), by=COMMAND_LINE, **how)
    return len(added.entered), len(added.corrected), added.unchanged


def points(cup):
    return {row["name"]: row["points"] for row in cup.board["stages"][0]["groups"][0]["standings"]}


def facts(board):
    sides = ("name", "score", "place", "forfeit", "penalties")
    return [
        board["status"],
        [(row["rank"], row["name"]) for row in board["placings"]],
        *(
            [
                [
                    (r["rank"], r["name"], r["points"], r.get("stats"))
                    for g in s["groups"]
                    for r in g["standings"]
                ],
                [
                    (m["round"], m["status"], [[*map(x.get, sides)] for x in m["sides"]])
                    for m in sorted(s["matches"], key=lambda m: m["round"])
                ],
            ]
            for s in board["stages"]
        ),
    ]


def play(cup, most=1000):
    """Scores follow no order of the seeds, and are never level. Whoever has left forfeits."""
    while most and (ready := cup.matches(status="ready")[:most]):
        reports, gone = {}, {one["id"] for one in cup.board["entrants"] if one["withdrawn"]}
        for match in ready:
            scale, less = (9000, 7) if "by_places" in match else (1, 0)
            lines = (
                Line(
                    None
                    if side["entrant"] in gone
                    else (match["number"] * 5 + 3 * seat * match["round"]) % 11 * scale - less
                )
                for seat, side in enumerate(match["sides"])
                if not side["bye"]
            )
            reports[match["id"]] = Report(Scoreline(tuple(lines)), match["version"])
        record_results(cup.id, reports, by=COMMAND_LINE)
        most -= len(ready)
    return cup


@pytest.mark.parametrize(
    "content",
    [
        seats("1 a9 b5 c-1", "1 d3 e2 f1", "2 a1 d2 e3", "2 b1 c2 f3"),
        "Round;Pod;Name;VP\n1;1;a;54.000\n;;b;900\n;;c;-1.000\n;2;d;1.000.000\n;;e;2\n;;f;1\n"
        "2;1;a;1\n;;d;2\n;;e;3\n;2;b;1\n;;c;2\n;;f;3",
        "Game,Player,Rank\n1,a,1st\n,b,2nd\n,c,3rd\n2,d,1\n,e,2=\n,f,2=\n"
        "3,a,3.\n,d,second\n,e,1\n4,b,DNF\n,c,2\n,f,1",
        "Player,Points\nRound 1\nTable 1\na,3\nb,2\nc,1\nTable 2\nd,3\ne,2\nf,1\n"
        "Round 2\nTable 1\na,1\nd,2\ne,3\nTable 2\nb,1\nc,2\nf,3",
        "Name,Game,Table,Place\na,1,1,1\na,2,1,3\nd,1,2,1\nd,2,1,2\nb,1,1,2\nb,2,2,3\n"
        "c,1,1,3\nc,2,2,2\ne,1,2,2\ne,2,1,1\nf,1,2,3\nf,2,2,1",
        "Round,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4\n"
        '1,a,"1,200",b,5,c,-1,,\n,d,3,e,2,f,1,-,\n2,a,1,d,2,e,3,,\n,b,1,c,2,f,3,,',
        "Table,Player,VP,Player,VP,Player,VP\n1,a,9,b,5,c,1\n2,d,3,e,2,f,1\n1,a,1,d,2,e,3\n2,b,1,c,2,f,3",
        "Winner,2nd,3rd\na,b,c\nd,e,f\ne,d,a\nf,c,b",
    ],
)
def test_a_club_keeps_its_results_in_many_ways(content):
    assert tables(content) == [(1, "abc"), (1, "def"), (2, "eda"), (2, "fcb")]


@pytest.mark.parametrize(
    ("content", "format_name", "options", "message"),
    [
        (seats("1 a9 b5 c1"), "swiss", {}, "Load it with the format pods"),
        ("Player 1,Player 2,Player 3\na,b,c", "round-robin", {}, "Load it with the format pods"),
        ("home,away,score\na,b,1-0\nc,d,1-0", "pods", {}, "matches between two sides"),
        (seats("1 a1 b2", "1 c1 d2"), "heats", {}, "matches between two sides"),
        (seats("1 a1.234 b5 c1"), "pods", {}, "Row 2: .*could be thousands or a fraction"),
        (seats("1 a1000001 b5 c1"), "pods", {}, "Row 2: .*more than 1000000"),
        (seats("1 a9 b c1"), "pods", {}, "Row 2: a, b, c: Give everyone’s score"),
        (seats("1 a9 b5 a1"), "pods", {}, "a is at this table again in row 4"),
        (seats("1 a9 b5 c1", "1 a1 d2 e3"), "pods", {}, "Row 5: .*a plays twice in round 1"),
        (seats("1 a9 b5 c1", "1 d"), "pods", {}, "d is alone at a table"),
        (seats("1 a b c d e f g h i"), "pods", {}, "has 9 players, and the most is 8"),
        (seats("1 a4 b3 c2 d1"), "pods", {"seats": 3}, "only 3 seats"),
        (seats("1 a3 b2 c1", "2 a3 b2 c1"), "pods", {"rounds": 1}, "no such table in the 1 rounds"),
        ("Table,Player,Coins\n1,a,3\n1,b,2\n1,c,1", "pods", {}, "but Coins could be"),
        (seats("1 a3 b2 c1", "1 d3 e2 f1", "Final a3 d2 f1"), "pods", {}, "f did not qualify"),
        (
            seats("1 a3 b2 c1", "1 d3 e2 f1", "Final a3 d2 f1"),
            "heats",
            {"advance": 1},
            "f has no table after",
        ),
    ],
)
def test_a_refusal_names_its_cause(content, format_name, options, message):
    with pytest.raises(BadInput) as refusal:
        understood(content, format_name, **options)
    assert refusal.match(message)


def test_options_follow_the_file_unless_given():
    golf = f"{HEADER},Place 1,1,a,70,1 ,,b,72,2 ,,c,72,3 ,,d,75,4 ,,e,80,5 Final,,b,1,1 ,,a,2,2".split()
    shown = {"seats": 5, "rounds": 1, "final_table": 2, "lowest_wins": True}
    assert understood(golf).setup.options == shown
    assert understood(golf, seats=6).setup.options == shown | {"seats": 6}


def test_a_final_table_settles_the_ties_before_it():
    assert tables(seats("1 a3 b2 c1", "1 d3 e2 f1", "Final d1 a2 e3"))[-1] == (1, "ead")


def test_heats_are_seated_as_the_club_seated_them():
    first = ["1 a4 b3 c2 d1", "1 e4 f3 g2 h1", "1 i4 j3 k2 l1", "1 m4 n3 o2 p1"]
    listed = seats("Final a1 b2 i3 m4", "Semi-final a4 b3 e2 f1", "Semi-final i4 m3 j2 n1", *first)
    wanted = [(1, "abcd"), (1, "efgh"), (1, "ijkl"), (1, "mnop"), (2, "abef"), (2, "imjn"), (3, "miba")]
    assert sorted(tables(listed, "heats")) == wanted


def test_whoever_skips_the_first_heats_is_found_by_the_file():
    listed = seats("1 a3 b2 c1", "Final a1 b2 d3 e4")
    assert tables(listed, "heats") == [(1, "abc"), (2, "edba")]


@pytest.mark.django_db
def test_a_part_played_file_goes_on_and_later_parts_are_added():
    first = [*seats("1 a9 b5 c5", "1 d3 e2 f1"), "1,BYE,g,"]
    cup = load(first, "pods", rounds=2)
    assert points(cup) == {"a": 2, "b": 0.5, "c": 0.5, "d": 2, "e": 1, "f": 0, "g": 1}
    assert {match["round"] for match in cup.matches(status="ready")} == {2}
    rows = list(csv.DictReader(io.StringIO(as_csv(cup.board, "results").decode("utf-8-sig"))))
    columns = ("round", "table", "seat", "name", "score", "place", "points")
    assert [",".join(map(row.get, columns)) for row in (rows[1], rows[6])] == [
        "1,1,2,b,5,2,0.5",
        "1,BYE,,g,,,1",
    ]
    assert as_csv(cup.board, "tables").decode("utf-8-sig").splitlines()[:2] == [
        "stage,group,rank,name,played,won,points,score_share,opponent_points,total_score,decided_by",
        "Rounds,,1,d,1,1,2,0.5,0.5,3,Score share 50%",
    ]

    both = [*first, *seats("2 a1 b2 c3 ", "2 d1 e2 g3")[1:]]
    assert add(cup, both) == (2, 0, 2)
    assert add(cup, both) == (0, 0, 4)
    assert (cup.board["status"], points(cup)["g"], points(cup)["f"]) == ("finished", 3, 0)
    with pytest.raises(BadInput, match=r"c, b, a: the event has 5 \(place 2\), 5 \(place 2\), 9"):
        add(cup, seats("1 c7 b5 a9"))
    assert add(cup, seats("1 c7 b5 a9"), correct=True) == (0, 1, 0)
    assert points(cup)["b"] == 1


@pytest.mark.django_db
def test_a_later_part_reseats_heats_that_have_not_begun():
    first = ["1 a4 b3 c2 d1", "1 e4 f3 g2 h1", "1 i4 j3 k2 l1"]
    cup = load(seats(*first), "heats")
    with pytest.raises(Refusal, match="list that whole round"):
        add(cup, seats("2 a3 b2 e1"))
    assert add(cup, seats("2 a3 b2 e1", "2 i3 j2 f1")) == (2, 0, 0)
    assert {side["name"] for side in cup.matches(status="ready")[0]["sides"]} == {*"abij"}
    add(cup, seats("1 a4 b2 c3 d1"), correct=True, confirm=True)
    assert [side["name"] for side in cup.matches(status="ready")[0]["sides"]] == [*"ace"]


MIXED = [
    {"name": "Swiss", "format": "swiss", "options": {"rounds": 1}},
    {"name": "Pods", "format": "pods", "options": {"rounds": 2}, "from": [{"stage": "Swiss", "first": 1}]},
    {"name": "Cup", "format": "single-elimination", "from": [{"stage": "Pods", "first": 1, "last": 4}]},
]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("format_name", "size", "options", "played"),
    [
        ("pods", 6, {"rounds": 1, "final_table": 3}, 2),
        *exhaustive(
            *(("pods", size, {}, played) for size in (5, 9, 30) for played in (0, 2, 1000)),
            ("pods", 13, {"lowest_wins": True, "final_table": 4}, 1000),
            *(("heats", size, {}, played) for size in (5, 6, 17, 40) for played in (0, 3, 1000)),
            ("heats", 14, {"seats": 3, "advance": 1}, 1000),
        ),
    ],
)
def test_cupboards_own_files_load_again(format_name, size, options, played):
    cup = play(Cup.started(format_name, size, seed="1", **options), played)
    board = cup.board
    assert facts(load(as_csv(board, "results"), format_name, **options).board) == facts(board)
    assert add(cup, as_xlsx(board, ["results", "fixtures", "tables"]))[:2] == (0, 0)


@pytest.mark.django_db
@pytest.mark.parametrize(("format_name", "options"), exhaustive(("heats", {}), ("pods", {"final_table": 4})))
def test_an_export_in_mid_play_plays_on_the_same_way(format_name, options):
    cup = play(Cup.started(format_name, 14, seed="1", **options), 5)
    copy = load(download(cup.event, "json").content)
    assert facts(copy.board) == facts(cup.board)
    assert facts(play(copy).board) == facts(play(cup).board)


@pytest.mark.exhaustive
@pytest.mark.django_db
@pytest.mark.parametrize("played", [0, 5, 7, 1000])
def test_a_chain_of_both_kinds_loses_nothing(played):
    cup = play(Cup.started("stages", 7, seed="1", stages=MIXED), played)
    board = cup.board
    assert facts(load(as_csv(board, "results"), "stages", stages=MIXED).board) == facts(board)
    assert add(cup, as_csv(board, "results"))[:2] == (0, 0)


@pytest.mark.exhaustive
@pytest.mark.django_db
@pytest.mark.parametrize(("format_name", "leaving"), [("heats", 1), ("heats", 3), ("pods", 1), ("pods", 3)])
def test_forfeits_and_empty_seats_load_again(format_name, leaving):
    cup = play(Cup.started(format_name, 16, seed="1"), 1)
    for side in cup.matches(status="ready")[0]["sides"][:leaving]:
        cup.withdraw(side["name"])
    board = play(cup).board
    again = load(as_csv(board, "results"), format_name).board
    assert facts(again)[:2] == facts(board)[:2]
    assert add(cup, as_csv(board, "results"))[:2] == (0, 0)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("format_name", "options", "played"),
    [
        ("pods", {"rounds": 2, "final_table": 4}, 3),
        *exhaustive(("groups-knockout", {"groups": 1}, 27), ("pods", {"rounds": 3}, 3)),
    ],
)
def test_a_leader_who_left_is_passed_over_when_the_file_loads_again(format_name, options, played):
    cup = Cup.started(format_name, 8, seed="1", **options)
    play(cup, played)
    cup.withdraw(leader := next(iter(points(cup))))
    board = play(cup).board
    again = load(as_csv(board, "results"), format_name, **options).board
    assert facts(again)[:2] == facts(board)[:2]
    assert [one["name"] for one in again["entrants"] if one["withdrawn"]] == [leader]
    last = again["stages"][-1]["matches"][-1]
    assert (last["status"], leader in [side["name"] for side in last["sides"]]) == ("done", False)


def test_a_chain_of_both_kinds_reads_a_row_for_each_side():
    stages = [
        {"name": "Pods", "format": "pods", "options": {"rounds": 1}},
        {"name": "Cup", "format": "single-elimination", "from": [{"stage": "Pods", "first": 1, "last": 2}]},
    ]
    rows = [["Stage", "Table", "Name", "Score", "Penalties"], ["Pods", 1, "a", 3], [None, None, "b", 2]]
    rows += [[None, None, "c", 1], ["Cup", 1, "b", 1, 5], [None, None, "a", 1, 4]]
    event = understood(workbook(rows), "stages", stages=stages).played.event
    assert event.entrants()[event.matches[-1].state.winner].name == "b"
