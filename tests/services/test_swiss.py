import pytest

from common.errors import BadInput, Conflict
from tests.support.cup import Cup, story
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import Round, Side, SitOut
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.change import changing
from tournaments.services.entrants.editing import add_entrant
from tournaments.services.errors import VoidsResults
from tournaments.services.events.drawing import start_event
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.pairing.changes import swap_players, take_bye
from tournaments.services.pairing.proposals import propose_ahead_of_the_lock
from tournaments.services.pairing.rounds import pair_again, pair_next_round
from tournaments.services.pairing.sit_outs import set_sit_out

pytestmark = pytest.mark.django_db


def swiss(entrants, **options):
    return Cup.started("swiss", entrants, **options)


def play_through(cup):
    for number in range(1, cup.board["stages"][0]["rounds"] + 1):
        cup.pair(number).play_favourites(group="")
    return cup


def meetings(cup, number):
    return sorted("".join(sorted(filter(None, pair))) for pair in cup.pairs(round=number, group=""))


def sit_out(cup, name, number, kind):
    set_sit_out(cup.id, cup.entrant(name), number, kind and SitOut.Kind(kind), by=COMMAND_LINE)


def swap(cup, match, leaving, joining):
    swap_players(match["id"], cup.entrant(leaving), cup.entrant(joining), by=COMMAND_LINE)


def test_the_organiser_pairs_each_round_and_asking_twice_changes_nothing():
    cup = swiss(4).play_favourites()
    assert (cup.board["status"], cup.board["current"]["round"], cup.matches(round=2)) == ("running", 1, [])
    board = cup.pair(2).board
    assert cup.pair(2).pair(1).board == board
    assert meetings(cup, 2) == ["12", "34"]


def test_a_round_with_an_open_match_is_not_followed_by_another():
    cup = swiss(8).play("1 1-0 5", "2 1-0 6", "4 1-0 8")
    with pytest.raises(Conflict, match="Round 2 can't start: match 3, 3 v 7, has no result"):
        cup.pair(2)
    with pytest.raises(Conflict, match="Round 2 must come first"):
        cup.pair(3)


def test_with_everyone_gone_there_is_nothing_to_pair_but_the_event_can_finish():
    cup = swiss("abcd")
    for name in "abcd":
        cup.withdraw(name)
    with pytest.raises(Conflict, match="fewer than two are left"):
        cup.pair(2)
    assert (cup.matches(round=2), len(cup.finish().placings)) == ([], 4)


def test_buchholz_still_counts_an_opponent_who_left():
    cup = (
        swiss("abcd", rounds=3, ranking=["buchholz"])
        .play("a 1-0 c", "b 1-0 d")
        .pair(2)
        .play("a 1-0 b", "c 1-0 d")
    )
    buchholz = dict(cup.withdraw("b").table("name", "tiebreaks"))["a"][0]["value"]
    assert buchholz == 3 + 3


def test_an_awarded_bye_is_taken_out_before_the_parity_is_counted():
    cup = Cup.draft("swiss", "abcdef")
    sit_out(cup, "a", 1, "bye")
    start_event(cup.id, by=COMMAND_LINE)
    assert (len(cup.matches(status="ready")), cup.pairs(status="bye")) == (2, [["f", None], ["a", None]])
    assert cup.points()["a"] == cup.points()["f"] == 3


def test_leaving_before_a_pairing_and_returning_after_it_earns_nothing():
    cup = swiss("abcd", rounds=3).play_favourites().withdraw("d").pair(2).reinstate("d").play_favourites()
    assert cup.points()["d"] == 0
    assert any("d" in pair for pair in meetings(cup.pair(3), 3))


def test_an_absence_is_neither_a_match_nor_a_bye_and_can_be_taken_back():
    cup = swiss("abcd")
    sit_out(cup, "a", 1, "absence")
    assert (meetings(cup, 1), cup.points()["a"]) == (["bc", "d"], 0)
    sit_out(cup, "a", 1, None)
    assert meetings(cup, 1) == ["ac", "bd"]


def test_a_walkover_stands_once_the_next_round_is_paired_on_it():
    cup = swiss("abcd").play("a 1-0 c").withdraw("d").pair(2).reinstate("d")
    assert [side["forfeit"] for side in cup.match("b", "d")["sides"] if side["name"] == "d"] == [True]


def test_a_correction_changes_the_table_but_not_later_rounds():
    cup = swiss(8).play_favourites().pair(2).play_favourites().pair(3)
    later = cup.matches(round=2) + cup.matches(round=3)
    cup.play("5 1-0 1")
    assert cup.matches(round=2) + cup.matches(round=3) == later
    assert cup.points()["1"] == 3


