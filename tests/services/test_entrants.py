import pytest

from common.errors import BadInput, Conflict
from tests.support.cup import Cup, field_of
from tournaments.engine.new_entrants import NewEntrant
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.editing import add_entrant, edit_entrant, substitute
from tournaments.services.errors import VoidsResults
from tournaments.services.events.editing import edit_event
from tournaments.services.events.setup import Details, Setup
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.results.undo import undo

pytestmark = pytest.mark.django_db


def test_renaming_keeps_the_results_and_refuses_a_name_in_use():
    cup = Cup.started("round-robin", "ab").play("a 1-0 b")
    edit_entrant(cup.id, cup.entrant("a"), name="Ants", by=COMMAND_LINE)
    assert cup.table("name", "points") == [("Ants", 3), ("b", 0)]
    with pytest.raises(BadInput, match="already has"):
        edit_entrant(cup.id, cup.entrant("b"), name="ANTS", by=COMMAND_LINE)


def test_a_substitute_takes_the_place_and_past_matches_say_who_played():
    cup = Cup.started("single-elimination", 4).play("1 1-0 4").withdraw("1")
    substitute(cup.id, cup.entrant("1"), NewEntrant("Sub"), by=COMMAND_LINE)
    cup.play("2 1-0 3", "Sub 1-0 2", "Sub 2-0 4")
    assert [match["sides"][0]["played_by"] for match in (cup.match("Sub", "4"), cup.match("Sub", "2"))] == [
        "1",
        None,
    ]
    assert cup.placings[0] == (1, "Sub")


def test_a_bank_team_as_substitute_is_played_by_the_workers():
    cup = Cup.started("swiss", [NewEntrant("a"), *field_of(3, "bank")])
    substitute(cup.id, cup.entrant("a"), NewEntrant("Bank", "bank"), by=COMMAND_LINE)
    run_pending_jobs(cup.id)
    assert cup.board["status"] == "finished"


def test_a_draft_takes_more_entrants_if_its_format_does_and_a_full_bracket_takes_none():
    draft = Cup.draft("single-elimination", "ab")
    assert add_entrant(draft.id, NewEntrant("c"), by=COMMAND_LINE).seed == 3
    preset = Cup.draft("euro-2024", 24)
    with pytest.raises(BadInput, match="exactly 24"):
        add_entrant(preset.id, NewEntrant("c"), by=COMMAND_LINE)
    assert len(preset.board["entrants"]) == 24
    with pytest.raises(Conflict):
        add_entrant(Cup.started("single-elimination", 4).id, NewEntrant("c"), by=COMMAND_LINE)


def test_editing_a_drafts_list_keeps_the_entrants_already_on_it():
    cup = Cup.draft("swiss", "abc")
    kept = cup.entrant("c")
    edit_event(cup.id, Details("Cup"), Setup("swiss", field_of("cda")), by=COMMAND_LINE)
    assert [entrant["name"] for entrant in cup.board["entrants"]] == ["c", "d", "a"]
    assert cup.entrant("c") == kept


def test_swapping_two_seeds_leaves_other_results_alone():
    cup = Cup.started("single-elimination", 8).play("1 1-0 8")
    played = cup.match("1", "8")
    assert cup.reseed("12345768").match("1", "8") == played
    assert cup.pairs(status="ready") == [["4", "5"], ["2", "6"], ["3", "7"]]


def test_a_result_follows_its_pair_to_the_other_side_or_another_line():
    cup = Cup.started("single-elimination", 4).play("1 3-0 4", "2 1-0 3", "1 2-1 2")
    cup.reseed("2413")
    scores = [[(side["name"], side["score"]) for side in match["sides"]] for match in cup.matches()]
    assert scores == [[("2", 1), ("3", 0)], [("4", 0), ("1", 3)], [("2", 1), ("1", 2)]]
    assert cup.placings[0] == (1, "1")


def test_reseeding_asks_before_voiding_a_pair_that_no_longer_meets():
    cup = Cup.started("double-elimination", 4).play("1 1-0 4")
    with pytest.raises(VoidsResults, match="1 v 4"):
        cup.reseed("1243")
    assert cup.reseed("1243", confirm=True).pairs(status="ready") == [["1", "3"], ["2", "4"]]


@pytest.mark.parametrize("format_name", ["round-robin", "swiss"])
def test_reseeding_a_single_table_changes_no_match(format_name):
    cup = Cup.started(format_name, "abcd").play("a 1-0 c")
    pairs = cup.pairs()
    assert (cup.reseed("dcba").pairs(), cup.points()["a"]) == (pairs, 3)


def test_reseeding_moves_entrants_between_drawn_groups():
    cup = Cup.started("groups-knockout", 6, groups=2)
    head, second, third = cup.table("name")
    cup.play(f"{second} 1-0 {third}").reseed("213456")
    assert (head, cup.points()) == ("1", {second: 3, "2": 0, third: 0})
    assert sum("2" in pair for pair in cup.pairs(group="A")) == 2


@pytest.mark.parametrize("order", ["ab", "abb"])
def test_a_new_order_lists_everyone_once(order):
    with pytest.raises(BadInput, match="order"):
        Cup.started("single-elimination", "abc").reseed(order)


def test_who_played_follows_a_result_that_is_moved_or_brought_back():
    cup = Cup.started("single-elimination", 4).play("1 1-0 4")
    substitute(cup.id, cup.entrant("1"), NewEntrant("X"), by=COMMAND_LINE)
    cup.reseed("2X43")
    cup.clear("X", "4")
    undo(cup.id, cup.event.history.first().pk, by=COMMAND_LINE)
    assert [side["played_by"] for side in cup.match("X", "4")["sides"]] == ["1", None]
