"""Each sport's results, points and tiebreaks, by the rules in its own rulebook."""

import re
from collections import Counter
from pathlib import Path

import pytest

from common.chance import Chance
from common.errors import BadInput
from tests.support.chains import Hall, stage
from tests.support.marks import exhaustive
from tournaments.engine.criteria import STEPS, measure
from tournaments.engine.criterion_words import step_meaning, step_title
from tournaments.engine.forecast.position import Position
from tournaments.engine.forecast.replays import replayed
from tournaments.engine.formats import FORMATS
from tournaments.engine.pairing.players import AWAY, HOME, Player
from tournaments.engine.pairing.rounds import pair_players
from tournaments.engine.pairing.stage import field_of
from tournaments.engine.scores import Line, Scoreline, games_from_text
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.sports import SPORTS, read_sport


def result(text):
    """`3-1`, then any of `ot`, `so 2-1`, `t 4-0` (tries), `d 1` (drawn games), `ret 0`, `ff 1`, `[sets]`."""

    def pair(word):
        found = re.search(rf"{word}(-?[\d.]+)-([\d.]+)", text)
        return [float(one) for one in found.groups()] if found else [None, None]

    games, drawn = re.search(r"\[(.*)]", text), re.search(r"d (\d)", text)
    lines = (
        Line.scoring(
            pair("^")[side],
            penalties=int(pair("so ")[side]) if "so " in text else None,
            details={"tries": int(pair(" t ")[side])} if " t " in text else {},
            retired=f"ret {side}" in text,
            forfeit=f"ff {side}" in text,
        )
        for side in (0, 1)
    )
    games = games_from_text(games[1] if games else "")
    return Scoreline(tuple(lines), "ot" in text, games, drawn_games=int(drawn[1]) if drawn else 0)


def played(sport, *results, size=2, format_name="round-robin", **options):
    """Each result is `home away result`, or just the result between 1 and 2."""
    hall = Hall(format_name, size, sport=sport, **options)
    for one in results:
        home, away, text = (1, 2, one) if size == 2 else one.split(" ", 2)
        match, scoreline = hall.match(int(home), int(away)), result(text)
        scoreline = scoreline if match.state.entrants[0] == int(home) else scoreline.swapped()
        hall.event.record({match: hall.stage(0).checked(match, scoreline, ())})
        hall.pair()
    return hall


def order(hall):
    return [entrant for entrant, _played, _points in hall.table(0)]


@pytest.mark.parametrize(
    ("sport", "text", "options", "points", "scores"),
    [
        ("ice-hockey", "4-1", {}, (3, 0), (4, 1)),
        ("ice-hockey", "2-3 ot", {}, (1, 2), (2, 3)),
        ("ice-hockey", "2-2 so 3-1", {}, (2, 1), (3, 2)),
        ("ice-hockey", "2-3 ot", {"points": [2, 1, 0]}, (1, 2), (2, 3)),
        ("ice-hockey", "2-3 ot", {"points": [2, 0, 0]}, (0, 2), (2, 3)),
        ("basketball", "80-92", {}, (1, 2), (80, 92)),
        ("basketball", "ff 0", {}, (0, 2), (0, 20)),
        ("basketball", "50-41 ret 0", {}, (1, 2), (0, 2)),
        ("basketball", "41-50 ret 0", {}, (1, 2), (41, 50)),
        ("rugby", "23-29 t 3-4", {}, (1, 5), (23, 29)),
        ("rugby", "28-35 t 4-5", {}, (2, 5), (28, 35)),
        ("rugby", "20-28 t 4-1", {}, (1, 4), (20, 28)),
        ("rugby", "21-21 t 3-0", {}, (2, 2), (21, 21)),
        ("rugby", "9-15", {"losing_bonus": 5}, (0, 4), (9, 15)),
        ("volleyball", "3-1", {}, (3, 0), (3, 1)),
        ("volleyball", "[25-20 23-25 31-29 10-25 13-15]", {}, (1, 2), (2, 3)),
        ("volleyball", "2-1 [25-20 20-25 15-13]", {"best_of": 3}, (2, 1), (2, 1)),
        ("volleyball", "ff 1", {}, (3, 0), (3, 0)),
        ("tennis", "[6-4 6-7 7-5]", {}, (1, 0), (2, 1)),
        ("tennis", "[6-4 6-7 12-10]", {"last_set_points": 10}, (1, 0), (2, 1)),
        ("tennis", "[6-4 6-7 12-10]", {"last_set_cap": 0}, (1, 0), (2, 1)),
        ("tennis", "[11-10]", {"set_points": 10, "best_of": 1}, (1, 0), (1, 0)),
        ("volleyball", "ff 0 [0-25 0-25 0-25]", {}, (0, 3), (0, 3)),
        ("tennis", "[4-2 5-4]", {"set_points": 4}, (1, 0), (2, 0)),
        ("tennis", "[6-3 2-0] ret 0", {}, (0, 1), (1, 2)),
        ("table-tennis", "[11-9 12-10 5-11 11-0]", {}, (2, 1), (3, 1)),
        ("table-tennis", "[11-9 3-3] ret 1", {}, (2, 0), (3, 0)),
        ("table-tennis", "3-0", {"points": [2, 0, 1]}, (2, 1), (3, 0)),
        ("badminton", "[30-29 21-19]", {}, (1, 0), (2, 0)),
        ("badminton", "[21-20 15-3]", {"set_points": 15}, (1, 0), (2, 0)),
        ("chess", "0.5-0.5", {}, (0.5, 0.5), (0.5, 0.5)),
        ("chess", "ff 0", {}, (0, 1), (0, 1)),
        ("cards", "1-1 d 1", {}, (1, 1), (1, 1)),
        ("cards", "0-0 d 3", {}, (1, 1), (0, 0)),
        ("cards", "1-0", {}, (3, 0), (1, 0)),
        ("esports", "[13-7 9-13 16-14]", {}, (1, 0), (2, 1)),
        ("other", "-40-12000", {}, (0, 3), (-40, 12000)),
    ],
)
def test_what_a_result_is_worth(sport, text, options, points, scores):
    hall = played(sport, text, **options)
    records = [hall.view.tables(hall.stage(0)).ledger.record(one) for one in (1, 2)]
    assert (tuple(one.points for one in records), tuple(one.scored for one in records)) == (points, scores)


