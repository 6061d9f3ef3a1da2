"""Each sport's results as people publish them, worked out in memory."""

import pytest

from common.errors import BadInput
from tests.support.files import source
from tests.support.shared import shared
from tournaments.exchange.loading import Load
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.results_file import read_results
from tournaments.exchange.sport_options import terms_in, with_scores_from_sets


def understood(content, format_name="", **options):
    load = Load(source(content), None, format_name, options)
    return load.understand(), load.notices


def results(content, sport):
    terms = terms_in("round-robin", {"sport": sport})
    found = with_scores_from_sets(read_results(source(content), Reading(), terms=terms), terms)
    return [
        row.scoreline and row.scoreline.between(row.names).removeprefix("A v B, ") for row in found.matches
    ]


def refusal(content, format_name="", **options):
    with pytest.raises(BadInput) as refused:
        understood(content, format_name, **options)
    return refused.value.detail


NOTATIONS = {
    "chess": {
        **dict.fromkeys(["1/2-1/2", "½-½", "½ - ½", "0.5-0.5", "0,5:0,5", "1-1", "½", "="], "½–½"),
        **dict.fromkeys(["+/-", "+-", "+ - -", "+:-", "1F-0F", "1-0 ff"], "walkover–forfeit"),
        **dict.fromkeys(["-/+", "--+"], "forfeit–walkover"),
        **dict.fromkeys(["-/-", "0-0"], "forfeit–forfeit"),
        **dict.fromkeys(["*", "-:-"]),
    },
    "tennis": {
        **dict.fromkeys(["6-4 7-6(5)", "6/4, 7/6 (7-5)", "2-0 (6:4, 7(7):6(5))"], "2–0 (6–4, 7–6)"),
        **dict.fromkeys(["6-4 3-6 [10-7]", "6-4 3-6 1-0(10-7)"], "2–1 (6–4, 3–6, 10–7)"),
        "3-6 6-2 2-0 RET": "1–1 (3–6, 6–2, 2–0, B retired)",
        "4-6 ret.": "0–1 (4–6, B retired)",
        "2-0 RET": "0–0 (2–0, B retired)",
        "6-3 1-1 DEF": "1–0 (6–3, 1–1, B retired)",
        **dict.fromkeys(["W/O", "w.o.", "Walkover", "DEF"], "walkover–forfeit"),
    },
    "ice-hockey": {
        **dict.fromkeys(["4-3 OT", "4 - 3 (2OT)", "4:3 n.V. (1:1, 0:2, 2:0, 1:0)"], "4–3 (after extra time)"),
        **dict.fromkeys(["2-1 SO", "2:1 n.P.", "1-1 (SO)"], "1–1 (1–0 on penalties)"),
    },
    "cards": {"2-1-0": "2–1", "1-1-1": "1–1 (1 drawn)", "0-0-3 Draw": "0–0 (3 drawn)", "A won 2-0-0": "2–0"},
    "esports": {"0--1": "walkover–forfeit", "-1-0": "forfeit–walkover", "1-0,0-1,1-0": "2–1 (1–0, 0–1, 1–0)"},
    "table-tennis": {"3:1 (7, -9, 10, 0)": "3–1 (11–7, 9–11, 12–10, 11–0)"},
    "other": {"-1:-4": "-1–-4"},
}


@pytest.mark.parametrize(("sport", "cells"), NOTATIONS.items())
def test_each_notation_is_read(sport, cells):
    rows = [f'A,B,"{cell}",{"A" if sport in ("tennis", "ice-hockey") else ""}' for cell in cells]
    assert dict(zip(cells, results(["home,away,score,winner", *rows], sport), strict=True)) == cells


