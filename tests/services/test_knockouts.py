import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from common.errors import BadInput, Conflict
from tests.support.cup import Cup
from tournaments.engine.scores import Scoreline
from tournaments.models import Result
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.errors import Stale, VoidsResults
from tournaments.services.results.recording import record_result

pytestmark = pytest.mark.django_db


def knockout(size, **options):
    return Cup.started("single-elimination", size, **options)


def test_positions_follow_seeds_not_list_order():
    cup = knockout(6)
    top, bottom = cup.matches(label="Semi-final")
    assert (top["sides"][0]["name"], bottom["sides"][0]["name"]) == ("1", "2")
    assert top["sides"][1]["from_match"] == cup.match("4", "5")["id"]
    assert top["sides"][1]["source"] == "Winner of match 2"


def test_finalists_who_both_forfeit_share_first_place():
    cup = knockout(4).play("1 1-0 4", "2 1-0 3", "1 F-F 2")
    assert cup.match("1", "2")["winner"] is None
    assert cup.placings == [(1, "1"), (1, "2"), (3, "3"), (3, "4")]


def test_a_level_score_takes_penalties():
    cup = knockout(2)
    with pytest.raises(BadInput, match="needs a winner"):
        cup.play("1 1-1 2")
    assert cup.play("1 1-1 2 (3-4)").placings == [(1, "2"), (2, "1")]


@pytest.mark.parametrize("result", ["1 2-1 2 (3-4)", "1 1-1 2 (4-4)", "1 W-F 2 (1-0)", "1 1000-0 2"])
def test_an_impossible_result_is_refused(result):
    with pytest.raises(BadInput):
        knockout(2).play(result)
    assert not Result.objects.exists()


@pytest.mark.parametrize("status", ["waiting", "bye"])
def test_only_a_ready_match_takes_a_result(status):
    match = knockout(3).matches(status=status)[0]
    with pytest.raises(Conflict, match=f"Match {match['number']}"):
        record_result(match["id"], Scoreline.of(1, 0), seen_version=match["version"], by=COMMAND_LINE)


def test_a_correction_names_what_it_voids_and_leaves_the_rest():
    cup = knockout(8).play("1 1-0 8", "4 1-0 5", "1 1-0 4", "2 1-0 7", "3 1-0 6", "2 1-0 3")
    before, semi_final, other_half = cup.board, cup.match("1", "4"), cup.match("2", "3")
    with pytest.raises(VoidsResults, match="Semi-final: 1 v 4, 1–0") as warning:
        cup.play("8 1-0 1")
    assert list(warning.value.voids) == [semi_final["id"]]
    assert cup.board == before

    cup.play("8 1-0 1", confirm=True)
    assert cup.match("8", "4", id=semi_final["id"])["status"] == "ready"
    assert cup.match("2", "3") == other_half
    assert list(
        Result.objects.filter(match=semi_final["id"]).order_by("id").values_list("kind", flat=True)
    ) == [
        "recorded",
        "voided",
    ]


def test_agreeing_to_one_void_does_not_cover_a_match_played_since():
    cup = knockout(8).play_favourites()
    with pytest.raises(VoidsResults) as warning:
        cup.play("8 1-0 1", confirm=[cup.match("1", "4")["id"]])
    assert len(warning.value.voids) == 2


def test_a_correction_that_moves_nobody_touches_nothing_else():
    cup = knockout(4).play("1 3-1 4", "2 1-0 3", "1 1-0 2")
    final = cup.match("1", "2")
    cup.play("1 3-2 4")
    assert (cup.match("1", "2"), cup.board["status"]) == (final, "finished")


def test_clearing_the_final_reopens_the_event():
    cup = knockout(2).play("1 1-0 2")
    cup.clear("1", "2")
    assert (cup.board["status"], cup.placings, cup.pairs(status="ready")) == ("running", [], [["1", "2"]])


def test_the_same_result_again_changes_nothing_and_another_with_an_old_version_is_stale():
    cup = knockout(4)
    match = cup.match("1", "4")
    record_result(match["id"], Scoreline.of(1, 0), seen_version=match["version"], by=COMMAND_LINE)
    after_first = cup.board
    record_result(match["id"], Scoreline.of(1, 0), seen_version=match["version"], by=COMMAND_LINE)
    with pytest.raises(Stale):
        record_result(match["id"], Scoreline.of(0, 1), seen_version=match["version"], by=COMMAND_LINE)
    assert cup.board == after_first
    assert after_first["current"]["round"] == 1


def test_the_database_itself_allows_one_result_for_each_version_of_a_match():
    match = knockout(2).play("1 1-0 2").match("1", "2")
    with pytest.raises(IntegrityError):
        Result.objects.create(match_id=match["id"], match_version=match["version"])


def test_a_result_takes_as_many_queries_at_2048_entrants_as_at_64():
    def queries(size):
        match = knockout(size).event.matches.first()
        with CaptureQueriesContext(connection) as captured:
            record_result(match.pk, Scoreline.of(1, 0), seen_version=match.version, by=COMMAND_LINE)
        return len(captured)

    assert queries(2048) == queries(64)
