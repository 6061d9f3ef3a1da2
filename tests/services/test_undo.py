import pytest

from games.core.errors import Conflict
from tests.support.cup import Cup, story
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.errors import Stale, VoidsResults
from tournaments.services.undo import undo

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