@pytest.mark.parametrize(
    ("sport", "text", "message"),
    [
        ("ice-hockey", "2-2", "needs a winner"),
        ("ice-hockey", "4-2 ot", "won by one goal"),
        ("ice-hockey", "3-2 so 1-0", "Leave its deciding goal out"),
        ("basketball", "80-80", "after overtime"),
        ("basketball", "80-80 so 2-1", "no shoot-out"),
        ("rugby", "4-0", "can't add up to 4"),
        ("rugby", "19-0 t 4-0", "can't have 19 points"),
        ("rugby", "20-20 t 4-0", "can't have 20 points"),
        ("football", "1-0 t 1-0", "no detail"),
        ("football", "1-0 ret 1", "Nobody retires"),
        ("football", "0.5-0.5", "chess"),
        ("volleyball", "2-1", "has won 3"),
        ("volleyball", "[25-24 25-0 25-0]", "25–24 can't be right"),
        ("volleyball", "[25-0 25-0 0-25 0-25 25-20]", "it takes 15"),
        ("volleyball", "3-1 [25-0 25-0 25-0]", "don't make 3–1"),
        ("volleyball", "[25-0 25-0 25-0 0-25]", "ending with the decider"),
        ("tennis", "[6-5 6-0]", "6–5 can't be right"),
        ("tennis", "[8-6 6-0]", "8–6 can't be right"),
        ("tennis", "[6-0 6-0] ret 1", "nobody retired"),
        ("tennis", "2-0 so 1-0", "no penalties"),
        ("table-tennis", "[11-10 11-0 11-0]", "11–10 can't be right"),
        ("table-tennis", "[13-9 11-0 11-0]", "13–9 can't be right"),
        ("badminton", "[31-29 21-0]", "31–29 can't be right"),
        ("chess", "1-1", "1–0, ½–½ or 0–1"),
        ("chess", "1-0.5", "1–0, ½–½ or 0–1"),
        ("cards", "2-2", "only one side"),
        ("cards", "3-0", "only one side"),
        ("esports", "1-1", "ends when one side has 2"),
        ("esports", "2-0 d 1", "drawn games"),
        ("esports", "2-0 ot", "extra time"),
    ],
)
def test_a_result_that_cannot_be_right_is_refused(sport, text, message):
    with pytest.raises(BadInput, match=message):
        played(sport, text)


@pytest.mark.parametrize(
    ("sport", "level", "settled"), [("chess", "0.5-0.5", "0.5-0.5 so 0-1"), ("cards", "1-1", "0-1")]
)
def test_a_knockout_needs_a_winner(sport, level, settled):
    with pytest.raises(BadInput, match="needs a winner"):
        played(sport, level, format_name="single-elimination")
    assert played(sport, settled, format_name="single-elimination").placings == {2: 1, 1: 2}


