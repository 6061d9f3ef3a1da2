import pytest

from games.world_cup.game import GAME
from tests.support.world_cup import (
    BLANK,
    cards,
    close_groups,
    eliminated,
    entries,
    fill,
    group_fields,
    hand_sizes,
    hold,
    known_managers,
    lay,
    lay_again,
    level_table,
    order_of,
    seen,
    view,
)

FULL_HAND = "1/1 " * 5
GROUP_A = {"A1": "2/0 " * 4, "A2": "3/0 " * 4, "A3": "0/1 " * 4, "A4": "1/0 " * 4}


def longer(*owned, **options):
    return level_table(*owned, longer_version=True, **options)


def decided(sitting):
    return [result.number for result in GAME.results(sitting.state)]


@pytest.mark.rules("WC-54", "WC-55", "WC-56", "WC-R16")
@pytest.mark.parametrize("long", [False, True])
@pytest.mark.parametrize(("hidden", "on_the_group"), [(False, "3/0 3/1 3/2"), (True, "? ? ?")])
@pytest.mark.parametrize(
    ("options", "on_the_halves"),
    [
        ({}, "? ? ?"),
        ({"open_play": True}, "2/0 2/1 2/2"),
        ({"wild_play": True}, "2/0 ? 2/2"),
        ({"open_play": True, "wild_play": True}, "2/0 2/1 2/2"),
    ],
)
def test_the_options_say_which_cards_lie_face_up(long, hidden, on_the_group, options, on_the_halves):
    sitting = level_table("A1", "B1", "C1", hidden_play=hidden, longer_version=long, **options)
    hold(sitting, "3/0 2/0", "3/1 2/1", "3/2 2/2")
    told = []
    for seat, half in enumerate(["7a", "7a", "7b"]):
        told += lay(sitting, "A1", f"3/{seat}") + lay(sitting, half, f"2/{seat}")
    assert seen(sitting, "A1") == on_the_group
    assert f"{seen(sitting, '7a')} {seen(sitting, '7b')}" == on_the_halves
    named = {card for card in ("2/0", "2/1", "2/2", "3/0", "3/1", "3/2") if card in " ".join(told)}
    assert named == {*on_the_group.split(), *on_the_halves.split()} - {"?"}


@pytest.mark.rules("WC-54", "WC-R13")
def test_in_hidden_play_a_manager_sees_and_counts_only_their_own_group_cards():
    sitting = level_table("A1", "B1", hidden_play=True, ratings={"A1": "1/1"})
    hold(sitting, "3/0 0/0", "0/2 0/0")
    for card in ("3/0", "0/2"):
        lay(sitting, "A1", card)
        lay(sitting, "7a")
    shown = [(seen(sitting, "A1", seat), group_fields(sitting, seat)["A1"]["total"]) for seat in (0, 1, None)]
    assert shown == [("3/0 ?", [4, 1]), ("? 0/2", [1, 3]), ("? ?", [1, 1])]


@pytest.mark.rules("WC-R16")
def test_hidden_cards_are_turned_up_when_their_own_group_is_decided():
    sitting = longer("A1", "B1", hidden_play=True)
    fill(sitting, ["B1"])
    close_groups(sitting, GROUP_A, groups="A")
    assert [seen(sitting, name) for name in ("A1", "A4", "B1")] == [
        "2/0 2/0 2/0 2/0",
        "1/0 1/0 1/0 1/0",
        "? ? ? ?",
    ]


@pytest.mark.rules("WC-28", "WC-58", "WC-R16")
@pytest.mark.parametrize(("board", "long"), [("world-cup", False), ("olympics", False), ("olympics", True)])
def test_outside_a_longer_world_cup_a_full_group_waits_for_the_others(board, long):
    sitting = level_table("A1", "A4", board=board, longer_version=long, hidden_play=True)
    close_groups(sitting, groups="A")
    assert (decided(sitting), eliminated(sitting), sitting.waiting_for()) == ([], set(), [1])
    assert set(seen(sitting, "A1").split()) == {"?"}
    close_groups(sitting)
    assert set(seen(sitting, "A1").split()) == {"0/0"}


