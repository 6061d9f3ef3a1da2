"""What each sport's form makes of what is typed or tapped. None of it needs a database."""

import pytest

from common.errors import BadInput
from tournaments.board.reports import report_in_words
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.scoring.running import RunningScore, checked_so_far
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.sports import SPORTS
from tournaments.hosts.catalogue import result_form
from tournaments.hosts.typed_sets import sets_from_text


def terms_of(sport, best_of=None):
    return Terms(best_of or SPORTS[sport].options.get("best_of", 1), False, sport=SPORTS[sport].rules)


def form_for(sport, typed=None, group="", sides=({}, {}), **stored):
    blank = {"source": "", "score": None, "penalties": None, "forfeit": False, "aggregate": None}
    match = {
        "id": 1,
        "version": 1,
        "sport": sport,
        "group": group,
        "leg": None,
        "extra_time": False,
        "best_of": terms_of(sport).best_of,
        "games": [],
        "drawn_games": 0,
        **stored,
        "sides": [blank | {"name": name} | side for name, side in zip(("Ann", "Ben"), sides, strict=True)],
    }
    return result_form(None, {}, match, SPORTS[sport].rules, data=typed and {"version": 1, **typed})


def saved(sport, typed, **match):
    form = form_for(sport, typed, **match)
    assert form.is_valid(), form.errors
    told = form.terms.checked(form.scoreline()).between(["Ann", "Ben"], SPORTS[sport])
    return told.removeprefix("Ann v Ben, ")


def scores(home, away, **more):
    return {"home_score": home, "away_score": away, **more}


@pytest.mark.parametrize(
    ("sport", "text", "sets"),
    [
        ("table-tennis", "11-7, 9–11;12 - 10 11:0", [(11, 7), (9, 11), (12, 10), (11, 0)]),
        ("table-tennis", "7 -9 10 -0 +14", [(11, 7), (9, 11), (12, 10), (0, 11), (16, 14)]),
        ("table-tennis", "-7,−12 ? 5-3", [(7, 11), (12, 14), None, (5, 3)]),
        ("tennis", "6-4 6-7(5) 7/6 (7-3)", [(6, 4), (6, 7), (7, 6)]),
        ("tennis", "64 67(10) [10-8]", [(6, 4), (6, 7), (10, 8)]),
        ("badminton", "29 -20", [(30, 29), (20, 22)]),
        ("volleyball", "20 -20 20 -20 9", [(25, 20), (20, 25), (25, 20), (20, 25), (15, 9)]),
    ],
)
def test_sets_are_read_as_people_write_them(sport, text, sets):
    assert list(sets_from_text(text, terms_of(sport))) == sets


@pytest.mark.parametrize(
    ("sport", "typed", "told"),
    [
        ("chess", {"tap": "0.5-0.5"}, "½–½"),
        ("chess", {"tap": "0-1", "forfeit": "home"}, "0–1"),
        ("chess", {"forfeit": "both"}, "forfeit–forfeit"),
        ("cards", {"tap": "1-1", "drawn_games": 1}, "1–1 (1 drawn)"),
        ("cards", {"tap": "0-0-3"}, "0–0 (3 drawn)"),
        ("cards", scores(1, 0), "1–0"),
        ("esports", {"tap": "1-2"}, "1–2"),
        ("esports", scores(1, 0, forfeit="home-retired"), "1–0 (Ann retired)"),
        ("table-tennis", {"games": "7 -9 10 3"}, "3–1 (11–7, 9–11, 12–10, 11–3)"),
        ("table-tennis", {"games": "1-3"}, "1–3"),
        ("table-tennis", {"games": "7 8 9", "forfeit": "away"}, "walkover–forfeit"),
        ("badminton", {"games": "0 2"}, "0–2"),
        ("tennis", {"games": "6-4 2-0", "forfeit": "home-retired"}, "1–0 (6–4, 2–0, Ann retired)"),
        ("tennis", scores(2, 1, home_set_2=4, away_set_2=6), "2–1 (?, 4–6, ?)"),
        ("ice-hockey", scores(3, 2, extra_time="on"), "3–2 (after overtime)"),
        ("ice-hockey", scores(2, 2, home_penalties=0, away_penalties=1), "2–2 (0–1 in the shoot-out)"),
        ("rugby", scores(28, 3, home_tries=4, away_tries=0), "28–3 (tries 4–0)"),
        ("rugby", scores(19, 3), "19–3"),
        ("other", scores(-5, 12_000), "-5–12000"),
    ],
)
def test_a_result_in_the_fewest_keys(sport, typed, told):
    assert saved(sport, typed) == told


@pytest.mark.parametrize(
    ("sport", "typed", "why"),
    [
        ("chess", {}, "Choose 1–0"),
        ("esports", {"tap": "1-1"}, "can't end so"),
        ("table-tennis", {}, "each game’s score, or the games won"),
        ("table-tennis", {"games": "11-10 7 7"}, "11–10 can't be right"),
        ("table-tennis", {"games": "7 7 won"}, "“won” is not a score like 11-7"),
        ("table-tennis", {"home_set_1": 11}, "Game 1 needs both scores"),
        ("rugby", scores(20, 3), "4 or more earn a bonus"),
    ],
)
def test_what_cannot_be_a_result(sport, typed, why):
    with pytest.raises(BadInput, match=why):
        saved(sport, {"tap": "", **typed})


