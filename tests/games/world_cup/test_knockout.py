from collections import defaultdict

import pytest

from common.errors import BadInput, Conflict
from games.core.game import REFEREE
from games.world_cup.game import GAME
from tests.support.playing import random_moves
from tests.support.world_cup import (
    eliminated,
    group_fields,
    known_managers,
    level_table,
    pairings,
    play_out,
    reach_the_knockout,
    referee,
    seen,
    start,
    view,
    winners,
)

OPENERS = {
    "world-cup": ["A1 X4", "B2 F2", "C1 X2", "E1 D2", "B1 X3", "F1 E2", "D1 X1", "A2 C2"],
    "olympics": ["A1 B2", "C1 D2", "B1 A2", "D1 C2"],
}


def knockout(laid=None, in_groups=None, **options):
    """Unless cards change it, each group ends in the order of its positions, and X1 to X4 are A3 to D3."""
    return reach_the_knockout(level_table("A1 B2", "D3 C1", **options), in_groups, laid)


def totals(sitting, number):
    (result,) = [result for result in GAME.results(sitting.state) if result.number == number]
    return [(side.score, side.penalties) for side in result.sides]


@pytest.mark.rules("WC-31", "WC-46", "WC-47", "WC-48", "WC-R2")
@pytest.mark.parametrize(
    ("board", "rounds"),
    [
        (
            "world-cup",
            [
                "A1 D3, B2 F2, C1 B3, E1 D2, B1 C3, F1 E2, D1 A3, A2 C2",
                "A1 B2, C1 E1, B1 F1, D1 A2",
                "A1 C1, B1 D1",
                "C1 D1, A1 B1",
            ],
        ),
        ("olympics", ["A1 B2, C1 D2, B1 A2, D1 C2", "A1 C1, B1 D1", "C1 D1, A1 B1"]),
    ],
)
def test_with_every_game_level_the_higher_labels_go_all_the_way(board, rounds):
    sitting = play_out(knockout(board=board))
    assert ", ".join(pairings(sitting).values()) == ", ".join(rounds)
    assert list(winners(sitting).values())[-2:] == ["C1", "A1"]


@pytest.mark.rules("WC-45", "WC-46")
@pytest.mark.parametrize(
    ("home", "away", "scores", "winner"),
    [
        ("0/2 0/2 0/2", "1/0", [(1, 7), (2, 0)], "D3"),
        ("1/0 1/0", "2/1 0/1", [(3, 1), (3, 2)], "D3"),
        ("1/0 1/2", "2/1 0/1", [(3, 3), (3, 2)], "A1"),
        ("3/0", "1/0 1/1 1/0", [(4, 1), (4, 1)], "A1"),
    ],
)
def test_rating_and_cards_decide_a_game_by_goals_then_penalties_then_label(home, away, scores, winner):
    group_d = {"D1": "3/0", "D2": "2/0"}
    thirds = {letter + position: "2/0" for letter in "ABC" for position in "123"}
    sitting = knockout({"7a": home, "7b": away}, group_d | thirds, ratings={"A1": "1/1", "D3": "1/0"})
    (told,) = referee(sitting)
    assert (totals(sitting, 7), winners(sitting)) == (scores, {7: winner})
    assert ("higher label" in told) == (scores[0] == scores[1])


@pytest.mark.rules("WC-46", "WC-R2")
def test_a_label_is_the_place_won_in_the_group_not_the_starting_position_or_the_rating():
    sitting = knockout({"5a": "2/0"}, {"A4": "3/0", "B2": "3/0"}, board="olympics", ratings={"B1": "2/0"})
    referee(sitting)
    assert (pairings(sitting)[5], totals(sitting, 5), winners(sitting)) == ("A4 B1", [(2, 0)] * 2, {5: "A4"})


@pytest.mark.rules("WC-46", "WC-R2")
@pytest.mark.parametrize(
    ("upsets", "number", "pairing", "winner"),
    [
        ("7b", 15, "D3 B2", "B2"),  # a runner-up is above a third
        ("8b 15b 16b", 19, "F2 E1", "E1"),
        ("11b 12b 13b 17b 18b", 20, "E2 A2", "A2"),
        ("7b 9b 15a 16a", 19, "D3 B3", "B3"),  # X4 doesn't inherit the label of the winner that it beat
        ("11b 14a 17b 18b", 20, "F1 A2", "F1"),  # the last winner is above the first runner-up
    ],
)
def test_a_team_keeps_its_label_through_the_later_rounds(upsets, number, pairing, winner):
    sitting = play_out(knockout(dict.fromkeys(upsets.split(), "1/0")))
    assert (pairings(sitting)[number], winners(sitting)[number]) == (pairing, winner)


@pytest.mark.rules("WC-45", "WC-R4")
def test_the_rating_counts_in_every_game_and_cards_only_where_they_lie():
    laid = {"5a": "3/0 3/0 3/2", "9a": "0/1", "12a": "1/0"}
    sitting = play_out(knockout(laid, {"A1": "3/2 3/2"}, board="olympics", ratings={"A1": "2/1"}))
    assert [totals(sitting, number)[0] for number in (5, 9, 12)] == [(11, 3), (2, 2), (3, 1)]


