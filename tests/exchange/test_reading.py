import io
import itertools
import json
import zipfile
from datetime import UTC, date, datetime, time

import pytest

from common.errors import BadInput
from tests.support.files import source, workbook
from tournaments.exchange.near_misses import near_misses
from tournaments.exchange.reading.grids import tidy_cell
from tournaments.exchange.reading.limits import (
    MAX_CELL_LENGTH,
    MAX_LINES,
    MAX_ROWS,
    MAX_SHEET_BYTES,
    MAX_UNPACKED_BYTES,
)
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.results_file import read_results

PLAIN = "home,away,home_score,away_score\nKöln,Gießen,2,1\n"


def read(content, reading=None):
    return read_results(source(content), reading or Reading()).matches


def told(content, reading=None):
    return [f"{row.home} {row.scoreline} {row.away}" for row in read(content, reading)]


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(PLAIN.replace(",", separator) for separator in ("\t", ";", "|", " , ")),
        PLAIN.replace("\n", "\r"),
        "sep=;\nSpring, 2026\n;;\nAWAY TEAM ;Home_Team;Goals Home;Goals Away;Note\n\n"
        "Gießen;Köln;2.0;1;x\nTotal;;2;1",
        '"Team 1" ,"Score","Team 2","Score"\n"Köln" ,2,"Gießen",1',
        "Team,Goals,Goals,Team\nMatchday 1\nKöln,2,1,Gießen\nTeam,Goals,Goals,Team",
        "HomeTeam,AwayTeam,FTHG,FTAG,Result\nKöln,Gießen,2,1,H",
        workbook(
            [["Notes"]], [["Spring"], [], [None, "Home", "Away", "Result"], [None, "Köln", "Gießen", "2:1"]]
        ),
        workbook([["home", "away", "score"], ["Köln", "Gießen", time(2, 1)]]),
        json.dumps(
            {"matches": [{"team1": "Köln", "team2": "Gießen", "score": {"ht": [0, 0], "ft": [2, 1]}}]}
        ),
        json.dumps(
            {
                "rounds": [
                    {"matches": [{"team1": {"name": "Köln"}, "team2": "Gießen", "score1": 2, "score2": 1}]}
                ]
            }
        ),
    ],
    ids=itertools.count(),
)
def test_one_result_however_it_was_saved(content):
    assert told(content) == ["Köln 2–1 Gießen"]


@pytest.mark.parametrize(
    ("cell", "meaning"),
    [
        ("10 – 0", "10–0"),
        ("2:1 (1:1)", "2–1"),
        ("2-1 a.e.t.", "2–1 (after extra time)"),
        ("1-1 aet (4-3 pens)", "1–1 (after extra time, 4–3 on penalties)"),
        ("1-1 (2-4)", "1–1 (2–4 on penalties)"),
        ("(5) 0–0 (4)", "0–0 (5–4 on penalties)"),
        *((unplayed, "None") for unplayed in ("", "-", "-:-", "v", "P-P", "NA", "Postponed")),
    ],
)
def test_a_score_in_one_column(cell, meaning):
    assert told(f"home,away,score\na,b,{cell}") == [f"a {meaning} b"]


def test_columns_for_extra_time_and_penalties_hold_the_later_scores():
    assert told("Team 1,FT,Team 2,ET,P\na,2-2,b,3-3,4-2") == ["a 3–3 (after extra time, 4–2 on penalties) b"]


@pytest.mark.parametrize(
    "cell", ["01-Feb", "Jan-00", "2. Jan", "1/2/2026", "46054", "01-02", date(2026, 2, 1)]
)
def test_a_score_that_became_a_date_is_refused_as_that(cell):
    with pytest.raises(BadInput, match=r"Row 2: score: .*into a date"):
        read(workbook([["home", "away", "score"], ["a", "b", cell]]))


def dates(*cells, **choices):
    rows = [f'a,b,"{cell}"' for cell in cells]
    return [row.when for row in read(["home,away,date", *rows], Reading(**choices))]


