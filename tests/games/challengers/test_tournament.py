from collections import Counter
from copy import deepcopy

import pytest

from common.errors import BadInput, Conflict
from games.challengers.game import GAME
from games.challengers.pack import ChallengersPack
from games.challengers.scoring import Trophy, Winnings
from games.challengers.state import Task
from games.core.game import REFEREE
from games.core.packs import read_pack
from tests.support.challengers import (
    act,
    do,
    get_ready,
    in_order,
    kinds,
    move,
    names_of,
    number_of,
    on,
    pack_with,
    plain_data,
    plain_set,
    play_matches,
    play_round,
    printed,
    skip_to,
    table,
)

SEEDS = [str(seed) for seed in range(12)]
ROBOT_STARTERS = ["Alpha", "Beta", "Good Bot", "C.H.A.M.P."]


def won(tokens=0, **trophies):
    return Winnings(tokens, [Trophy(int(key[1:]), fans) for key, fans in trophies.items()])


def give(sitting, *winnings):
    for player, each in zip(sitting.state.players, winnings, strict=False):
        player.winnings = deepcopy(each)
    return sitting


def after_round_seven(*winnings, seed="1", **keys):
    """Seats 0 and 1 win the last round's trophies, which are made worthless."""
    sitting = give(skip_to(in_order(4, seed, **keys), 7), *winnings)
    sitting.state.trophies[6] = [0, 0]
    play_round(sitting, 0, 1)
    return sitting


def level_cards(state):
    piled = [card for pile in state.piles.values() for card in pile.cards]
    return [state.pack.cards[card] for card in piled + [c for p in state.players for c in p.offer]]


@pytest.mark.rules("CH-1", "CH-10", "CH-11", "CH-18")
@pytest.mark.parametrize(("players", "beaches"), list(enumerate([1, 1, 2, 2, 3, 3, 4, 4], 1)))
def test_everyone_gets_a_plan_and_a_starter_deck_and_the_robot_fills_an_odd_place(players, beaches):
    state = table(players).state
    assert [player.is_robot for player in state.players] == [False] * players + [True] * (players % 2)
    assert sorted(state.tiles) == list(range(1, 2 * beaches + 1))
    assert Counter(fixture.table for fixture in state.fixtures) == dict.fromkeys(range(1, beaches + 1), 7)
    for player in state.players[:players]:
        assert [state.pack.cards[card].power for card in player.deck] == [1, 1, 1, 2, 3, 4]


@pytest.mark.rules("CH-1")
@pytest.mark.parametrize("players", [0, 17])
def test_too_few_or_too_many_players_are_refused(players):
    with pytest.raises(BadInput, match="1 to 16"):
        table(players)


@pytest.mark.rules("CH-E4", "CH-14", "CH-17")
def test_four_players_have_two_stacks_of_trophies_and_220_cards_in_three_piles():
    state = table(4, pack=GAME.house_pack).state
    assert ([len(fans) for fans in state.trophies], len(state.players)) == ([2] * 7, 4)
    assert sorted(Counter(card.set for card in level_cards(state)).values()) == [20, 40, 40, 40, 40, 40]
    for level, pile in state.piles.items():
        assert {state.pack.cards[card].level for card in pile.cards} == {level}


@pytest.mark.rules("CH-3", "CH-13")
def test_the_28_trophies_are_shuffled_among_four_beaches():
    deals = [table(8, seed).state.trophies for seed in SEEDS]
    for deal in deals:
        assert [tuple(sorted(fans)) for fans in deal] == list(GAME.house_pack.trophies)
    assert (sum(map(len, deals[0])), {deal[6][0] for deal in deals}) == (28, {9, 10})


@pytest.mark.rules("CH-11", "CH-17")
def test_plans_and_cards_are_dealt_at_random():
    states = [table(4, seed).state for seed in SEEDS]
    assert len({tuple(state.tiles) for state in states}) > 4
    assert len({tuple(state.players[0].offer) for state in states}) > 4


@pytest.mark.rules("CH-15")
def test_the_last_set_stays_out_unless_it_is_asked_for():
    others = [f"Set {n}" for n in range(1, 7)]
    assert {card.set for card in level_cards(table().state)} == {"Basic", *others[:5]}
    assert {card.set for card in level_cards(table(sets=others[1:]).state)} == {"Basic", *others[1:]}