@pytest.mark.rules("WC-42", "WC-49")
@pytest.mark.parametrize(("board", "openers"), [("world-cup", 8), ("olympics", 0)])
def test_the_rounds_are_decided_in_order_and_the_play_off_before_the_final(board, openers):
    sitting, decided = knockout(board=board), []
    while not sitting.is_over:
        decided += [told.partition(":")[0] for told in referee(sitting)]
    later = ["Quarter-final"] * 4 + ["Semi-final"] * 2 + ["Third place", "Final"]
    assert decided == ["Round of 16"] * openers + later
    with pytest.raises(Conflict, match="The game is over"):
        sitting.listed(0, {"card": [0, 0], "field": "7a"})


@pytest.mark.rules("WC-42")
def test_a_game_cannot_be_decided_ahead_of_its_round():
    with pytest.raises(BadInput):
        knockout().listed(REFEREE, {"decide": 15})


@pytest.mark.rules("WC-17", "WC-43", "WC-44", "WC-R12")
def test_deciding_a_game_shows_its_two_owners_and_its_cards_and_nothing_else():
    sitting = knockout({"7a": "1/0 2/1", "7b": "0/2", "8b": "3/0"})
    shown = known_managers(sitting)
    assert not shown.keys() & {"A1", "D3", "B2", "F2"}
    assert seen(sitting, "7a") == "? ? ?"
    assert referee(sitting) == ["Round of 16: A1 (Player 1) beat D3 (Player 2), 3/1 to 0/2."]
    shown |= {"A1": "Player 1", "D3": "Player 2"}
    assert known_managers(sitting) == shown
    assert [seen(sitting, name) for name in ("7a", "7b", "8b", "15a")] == [
        "1/0 2/1 0/0",
        "0/2 0/0 0/0",
        "? ? ?",
        "? ? ?",
    ]
    referee(sitting)
    assert known_managers(sitting) == shown | {"B2": "Player 1", "F2": "bank"}
    assert (seen(sitting, "8b"), winners(sitting)[8]) == ("3/0 0/0 0/0", "F2")


@pytest.mark.rules("WC-35", "WC-47", "WC-48", "WC-49")
def test_a_loser_is_eliminated_except_from_a_semi_final_which_leads_to_the_play_off():
    sitting = knockout({"9b": "1/0", "11b": "0/1"}, board="olympics")
    gone = eliminated(sitting)
    for _ in range(6):
        referee(sitting)
    assert eliminated(sitting) - gone == {"B2", "D2", "A2", "C2"}
    assert (pairings(sitting)[11], pairings(sitting)[12]) == ("A1 D1", "C1 B1")
    assert not view(sitting)["managers"][0]["out"]
    referee(sitting)
    assert winners(sitting)[11] == "D1"
    assert view(sitting)["managers"][0]["out"]


def work_out(board, totals_on):
    """The tournament on paper: each knockout game's winner and loser, named by starting position."""
    letters = "ABCDEF" if board == "world-cup" else "ABCD"

    def behind(team, field):
        return [-number for number in totals_on(team, field)]

    tables = [sorted((g + p for p in "1234"), key=lambda team: (behind(team, team), team)) for g in letters]
    thirds = sorted((table[2] for table in tables), key=lambda team: (behind(team, team), team))
    labels = {table[0][0] + str(place + 1): table[place] for place in (0, 1) for table in tables}
    labels |= {f"X{rank}": team for rank, team in enumerate(thirds, 1)}
    seniority, played = list(labels.values()), []

    def play(*pair):
        fields = {
            team: f"{len(letters) + len(played) + 1}{side}" for team, side in zip(pair, "ab", strict=True)
        }
        played.append(sorted(pair, key=lambda team: (behind(team, fields[team]), seniority.index(team))))
        return played[-1][0]

    left = [labels[label] for pair in OPENERS[board] for label in pair.split()]
    while len(left) > 2:
        left = [play(*left[top : top + 2]) for top in range(0, len(left), 2)]
    play(played[-2][1], played[-1][1])
    play(*left)
    return played


@pytest.mark.rules("WC-29", "WC-30", "WC-32", "WC-45", "WC-46", "WC-47", "WC-48", "WC-R4")
@pytest.mark.parametrize("longer", [False, True])
@pytest.mark.parametrize("board", ["world-cup", "olympics"])
def test_the_results_agree_with_a_tournament_worked_out_from_the_cards_laid(board, longer):
    sitting, laid = start(4, board=board, longer_version=longer), defaultdict(list)
    ratings = {name: field["team"]["rating"] for name, field in group_fields(sitting).items()}
    for seat, action in random_moves(sitting, 1):
        if seat != REFEREE:
            laid[action["field"]].append(action["card"])
    expected = work_out(board, lambda team, field: map(sum, zip(ratings[team], *laid[field], strict=True)))
    positions = sorted(ratings, key=lambda name: name[::-1])
    ranked = [sorted(result.sides, key=lambda side: side.place) for result in GAME.results(sitting.state)]
    assert [[positions[side.entrant] for side in sides] for sides in ranked if len(sides) == 2] == expected