@pytest.mark.parametrize(
    "cell",
    ["2026/3/14", "14.03.26", "3/14/2026", "Sat Mar 14 2026", "14th March, 2026", "14-Mar-26", "46095"],
)
def test_a_date_in_its_usual_spellings(cell):
    assert dates(cell) == [date(2026, 3, 14)]


def test_times_keep_their_offset_and_their_half_of_the_day():
    assert dates("3/14/2026 7:30 PM", "2026-03-14T19:30:00Z", "14 Mar 2026 13:30 UTC-6") == [
        datetime.combine(date(2026, 3, 14), time(19, 30, tzinfo=zone)) for zone in (None, UTC, UTC)
    ]


def test_the_whole_column_decides_between_day_and_month_or_else_the_organiser_does():
    assert dates("01/02/2026", "13/02/2026")[0] == date(2026, 2, 1)
    assert dates("01/02/2026", "02/13/2026")[0] == date(2026, 1, 2)
    assert dates("03/03/2026") == [date(2026, 3, 3)]
    assert dates("01/02/2026", dates="month-first") == [date(2026, 1, 2)]
    with pytest.raises(BadInput, match="whether the day or the month comes first"):
        dates("01/02/2026", "2026-02-13", "03.04.2026")
    with pytest.raises(BadInput, match=r"Row 4: date: “02/15/2026” .* day first"):
        dates("13/02/2026", "14/02/2026", "02/15/2026")


def test_dates_that_a_spreadsheet_half_converted_are_refused():
    with pytest.raises(BadInput, match="may have swapped"):
        read(workbook([["home", "away", "date"], ["a", "b", date(2026, 1, 2)], ["a", "c", "13/02/2026"]]))


def test_a_workbooks_merged_cells_hold_for_each_row_and_its_bare_formulas_are_refused():
    rows = [
        ["round", "home", "away", "score"],
        [7, "a", "b", "1-0"],
        [None, "c", "d", "0-0"],
        [None, "a", "c"],
    ]
    assert [row.round for row in read(workbook(rows, merged=["A2:A3"]))] == [7, 7, None]
    with pytest.raises(BadInput, match=r"Row 5: score: This formula has no value"):
        read(workbook([*rows, [8, "b", "d", '=E5&"-"&F5']]))


def test_placeholders_are_no_entrants_but_school_classes_are():
    reading, waiting = (
        Reading(),
        ["Winner Group C,Runner-up Group D", "To be announced,To be announced", "1A,3C/D"],
    )
    rows = ["round,group,home,away", "1,A,a,b", *(f"Round of 16,,{pair}" for pair in waiting), "Final,,W49,a"]
    assert told(rows, reading) == ["a None b"]
    assert reading.notices[-1].startswith("4 rows have a bye or a side not yet known")
    assert told("home,away\nFirst A,Second B") == ["First A None Second B"]
    assert told("home,away\n1A,2B\nWinners,Second Chance") == ["1A None 2B", "Winners None Second Chance"]


def test_columns_can_be_named_by_heading_or_letter():
    content = "Hosts,Visitors,us,them\na,b,3,0"
    with pytest.raises(BadInput, match="Row 1 has: Hosts, Visitors, us, them"):
        read(content)
    chosen = {"home": "hosts", "away": "B", "home_score": "C", "away_score": "them"}
    assert told(content, Reading(chosen)) == ["a 3–0 b"]
    assert told("a;b;3-0", Reading({"home": "B", "away": "A", "score": "C"}, header_row=0)) == ["b 0–3 a"]


def test_a_refusal_has_every_bad_row_with_its_value():
    with pytest.raises(BadInput) as refusal:
        read(["home,away,score", *(f"a,b,x{number}" for number in range(200))])
    assert [message[: message.index("”")] for message in refusal.value.messages] == [
        f"Row {number + 2}: score: “x{number}" for number in range(200)
    ]