@pytest.mark.rules("CH-14", "CH-16")
def test_two_boxes_give_one_basic_set_and_any_five_of_twelve():
    data = plain_data()
    data["sets"] += [plain_set("Town", basic=True), *(plain_set(f"Set {n}") for n in range(7, 13))]
    pack, five = read_pack(ChallengersPack, data), ["Set 1", "Set 6", "Set 7", "Set 9", "Set 12"]
    assert {card.set for card in level_cards(table(pack=pack, sets=["Town", *five]).state)} == {"Town", *five}
    for sets in (five[:4], [*five, "Set 2"], ["Town", "Basic"], ["Nowhere"]):
        with pytest.raises(BadInput, match=r"options\.sets"):
            table(pack=pack, sets=sets)


@pytest.mark.rules("CH-12", "CH-19", "CH-21", "CH-49")
def test_seven_rounds_follow_the_plan_and_each_win_takes_that_beachs_trophy():
    sitting = in_order(4)
    state, met = sitting.state, []
    state.trophies = [[10 + n, 20 + n] for n in range(1, 8)]
    for _round in range(7):
        assert (sitting.actions(REFEREE), sitting.waiting_for()) == ([], [0, 1, 2, 3])
        met.append(GAME.view(state, 1)["you"]["opponent"][-1])
        play_round(sitting, 1)
    assert "".join(met) == "3143143"
    assert state.players[1].winnings.trophies == list(enumerate([21, 12, 23, 24, 15, 26, 27], 1))
    assert (len(state.results), len(state.finalists)) == (14, 2)


@pytest.mark.rules("CH-20")
def test_a_pair_plays_without_waiting_for_the_others():
    sitting = in_order(4)
    get_ready(sitting, 0)
    assert sitting.actions(REFEREE) == []
    get_ready(sitting, 3)
    play_matches(sitting)
    assert [player.round for player in sitting.state.players] == [2, 1, 1, 2]
    get_ready(sitting, 0)
    assert (sitting.actions(REFEREE), sitting.waiting_for()) == ([], [1, 2, 3])


@pytest.mark.rules("CH-33", "CH-34", "CH-R6")
@pytest.mark.parametrize(
    ("round_number", "winnings", "starters"),
    [
        (1, [], {1, 2}),
        (5, [], {1, 2}),
        (5, [won(), won(r1=2)], {2}),
        (5, [won(r4=1), won(5, r1=2, r2=2, r3=2)], {1}),
        (5, [won(r4=1), won(r1=2, r4=6)], {1, 2}),
    ],
)
def test_the_latest_trophy_starts_and_a_tie_is_tossed_for(round_number, winnings, starters):
    def starter(seed):
        sitting = give(skip_to(table(2, seed), round_number), *winnings)
        play_matches(sitting)
        return sitting.state.results[0].account[0]["text"].split(" reveals")[0]

    assert set(map(starter, SEEDS)) == {f"Player {number}" for number in starters}


@pytest.mark.rules("CH-21", "CH-51", "CH-72", "CH-R15")
def test_the_loser_keeps_the_cards_and_fans_gained_in_a_match():
    hero = printed("Hero", 1, on("revealed", do("fans", 2), move("pile", "exhaust", level="B")))
    sitting = table(pack=pack_with(hero))
    play_round(sitting, 1, weak="Hero")
    loser = sitting.state.players[0]
    assert sorted(sitting.state.pack.cards[card].level for card in loser.deck) == ["A", "B"]
    assert loser.winnings == won(2)


@pytest.mark.rules("CH-73")
def test_a_count_of_fans_leaves_out_those_on_trophies():
    sitting = table(
        4, pack=pack_with(printed("Hero", 1, on("revealed", do("fans"), for_each={"count": "fans"})))
    )
    play_round(give(skip_to(sitting, 2), won(2, r1=9)), 0, strong="Hero")
    assert sitting.state.players[0].winnings.tokens == 4


@pytest.mark.rules("CH-32", "CH-R16", "CH-74")
def test_a_match_waits_for_the_chooser_and_shows_nobody_the_order_of_a_deck():
    hero = printed(
        "Hero", 4, on("revealed", move("deck-top", "exhaust")), on("revealed", do("fans"), optional=True)
    )
    sitting = give(skip_to(in_order(2, pack=pack_with(hero)), 2), won(r1=2))
    state = sitting.state
    state.players[0].deck = [number_of(sitting, "Hero")] * 2
    play_matches(sitting)
    assert (sitting.waiting_for(), kinds(sitting), state.results) == ([0], {"use"}, [])
    with pytest.raises(Conflict):
        act(sitting, 1, use=True)
    views = [GAME.view(state, seat) for seat in (0, 1)]
    assert views[1]["you"]["match"]["halves"][0]["exhaust"] == ["Hero"]
    deck = state.beaches[2].halves[1].deck
    deck.append(deck.pop(0))
    assert [GAME.view(state, seat) for seat in (0, 1)] == views
    act(sitting, use=True)
    assert (len(state.results), state.players[0].winnings.tokens) == (1, 1)


