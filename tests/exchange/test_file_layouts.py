"""Layouts of results that could be misread: each gives the right matches, or a question."""

import json
from datetime import date, datetime, time

import pytest

from common.errors import BadInput
from tests.support.files import load, source, workbook
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.results_file import read_results


def read(content, **choices):
    return read_results(source(content), Reading(**choices)).matches


def told(content, **choices):
    return [f"{row.home} {row.scoreline} {row.away}" for row in read(content, **choices)]


@pytest.mark.parametrize(
    "content",
    [
        "Visitor/Neutral,PTS,Home/Neutral,PTS\nAnts,5,Bees,1",
        "Visitor,G,Home,G,,Att.\nAnts,5,Bees,1,OT,900",
        "Away,Score,Score,Home\nAnts,5,1,Bees",
        "Road Team,PTS,Home Team,PTS.1\nAnts,5,Bees,1",
        "Gast;Heim;Tore;Tore\nAnts;Bees;5;1",
        "Guest,Host,Score 1,Score 2\nAnts,Bees,5,1",
        "Team 2,Team 1,Score 1,Score 2\nAnts,Bees,1,5",
        "Away,Home,Home goals,Away goals\nAnts,Bees,1,5",
        "Away,Home,Score\nAnts,Bees,5-1",
        "Away,Home,Score (H-A)\nAnts,Bees,1-5",
        "Away,Home,Away score,Home score,Result\nAnts,Bees,5,1,5-1",
        "Away,Home,Score (home first)\nAnts,Bees,1-5",
        "Home,Away,Score (A-H)\nBees,Ants,5-1",
        "Away,Home,Score (home),Score (away)\nAnts,Bees,1,5",
        "Away,Home,PTS (A),PTS (H)\nAnts,Bees,5,1",
        "Home,Away,Goals (visiting team),Goals (home team)\nBees,Ants,5,1",
        "Team (away),Team (home),Score\nAnts,Bees,5-1",
        "Team (A),Team (B),Score (A),Score (B)\nBees,Ants,1,5",
        "Visiteur;Score;Domicile\nAnts;5-1;Bees",
        "Local,Visitante,PuntosLocal,PuntosVisitante\nBees,Ants,1,5",
        "home,visitor,hgoal,vgoal\nBees,Ants,1,5",
        "Thuis,Uit,Uitslag\nBees,Ants,1-5",
    ],
)
def test_each_score_goes_to_its_own_side(content):
    assert told(content) == ["Bees 1–5 Ants"]


def test_scores_follow_teams_whose_columns_were_chosen_by_hand():
    assert told("Them,PTS,Us,PTS\nAnts,5,Bees,1", columns={"home": "Us", "away": "Them"}) == ["Bees 1–5 Ants"]


def test_a_shoot_out_and_games_are_read_in_the_columns_order_too():
    assert told("Away,Home,FT,P\nAnts,Bees,1-1,4-2") == ["Bees 1–1 (2–4 on penalties) Ants"]
    assert told("Away,Home,Score,Games\nAnts,Bees,2-0,11-7 11-3") == ["Bees 0–2 (7–11, 3–11) Ants"]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("Home,Away,Us,Them\na,b,2,1", "Us, Them"),
        ("Home,Away,Outcome\na,b,\na,c,2-1", "Outcome"),
        ("Home,Away,Home Pts,Away Pts,For,Against\na,b,3,0,2,1", "For, Against"),
        ("Home,Away,Stand\na,b,21:15\na,c,25:20", "Stand"),
        ("Home,,,Away\na,2,1,b", "B, C"),
        ("Home,Away,Score,Skor\na,b,,2:1", "Skor"),
    ],
)
def test_unread_columns_that_look_like_scores_are_asked_about(content, named):
    with pytest.raises(BadInput, match=rf"where the scores are: {named}\."):
        read(content)
    none = dict.fromkeys(["score", "home_score", "away_score"], "")
    assert not any(row.scoreline for row in read(content, columns=none))


def test_a_fixture_lists_own_numbers_are_no_scores():
    assert told("Match No,Table,Start,Home,Away\n1,2,19:30,a,b") == ["a None b"]


