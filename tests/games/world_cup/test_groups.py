from collections import Counter

import pytest

from games.core.game import REFEREE
from games.world_cup.game import GAME
from tests.support.world_cup import (
    BLANK,
    cards,
    close_groups,
    eliminated,
    entries,
    group_fields,
    half_fields,
    hand_sizes,
    hold,
    known_managers,
    lay,
    level_table,
    order_of,
    play_out,
    referee,
    seen,
    start,
    view,
)

FULL_HAND = "1/1 " * 5


def group_b_of_1990(romanias_cards):
    listed = [team.name for team in GAME.house_pack.teams[-24:]]
    listed[1::6] = ["Argentina", "USSR", "Romania", "Cameroon"]
    sitting = start(teams=listed)
    close_groups(sitting, {"B1": "1/0 0/2", "B2": "1/0", "B3": romanias_cards, "B4": "1/0 1/0 1/0"})
    return sitting


@pytest.mark.rules("WC-E3", "WC-4", "WC-29", "WC-30", "WC-31")
def test_cameroon_win_group_b_of_1990_and_romania_pass_argentina_on_penalties():
    sitting = group_b_of_1990("1/2 1/1 0/1")
    assert order_of(sitting, "B") == ["Cameroon", "Romania", "Argentina", "USSR"]
    sides = GAME.results(sitting.state)[1].sides
    assert [(side.entrant, side.score, side.place) for side in sides] == [
        (1, 3, 3),
        (7, 2, 4),
        (13, 3, 2),
        (19, 4, 1),
    ]
    assert (sides[0].penalties, sides[2].penalties) == (3, 4)
    assert (sides[0].details["cards"], sides[2].details["cards"]) == ([1, 2], [2, 4])
    placed = {half["source"]: half["team"]["name"] for half in half_fields(sitting).values() if half["team"]}
    assert (placed["Winner of group B"], placed["Runner-up of group B"]) == ("Cameroon", "Romania")


@pytest.mark.rules("WC-E4", "WC-30")
def test_with_one_penalty_fewer_romania_fall_behind_argentina_by_position():
    assert order_of(group_b_of_1990("1/2 1/1 0/0"), "B") == ["Cameroon", "Argentina", "Romania", "USSR"]


@pytest.mark.rules("WC-29", "WC-30")
def test_no_number_of_penalties_is_worth_a_goal():
    sitting = level_table("A1", "B1", ratings={"A1": "0/2"})
    close_groups(sitting, {"A1": "0/2 0/2 0/2", "A3": "0/1", "A4": "1/0"})
    assert order_of(sitting, "A") == ["A4", "A1", "A3", "A2"]
    assert group_fields(sitting)["A1"]["total"] == [0, 8]


@pytest.mark.rules("WC-30", "WC-R3")
def test_level_teams_are_ordered_by_position_and_not_by_rating():
    sitting = level_table("A1", "B1", ratings={"A2": "2/1", "A3": "1/0", "A4": "2/2"})
    close_groups(sitting, {"A1": "2/2", "A2": "0/1", "A3": "1/2"})
    assert order_of(sitting, "A") == ["A1", "A2", "A3", "A4"]


@pytest.mark.rules("WC-31", "WC-33")
@pytest.mark.parametrize(
    ("board", "letters", "thirds"), [("world-cup", "ABCDEF", 4), ("olympics", "ABCD", 0)]
)
def test_the_top_two_go_through_and_only_a_world_cup_takes_thirds(board, letters, thirds):
    sitting = level_table("A4", "B4", board=board)
    close_groups(
        sitting, {letter + at: card for letter in letters for at, card in [("4", "2/0"), ("3", "1/0")]}
    )
    through = {letter + place: letter + at for letter in letters for place, at in ("14", "23")}
    through |= {f"X{rank}": letter + "1" for rank, letter in enumerate(letters[:thirds], 1)}
    assert entries(sitting) == through
    assert eliminated(sitting) == group_fields(sitting).keys() - set(through.values())


