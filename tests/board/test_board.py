import pytest

from tests.support.cup import Cup
from tournaments.board.cache import board_of

pytestmark = pytest.mark.django_db


def test_a_board_is_built_once_for_each_version(django_assert_num_queries):
    cup = Cup.started("round-robin", "abc")
    event = cup.event
    first = board_of(event)
    with django_assert_num_queries(0):
        assert board_of(event) is first
    assert board_of(cup.play("a 1-0 b").event).etag != first.etag


def test_a_bigger_event_takes_no_more_queries(django_assert_max_num_queries):
    event = Cup.started("groups-knockout", 400).event
    with django_assert_max_num_queries(16):
        board_of(event)


def test_the_board_never_holds_the_seed_but_says_when_it_was_chosen():
    cup = Cup.started("round-robin", "ab", seed="open-sesame")
    assert b"open-sesame" not in board_of(cup.event).body
    assert cup.board["random_seed_chosen"]
    assert not Cup.started("round-robin", "ab").board["random_seed_chosen"]


def test_current_follows_the_earliest_open_round():
    cup = Cup.started("groups-knockout", "A:abc B:def")
    seen = []
    for label in ("Round 1", "Round 2", "Round 3", "Semi-final", "Final"):
        current = cup.play_favourites(label=label).board["current"]
        seen.append((current["stage"], current["round"]))
    assert seen == [(0, 2), (0, 3), (1, 1), (1, 2), (1, 2)]