@pytest.mark.parametrize(
    "cell", ["19:30", "19:30:00", "7:30 pm", "19.30", "19h30", "19:30 Uhr", time(19, 30)]
)
def test_a_kick_off_among_scores_is_the_time_of_a_fixture(cell):
    rows = [
        ["Date", "Home", "Away", "Score"],
        ["2026-03-07", "a", "b", "2-1"],
        ["2026-03-14", "a", "c", cell],
    ]
    [_played, fixture] = read(workbook(rows))
    assert (fixture.scoreline, fixture.when) == (None, datetime.combine(date(2026, 3, 14), time(19, 30)))


@pytest.mark.parametrize(
    ("score", "cell"),
    [("2:1", "19:45"), ("2:1", "09:00"), ("2-1", "19:47"), ("2:1", "18:32"), ("2-1", "7:00"), ("", "8:15")]
    + [("2-1", night) for night in ("00:00", "00:30", "02:00")],
)
def test_what_could_be_a_kick_off_or_a_score_is_refused(score, cell):
    with pytest.raises(BadInput, match=f"Row 3: score: “{cell}” looks like a kick-off time"):
        read(f"Home,Away,Score\na,b,{score}\na,c,{cell}")


def test_high_scores_with_colons_are_scores_where_rows_have_their_own_times():
    rows = "Datum;Zeit;Heim;Gast;Ergebnis\n2026-03-07;18:00;a;b;28:27\n2026-03-14;18:00;a;c;19:30"
    assert told(rows) == ["a 28–27 b", "a 19–30 c"]


@pytest.mark.parametrize(
    "heading", ["Season", "Div", "Wettbewerb", "League name", "Temporada", "Age group", "Age", "Cup"]
)
def test_a_file_of_several_competitions_needs_a_choice(heading):
    content = f"{heading},Home,Away,Score\nOne,a,b,1-0\nTwo,a,b,0-2\none,b,a,3-3"
    with pytest.raises(BadInput, match=f"{heading} has “One”, “Two”"):
        read(content)
    assert told(content, only={heading.lower(): "ONE"}) == ["a 1–0 b", "b 3–3 a"]
    assert len(read(content, only={heading: "*"})) == 3
    with pytest.raises(BadInput, match="No row has “Three”"):
        read(content, only={heading: "Three"})


@pytest.mark.parametrize(
    ("heading", "content"),
    [
        ("Division", "Division,Home,Away\nDivision 1,a,b\n,b,c\nDivision 2,x,y\n,y,z"),
        ("Section", "Division 1\nHome,Away\na,b\nb,c\n\nDivision 2\nHome,Away\nx,y\nMatchday 2\ny,z"),
    ],
)
def test_a_division_may_be_named_once_above_its_rows(heading, content):
    with pytest.raises(BadInput, match=f"{heading} has “Division 1”, “Division 2”"):
        read(content)
    assert told(content, only={heading: "Division 2"}) == ["x None y", "y None z"]


def test_seasons_and_play_offs_are_known_by_their_values_under_any_heading():
    content = "Kausi,Vaihe,Home,Away\n2024/25,Runkosarja,a,b\n2025/26,Playoffs,a,b"
    with pytest.raises(BadInput, match="Kausi has “2024/25”, “2025/26”"):
        read(content)
    assert [row.in_knockout for row in read(content, only={"Kausi": "*"})] == [None, True]


def test_a_merged_last_column_holds_for_each_row():
    rows = [["home", "away", "score", "round"], ["a", "b", "1-0", 7], ["c", "d", "0-0"], ["a", "c"]]
    assert [row.round for row in read(workbook(rows, merged=["D2:D3"]))] == [7, 7, None]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Status", "1-0,Abandoned"),
        ("Status", "0-0,SCHEDULED"),
        ("Status", "0-0,Match Postponed"),
        ("Estado", "0-0,Aplazado"),
        ("Notes", "1-0,Abandoned after 60 minutes"),
        ("Remark 2", "1-0,Abandoned"),
        ("Cancelled", "0-0,yes"),
        ("Played", "0-0,FALSE"),
        ("Venue", "1-0 (abd),Park"),
        ("Venue", "verlegt,Park"),
    ],
)
def test_the_score_of_a_match_that_was_not_played_out_does_not_count(heading, cells):
    assert told(f"Home,Away,Score,{heading}\na,b,{cells}") == ["a None b"]