@pytest.mark.rules("WC-32", "WC-33", "WC-R3")
def test_thirds_are_ordered_by_goals_then_penalties_then_group_letter():
    # E3 is level with B3 but better rated, and A3 has the most penalties of all.
    sitting = level_table("A1", "B1", ratings={"E3": "1/0"})
    leaders = {letter + position: "3/0" for letter in "ABCDEF" for position in "12"}
    close_groups(sitting, leaders | {"A3": "0/2 0/2", "B3": "1/0", "C3": "1/1", "D3": "1/1", "F3": "2/0"})
    assert [entries(sitting)[label] for label in ("X1", "X2", "X3", "X4")] == ["F3", "C3", "D3", "B3"]
    assert {name for name in eliminated(sitting) if name[1] != "4"} == {"A3", "E3"}


@pytest.mark.rules("WC-34", "WC-R12")
def test_the_owners_of_eliminated_teams_are_shown_and_no_others():
    sitting = level_table("A1 A4 D3", "B1 F3")
    told = " ".join(close_groups(sitting))
    shown = dict.fromkeys(["B4", "C4", "D4", "E3", "E4", "F4"], "bank") | {"A4": "Player 1", "F3": "Player 2"}
    assert known_managers(sitting) == known_managers(sitting, 1) == shown
    assert all(f"{name} ({manager})" in told for name, manager in shown.items())
    assert told.count("(Player") + told.count("(bank)") == 8


@pytest.mark.rules("WC-35", "WC-38", "WC-R8")
def test_the_next_manager_with_a_team_left_plays_first_and_those_who_are_out_never_again():
    sitting = level_table("A1", "B4 E3", "C3 C4", "D4", "E2")
    told = close_groups(sitting)
    assert [manager["out"] for manager in view(sitting)["managers"]] == [False, True, False, True, False]
    assert told[-2:] == [f"Player {number} has no team left, and is out." for number in (2, 4)]
    for seat, name in [(2, "7a"), (4, "7b"), (0, "8a"), (2, "8b")]:
        assert sitting.waiting_for() == [seat]
        lay(sitting, name)


@pytest.mark.rules("WC-36", "WC-R9")
def test_group_cards_go_back_shuffled_together_with_the_hands_of_those_who_are_out():
    sitting = level_table("A1", "B4")
    hold(sitting, FULL_HAND, "3/2 3/1")
    sitting.state.deck = [cards("2/2") * 3]
    close_groups(sitting, {"A1": "2/0", "C3": "0/1"})
    top, under = sitting.state.deck
    assert (top, Counter(under)) == (cards("2/2"), Counter(cards("3/2 3/1 2/0 0/1") + [BLANK] * 70))
    assert (hand_sizes(sitting), view(sitting)["deck"]) == ([5, 0], 75)


@pytest.mark.rules("WC-36")
def test_the_old_deck_is_used_up_before_any_returned_card_is_drawn():
    sitting = level_table("A1", "B4")
    hold(sitting, "3/0 " * 5, "")
    sitting.state.deck = [cards("3/2") * 5]
    close_groups(sitting)
    for name in ("7a", "7b", "8a"):
        lay(sitting, name, "3/0")
    assert view(sitting, 0)["hand"] == [[3, 2]] * 5
    lay(sitting, "8b")
    assert view(sitting, 0)["hand"] == [[3, 2]] * 4 + [[0, 0]]


