import pytest

from common.errors import BadInput, Conflict
from tests.support.cup import Cup, story
from tests.support.marks import exhaustive
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.errors import VoidsResults
from tournaments.services.events.drawing import start_event
from tournaments.services.events.finishing import reopen

pytestmark = pytest.mark.django_db


def test_a_withdrawal_is_a_walkover_once_the_opponent_is_known():
    cup = Cup.started("single-elimination", 4).play("1 1-0 4").withdraw("1")
    assert cup.matches(label="Final")[0]["status"] == "waiting"
    final = cup.play("2 1-0 3").match("1", "2")
    assert (final["status"], [side["forfeit"] for side in final["sides"]]) == ("done", [True, False])
    assert cup.placings[:2] == [(1, "2"), (2, "1")]


def test_a_disqualified_entrant_is_placed_last():
    cup = Cup.started("single-elimination", 4).play_favourites(round=1).withdraw("1", disqualify=True)
    assert cup.placings == [(1, "2"), (2, "3"), (2, "4"), (4, "1")]


@pytest.mark.parametrize(
    "format_name", ["single-elimination", "double-elimination", "round-robin", "swiss", "groups-knockout"]
)
def test_reinstating_puts_everything_back(format_name):
    cup = Cup.started(format_name, 8)
    cup.play("{} 1-0 {}".format(*cup.pairs(status="ready")[0]))
    before = story(cup.board)
    assert story(cup.withdraw("2").board) != before
    assert story(cup.reinstate("2").board) == before


def test_reinstating_asks_before_voiding_what_the_walkover_led_to():
    cup = Cup.started("single-elimination", 4).withdraw("1").play("2 1-0 3", "4 1-0 2")
    with pytest.raises(VoidsResults, match="Final"):
        cup.reinstate("1")
    assert cup.reinstate("1", confirm=True).pairs(status="ready") == [["1", "4"]]


def test_a_match_played_before_the_withdrawal_can_still_be_entered():
    cup = Cup.started("round-robin", "abc").withdraw("a").play("a 2-0 b")
    assert cup.points() == {"a": 3, "c": 3, "b": 0}


def test_in_a_round_robin_walkovers_keep_the_results_played():
    cup = Cup.started("round-robin", "abcd").play("a 1-0 b", "c 1-0 a").withdraw("a")
    assert cup.points() == {"a": 3, "b": 0, "c": 3, "d": 3}


def test_striking_removes_all_the_entrants_matches_until_reinstated():
    cup = Cup.started("round-robin", "abcd").play("a 1-0 b", "c 1-0 a", "b 0-0 d")
    before = cup.table("name", "played", "points")
    cup.withdraw("a", strike_results=True)
    assert cup.table("name", "played", "points") == [("b", 1, 1), ("d", 1, 1), ("c", 0, 0), ("a", 0, 0)]
    assert (cup.match("a", "b")["status"], cup.match("a", "b")["sides"][0]["score"]) == ("cancelled", None)
    assert cup.reinstate("a").table("name", "played", "points") == before


def test_only_a_round_robins_results_can_be_struck():
    with pytest.raises(BadInput, match="strike_results"):
        Cup.started("swiss", 4).withdraw("1", strike_results=True)


def test_someone_who_leaves_during_the_groups_does_not_qualify():
    cup = Cup.started("groups-knockout", "abc").play("a 1-0 b", "a 1-0 c").withdraw("a").play("b 1-0 c")
    assert cup.table("name", "qualifying") == [("a", False), ("b", True), ("c", True)]
    assert cup.pairs(label="Final") == [["b", "c"]]


def test_someone_who_leaves_from_the_knockout_does_not_disturb_it():
    cup = Cup.started("groups-knockout", "A:ab B:cd").play("a 1-0 b", "c 1-0 d", "a 1-0 d").withdraw("a")
    assert cup.pairs(label="Semi-final") == [["a", "d"], ["c", "b"]]


def test_places_that_nobody_is_left_to_fill_become_byes():
    cup = Cup.started("euro-2024", 24)
    for group in cup.board["stages"][0]["groups"][:3]:
        for row in group["standings"][:2]:
            cup.withdraw(row["name"])
    cup.play_favourites()
    assert (cup.board["status"], len(cup.matches(status="bye"))) == ("finished", 1)


def test_someone_who_leaves_a_draft_is_left_out_of_the_draw():
    cup = Cup.draft("single-elimination", "abc").withdraw("a")
    start_event(cup.id, by=COMMAND_LINE)
    assert [(entrant["seed"], entrant["name"]) for entrant in cup.board["entrants"]] == [(1, "b"), (2, "c")]
    with pytest.raises(Conflict, match="needs 2"):
        start_event(Cup.draft("single-elimination", "ab").withdraw("a").id, by=COMMAND_LINE)