@pytest.mark.parametrize(
    ("sport", "content", "told"),
    [
        ("tennis", "Player 1,Player 2,Set 1,Set 2,Set 3\nA,B,4-6,6-7(2),", "0–2 (4–6, 6–7)"),
        (
            "tennis",
            "Loser,Winner,W1,L1,W2,L2,Wsets,Lsets,Comment\nB,A,6,1,2,2,1,0,Retired",
            "1–0 (6–1, 2–2, B retired)",
        ),
        ("tennis", "home,away,games,retired\nA,B,6-1 2-2,home", "1–0 (6–1, 2–2, A retired)"),
        ("tennis", "home,away,score,winner\nA,B,6-1 6-2,B", "0–2 (1–6, 2–6)"),
        ("badminton", "Away,Home,Game 1,Game 1,Game 2,Game 2\nB,A,9,21,20,22", "2–0 (21–9, 22–20)"),
        ("esports", "Player1,Player2,Score1,Score2\nA,B,-1,0", "forfeit–walkover"),
        ("esports", "Player1,Player2,Score1,Score2\nA,B,W,DQ", "walkover–forfeit"),
        ("chess", "White,Pts.,Result,Pts.,Black\nA,2,0 - 1,2,B", "0–1"),
        ("ice-hockey", "home,away,score,Type\nA,B,1-2,OTL", "1–2 (after extra time)"),
        ("ice-hockey", "home,away,score,Notes\nA,B,1-2,Won in a shootout", "1–1 (0–1 on penalties)"),
        ("chess", "Black,White,Result\nB,A,1-0", "1–0"),
        ("volleyball", "Team 2,Team 1,Result,Sets 1,Sets 2\nB,A,3:0 / 75:50,3,0", "3–0"),
        ("ice-hockey", "home,away,score\nA,B,2-2 (1-2 SO)", "2–2 (1–2 on penalties)"),
        ("chess", "home,away,home_score,away_score\nA,B,0.5,½", "½–½"),
        ("rugby", "Away,Pts,Tries,Home,Pts,Tries\nB,7,1,A,20,4", "20–7 (tries 4–1)"),
        ("ice-hockey", "home,away,score,status\nA,B,1-2,Final/SO", "1–1 (0–1 on penalties)"),
        ("ice-hockey", "home,away,score,OT,SO\nA,B,1-2,1,0", "1–2 (after extra time)"),
        ("ice-hockey", "Tag,home,away,score\nSo,A,B,1-2", "1–2"),
        ("basketball", "home,away,score\nA,B,0-20 (forfeit)", "forfeit–walkover"),
        (None, "Winner,Loser,Score\nA,B,3-1", "3–1"),
        (None, "home,away,score\nA,B,-/+", "forfeit–walkover"),
    ],
)
def test_each_layout_is_read(sport, content, told):
    assert results(content, sport) == [told]


@pytest.mark.parametrize(
    ("sport", "content", "cause"),
    [
        ("tennis", "home,away,score\nA,B,6-1 2-0 RET", "who gave up.*headed retired"),
        ("tennis", "home,away,score\nA,B,W/O", "who gave up.*headed forfeit"),
        ("tennis", "Winner,Loser,score\nA,B,1-6 2-6", "other side winning"),
        ("tennis", "Player,Opponent,Winner,score\nA,B,A,6-1 6-2", "“Winner” doesn't name one of the two"),
        ("tennis", "home,away,score\nA,B,6-1 1-6 10-8", "10–8 can't be right.*last_set_points"),
        ("tennis", "home,away,score\nA,B,04-Jun", "spreadsheet has turned"),
        ("table-tennis", "home,away,score\nA,B,11-10 11-3 11-4", "11–10 can't be right.*set_margin"),
        ("volleyball", "home,away,score\nA,B,2-1\nA,C,3-0", "Row 2.*best of 5.*options: best_of"),
        ("ice-hockey", "home,away,score\nA,B,4-1 SO", "only follows a level score"),
    ],
)
def test_what_is_unclear_or_wrong_is_refused_with_its_cause(sport, content, cause):
    with pytest.raises(BadInput, match=cause):
        understood(content, sport=sport)