def bomb():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MAX_UNPACKED_BYTES + 1))
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b" " * (MAX_SHEET_BYTES + 1), "larger than 20 MB"),
        (bomb, "unpacks to more than 200 MB"),
        (lambda: "home,away\n" + "a,b\n" * (MAX_ROWS + 1), "at most 50000 rows"),
        (lambda: "home,away\na,b" + "\n" * (MAX_LINES + 1), "at most 50000 rows"),
        (lambda: "home,away\na,b" + "," * 5000, "1000 columns"),
        (lambda: '{"matches":' + "[" * 100_000, "nested too deeply"),
        (lambda: b"\xd0\xcf\x11\xe0 an old workbook", "Save it as xlsx"),
        (lambda: b"home,away\n\x81\x8d\xff,b", "text can't be read"),
    ],
)
def test_a_file_past_a_limit_or_of_another_kind_is_refused(make, message):
    with pytest.raises(BadInput, match=message):
        read(make())


@pytest.mark.parametrize(
    ("names", "alike"),
    [
        (["Arsenal", "Arsenal FC"], True),
        (["Münster", "Munster"], True),
        (["Liverpool", "Liverpol"], True),
        (["Chelsea", "Chlesea"], True),
        (["Team 1", "Team 2", "Club A", "Club B", "Rovers", "Rovers II", "Ann", "Anna"], False),
    ],
)
def test_near_misses(names, alike):
    assert len(near_misses(names)) == alike


def test_footballcsvs_counts_of_matches_are_no_part_of_a_name_but_seeds_are():
    rows = [
        "Round,Date,Team 1,FT,HT,Team 2,∑FT,ET,P",
        "1,(Sat) 22 May 1993 (20),Ajax (1),2-0,1-0,Porto (1),,,",
        "2,(Sat) 29 May 1993 (W21),Porto (2),1-1 (*),0-0,Ajax (2),,2-2 (a.e.t.),3-2 (pen.)",
    ]
    assert told(rows) == ["Ajax 2–0 Porto", "Porto 2–2 (after extra time, 3–2 on penalties) Ajax"]
    assert told("home,away\nJo (1),Jo (2)") == ["Jo (1) None Jo (2)"]


def test_of_two_times_the_first_is_the_grounds():
    [match] = read("Date,Time,Home,Away\n2023-08-11,20:00 (21:00),a,b")
    assert match.when == datetime.combine(date(2023, 8, 11), time(20))


@pytest.mark.parametrize(
    "scores",
    [
        ("Score (HT),Result", "0-0,2-1"),
        ("Score (HT),Score (FT)", "0-0,2-1"),
        ("Home goals (half-time),Away goals (half-time),FT", "0,0,2-1"),
        ("Home goals,Away goals,Result", "2,1,2:1"),
        ("Tore", "2:1"),
    ],
)
def test_of_several_scores_the_final_one_is_read(scores):
    assert told("home,away,{}\na,b,{}".format(*scores)) == ["a 2–1 b"]


@pytest.mark.parametrize(
    ("headings", "cells", "message"),
    [
        ("Home points,Away points,Score", "3,0,2-1", "score: “2-1” isn't what the home and away scores say"),
        ("Score", "15:00", "score: “15:00” looks like a kick-off time"),
        ("FT,ET", "1-1,1-0", "extra_time: “1-0” must be the whole score"),
    ],
)
def test_what_may_not_be_the_score_is_refused(headings, cells, message):
    with pytest.raises(BadInput, match=f"Row 2: {message}"):
        read(f"home,away,{headings}\na,b,{cells}")


def test_an_endless_cell_is_cut_short_but_not_for_its_spaces():
    assert len(tidy_cell("a" + "\u0301\u0316" * 50_000)) <= MAX_CELL_LENGTH
    assert told(["home,away", f"a{' ' * 5000}b,c"]) == ["a b None c"]