def test_basketball_starts_again_with_those_still_level():
    """Among the three, 1 is +10 and the others -5. Their own match then counts, not who scored more."""
    circle = "1 2 80-60", "2 3 115-100", "3 1 70-60"
    beaten = "1 4 61-60", "2 4 99-60", "3 4 61-60"
    assert order(played("basketball", *circle, *beaten, size=4)) == [1, 2, 3, 4]
    circle = "1 3 80-60", "3 2 115-100", "2 1 130-120"
    assert order(played("basketball", *circle, *beaten, size=4)) == [1, 3, 2, 4]


def test_volleyball_ranks_by_wins_first_unless_it_is_german():
    """1 has two wins for 4 points, and 2 has one win and two close losses for 5."""
    results = "1 2 3-2", "1 3 3-2", "4 1 3-0", "2 3 3-0", "4 2 3-2", "4 3 3-0"
    assert order(played("volleyball", *results, size=4)) == [4, 1, 2, 3]
    assert order(played("volleyball", *results, size=4, ranking="volleyball-germany")) == [4, 2, 1, 3]


def test_table_tennis_counts_only_the_matches_between_those_level():
    """Games among the three: 1 has 5–3, 2 has 3–4 and 3 has 4–5. Against 4, 2 does best."""
    results = "1 2 3-0", "2 3 3-1", "3 1 3-2", "1 4 3-2", "2 4 3-0", "3 4 3-2"
    assert order(played("table-tennis", *results, size=4)) == [1, 3, 2, 4]


def test_badminton_goes_by_their_match_whenever_two_are_left():
    """The game differences are +3, +1 and +1, and 3 beat 2."""
    results = "1 3 2-0", "3 2 2-1", "2 1 2-1", "1 4 2-0", "2 4 2-1", "3 4 2-0"
    assert order(played("badminton", *results, size=4)) == [1, 3, 2, 4]


def test_ice_hockey_looks_to_the_team_above_when_nothing_else_splits_three():
    circle, above = ("2 3 1-0", "3 4 1-0", "4 2 1-0"), ("1 2 5-0", "1 3 3-0", "1 4 1-0")
    assert order(played("ice-hockey", *circle, *above, size=4)) == [1, 4, 3, 2]


def test_the_nearest_team_above_goes_by_rank_and_not_by_goals():
    """4 and 5 are level on points, and 4 won their game. So 5 is the nearer, and 3 lost to it by least."""
    circle, top = ("1 2 1-0", "2 3 1-0", "3 1 1-0"), ("4 5 1-0", "6 4 1-0")
    above = "4 1 1-0", "4 2 2-0", "4 3 3-0", "5 1 9-0", "5 2 8-0", "5 3 7-0"
    last = [f"{one} 6 1-0" for one in (1, 2, 3, 5)]
    assert order(played("ice-hockey", *circle, *top, *above, *last, size=6)) == [4, 5, 3, 2, 1, 6]


def test_in_tennis_whoever_played_fewer_is_last_of_three():
    results = "4 1 2-0", "4 2 2-0", "4 3 2-0", "1 2 2-0", "2 3 2-1", "1 3 ff 0"
    assert order(played("tennis", *results, size=4)) == [4, 2, 3, 1]


def test_in_badminton_a_retirement_strikes_that_players_results_unless_they_are_kept():
    results = "1 2 2-0", "1 3 [21-5 3-3] ret 0", "2 3 2-1"
    assert played("badminton", *results, size=3).table(0) == [(2, 1, 1), (3, 1, 0), (1, 0, 0)]
    assert order(played("badminton", *results, size=3, leavers_results="kept"))[0] == 1


def test_a_carried_match_keeps_the_points_of_its_own_length():
    stages = (
        stage("Pools", "round-robin", best_of=3),
        stage("Top", "round-robin", ("Pools", 1, 2), carry=True),
    )
    hall = played("volleyball", "1 2 2-1", "1 3 2-0", "2 3 2-0", size=3, format_name="stages", stages=stages)
    assert hall.table("Top") == [(1, 1, 2), (2, 1, 1)]


def test_a_sets_points_in_all_must_be_enough_to_have_won():
    lines = Line(3, details={"points": 74}), Line(0, details={"points": 60})
    with pytest.raises(BadInput, match="74 in all is too few"):
        Terms(5, sport=SPORTS["volleyball"].rules).checked(Scoreline(lines))


def test_a_chess_knockout_has_boards_but_none_for_a_bye():
    assert [one.plan.table for one in Hall("single-elimination", 7, sport="chess").ready()] == [1, 2, 3]


