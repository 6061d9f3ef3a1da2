from collections import Counter

import pytest

from common.errors import BadInput, Conflict
from games.core.game import REFEREE
from games.world_cup.game import GAME
from tests.support.world_cup import (
    cards,
    close_groups,
    fill,
    group_fields,
    half_fields,
    hand_sizes,
    hold,
    lay,
    level_table,
    offered_fields,
    seen,
    start,
    view,
)

HAND = "3/1 2/0 1/2 1/2 0/1"


def take_turn(sitting):
    """Lays cards wherever they first fit until the turn passes, and returns the fields."""
    (seat,) = sitting.waiting_for()
    fields = []
    while not fields or (fields[-1][0].isalpha() and sitting.waiting_for() == [seat]):
        action = sitting.actions(seat)[0]
        sitting.move(seat, action)
        fields.append(action["field"])
    return fields


@pytest.mark.rules("WC-20")
def test_turns_go_round_the_table_in_seat_order():
    sitting = start(3)
    (first,) = sitting.waiting_for()
    for step in range(1, 5):
        take_turn(sitting)
        assert sitting.waiting_for() == [(first + step) % 3]


@pytest.mark.rules("WC-20")
def test_a_move_out_of_turn_is_refused():
    sitting = level_table("A1", "B1")
    with pytest.raises(Conflict, match="Waiting for Player 1"):
        sitting.listed(1, {"card": view(sitting, 1)["hand"][0], "field": "A1"})


@pytest.mark.rules("WC-21", "WC-22", "WC-23", "WC-R6")
def test_a_turn_is_any_card_on_any_group_field_then_any_on_any_half_field_with_no_way_to_pass():
    sitting = level_table("A1", "B1")
    hold(sitting, HAND)

    def offered():
        return sorted((tuple(action["card"]), action["field"]) for action in sitting.actions(0))

    positions = [letter + position for letter in "ABCDEF" for position in "1234"]
    assert offered() == sorted((card, name) for card in set(cards(HAND)) for name in positions)
    lay(sitting, "B1", "3/1")
    halves = [f"{number}{side}" for number in range(7, 23) for side in "ab"]
    assert offered() == sorted((card, name) for card in cards("2/0 1/2 0/1") for name in halves)
    lay(sitting, "22a", "1/2")
    assert sitting.waiting_for() == [1]


@pytest.mark.rules("WC-22", "WC-23", "WC-R13")
def test_everyone_sees_the_group_card_and_who_laid_the_other_but_only_its_player_sees_that():
    sitting = level_table("A1", "B1")
    hold(sitting, HAND, HAND)
    assert "3/1" in lay(sitting, "C2", "3/1")[0]
    (told,) = lay(sitting, "9a", "2/0")
    assert told.startswith("Player 1 puts a face-down card on")
    assert "2/0" not in told
    lay(sitting, "C2", "0/1")
    lay(sitting, "9a", "1/2")
    for seat, shown, total in [(0, "2/0 ?", [2, 0]), (1, "? 1/2", [1, 2]), (None, "? ?", [0, 0])]:
        half = half_fields(sitting, seat)["9a"]
        assert (seen(sitting, "C2", seat), seen(sitting, "9a", seat)) == ("3/1 0/1", shown)
        assert [laid["by"] for laid in half["cards"]] == ["Player 1", "Player 2"]
        assert half["total"] == total


@pytest.mark.rules("WC-24", "WC-25", "WC-57")
@pytest.mark.parametrize(("longer", "room"), [(False, 3), (True, 4)])
def test_a_full_field_takes_no_more_cards(longer, room):
    sitting = start(longer_version=longer)
    for _ in range(room):
        lay(sitting, "A1")
        lay(sitting, "7a")
    for full, other in [("A1", "A2"), ("7a", "7b")]:
        with pytest.raises(BadInput, match=f"Field {full} is full"):
            lay(sitting, full)
        lay(sitting, other)


@pytest.mark.rules("WC-21", "WC-R6")
@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ({"card": [3, 1], "field": "7a"}, "not one of your moves.*field in a group"),
        ({"card": [3, 2], "field": "A1"}, "You don't hold that card"),
        ({"card": [3, 1], "field": "G1"}, "no such field"),
        ({"card": [3, True], "field": "A1"}, "not one of your moves"),
        ({"card": [3, 1], "field": ["A1"]}, "takes a card and a field"),
        ({"pass": True}, "takes a card and a field"),
    ],
)
def test_a_wrong_move_is_refused_with_the_reason(action, reason):
    sitting = level_table("A1", "B1")
    hold(sitting, HAND)
    with pytest.raises(BadInput, match=reason):
        sitting.listed(0, action)


@pytest.mark.rules("WC-21")
def test_both_cards_of_a_turn_cannot_go_on_the_groups():
    sitting = start()
    lay(sitting, "A1")
    with pytest.raises(BadInput, match="half-field"):
        lay(sitting, "A2")


