import pytest

from common.errors import BadInput
from tests.support.cup import Cup, story
from tests.support.files import load, source
from tests.support.marks import exhaustive
from tournaments.engine.new_entrants import NewEntrant
from tournaments.exchange.adding import add_results
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.spreadsheets import as_csv
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.errors import VoidsResults

pytestmark = pytest.mark.django_db


def add(cup, *rows, **how):
    content = (
        rows[0]
        if isinstance(rows[0], bytes)
        else ["home,score,away", *(row.replace(" ", ",") for row in rows)]
    )
    added = add_results(cup.event, source(content), Reading(), by=COMMAND_LINE, **how)
    return len(added.entered), len(added.corrected), added.unchanged


@pytest.mark.parametrize(
    ("format_name", "options"),
    [
        ("single-elimination", {"third_place": True}),
        ("groups-knockout", {}),
        *exhaustive(("round-robin", {"legs": 3}), ("double-elimination", {})),
    ],
)
def test_a_whole_events_results_go_in_once(format_name, options):
    played = Cup.started(format_name, 6, seed="1", **options).play_favourites()
    fresh, results = Cup.started(format_name, 6, seed="1", **options), as_csv(played.board, "results")
    count = len(played.matches(status="done"))
    assert add(fresh, results) == (count, 0, 0)
    board = fresh.board
    assert story(board) == story(played.board)
    assert (add(fresh, results), fresh.board) == ((0, 0, count), board)


def test_the_return_match_is_not_taken_for_the_first_with_the_same_score():
    cup = Cup.started("round-robin", "ab", legs=2)
    assert [add(cup, row) for row in ("a 1-0 b", "b 0-1 a", "b 0-1 a")] == [(1, 0, 0), (1, 0, 0), (0, 0, 1)]
    assert cup.points() == {"a": 6, "b": 0}


def test_a_final_between_group_mates_is_not_taken_for_a_correction():
    cup = Cup.started("groups-knockout", "abc")
    assert add(cup, "a 1-0 b", "a 1-0 c", "b 1-0 c", "b 2-0 a") == (4, 0, 0)
    assert cup.placings[0] == (1, "b")


def test_a_different_result_needs_leave_and_so_does_what_it_voids():
    cup = Cup.started("single-elimination", "abcd").play_favourites()
    with pytest.raises(BadInput, match="Row 2: d v a: the event has 0–1"):
        add(cup, "d 3-0 a")
    with pytest.raises(VoidsResults):
        add(cup, "d 3-0 a", correct=True)
    assert add(cup, "d 3-0 a", "d 1-0 b", correct=True, confirm=True) == (1, 1, 0)
    assert cup.placings[0] == (1, "d")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Bravo 1-0 Charlei", "(?s)Row 3: .*Charlei is not in this event.*“Charlie” and “Charlei”"),
        ("Bravo 1-1 Charlie", "Row 3: .*needs a winner"),
        ("Delta 1-0 Charlie", "Row 3: .*no such match"),
    ],
)
def test_one_bad_row_keeps_the_good_ones_out(row, message):
    cup = Cup.started("single-elimination", list(map(NewEntrant, ["Alpha", "Bravo", "Charlie", "Delta"])))
    before = cup.board
    with pytest.raises(BadInput, match=message):
        add(cup, "Alpha 1-0 Delta", row)
    assert cup.board == before


def test_a_pairs_many_meetings_are_filled_in_order_and_each_is_found_again():
    cup, rows = load(["home,away", *["a,b"] * 30]), [f"a {number % 7}-0 b" for number in range(30)]
    assert [add(cup, *some) for some in (rows[:10], rows, rows[::-1])] == [
        (10, 0, 0),
        (20, 0, 10),
        (0, 0, 30),
    ]
    assert [match["sides"][0]["score"] for match in cup.matches()] == [number % 7 for number in range(30)]
