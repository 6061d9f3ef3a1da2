from collections import Counter
from itertools import pairwise

import pytest

from games.golden_cup.game import GAME
from tests.support.golden_cup import (
    card,
    change_pack,
    do,
    effect,
    end_on,
    enlist,
    everyones,
    finalists,
    goalless_round,
    goals,
    match,
    next_round,
    put,
    seen,
    start,
    view,
)

ITS_TOKENS = Counter([-1, 4, 2, 3, 3, 4, 4, -1, -2, -2, -3])


@pytest.mark.rules("GC-109")
def test_the_automa_starts_with_two_fixed_tokens_and_any_one_of_the_rest():
    teams = {tuple(seen(start(1, seed=str(seed)), "tokens", 1)) for seed in range(60)}
    assert teams == {tuple(sorted([-1, 4, other])) for other in (2, 3, 4, -1, -2, -3)}


@pytest.mark.rules("GC-110", "GC-111", "GC-112", "GC-117", "GC-118", "GC-119", "GC-121", "GC-R1")
@pytest.mark.parametrize(
    ("players", "difficulty", "sizes"),
    [
        (1, "amateur", [3, 4, 5, 6, 7, 8]),
        (1, "pro", [3, 4, 5, 6, 8, 9]),
        (1, "legend", [3, 4, 6, 7, 9, 10]),
        (3, "legend", [3, 4, 5, 6, 7, 8]),
        (5, "pro", [3, 4, 5, 6, 7, 8]),
    ],
)
def test_the_automas_team_grows_each_round_and_all_of_it_goes_in_the_bag(players, difficulty, sizes):
    game, teams = start(players, difficulty=difficulty), []
    for _round in sizes:
        teams.append(Counter(seen(game, "tokens", players)))
        bags = [name for _field in range((players + 1) // 2) for name in match(game).bag]
        assert Counter(int(name[1:]) for name in bags if name[0] == "ABCDEF"[players]) == teams[-1]
    assert [team.total() for team in teams] == sizes
    assert all(earlier < later for earlier, later in pairwise([*teams, ITS_TOKENS]))


@pytest.mark.rules("GC-113", "GC-114", "GC-R21")
def test_the_automa_rolls_one_die_on_borrowed_faces_and_ignores_the_card_there():
    game = start(1)
    change_pack(game, slot_faces=((1,), (1, 2), (1, 2, 4), (1, 2, 3)))
    enlist(game, 0, card(effect("shoots", do("dice"), do("fame")), effect("scores", do("fame"))))
    put(game, 1, tokens=[1, 2, 4, 4])
    match(game, "B4 B2 A-1 B4 B1", [3, 3, 4, 6])
    assert (goals(game), everyones(game, "fame")) == ((0, 2), [5, 5 + 3 + 2])


@pytest.mark.rules("GC-113", "GC-R18")
def test_defensive_effects_work_against_the_automa():
    game = start(1)
    enlist(
        game,
        0,
        card(effect("opponent-attacks", do("attack", -1)), effect("you-defend", do("defense-per-token"))),
    )
    put(game, 1, tokens=[1, 3])
    match(game, "B1 A-1 B3")
    assert sum("Blocked" in step["text"] for step in GAME.results(game.state)[0].account) == 2


@pytest.mark.rules("GC-116", "GC-117", "GC-118", "GC-119", "GC-122", "GC-R23")
@pytest.mark.parametrize(("difficulty", "for_a_win"), [("amateur", 3), ("pro", 4), ("legend", 5)])
def test_the_solo_automa_gains_fame_as_a_player_does(difficulty, for_a_win):
    game = start(1, difficulty=difficulty)
    fame = [seen(game, "fame", 1)]
    for draws, dice in (("B4", [6]), ("", []), ("A4", [6])):
        match(game, draws, dice)
        fame.append(seen(game, "fame", 1))
    assert [5, *(later - earlier for earlier, later in pairwise(fame))] == [fame[0], for_a_win + 1, 2, 0]


@pytest.mark.rules("GC-120", "GC-R23")
def test_the_solo_automa_buys_nothing_and_adds_nothing_at_the_end():
    game, nothing = start(1), {"coins": 0, "champions": [], "cards_in_hand": 0, "supporter": None}
    for _round in range(6):
        next_round(game)
        assert nothing.items() <= view(game)["players"][1].items()
    assert everyones(game, "fame") == [5 + 12 + 2, 5 + 12]


@pytest.mark.rules("GC-123", "GC-R23")
def test_the_solo_automa_plays_the_final_with_its_last_team_and_one_die_for_penalties():
    game = start(1, difficulty="pro")
    for _round in range(5):
        goalless_round(game)
    last = match(game).bag
    assert (match(game).bag, len(last)) == (last, 3 + 9 + 4)
    match(game, dice=[2, 3])
    assert (view(game)["winner"], GAME.ranks(game.state)) == ("Automa", [2])


@pytest.mark.rules("GC-115", "GC-R22")
@pytest.mark.parametrize(("draws", "dice", "fame"), [("D4", [6], 5), ("", [], 7), ("A4", [6], 5 - 1 + 4)])
def test_among_three_the_automa_has_no_fame_and_its_opponent_scores_as_usual(draws, dice, fame):
    game = start(3)
    match(game, draws, dice)
    assert everyones(game, "fame") == [fame, 5, 5, None]


@pytest.mark.rules("GC-R22", "GC-R24")
def test_among_three_the_automa_is_neither_ranked_nor_a_finalist():
    game = end_on(start(3), 4, 20, 5, 99)
    assert finalists(game) == {1, 2}
    match(game, "B4", [6])
    assert GAME.ranks(game.state) == [3, 1, 2]