@pytest.mark.rules("CH-50", "CH-60", "CH-R24")
@pytest.mark.parametrize(("players", "seen"), [(2, [3, 3, 3]), (3, [3, None, None])])
def test_a_trophys_fans_are_hidden_from_others_with_three_or_more(players, seen):
    state = give(table(players), won(500, r1=3)).state
    shown = [GAME.view(state, seat)["players"][0] for seat in (0, 1, None)]
    assert [each["trophies"] for each in shown] == [[{"round": 1, "fans": fans}] for fans in seen]
    assert {each["fan_tokens"] for each in shown} == {500}


@pytest.mark.rules("CH-52", "CH-53", "CH-54")
@pytest.mark.parametrize(
    ("winnings", "finalists"),
    [
        ([won(9), won(r1=9), won(5, r1=5), won(10)], {2, 3}),
        ([won(30), won(9), won(3, r1=3, r2=3), won(r6=9)], {0, 2}),
        ([won(30), won(), won(r1=4, r6=5), won(r4=4, r5=5)], {0, 2}),
    ],
)
def test_the_final_goes_by_fans_then_trophies_then_the_latest_trophy(winnings, finalists):
    for seed in SEEDS[:4]:
        assert set(after_round_seven(*winnings, seed=seed).state.finalists) == finalists


@pytest.mark.rules("CH-R17")
def test_a_complete_tie_is_drawn_for_and_the_draw_is_kept():
    states = [after_round_seven(won(30), won(), won(r6=7), won(r6=7), seed=seed).state for seed in SEEDS]
    assert {tuple(state.finalists) for state in states} == {(0, 2), (0, 3)}
    for state in states:
        assert (set(state.lots), state.lots[state.finalists[1]]) == ({2, 3}, 1)


@pytest.mark.rules("CH-55", "CH-56", "CH-57")
def test_finalists_only_remove_cards_and_the_finals_winner_wins_the_game():
    sitting = after_round_seven(won(20), won(), won(30, r6=7), won(5))
    sitting.state.players[2].deck *= 2
    assert (sitting.waiting_for(), kinds(sitting, 2)) == ([0, 2], {"remove", "ready"})
    assert play_round(sitting, 0)[0] == "Player 1 starts against Player 3."
    assert (sitting.is_over, GAME.ranks(sitting.state)) == (True, [1, 4, 2, 3])


@pytest.mark.rules("CH-R23")
def test_the_final_counts_as_round_seven_and_awards_nothing():
    lost = {"count": "lost-last-match", "at_least": 1}
    hero = printed("Hero", 4, on("revealed", do("fans"), for_each={"count": "round"}, provided=lost))
    sitting = after_round_seven(won(20), won(), won(19), pack=pack_with(hero))
    play_round(sitting, 2, strong="Hero", weak="Hero")
    steps = sitting.state.results[-1].account
    assert [step["text"].split(".")[0] for step in steps if step["piece"] == "♥"] == ["Hero wins fans: 7"]
    assert [sitting.state.players[seat].winnings for seat in (0, 2)] == [won(20, r7=0), won(19)]


@pytest.mark.rules("CH-58", "CH-85", "CH-R18")
@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize(("tokens", "winner"), [(0, 1), (1, 1), (2, 0)])
def test_two_sides_play_no_final_and_a_tie_goes_to_more_trophies(players, tokens, winner):
    sitting = give(skip_to(table(players), 7), won(tokens, r1=4, r2=4, r3=4), won(r4=1, r5=1, r6=1))
    sitting.state.trophies[6] = [10]
    play_round(sitting, 1)
    assert (sitting.is_over, len(sitting.state.results), sitting.state.winner) == (True, 1, winner)


@pytest.mark.rules("CH-59", "CH-86", "CH-R19", "CH-R20")
@pytest.mark.parametrize(
    ("players", "tokens", "match_winner", "winner"),
    [(2, 9, 1, 1), (2, 8, 1, None), (2, 12, 0, None), (2, 13, 0, 1), (1, 9, 1, 1), (3, 50, 1, None)],
)
def test_a_lead_of_eleven_after_the_trophy_ends_a_game_of_two_sides(players, tokens, match_winner, winner):
    sitting = give(table(players), won(), won(tokens))
    sitting.state.trophies[0] = [2, 2]
    play_round(sitting, match_winner)
    assert (sitting.state.winner, sitting.is_over) == (winner, winner is not None)