@pytest.mark.rules("WC-58", "WC-R17")
def test_a_longer_world_cup_decides_a_full_group_once_the_turn_and_its_draw_are_over():
    sitting = longer("A1", "B1")
    hold(sitting, FULL_HAND, "1/1")
    sitting.state.deck = [cards("3/2 3/2")]
    fill(sitting, GROUP_A, GROUP_A)
    lay_again(sitting, "A3")
    assert decided(sitting) == []
    lay(sitting, "7a")
    assert (decided(sitting), order_of(sitting, "A")) == ([1], ["A2", "A1", "A4", "A3"])
    assert (entries(sitting), view(sitting)["phase"]) == ({"A1": "A2", "A2": "A1"}, "groups")
    # A refill before the draw would have given one of these to the shorter hand.
    assert view(sitting, 0)["hand"].count([3, 2]) == 2


@pytest.mark.rules("WC-59", "WC-60")
def test_the_cards_of_a_decided_group_go_under_the_deck_except_the_third_teams():
    sitting = longer("A1", "B1")
    sitting.state.deck = [cards("3/2") * 3]
    close_groups(sitting, GROUP_A, groups="A")
    assert [sorted(pile) for pile in sitting.state.deck] == [cards("3/2"), sorted(cards("0/1 2/0 3/0") * 4)]


@pytest.mark.rules("WC-60", "WC-R17")
def test_the_thirds_keep_their_cards_and_their_secret_until_all_six_groups_are_decided():
    sitting = longer("A1 E3", "B1")
    thirds = {letter + position: "2/2" for letter in "BCDF" for position in "123"}
    for count, letter in enumerate("EBADC", 1):
        sitting.state.fields["22b"].clear()
        close_groups(sitting, thirds, groups=letter)
        assert view(sitting)["deck"] == 182 + count * (12 - 2)
    assert known_managers(sitting) == {}
    assert "X1" not in entries(sitting)
    close_groups(sitting, thirds, groups="F")
    assert view(sitting)["deck"] == 182 + 96 - 6 * 2
    assert [entries(sitting)[label] for label in ("X1", "X2", "X3", "X4")] == ["B3", "C3", "D3", "F3"]
    fourths = {f"{letter}4": "bank" for letter in "ABCDEF"}
    assert known_managers(sitting) == fourths | {"A3": "bank", "E3": "Player 1"}


@pytest.mark.rules("WC-37", "WC-61")
def test_hands_are_refilled_from_each_return_for_as_long_as_it_lasts():
    sitting = longer("A1", "B1", "C1", "D1")
    hold(sitting, "1/1 1/1 1/1", "1/1", "", "1/1")
    sitting.state.deck = []
    close_groups(sitting, groups="A")
    assert (hand_sizes(sitting), view(sitting)["deck"]) == ([4, 4, 3, 4], 0)
    close_groups(sitting, groups="B")
    assert (hand_sizes(sitting), view(sitting)["deck"]) == ([5, 5, 5, 5], 5)


@pytest.mark.rules("WC-35", "WC-R9", "WC-R17")
def test_a_manager_whose_last_team_comes_fourth_plays_on_unrevealed_until_the_thirds_are_decided():
    sitting = longer("B1", "A4", "A3")
    hold(sitting, FULL_HAND, "3/2 3/2")
    told = " ".join(close_groups(sitting, groups="A"))
    assert [manager["out"] for manager in view(sitting)["managers"]] == [False, False, False]
    assert (sitting.waiting_for(), hand_sizes(sitting)) == ([1], [5, 5, 5])
    assert (known_managers(sitting), eliminated(sitting), "Player 2" in told) == ({}, {"A4"}, False)
    assert sitting.state.deck[-1] == [BLANK] * 12
    told = " ".join(close_groups(sitting, groups="BCDEF"))
    assert [manager["out"] for manager in view(sitting)["managers"]] == [False, True, False]
    assert (hand_sizes(sitting), "A4 (Player 2)" in told) == ([5, 0, 5], True)
