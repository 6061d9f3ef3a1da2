import pytest

from common.errors import Conflict
from tests.support.cup import Cup, story
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.errors import Stale, VoidsResults
from tournaments.services.results.undo import undo, undoable_ids

pytestmark = pytest.mark.django_db


def latest(cup, action):
    return cup.event.history.filter(action=action).first().pk


def test_undoing_a_first_result_clears_it_and_a_second_click_does_nothing():
    cup = Cup.started("round-robin", "ab").play("a 1-0 b")
    entry = latest(cup, "recorded")
    undo(cup.id, entry, by=COMMAND_LINE)
    board = cup.board
    undo(cup.id, entry, by=COMMAND_LINE)
    assert (cup.board, cup.match("a", "b")["status"]) == (board, "ready")


@pytest.mark.parametrize("action", ["corrected", "cleared"])
def test_undo_brings_back_the_result_and_everything_that_the_change_voided(action):
    cup = Cup.started("groups-knockout", "A:abc B:def").play_favourites()
    before = story(cup.board)
    if action == "corrected":
        cup.play("c 1-0 b", confirm=True)
    else:
        cup.clear("b", "c", confirm=True)
    undo(cup.id, latest(cup, action), by=COMMAND_LINE)
    assert story(cup.board) == before


def test_undo_asks_before_voiding_what_has_been_played_since():
    cup = Cup.started("single-elimination", 4).play("1 1-0 4")
    entry = latest(cup, "recorded")
    cup.play("2 1-0 3", "1 1-0 2")
    with pytest.raises(VoidsResults):
        undo(cup.id, entry, by=COMMAND_LINE)


def test_only_a_matchs_latest_change_can_be_undone():
    cup = Cup.started("round-robin", "ab").play("a 1-0 b", "a 2-0 b")
    with pytest.raises(Stale):
        undo(cup.id, latest(cup, "recorded"), by=COMMAND_LINE)
    with pytest.raises(Conflict, match="Only a result"):
        undo(cup.id, latest(cup, "started"), by=COMMAND_LINE)


def test_a_cleared_result_does_not_come_back_for_other_entrants():
    cup = Cup.started("single-elimination", 4).play_favourites()
    cup.clear("1", "2")
    cup.play("4 1-0 1")
    with pytest.raises(Stale):
        undo(cup.id, latest(cup, "cleared"), by=COMMAND_LINE)


def undo_the_last(cup):
    offered = cup.event.history.filter(pk__in=undoable_ids(cup.event.history.all()))
    undo(cup.id, offered.exclude(action="undone").first().pk, by=COMMAND_LINE, confirm=True)


def score(cup, home, away):
    return [side["score"] for side in cup.match(home, away)["sides"]]


def test_undo_walks_back_through_a_matchs_history_and_is_marked():
    cup = Cup.started("round-robin", "abc").play("a 1-0 b", "a 2-0 b")
    cup.clear("a", "b")
    cup.play("a 3-0 b")
    for expected in ([None, None], [2, 0], [1, 0], [None, None]):
        undo_the_last(cup)
        assert (score(cup, "a", "b"), cup.event.history.first().action) == (expected, "undone")
    assert undoable_ids(cup.event.history.all()) == {latest(cup, "undone")}


def test_an_undo_can_be_taken_back_and_the_walk_goes_on():
    cup = Cup.started("round-robin", "ab").play("a 1-0 b", "a 2-0 b")
    undo_the_last(cup)
    undo(cup.id, latest(cup, "undone"), by=COMMAND_LINE)
    assert score(cup, "a", "b") == [2, 0]
    undo_the_last(cup)
    undo_the_last(cup)
    assert score(cup, "a", "b") == [None, None]


def test_a_second_correction_does_not_put_voided_results_beyond_undo():
    cup = Cup.started("single-elimination", 4).play_favourites()
    before = story(cup.board)
    cup.play("4 1-0 1", "4 2-0 1", confirm=True)
    undo_the_last(cup)
    undo_the_last(cup)
    assert story(cup.board) == before


def test_a_returned_results_own_corrections_can_still_be_undone():
    cup = Cup.started("single-elimination", 4).play_favourites().play("1 5-0 2")
    correction = latest(cup, "corrected")
    cup.play("4 1-0 1", "4 3-0 2", "1 1-0 4", confirm=True)
    undo(cup.id, correction, by=COMMAND_LINE)
    assert score(cup, "1", "2") == [1, 0]


def test_a_change_of_table_does_not_stand_in_the_way():
    cup = Cup.started("round-robin", "ab").play("a 1-0 b")
    cup.event.history.create(event_version=9, action="moved", match_id=cup.match("a", "b")["id"])
    undo(cup.id, latest(cup, "recorded"), by=COMMAND_LINE)
    assert score(cup, "a", "b") == [None, None]