def test_a_card_games_bye_is_two_games_and_no_opponent():
    hall = played("cards", "1 2 2-1", "1 3 1-1 d 1", size=3, format_name="swiss", rounds=2)
    ledger = hall.view.tables(hall.stage(0)).ledger
    # 1 has 3 games won and 1 drawn of 6, 2 has 3 of 5 with the bye, and 3 has 3 and 1 drawn of 5.
    games = {1: 10 / 18, 2: 9 / 15, 3: 10 / 15}
    assert {one: measure("game-win", ledger, one) for one in games} == pytest.approx(games, abs=1e-6)
    assert measure("opponent-match-win", ledger, 1) == pytest.approx((3 / 6 + 4 / 6) / 2, abs=1e-6)
    assert measure("opponent-game-win", ledger, 3) == pytest.approx(games[1], abs=1e-6)


@pytest.mark.parametrize("sport", SPORTS)
@pytest.mark.parametrize("runs", [25, *exhaustive(1500)])
def test_every_simulated_score_is_valid_and_follows_the_ratings(sport, runs):
    """A lead of 200 expects 76% by Elo's curve."""
    rules = Hall("round-robin", 2, sport=sport).stage(0).rules
    for best_of, needs_winner in {(rules.best_of, True), (rules.best_of, False), (1, True), (3, False)}:
        terms = Terms(best_of, needs_winner, sport=rules.sport)
        scorelines = [terms.simulate((1700, 1500), Chance(sport, n)) for n in range(runs)]
        assert all(terms.checked(one) == one for one in scorelines)
        won = Counter(one.winning_side for one in scorelines)
        assert not (needs_winner and won[None])
        if runs > 1000 and best_of == rules.best_of:
            assert 0.71 < (won[0] + won[None] / 2) / runs < 0.82


def test_a_chains_stages_take_its_sport_and_may_play_shorter():
    hall = Hall.of(
        8,
        stage("Pools", "round-robin", groups=2, best_of=3, set_points=21),
        stage("Cup", "single-elimination", ("Pools", 1, 2)),
        sport="volleyball",
    )
    rules = [(one.rules.best_of, one.rules.sport.sets.target) for one in hall.event.stages]
    assert rules == [(3, 21), (5, 25)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sport": "quidditch"}, "Choose one of: badminton"),
        ({"set_points": 11}, "Choose the sport too"),
        ({"sport": "chess", "set_points": 11}, "no such rule"),
        ({"sport": "badminton", "set_cap": 11}, "can't end before"),
        ({"sport": "chess", "legs": 2}, "two-legged tie"),
    ],
)
def test_options_that_do_not_fit_the_sport_are_refused(options, message):
    with pytest.raises(BadInput, match=message):
        Hall("single-elimination", 4, **options)


@pytest.mark.parametrize("sport", SPORTS)
def test_every_criterion_has_words_and_every_format_a_sport(sport):
    words = SPORTS[sport].words
    assert all(step_title(step, words)[0].isupper() and step_meaning(step, words) for step in STEPS)
    assert all(one.read_sport({"sport": sport}).sport == sport for one in FORMATS.values())


def test_the_manuals_example_is_a_whole_sport(monkeypatch):
    manual = (Path(__file__).parents[2] / "CONTRIBUTING.md").read_text(encoding="utf-8")
    example = manual.partition("## Adding a sport")[2].split("```")[1].removeprefix("toml")
    monkeypatch.setitem(SPORTS, "handball", handball := read_sport("handball", example))
    hall = played("handball", "1 2 30-30", "2 3 31-25", "3 1 ff 0", size=3)
    assert hall.table(0) == [(1, 2, 3), (2, 2, 3), (3, 2, 0)]  # 10–0 by forfeit is better than 31–25
    assert step_title("difference", handball.words) == "Goal difference"


def test_a_forecast_plays_by_the_sports_points():
    hall = played("volleyball", "1 2 3-2", "1 3 3-2", size=3, ranking=["points"])
    chances = replayed(Position(hall.view, dict.fromkeys((1, 2, 3), 1500)), 200, "seed").chances
    # Each of the others has 1 point to 1's 4, and draws level unless their match has five sets: 3 in 8.
    assert chances[1].win == pytest.approx(3 / 8 + 5 / 8 / 2, abs=0.05)


def test_a_forfeit_is_no_side_and_a_free_point():
    hall = played("other", "1 3 ff 1", "2 4 1-0", size=4, format_name="swiss")
    one, two, three, _four = field_of(hall.view, hall.stage(0), 2)
    assert (one.sides, one.met[None], three.sides, three.met[None], len(two.sides)) == ((), 1, (), 0, 1)


def test_nobody_has_one_side_three_times_running_while_another_pairing_avoids_it():
    sides = [(HOME, HOME), (HOME, HOME), (AWAY, AWAY, AWAY, HOME, HOME), *[(HOME, AWAY)] * 3]
    players = [Player(n, n, 2 * (n < 3), sides=own) for n, own in enumerate(sides, 1)]
    assert {pairing.away for pairing in pair_players(players)} == {1, 2, 3}
