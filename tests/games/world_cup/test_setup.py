from collections import Counter

import pytest

from common.errors import BadInput
from common.options import read_options
from games.world_cup.game import GAME
from games.world_cup.options import WorldCupOptions
from tests.support.world_cup import (
    chart,
    games,
    group_fields,
    half_fields,
    hand_sizes,
    known_managers,
    start,
    teams,
    view,
)

SEEDS = [str(number) for number in range(30)]
SIXTEEN = [team.name for team in GAME.house_pack.teams[-16:]]


def placed(sitting):
    return {name: field["team"]["name"] for name, field in group_fields(sitting).items()}


def owned(sitting):
    return [[team["name"] for team in view(sitting, seat)["teams"]] for seat in range(len(sitting.names))]


@pytest.mark.rules("WC-1", "WC-R18")
@pytest.mark.parametrize(
    ("options", "most"),
    [({}, 24), ({"board": "olympics"}, 16), ({"teams_each": 5}, 4), ({"year": 1966, "teams_each": 4}, 4)],
)
def test_a_game_takes_from_two_players_to_as_many_as_there_are_teams_for(options, most):
    assert [len(hand_sizes(start(players, **options))) for players in (2, most)] == [2, most]
    for players in (1, most + 1):
        with pytest.raises(BadInput, match=f"players: This game takes 2 to {most} players"):
            start(players, **options)


@pytest.mark.rules("WC-2", "WC-3", "WC-7", "WC-10")
@pytest.mark.parametrize(("board", "letters"), [("world-cup", "ABCDEF"), ("olympics", "ABCD")])
def test_each_group_has_four_empty_fields_with_a_team_on_each(board, letters):
    sitting = start(board=board)
    groups = {group["name"]: [f["field"] for f in group["fields"]] for group in view(sitting)["groups"]}
    assert groups == {letter: [letter + position for position in "1234"] for letter in letters}
    assert len(teams(sitting)) == 4 * len(letters)
    assert not any(field["cards"] for field in group_fields(sitting).values())


@pytest.mark.rules("WC-7", "WC-8", "WC-9")
@pytest.mark.parametrize(("board", "openers"), [("world-cup", 8), ("olympics", 0)])
def test_the_knockout_has_its_rounds_with_two_half_fields_to_a_game(board, openers):
    sitting = start(board=board)
    labels = ["Round of 16"] * openers + ["Quarter-final"] * 4 + ["Semi-final"] * 2 + ["Third place", "Final"]
    assert [(game["label"], len(game["halves"])) for game in games(sitting)] == [(name, 2) for name in labels]
    assert len(half_fields(sitting)) == 2 * len(labels)


@pytest.mark.rules("WC-12", "WC-14", "WC-R1")
@pytest.mark.parametrize(("year", "letters"), [(1990, "ABCDEF"), (1966, "ABCD")])
def test_teams_are_dealt_across_the_groups_from_the_strongest_down_without_snaking(year, letters):
    fields = group_fields(start(year=year))
    ratings = [fields[letter + position]["team"]["rating"] for position in "1234" for letter in letters]
    assert ratings == sorted(ratings, reverse=True)
    assert ratings.index([2, 0]) < ratings.index([1, 2]) < ratings.index([1, 0]) < ratings.index([0, 2])


@pytest.mark.rules("WC-E1", "WC-13", "WC-R1")
def test_lots_order_equal_teams_and_the_best_four_head_four_different_groups():
    heads = {" ".join(map(placed(start(seed=seed)).get, ("A1", "B1", "C1", "D1"))) for seed in SEEDS}
    assert heads == {
        "Germany Brazil Argentina Italy",
        "Germany Brazil Italy Argentina",
        "Brazil Germany Argentina Italy",
        "Brazil Germany Italy Argentina",
    }


@pytest.mark.rules("WC-11", "WC-R19", "WC-R20")
def test_every_charted_year_fields_its_teams_made_up_to_a_board_with_unrated_ones():
    years = chart()
    assert len(years) == 15
    for year, printed in years.items():
        listed = {name.replace("West Germany", "Germany") for name in printed}
        sitting = start(year=year)
        fielded, size = teams(sitting), 24 if len(printed) == 24 else 16
        assert view(sitting)["board"] == {24: "world-cup", 16: "olympics"}[size]
        assert listed <= fielded.keys()
        assert [fielded[name]["rating"] for name in fielded.keys() - listed] == [[0, 0]] * (
            size - len(printed)
        )


@pytest.mark.rules("WC-R19")
def test_the_teams_that_pad_a_short_year_take_the_last_positions():
    fields = group_fields(start(year=1930))
    assert {name for name, field in fields.items() if field["team"]["rating"] == [0, 0]} == {"B4", "C4", "D4"}


@pytest.mark.rules("WC-R20")
def test_west_germany_plays_as_germany_but_east_germany_and_russia_are_teams_of_their_own():
    names = {"Germany", "West Germany", "East Germany", "USSR", "Russia"}
    assert names & teams(start(year=1974)).keys() == {"Germany", "East Germany"}
    assert names & teams(start(year=1990)).keys() == {"Germany", "USSR"}
    assert names & teams(start(year=1994)).keys() == {"Germany", "Russia"}


@pytest.mark.rules("WC-R19")
@pytest.mark.parametrize(
    ("year", "board", "reason"),
    [(1930, "world-cup", "1930 had 13 teams.*olympics"), (1982, "olympics", "1982 had 24 teams.*world-cup")],
)
def test_a_year_is_refused_on_the_board_that_it_does_not_fit(year, board, reason):
    with pytest.raises(BadInput, match=f"options.year: {reason}"):
        start(year=year, board=board)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"year": 1942}, "options.year: .*1938, 1950"),
        ({"board": "euros"}, "options.board: .*olympics"),
        ({"teams_each": 0}, "options.teams_each: .*1"),
        ({"teams_each": 13}, "options.teams_each: .*12"),
    ],
)
def test_an_impossible_choice_is_refused_by_name(given, reason):
    with pytest.raises(BadInput, match=reason):
        read_options(WorldCupOptions, given)