def test_a_knockout_offers_no_draw_but_asks_who_won_the_tiebreak():
    assert " ".join(tap.text for tap in form_for("cards", group=None).taps) == "2–0 2–1 1–0 0–1 1–2 0–2"
    assert saved("chess", {"tap": "0.5-0.5 away"}, group=None) == "½–½ (0–1 in the tiebreak)"
    stored = [{"score": 0.5, "penalties": 3}, {"score": 0.5, "penalties": 1}]
    assert saved("chess", {"tap": "0.5-0.5 home"}, group=None, sides=stored) == "½–½ (3–1 in the tiebreak)"


def test_only_a_sport_with_a_shoot_out_asks_for_one():
    asking = {sport for sport in SPORTS if form_for(sport, group=None).tiebreak}
    assert asking == {"football", "ice-hockey", "rugby", "other"}
    assert [sport for sport in SPORTS if form_for(sport).tiebreak] == ["ice-hockey"]


def test_a_correction_starts_from_what_is_stored():
    stored = {"sides": [{"score": 2}, {"score": 0}], "games": [[6, 4], [6, 4]]}
    form = form_for("tennis", **stored)
    assert (form["games"].value(), form["home_score"].value()) == ("6–4, 6–4", None)
    assert saved("tennis", {"games": "4–6, 4–6"}, **stored) == "0–2 (4–6, 4–6)"
    agreed = {"sides": [{"score": 0}, {"score": 0}], "drawn_games": 3}
    assert [one.text for one in form_for("cards", **agreed).buttons if one.is_stored] == ["0–0–3"]
    assert saved("cards", {"tap": "2-0", "drawn_games": 3}, **agreed) == "2–0"
    form = form_for("cards", scores(1, 0, forfeit="away"), sides=[{"score": 1}, {"score": 0}])
    assert form.is_valid()
    assert form.scoreline() == Scoreline((Line(), Line(forfeit=True)))


@pytest.mark.parametrize(
    ("sport", "given", "games", "stands"),
    [
        ("table-tennis", [], [(11, 7), (9, 11), (14, 14)], [1, 1]),
        ("table-tennis", [], [(11, 7)], [1, 0]),
        ("table-tennis", [0, 1], [None, (3, 0)], [0, 1]),
        ("tennis", [], [(6, 6)], [0, 0]),
        ("esports", [], [(13, 7), (5, 3)], [1, 0]),
        ("esports", [1, 0], [(13, 7)], [1, 0]),
        ("other", [-3, 5000], [], [-3, 5000]),
        ("table-tennis", [], [(13, 7)], "13–7 can't be right"),
        ("table-tennis", [], [(5, 3), (1, 0)], "5–3 isn't over"),
        ("table-tennis", [2, 0], [(11, 7), (1, 0)], "don't make 2–0"),
        ("table-tennis", [7, 5], [], "can't stand at 7–5"),
        ("tennis", [], [(6, 0), (6, 0), (0, 0)], "was over"),
        ("esports", [], [(7, 7), (1, 0)], "needs a winner"),
        ("rugby", [4, 0], [], "can't add up to 4"),
        ("football", [1, 0], [(1, 0)], "Only a best-of"),
        ("chess", [0, 0], [], "no score until it is over"),
    ],
)
def test_a_running_score_follows_the_sport(sport, given, games, stands):
    if isinstance(stands, str):
        with pytest.raises(BadInput, match=stands):
            checked_so_far(RunningScore(given, games), terms_of(sport))
    else:
        assert checked_so_far(RunningScore(given, games), terms_of(sport)) == (stands, games)


@pytest.mark.parametrize(
    ("sport", "said", "told"),
    [
        ("tennis", Scoreline((Line(0), Line(2)), games=((4, 6), (6, 7))), "you lost 0–2: 4–6, 6–7"),
        ("tennis", Scoreline((Line(0), Line(1, retired=True))), "your opponent retired at 0–1"),
        ("cards", Scoreline((Line(1), Line(1)), drawn_games=1), "you drew 1–1 (1 drawn game)"),
        ("chess", Scoreline((Line(forfeit=True), Line())), "you lost by forfeit"),
        ("ice-hockey", Scoreline((Line(2, 1), Line(2, 0)), True), "you won 2–2 (1–0 in the shoot-out)"),
    ],
)
def test_a_report_is_told_from_the_side_of_whoever_reads_it(sport, said, told):
    mine, theirs = said.as_data()["sides"]
    won = None if said.winning_side is None else said.winning_side == 0
    report = said.as_data() | {"mine": mine, "theirs": theirs, "won": won}
    assert report_in_words(report, {"sport": sport}) == told
