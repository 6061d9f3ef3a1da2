import random
from dataclasses import replace

import pytest

from tests.support.marks import exhaustive
from tests.support.paper import Paper
from tournaments.engine.forecast.chances import forecast


def proved(paper, about="will_advance"):
    chances = forecast(paper.position, 1, "1").chances
    return {entrant: will for entrant, own in chances.items() if (will := getattr(own, about)) is not None}


def test_no_run_makes_anything_certain():
    paper = replace(Paper.drawn("single-elimination", 2, best_of=9), ratings={1: 4000, 2: 0})
    favourite = forecast(paper.position, 1000, "1").chances[1]
    assert (favourite.win, favourite.will_win, favourite.will_advance) == (1, None, None)


def test_six_points_are_enough_only_if_two_others_cannot_reach_them():
    group = Paper.drawn("groups-knockout", 4).play("1 1-0 2", "1 1-0 3")
    assert proved(group.play("2 1-0 4", "3 1-0 4")) == {1: True, 4: False}  # 2 and 3 must still meet
    assert proved(group.play("4 1-0 2", "3 1-0 4")) == {}  # 1, 3 and 4 could all end on six


@pytest.mark.parametrize(
    ("ranking", "expected"), [("uefa", {1: True, 2: False, 3: False, 4: False}), ("fifa", {})]
)
def test_a_head_to_head_win_can_be_relied_on_but_no_lead_in_goals(ranking, expected):
    paper = Paper.drawn("round-robin", 4, ranking=ranking).play("1 9-0 2", "1 9-0 3", "2 1-0 4", "3 1-0 4")
    assert proved(paper) == proved(paper, "will_win") == (expected or {4: False})


def test_a_league_is_won_once_nobody_can_draw_level():
    paper = Paper.drawn("round-robin", 10)  # with 27 points to play for
    assert proved(replace(paper, adjustments={10: 27})) == {}
    assert proved(replace(paper, adjustments={10: 28})) == dict.fromkeys(range(1, 10), False) | {10: True}


def test_a_third_is_through_or_out_before_the_last_group_ends():
    paper = Paper.drawn("groups-knockout", 9, group_size=3, advance=1, best_thirds=2)
    paper = paper.play("1 1-0 2", "1 1-0 3", "2 5-0 3", "4 1-0 5", "4 1-0 6", "5 1-0 6")
    assert proved(paper) == {1: True, 2: True, 3: False, 4: True, 6: False}
    # Now the last group's second has three points at least, but maybe a worse difference than 5.
    assert 5 not in proved(paper.play("7 1-0 9", "8 1-0 9"))
    assert proved(replace(paper, adjustments={7: 4, 8: 4}))[5] is False


def test_a_beaten_semi_finalist_is_out_but_one_defeat_in_double_elimination_is_not():
    assert proved(Paper.drawn("single-elimination", 4, third_place=True).play("1 1-0 4")) == {4: False}
    assert proved(Paper.drawn("double-elimination", 4).play("1 1-0 4", "2 1-0 3", "3 1-0 4")) == {4: False}


def test_having_reached_the_knockout_stays_certain_after_going_out_of_it():
    paper = Paper.drawn("groups-knockout", 4, group_size=2).play("1 1-0 2", "3 1-0 4", "1 1-0 4")
    assert (proved(paper)[4], proved(paper, "will_win")) == (True, {4: False})


@pytest.mark.parametrize(
    ("format_name", "size", "options"),
    [
        ("round-robin", 6, {"ranking": "la-liga", "legs": 2}),
        ("round-robin", 5, {"ranking": ["wins", "buchholz"], "best_of": 3}),
        ("round-robin", 8, {"group_size": 4, "ranking": ["difference"], "points": [1, 0, -1]}),
        ("groups-knockout", 12, {"best_thirds": 2, "ranking": "uefa", "third_place": True}),
        ("groups-knockout", 10, {"groups": 4, "advance": 1, "best_thirds": 3, "ranking": ["points"]}),
        ("single-elimination", 7, {"third_place": True}),
        ("double-elimination", 6, {}),
        *exhaustive(("groups-knockout", 18, {"groups": 3, "best_thirds": 1})),
    ],
)
def test_what_is_proved_comes_true_however_the_event_goes_on(format_name, size, options):
    picker, claims = random.Random(size), 0
    for _ in range(3):
        paper = Paper.drawn(format_name, size, **options)
        while not paper.position.is_over:
            if picker.random() < 0.08:
                paper = paper.withdraw(picker.choice(list(paper.ratings)), disqualify=picker.random() < 0.5)
            elif ready := paper.ready:
                paper = paper.at_random(picker.sample(ready, 1 + len(ready) // 4), picker, forfeits=0.05)
            else:
                paper = paper.decide(*paper.blocking_tie)
            # With equal ratings, the runs reach unlikely endings too.
            level = replace(paper, ratings=dict.fromkeys(paper.ratings, 1500))
            ended = paper.played_out(picker, goals=(0, 1, 40)).position
            placed_first = ended.placed_first()
            for entrant, own in forecast(level.position, 500, "1").chances.items():
                assert own.will_win in (None, own.win)
                assert own.will_advance in (None, own.advance)
                assert own.will_win in (None, entrant in placed_first)
                if ended.tables and ended.knockout:
                    assert own.will_advance in (None, entrant in ended.in_knockout)
                claims += own.will_advance is not None and not paper.position.is_over
    assert claims