def test_finishing_a_knockout_places_those_still_in_above_those_beaten():
    cup = Cup.started("single-elimination", 8).play("1 1-0 8", "5 1-0 4", "5 1-0 1").finish()
    assert cup.placings == [(1, "5"), (2, "1"), *((3, name) for name in "2367"), (7, "4"), (7, "8")]
    assert {match["status"] for match in cup.matches()} == {"done", "cancelled"}


def test_finishing_during_the_groups_places_by_the_tables_and_ties_can_be_ordered():
    cup = (
        Cup.started("groups-knockout", "A:abc B:def")
        .play("a 1-0 b", "a 1-0 c", "b 1-0 c", "f 2-0 d")
        .finish()
    )
    assert cup.placings == [(1, "a"), (1, "f"), (3, "b"), (3, "e"), (5, "c"), (5, "d")]
    level = Cup.started("round-robin", "abc").play("a 1-0 c", "b 1-0 c").finish()
    level.decide("ba")
    assert level.placings == [(1, "b"), (2, "a"), (3, "c")]


def test_a_finished_event_takes_corrections_but_no_new_results_until_reopened():
    cup = Cup.started("round-robin", "abc").play("a 1-0 b")
    before = story(cup.board)
    with pytest.raises(Conflict, match="cancelled"):
        cup.finish().play("a 1-0 c")
    assert cup.play("b 1-0 a").placings[0] == (1, "b")
    reopen(cup.play("a 1-0 b").id, by=COMMAND_LINE)
    assert (story(cup.board), cup.board["status"]) == (before, "running")


@pytest.mark.parametrize(
    "format_name", ["single-elimination", "swiss", *exhaustive("double-elimination", "round-robin")]
)
def test_a_walkover_stays_won_when_its_winner_leaves_too(format_name):
    cup = Cup.started(format_name, 8)
    winner, loser = cup.pairs(status="ready")[0]
    played = cup.withdraw(loser).play_favourites().matches(status="done")
    assert cup.withdraw(winner).matches(status="done") == played


def test_two_who_are_both_gone_when_they_meet_both_forfeit():
    cup = Cup.started("double-elimination", 4).withdraw("4").withdraw("3")
    assert (cup.match("3", "4")["status"], cup.match("3", "4")["winner"]) == ("done", None)


def test_leaving_after_an_early_finish_revives_no_match():
    cup = Cup.started("round-robin", 4).play("1 3-0 4", "2 1-0 3").finish()
    assert cup.withdraw("4", disqualify=True).placings == [(1, "1"), (2, "2"), (3, "3"), (4, "4")]


def test_withdrawing_a_third_who_lost_a_tie_moves_nobody():
    cup = Cup.started("groups-knockout", "A:abc B:def C:ghi", best_thirds=1).play_favourites()
    cup.decide("cfi")
    before = story(cup.play_favourites().board)
    assert story(cup.withdraw("i").board) == before


def test_reinstating_restores_the_results_that_striking_voided():
    cup = Cup.started("groups-knockout", "A:abc B:def").play_favourites()
    before = story(cup.board)
    cup.withdraw("a", strike_results=True, confirm=True)
    assert story(cup.reinstate("a").board) == before


def test_a_plain_withdrawal_does_not_lift_a_disqualification():
    cup = Cup.started("round-robin", 3).play_favourites().withdraw("1", disqualify=True, strike_results=True)
    board = cup.board
    assert cup.withdraw("1").board == board


def test_a_forfeit_that_was_entered_outlasts_reinstating():
    cup = Cup.started("single-elimination", 4).withdraw("4").play("1 W-F 4").reinstate("4")
    assert cup.match("1", "4")["status"] == "done"


def test_an_unbeaten_finalist_is_placed_first_when_the_final_is_never_played():
    assert Cup.started("double-elimination", 2).play("2 1-0 1").finish().placings == [(1, "2"), (2, "1")]


def test_a_draft_cannot_be_finished():
    with pytest.raises(Conflict, match="hasn't started"):
        Cup.draft("swiss", 4).finish()


def test_leaving_from_an_open_tie_moves_nobody_who_has_played_on():
    cup = Cup.started("groups-knockout", "A:abc B:def", advance=3).play("a 0-0 b", "a 1-0 c", "b 1-0 c")
    played = cup.play("d 1-0 e", "d 1-0 f", "e 1-0 f", "e 1-0 c").match("e", "c")
    assert cup.withdraw("a").match("e", "c") == played
