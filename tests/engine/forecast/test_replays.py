"""Forecasts of the shapes that the arrays don't take."""

import pytest

from tests.support.chains import GOLD_AND_SILVER, Hall, stage
from tests.support.paper import Paper
from tournaments.engine.forecast.chances import forecast
from tournaments.engine.forecast.position import Hurdle, Position
from tournaments.engine.forecast.replays import replayed


def outlook(hall, runs, ratings=None):
    position = Position(hall.view, {entry.id: (ratings or {}).get(entry.id, 1500) for entry in hall.entries})
    assert not position.suits_the_arrays
    return forecast(position, runs, "seed")


def test_replays_agree_with_the_arrays_where_both_can_be_asked():
    position = Paper.drawn("groups-knockout", 6, group_size=3).play("1 0-1 3").position
    slow, quick = replayed(position, 400, "seed").chances, forecast(position, 20_000, "seed").chances
    for entrant, chances in quick.items():  # four standard errors of 400 runs
        assert (slow[entrant].win, slow[entrant].advance) == pytest.approx(
            (chances.win, chances.advance), abs=0.1
        )


def test_equals_have_equal_chances_in_swiss_and_the_better_rated_more():
    hall = Hall("swiss", 4, top_cut=2)
    even = outlook(hall, 300)
    assert even.hurdle is Hurdle.REACH_KNOCKOUT
    assert [one.advance for one in even.chances.values()] == pytest.approx([0.5] * 4, abs=0.12)
    assert sum(one.win for one in even.chances.values()) == pytest.approx(1)
    assert outlook(hall, 50, {3: 2300}).chances[3].win > 0.9


def test_only_those_in_the_gold_cup_can_still_win():
    hall = Hall.of(16, *GOLD_AND_SILVER, groups="ABCDDCBA" * 2).play_favourites("Groups")
    found = outlook(hall, 20)
    assert found.hurdle is Hurdle.REACH_DECIDING_STAGE
    assert [(one.will_advance, one.will_win) for one in found.chances.values()] == (
        [(True, None)] * 8 + [(False, False)] * 8
    )


def test_a_first_legs_lead_counts_and_a_finished_event_is_certain():
    hall = Hall("single-elimination", 2, final_legs=2).play("2 9-0 1")
    assert outlook(hall, 50).chances[2].win == 1
    assert [one.will_win for one in outlook(hall.play("1 0-0 2"), 50).chances.values()] == [False, True]


def test_nothing_is_proved_of_someone_whom_a_later_stage_may_still_take():
    final = stage("Final", "single-elimination", ("Main", 1, 1), ("Repechage", 1, 1))
    hall = Hall.of(
        4, stage("Main", "single-elimination"), stage("Repechage", "round-robin", ("Main", 2, 4)), final
    )
    assert {one.will_win for one in outlook(hall.play_favourites("Main"), 20).chances.values()} == {None}