@pytest.mark.rules("WC-27", "WC-37", "WC-R8")
@pytest.mark.parametrize(
    ("held", "marked", "received"),
    [
        ([3, 1, 3], 1, [0, 1, 0]),
        ([3, 1, 3], 2, [0, 1, 1]),
        ([3, 1, 3], 4, [1, 2, 1]),
        ([3, 2, 2], 1, [0, 1, 0]),
        ([2, 3, 2], 1, [1, 0, 0]),
        ([3, 2, 5], 2, [1, 1, 0]),
    ],
)
def test_hands_are_refilled_one_card_at_a_time_from_the_shortest_that_plays_soonest(held, marked, received):
    # The last of the old deck is marked, to show who was served first. Seat 0 draws two for its own turn.
    sitting = level_table("A1", "B1", "C1", "D1")
    hold(sitting, FULL_HAND, *("1/1 " * count for count in held))
    sitting.state.deck = [cards("3/2") * (2 + marked)]
    close_groups(sitting)
    assert [view(sitting, seat)["hand"].count([3, 2]) for seat in (1, 2, 3)] == received
    assert hand_sizes(sitting) == [5] * 4


@pytest.mark.rules("WC-37", "WC-R8")
def test_whoever_has_just_played_is_last_among_equally_short_hands_and_nobody_out_is_served():
    sitting = level_table("A1", "B4", "C1")
    hold(sitting, "1/1 1/1", "", "1/1 1/1")
    sitting.state.deck = [cards("2/2 2/2"), cards("3/2")]
    close_groups(sitting)
    assert [view(sitting, seat)["hand"].count([3, 2]) for seat in range(3)] == [0, 0, 1]
    assert hand_sizes(sitting) == [5, 0, 5]


@pytest.mark.rules("WC-36", "WC-37", "WC-R17")
@pytest.mark.parametrize("longer", [False, True])
def test_the_olympics_return_no_cards_and_refill_no_hands(longer):
    sitting = level_table("A1", "B1", board="olympics", longer_version=longer)
    hold(sitting, FULL_HAND, "1/1")
    close_groups(sitting)
    assert (view(sitting)["deck"], hand_sizes(sitting)) == (180, [5, 1])


@pytest.mark.rules("WC-R10")
def test_when_everyone_is_out_the_top_of_the_deck_fills_the_bracket_and_it_is_played_out():
    sitting = level_table("A4", "B4")
    hold(sitting, FULL_HAND)
    sitting.state.deck = [cards("3/2") * 97]
    close_groups(sitting)
    assert (sitting.waiting_for(), sitting.is_over) == ([], False)
    referee(sitting)
    assert (seen(sitting, "7a"), view(sitting)["deck"]) == ("? ? ?", 72 + 10)
    assert play_out(sitting).is_over
    assert {name: seen(sitting, name) for name in half_fields(sitting)} == (
        dict.fromkeys(half_fields(sitting), "3/2 3/2 3/2") | {"22b": "1/1 3/2 3/2"}
    )
    assert [result.number for result in GAME.results(sitting.state)] == list(range(1, 23))


@pytest.mark.rules("WC-R10", "WC-R17")
@pytest.mark.parametrize("hands_were_taken", [False, True], ids=["today", "stored by 0.1.0"])
def test_a_longer_world_cup_is_finished_even_if_every_owned_team_comes_fourth(hands_were_taken):
    sitting = level_table("A4", "B4", longer_version=True)
    close_groups(sitting, groups="AB")
    assert sitting.actions(REFEREE) == []
    if hands_were_taken:
        hold(sitting, "", "")
    else:
        close_groups(sitting, groups="CDEF")
    assert play_out(sitting).is_over
    assert {len(field["cards"]) for field in (group_fields(sitting) | half_fields(sitting)).values()} == {4}
    assert [result.number for result in GAME.results(sitting.state)] == list(range(1, 23))


@pytest.mark.rules("WC-R5", "WC-R17")
def test_a_manager_whom_a_stored_game_had_put_out_early_draws_a_new_hand():
    sitting = level_table("B1", "A4", longer_version=True)
    close_groups(sitting, groups="A")
    hold(sitting, FULL_HAND, "")
    sitting.state.turn = 0
    for name in ("B1", "7a", "B1", "7a"):
        lay(sitting, name)
    assert (sitting.waiting_for(), hand_sizes(sitting)) == ([1], [5, 2])