@pytest.mark.rules("WC-26", "WC-R6")
@pytest.mark.parametrize(
    ("hand", "deck", "kept", "left"),
    [
        (HAND, "3/2 3/2 3/2", "3/2 3/2 3/1 2/0 1/2", 1),
        (HAND, "3/2", "3/2 3/1 2/0 1/2", 0),
        (HAND, "", "3/1 2/0 1/2", 0),
        ("1/2 0/1", "3/2 3/2 3/2", "3/2 3/2", 1),
    ],
)
def test_two_cards_are_drawn_unasked_after_the_second_is_laid_if_the_deck_has_them(hand, deck, kept, left):
    sitting = level_table("A1", "B1")
    hold(sitting, hand)
    sitting.state.deck = [cards(deck)] if deck else []
    lay(sitting, "A1", "0/1")
    assert view(sitting)["deck"] == len(cards(deck))
    lay(sitting, "7a", "1/2")
    assert (view(sitting, 0)["hand"], view(sitting)["deck"]) == ([list(card) for card in cards(kept)], left)


@pytest.mark.rules("WC-28")
@pytest.mark.parametrize(("board", "following"), [("world-cup", "filling"), ("olympics", "knockout")])
def test_the_group_stage_lasts_until_the_turn_that_fills_its_last_field_is_over(board, following):
    sitting = level_table("A1", "B1", board=board)
    fill(sitting, [*group_fields(sitting), *half_fields(sitting)])
    for name in ("C3", "C3", "7a", "7a", *["7b"] * (board == "world-cup")):
        sitting.state.fields[name].pop()
    for name in ("C3", "7a", "C3", "7a"):
        assert view(sitting)["phase"] == "groups"
        assert GAME.results(sitting.state) == []
        lay(sitting, name)
    assert view(sitting)["phase"] == following


@pytest.mark.rules("WC-38", "WC-39")
def test_after_the_groups_a_turn_is_one_face_down_card_and_one_draw():
    sitting = level_table("A1", "B1")
    close_groups(sitting)
    fill(sitting, ["8b"])
    sitting.state.hands[1], deck = cards("3/1 2/0"), view(sitting)["deck"]
    assert offered_fields(sitting) == half_fields(sitting).keys() - {"8b"}
    lay(sitting, "7a", "3/1")
    assert (seen(sitting, "7a", 0), seen(sitting, "7a", 1)) == ("?", "3/1")
    assert (sitting.waiting_for(), hand_sizes(sitting), view(sitting)["deck"]) == ([0], [5, 2], deck - 1)


@pytest.mark.rules("WC-40", "WC-41")
def test_no_game_is_decided_while_any_half_field_has_room():
    sitting = level_table("A1", "B1")
    close_groups(sitting)
    fill(sitting, half_fields(sitting).keys() - {"22b"})
    for _ in range(2):
        assert (offered_fields(sitting), sitting.actions(REFEREE)) == ({"22b"}, [])
        lay(sitting, "22b")
    assert sitting.waiting_for() == []
    assert [action["decide"] for action in sitting.actions(REFEREE)] == [7]


@pytest.mark.rules("WC-21", "WC-27", "WC-40", "WC-57", "WC-R5")
@pytest.mark.parametrize(
    ("players", "board", "longer", "in_groups", "in_knockout", "double_turns", "single_turns"),
    [
        (2, "world-cup", False, 72, 96, 72, 24),
        (24, "world-cup", False, 72, 96, 72, 24),
        (16, "olympics", False, 48, 48, 48, 0),
        (2, "world-cup", True, 96, 128, 96, 32),
        (16, "olympics", True, 64, 64, 64, 0),
    ],
)
def test_the_card_arithmetic_holds(
    players, board, longer, in_groups, in_knockout, double_turns, single_turns
):
    sitting, turns = start(players, board=board, longer_version=longer), []
    while sitting.waiting_for():
        turns.append(take_turn(sitting))
        assert max(map(len, sitting.state.hands)) <= 5
    assert [len(turn) for turn in turns] == [2] * double_turns + [1] * single_turns
    assert Counter(name[0].isalpha() for turn in turns for name in turn) == {
        True: in_groups,
        False: in_knockout,
    }
    assert view(sitting)["phase"] == "knockout"


@pytest.mark.rules("WC-R5")
@pytest.mark.parametrize(("players", "left"), [(9, 5), (10, 0)])
def test_it_takes_ten_players_to_empty_the_deck_in_a_world_cup(players, left):
    sitting = start(players)
    for _ in range(71):
        take_turn(sitting)
    assert (view(sitting)["deck"], hand_sizes(sitting)) == (left, [5] * players)


@pytest.mark.rules("WC-R5")
def test_a_last_card_goes_on_a_group_field_and_ends_the_turn():
    sitting = level_table("A1", "B1", longer_version=True)
    hold(sitting, "2/0")
    assert offered_fields(sitting) == group_fields(sitting).keys()
    lay(sitting, "A1")
    assert (sitting.waiting_for(), hand_sizes(sitting)) == ([1], [2, 5])
    assert offered_fields(sitting) == group_fields(sitting).keys()


@pytest.mark.rules("WC-R5")
@pytest.mark.parametrize(("deck", "sizes"), [(9, [5, 2, 2, 5]), (3, [5, 1, 0, 5]), (1, [4, 0, 0, 5])])
def test_a_manager_with_no_cards_misses_the_turn_and_draws(deck, sizes):
    sitting = level_table("A1", "B1", "C1", "D1", longer_version=True)
    hold(sitting, HAND, "", "")
    sitting.state.deck = [cards("1/1") * deck]
    lay(sitting, "A1")
    told = lay(sitting, "7a")
    assert (sitting.waiting_for(), hand_sizes(sitting)) == ([3], sizes)
    assert told[1:] == [f"Player {number} has no cards, and misses a turn." for number in (2, 3)]