def test_a_pairing_that_fails_midway_leaves_no_round(monkeypatch):
    cup = swiss(4).play_favourites()
    with monkeypatch.context() as broken:
        broken.setattr(Side.objects, "bulk_create", lambda rows, **options: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            cup.pair(2)
    assert (Round.objects.count(), cup.matches(round=2)) == (1, [])
    assert len(cup.pair(2).matches(round=2)) == 2


def test_a_pairing_worked_out_before_someone_left_is_worked_out_again():
    cup = swiss("abcd").play_favourites()
    proposal = propose_ahead_of_the_lock(cup.id)
    cup.withdraw("d")
    with changing(cup.id, by=COMMAND_LINE) as change:
        pair_next_round(change, change.stages[0], proposal)
    assert meetings(cup, 2) == ["ab", "c"]


def test_the_top_cut_is_seeded_by_the_table_once_the_last_round_is_over():
    cup = swiss("abcd", rounds=3, top_cut=3).play_favourites()
    assert cup.pairs(label="Semi-final") == [[None, None], [None, None]]
    assert play_through(cup).pairs(label="Semi-final") == [["a", None], ["b", "c"]]
    assert [match["number"] for match in cup.matches()] == list(range(1, 10))
    cup.play("c 1-0 b", "c 1-0 a", group=None)
    assert cup.placings == [(1, "c"), (2, "a"), (3, "b"), (4, "d")]


def test_a_correction_reaches_the_top_cut():
    cup = play_through(swiss("abcd", rounds=3, top_cut=2)).play("a 1-0 b", label="Final")
    with pytest.raises(VoidsResults):
        cup.play("c 1-0 b")
    assert cup.play("c 1-0 b", confirm=True).pairs(label="Final", status="ready") == [["a", "c"]]


def test_someone_who_leaves_before_the_cut_gives_their_place_to_the_next():
    cup = swiss("abcd", rounds=3, top_cut=2).play_favourites().pair(2).play_favourites().pair(3)
    assert cup.play("a 1-0 d").withdraw("a").play("b 1-0 c").pairs(label="Final") == [["b", "c"]]


def test_two_players_can_be_swapped_before_play_and_a_repeat_does_not_swap_them_back():
    cup = swiss("abcde")
    match = cup.match("a", "c")
    for _ in range(2):
        swap(cup, match, "c", "e")
    assert (meetings(cup, 1), cup.points()["c"], cup.points()["e"]) == (["ae", "bd", "c"], 3, 0)
    with pytest.raises(BadInput):
        swap(cup, match, "a", "e")
    cup.play("b 1-0 d")
    with pytest.raises(Conflict, match="already has a result"):
        swap(cup, match, "a", "b")


def test_a_swap_that_makes_a_rematch_says_so():
    cup = swiss("abcd").play_favourites().pair(2)
    swap(cup, cup.match("a", "b"), "b", "c")
    assert [note["code"] for note in cup.match("a", "c")["notes"]] == ["swapped-into-repeat"]


def test_a_round_can_be_paired_again_until_it_has_a_result():
    cup = swiss("abcd").play_favourites().pair(2).play("c 1-0 a")
    pair_again(cup.id, 2, by=COMMAND_LINE)
    assert meetings(cup, 2) == ["ad", "bc"]
    cup.play("a 1-0 d")
    for number in (1, 2):
        with pytest.raises(Conflict):
            pair_again(cup.id, number, by=COMMAND_LINE)


def test_a_late_entry_starts_on_nothing_and_is_offered_the_player_with_the_bye():
    cup = swiss("abc", rounds=3).play_favourites().pair(2)
    late = add_entrant(cup.id, NewEntrant("z"), by=COMMAND_LINE)
    assert cup.points()["z"] == 0
    assert [(offer["name"], offer["opponent"]) for offer in cup.board["bye_offers"]] == [("z", "b")]
    assert take_bye(cup.id, late.pk, by=COMMAND_LINE) == take_bye(cup.id, late.pk, by=COMMAND_LINE)
    assert (meetings(cup, 2), cup.points()["b"], cup.board["bye_offers"]) == (["ac", "bz"], 0, [])


def test_late_entries_get_match_numbers_around_those_of_the_cut():
    cup = swiss("abcd", top_cut=2).play_favourites()
    for name in "yz":
        add_entrant(cup.id, NewEntrant(name), by=COMMAND_LINE)
    assert [match["number"] for match in cup.pair(2).matches()] == [1, 2, 3, 4, 6, 5]


def test_computer_entrants_pair_themselves_the_same_way_each_time():
    cups = [swiss(5, kind="bank", seed="1", top_cut=4, best_of=3) for _ in range(2)]
    for cup in cups:
        run_pending_jobs(cup.id)
    assert cups[0].board["status"] == "finished"
    assert story(cups[0].board) == story(cups[1].board)


def test_pairing_again_keeps_unchanged_matches_and_makes_changed_ones_stale():
    cup = swiss("abcdefg")
    before = cup.matches(status="ready")
    sit_out(cup, "g", 1, "absence")
    assert cup.matches() == before
    sit_out(cup, "f", 1, "absence")
    assert [(match["id"], match["version"]) for match in cup.matches()] == [
        (match["id"], 2) for match in before
    ]
    sit_out(cup, "f", 1, None)
    sit_out(cup, "g", 1, None)
    assert meetings(cup, 1) == ["ad", "be", "cf", "g"]


def test_an_awarded_bye_is_not_swapped_away():
    cup = swiss("abc")
    sit_out(cup, "a", 1, "bye")
    with pytest.raises(Conflict, match="awarded"):
        swap(cup, cup.match("b", "c"), "b", "a")


def test_the_bye_of_a_round_that_nobody_played_does_not_decide_an_early_finish():
    assert {rank for rank, _ in swiss(5).finish().placings} == {1}
    cup = swiss("abcde", rounds=3).play("a 0-0 c", "b 0-0 d").pair(2)
    assert cup.finish().points() == {"e": 3, "a": 1, "b": 1, "c": 1, "d": 1}