@pytest.mark.rules("WC-10", "WC-R19")
def test_teams_listed_by_hand_keep_their_positions_whatever_their_ratings():
    listed = [*SIXTEEN[:15], "Brazil"]
    sitting = start(teams=listed)
    positions = [letter + position for position in "1234" for letter in "ABCD"]
    assert placed(sitting) == dict(zip(positions, listed, strict=True))
    assert teams(sitting)["Brazil"]["rating"] == [2, 2]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"teams": SIXTEEN[:15]}, "takes 16 teams, and 15 are listed"),
        ({"teams": [*SIXTEEN, "Brazil"]}, "takes 24 teams, and 17 are listed"),
        ({"teams": SIXTEEN, "board": "world-cup"}, "takes 24 teams, and 16 are listed"),
    ],
)
def test_a_list_of_teams_must_fill_the_board(options, reason):
    with pytest.raises(BadInput, match=reason):
        start(**options)


@pytest.mark.rules("WC-E2", "WC-10", "WC-15", "WC-17", "WC-R18")
@pytest.mark.parametrize(
    ("players", "options", "each", "bank"),
    [
        (5, {"teams_each": 4}, 4, 4),
        (5, {"teams_each": 2}, 2, 14),
        (5, {}, 4, 4),
        (2, {}, 12, 0),
        (13, {}, 1, 11),
        (3, {"board": "olympics"}, 5, 1),
    ],
)
def test_managers_own_equal_shares_and_the_bank_has_the_rest(players, options, each, bank):
    sitting = start(players, **options)
    shares = owned(sitting)
    assert [len(share) for share in shares] == [each] * players
    assert len(teams(sitting).keys() - {name for share in shares for name in share}) == bank


@pytest.mark.rules("WC-15")
def test_any_team_can_fall_to_any_manager_or_to_the_bank():
    draws = [start(3, seed=seed, teams=SIXTEEN, teams_each=4).state.owners for seed in SEEDS]
    assert [set(owners) for owners in zip(*draws, strict=True)] == [{0, 1, 2, None}] * 16


@pytest.mark.rules("WC-16", "WC-17", "WC-19")
def test_a_seat_cannot_tell_who_owns_the_other_teams_or_what_the_others_hold():
    sitting = start(5)
    state, before = sitting.state, [view(sitting, 0), view(sitting)]
    state.owners = [{1: None, None: 2, 2: 1}.get(owner, owner) for owner in state.owners]
    state.hands[1], state.deck[0][:5] = state.deck[0][:5], state.hands[1]
    assert [view(sitting, 0), view(sitting)] == before
    assert known_managers(sitting, 0) == {}
    assert {name for name, team in teams(sitting, 0).items() if team["yours"]} == set(owned(sitting)[0])
    assert (view(sitting)["teams"], view(sitting)["hand"]) == ([], [])


@pytest.mark.rules("WC-5", "WC-18", "WC-19")
@pytest.mark.parametrize("players", [2, 24])
def test_everyone_is_dealt_five_cards_from_one_deck_of_192(players):
    sitting = start(players)
    hands = [view(sitting, seat)["hand"] for seat in range(players)]
    assert [len(hand) for hand in hands] == [5] * players
    assert view(sitting)["deck"] == 192 - 5 * players
    (undealt,) = sitting.state.deck
    dealt = [tuple(card) for hand in hands for card in hand]
    assert Counter(dealt + undealt) == Counter(GAME.house_pack.deck())


@pytest.mark.rules("WC-18")
def test_cards_are_dealt_about_as_often_as_the_deck_holds_them():
    dealt = [card for seed in SEEDS[:10] for hand in start(24, seed=seed).state.hands for card in hand]
    goals = Counter(card.goals for card in dealt)
    assert [goals[number] for number in range(4)] == pytest.approx([450, 450, 225, 75], abs=35)
    assert len({str(view(start(seed=seed), 0)["hand"]) for seed in SEEDS[:10]}) > 5


@pytest.mark.rules("WC-R7")
def test_the_deal_is_by_lot_so_any_seat_may_start():
    assert {tuple(start(4, seed=seed).waiting_for()) for seed in SEEDS} == {(0,), (1,), (2,), (3,)}


FIFTEEN = [team.name for team in GAME.house_pack.teams[-15:]]


@pytest.mark.rules("WC-R18")
@pytest.mark.parametrize("options", [{"board": "olympics"}, {"year": 1966}])
def test_a_share_too_large_for_two_managers_is_refused(options):
    with pytest.raises(BadInput):
        start(teams_each=9, **options)


@pytest.mark.rules("WC-10")
def test_a_team_that_the_pack_lacks_is_refused():
    with pytest.raises(BadInput, match="Atlantis"):
        start(teams=[*FIFTEEN, "Atlantis"])


@pytest.mark.rules("WC-10")
def test_a_team_cannot_be_listed_twice():
    with pytest.raises(BadInput, match="Fiji"):
        read_options(GAME.options_type, {"teams": [*FIFTEEN, "Fiji"]})


@pytest.mark.rules("WC-R20")
def test_west_germany_listed_by_hand_has_germanys_rating():
    ratings = [team["rating"] for team in teams(start(teams=[*FIFTEEN, "West Germany"])).values()]
    assert max(ratings) == [2, 2]