@pytest.mark.parametrize("cells", ["3:0 / 75:50,", "3:0,75:50"])
def test_the_points_in_all_sets_are_kept(cells):
    [row] = understood(["Heim,Gast,Ergebnis,Bälle", f"A,B,{cells}"], sport="volleyball")[0].rows
    assert [line.details for line in row.scoreline.lines] == [{"points": 75}, {"points": 50}]


def test_where_the_winner_always_comes_first_it_is_the_other_who_retired():
    rows = [f"{pair},6-1 6-2" for pair in ("A,C", "A,D", "B,C", "B,D")]
    assert results(["home,away,games", *rows, "A,B,0-3 RET"], "tennis")[-1] == "0–0 (0–3, B retired)"


@pytest.mark.parametrize(
    ("sport", "scores", "shown"),
    [
        ("table-tennis", ["2-1", "0-2"], {"best_of": 3}),
        ("table-tennis", ["11-7", "12-14"], {"best_of": 1}),
        ("badminton", ["15-7 15-3", "16-14 9-15 2-15"], {"set_points": 15}),
        ("tennis", ["6-4 3-6 [10-8]"], {"last_set_points": 10}),
        ("tennis", ["6-4 3-6 8-6"], {"last_set_cap": 0}),
        ("cards", ["1-0", "0-1"], {}),
    ],
)
def test_options_that_all_the_results_show_are_taken_with_a_notice(sport, scores, shown):
    found, notices = understood(["home,away,score", *(f"A,B,{one}" for one in scores)], sport=sport)
    assert {name: found.setup.options[name] for name in shown} == shown
    assert len(notices) == len(shown)


@pytest.mark.parametrize(
    ("name", "chosen", "offered"),
    [
        ("tennis-winner-first", None, "tennis"),
        ("tennis-winner-first", "volleyball", "tennis"),
        ("volleyball-german", None, "volleyball"),
        ("chess-notation", "football", "chess"),
        ("cards-with-drawn-games", None, "cards"),
        ("hockey-overtime", "football", "ice-hockey"),
    ],
)
def test_a_file_of_another_sport_is_refused_and_that_sport_offered(name, chosen, offered):
    told = refusal(shared(f"files/{name}.csv").read_bytes(), sport=chosen)
    assert f"with the sport {offered}." in told.splitlines()[0]
    assert "spreadsheet" not in told


@pytest.mark.parametrize(
    ("content", "offered"),
    [
        (["Visitor,G,Home,G,,Att.", "A,3,B,4,OT,900"], "ice-hockey"),
        (["home,away,score,home_tries,away_tries", "A,B,20-7,4,1"], "rugby"),
        (["home,away,score", *(f"A,B,{80 + n}-71" for n in range(6))], "basketball"),
        (["home,away,score", "A,B,101-99", "B,C,88-80", "C,A,70-77"], "basketball"),
    ],
)
def test_a_file_that_loads_with_no_sport_is_told_of_the_likely_one(content, offered):
    assert f"with the sport {offered}." in understood(content)[1][0]
    assert understood(content, sport=offered)[1] == []


def test_a_true_minus_sign_in_utf_8_is_a_disqualification():
    [row] = understood(["home,away,home_score,away_score", "Ants,Bees,0,−1"], sport="esports")[0].rows
    assert [line.forfeit for line in row.scoreline.lines] == [False, True]


def test_a_sports_swiss_ends_with_its_file_unless_it_has_only_begun():
    size = 10  # for which the usual number of rounds is four
    rows = [f"{r + 1},P{n},P{5 + (n + r) % 5},1-0" for r in range(3) for n in range(size // 2)]

    def is_over(rows, **options):
        return understood(["round,home,away,score", *rows], "swiss", **options)[0].played.event.is_over

    assert is_over(rows, sport="cards")
    assert not is_over(rows)
    assert not is_over(rows[:10], sport="cards")