@pytest.mark.parametrize(
    "note", ["Postponed from 3 May", "Postponed (rain)", "Live on TV", "Abandoned: result stands"]
)
def test_a_note_beside_a_result_leaves_it_standing(note):
    assert told(f"Home,Away,Score,Notes\na,b,1-0,{note}") == ["a 1–0 b"]


def test_a_match_that_is_listed_again_after_being_called_off_is_one_match():
    assert told("Home,Away,Score\na,b,P-P\nb,c,P-P\na,b,2-0") == ["b None c", "a 2–0 b"]


LEAGUE = ["Round,Home,Away,Score,Status", "1,a,b,1-0,", "2,c,a,1-1,"]


@pytest.mark.django_db
@pytest.mark.parametrize("cells", [",cancelled", "0-0,Abgesagt", "Cancelled,", "3-0,annulé"])
def test_a_cancelled_match_is_not_still_to_play(cells):
    over = load([*LEAGUE, f"3,b,c,{cells}"])
    assert [match["status"] for match in over.matches()] == ["done", "done", "cancelled"]
    assert over.board["status"] == "finished"
    running = load([*LEAGUE, f"3,b,c,{cells}", "4,b,a,,"])
    assert running.pairs(status="ready") == [["b", "a"]]
    assert "Row 4: b v c: it is cancelled, and was left out." in running.notices


@pytest.mark.django_db
@pytest.mark.parametrize(
    "more",
    [
        ["Final,b,c,2-0"],
        ["Halbfinale,b,c,2-0"],
        ["Championship game,b,c,2-0"],
        ["SF,b,c,1-1 (4-3 pens)"],
        ["Play-offs", "1,b,c,2-0"],
    ],
)
def test_play_offs_do_not_count_in_a_leagues_table(more):
    cup = load([*LEAGUE, *more])
    assert cup.points() == {"a": 4, "c": 1, "b": 0}
    assert any("b v c: this knockout match was left out" in notice for notice in cup.notices)


@pytest.mark.django_db
def test_byes_in_any_spelling_are_no_entrants_and_score_as_their_rows_say():
    byes = {
        "c,-,2-0": 3,
        "d,Freilos,": 3,
        "—,e,0-1": 3,
        "f,(bye),2-0-0": 3,
        "g,spielfrei,0-0": 0,
        "h,Descansa,0-1": 0,
        "i,BYE,1-1": 1,
        "j,Exempt,½-½": 1,
        "k,frei,1-0": 3,
        "l,w/o,1-0": 3,
        "m,NULL,1-0": 3,
        "n,Bye (W),1-0": 3,
    }
    cup = load(["round,home,away,score", "1,a,b,1-0", *(f"1,{row}" for row in byes)], "swiss")
    assert cup.points() == {"a": 3, "b": 0, **dict(zip("cdefghijklmn", byes.values(), strict=True))}


def test_someone_who_scores_is_no_bye():
    assert told("home,away,score\na,Frei,1-0\nFrei,b,2-2") == ["a 1–0 Frei", "Frei 2–2 b"]


@pytest.mark.django_db
def test_a_part_played_swiss_file_goes_on_until_one_can_win():
    first = ["round,home,away,score", "1,a,b,1-0", "1,c,d,1-0"]
    assert load(first, "swiss").board["status"] == "running"
    assert load([*first, "2,a,c,1-0", "2,b,d,1-0"], "swiss").board["status"] == "finished"
    assert load(first, "swiss", rounds=1).board["status"] == "finished"
    assert load([*first, "Final,a,c,1-0"], "swiss", top_cut=2).placings[0] == (1, "a")


def test_openfootballs_matches_may_name_their_seasons():
    matches = [{"season": year, "team1": "a", "team2": "b"} for year in (2024, 2025)]
    with pytest.raises(BadInput, match="season has “2024”, “2025”"):
        read(json.dumps(matches))