@pytest.mark.rules("CH-76", "CH-79", "CH-81", "CH-R6", "CH-R20")
def test_in_company_the_robot_follows_its_plan_and_keeps_nothing():
    sitting = table(3, pack=pack_with(printed("Hero", 4, on("revealed", do("fans")))), tiles=[2, 3, 4, 1])
    state, robot = sitting.state, sitting.state.players[3]
    for _round in range(7):
        assert (robot.task, robot.offer) == (Task.READY, [])
        play_round(sitting, 3, strong="Hero")
        assert (robot.winnings, names_of(sitting, robot.deck)) == (won(), ["Hero"])
    assert [fixture.table for fixture in state.fixtures if 3 in fixture.sides] == [1] * 7
    assert sum(len(player.winnings.trophies) for player in state.players) == 7
    play_round(sitting)
    assert (3 in state.finalists, len(GAME.ranks(state))) == (False, 3)


@pytest.mark.rules("CH-80")
def test_the_robots_deck_is_shuffled_and_a_cyborg_is_as_strong_as_the_round():
    seen = set()
    for seed in SEEDS:
        sitting = give(skip_to(table(1, seed), 6), won(), won(r5=1))
        play_matches(sitting)
        step = sitting.state.results[0].account[0]
        seen.add((step["text"].split()[2], step["piece"]))
    assert len(seen) > 2
    assert {power for name, power in seen if name == "Cyborg."} == {"6"}


@pytest.mark.rules("CH-E9", "CH-77", "CH-82", "CH-83", "CH-84", "CH-88", "CH-89", "CH-R22")
@pytest.mark.parametrize(
    ("difficulty", "kept", "new"), [(1, 4, 0), (2, 3, 1), (3, 2, 2), (4, 1, 3), (5, 0, 5)]
)
def test_each_difficulty_replaces_more_of_the_robots_cards(difficulty, kept, new):
    spare, deals = {card.name for card in GAME.house_pack.robot.replacements}, set()
    for seed in SEEDS:
        sitting = table(1, seed, difficulty=difficulty)
        names = names_of(sitting, sitting.state.players[1].deck)
        assert [n for n in names if n not in spare] == sorted(ROBOT_STARTERS[4 - kept :] + ["Cyborg"] * 4)
        assert (len(names), len(spare & set(names))) == (4 + kept + new, new)
        deals.add(tuple(names))
    assert (len(deals) > 1) == (new > 0)


@pytest.mark.rules("CH-78")
def test_trainers_bring_in_the_fifth_cyborg():
    sitting = table(3, trainers=True)
    assert names_of(sitting, sitting.state.players[3].deck) == sorted(ROBOT_STARTERS + ["Cyborg"] * 5)


@pytest.mark.rules("CH-87")
def test_the_solo_cards_can_be_drawn_with_the_replacements():
    sittings = [table(1, seed, difficulty=5, solo_cards=True) for seed in SEEDS]
    drawn = {name for each in sittings for name in names_of(each, each.state.players[1].deck)}
    robot = GAME.house_pack.robot
    assert drawn == {"Cyborg", *(card.name for card in robot.solo + robot.replacements)}


@pytest.mark.rules("CH-88", "CH-89")
@pytest.mark.parametrize("options", [{"difficulty": 4}, {"difficulty": 5}, {"solo_cards": True}])
def test_the_hardest_robots_are_for_solo_play(options):
    with pytest.raises(BadInput, match="players"):
        table(3, **options)


@pytest.mark.parametrize("players", range(9, 17))
def test_a_mega_tournament_doubles_the_box_and_repeats_no_opponent(players):
    state, beaches = table(players).state, (players + 1) // 2
    assert (len(level_cards(state)), len(state.players)) == (440, 2 * beaches)
    assert len({frozenset(fixture.sides) for fixture in state.fixtures}) == len(state.fixtures) == 7 * beaches
    for number, (dealt, box) in enumerate(zip(state.trophies, state.pack.trophies, strict=True), 1):
        assert len({e for f in state.fixtures if f.round == number for e in f.sides}) == 2 * beaches
        assert len(dealt) == beaches
        assert Counter(dealt) <= Counter(box * 2)


def test_a_mega_tournament_ends_with_the_usual_final():
    sitting = table(9)
    for _round in range(8):
        play_round(sitting, 4)
    assert (sitting.is_over, len(sitting.state.results), sitting.state.winner) == (True, 36, 4)
