from collections import Counter

import pytest

from common.errors import BadInput
from games.core.game import REFEREE
from games.golden_cup.game import GAME
from tests.support.golden_cup import (
    BLANK,
    PLAIN,
    act,
    arrange,
    change_pack,
    draw_hands,
    end_on,
    enlist,
    everyones,
    finish_buying,
    goalless_round,
    hand,
    kick_off,
    match,
    offered,
    play,
    put,
    seen,
    start,
    team,
    view,
)
from tests.support.playing import random_moves, sit_down


@pytest.mark.rules("GC-1")
@pytest.mark.parametrize(("players", "automas"), [(1, 1), (2, 0), (3, 1), (4, 0), (5, 1), (6, 0)])
def test_the_automa_makes_up_an_odd_number(players, automas):
    assert everyones(start(players), "automa") == [False] * players + [True] * automas


@pytest.mark.rules("GC-1")
@pytest.mark.parametrize("players", [0, 7])
def test_too_few_or_too_many_players_are_refused(players):
    with pytest.raises(BadInput, match="1 to 6 players"):
        sit_down(GAME, players)


@pytest.mark.rules("GC-5", "GC-6", "GC-7", "GC-8", "GC-9")
def test_everyone_starts_alike():
    game = start(4)
    alike = {"tokens": [-1, 2, 4], "scout": "bronze", "stadium": "bronze", "coins": 4, "fame": 5}
    for seat in range(4):
        assert {part: seen(game, part, seat) for part in alike} == alike
        assert (hand(game, seat, "deck"), team(game, seat)) == (["bronze"] * 3, [])


@pytest.mark.rules("GC-2", "GC-9")
def test_hands_are_dealt_at_random_out_of_the_bronze_deck():
    game = sit_down(GAME, 6)
    assert len({number for seat in range(6) for number in hand(game, seat)}) == 18
    left = {deck: len(pile.cards) for deck, pile in game.state.decks.items()}
    assert left == {"bronze": 36 - 18, "silver": 34, "gold": 32}
    assert len({number for seed in range(80) for number in hand(start(seed=str(seed)))}) == 36


@pytest.mark.rules("GC-10")
def test_each_player_keeps_one_of_two_supporters_of_their_own():
    game = sit_down(GAME, 6)
    dealt = [offered(game, "keep", seat) for seat in range(6)]
    assert [len(two) for two in dealt] == [2] * 6
    assert len({number for two in dealt for number in two}) == 12
    told = act(game, 0, keep=dealt[0][1])
    (kept,) = view(game, 0)["you"]["supporters"]
    assert kept["card"] == dealt[0][1]
    assert kept["name"] not in str([told, view(game), view(game, 1)])
    assert offered(game, "keep") == []


@pytest.mark.rules("GC-11", "GC-108")
@pytest.mark.parametrize(("players", "seats"), [(1, 2), (2, 2), (3, 4), (4, 4), (5, 6), (6, 6)])
def test_any_seat_can_be_dealt_any_tile_of_the_set(players, seats):
    deals = [sit_down(GAME, players, str(seed), PLAIN).state.tiles for seed in range(50)]
    tiles = list(range(1, seats + 1))
    assert all(sorted(deal) == tiles for deal in deals)
    assert [sorted(set(held)) for held in zip(*deals, strict=True)] == [tiles] * seats


@pytest.mark.rules("GC-3", "GC-12")
@pytest.mark.parametrize(("players", "fields"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_each_pair_has_a_field_with_four_break_tokens(players, fields):
    game, breaks = start(players), []
    while view(game)["round"] == 1:
        breaks.append(match(game).bag.count("."))
    assert breaks == [4] * fields


@pytest.mark.rules("GC-38")
def test_the_tiles_say_who_meets_whom_and_on_which_field():
    game = start(4, tiles=[3, 1, 4, 2])
    assert [view(game, seat)["you"]["opponent"] for seat in range(4)] == [3, 2, 1, 0]
    for _round in range(3):
        goalless_round(game)
    met = [tuple(side.entrant for side in result.sides) for result in GAME.results(game.state)]
    assert met == [(1, 2), (3, 0), (1, 0), (3, 2), (1, 3), (0, 2)]


@pytest.mark.rules("GC-14")
def test_six_rounds_are_followed_by_one_final():
    game = sit_down(GAME, 4, pack=PLAIN)
    rounds = [game.state.round for seat, _action in random_moves(game, 1) if seat == REFEREE]
    assert rounds[:13] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7]
    assert len(GAME.results(game.state)) == 13


@pytest.mark.rules("GC-15", "GC-16", "GC-32")
def test_a_round_is_setup_then_buying_then_matches_but_the_first_has_no_setup():
    game = start(4)
    assert (everyones(game, "task"), offered(game, "discard")) == (["buying"] * 4, [])
    for seat in (2, 0, 1):
        assert game.actions(REFEREE) == []
        act(game, seat, "finish")
    assert (game.waiting_for(), game.actions(REFEREE)) == ([3], [])
    act(game, 3, "finish")
    match(game)
    assert (view(game)["round"], game.waiting_for()) == (1, [])
    match(game)
    assert (view(game)["round"], everyones(game, "task")) == (2, ["setup"] * 4)
    assert game.waiting_for() == [0, 1, 2, 3]
    act(game, 3, "draw")
    assert seen(game, "task", 3) == "buying"


@pytest.mark.rules("GC-17", "GC-18")
@pytest.mark.parametrize("discards", range(4))
def test_in_round_setup_discards_are_replaced_from_the_scouts_deck(discards):
    game = start()
    before = hand(game)
    act(game, 0, develop="scout")
    goalless_round(game)
    for number in before[:discards]:
        act(game, 0, discard=number)
    draw_hands(game)
    assert hand(game)[: 3 - discards] == before[discards:]
    assert hand(game, 0, "deck") == ["bronze"] * (3 - discards) + ["silver"] * discards
    assert view(game)["round"] == 2


@pytest.mark.rules("GC-R10")
def test_each_deck_has_its_own_discards_which_return_only_when_it_runs_out():
    game = start()
    first, second, third = hand(game)
    bronze, silver = game.state.decks["bronze"], game.state.decks["silver"]
    silver.cards, silver.discards = [40], [41]
    put(game, 0, scout="silver")
    act(game, 0, "scout")
    act(game, 0, discard=first)
    act(game, 0, "draw")
    assert (hand(game), silver.discards) == ([second, third, 40], [41])
    act(game, 0, "scout")
    act(game, 0, discard=second)
    act(game, 0, discard=third)
    act(game, 0, "draw")
    assert hand(game) == [40, 41]
    assert bronze.discards == [first, second, third]


@pytest.mark.rules("GC-R28")
def test_hands_and_supporters_are_private_until_supporters_are_scored():
    game = start()
    number = play(game, BLANK)
    put(game, 0, hand=[35], fame=9, scout="gold")
    (supporter,) = view(game, 0)["you"]["supporters"]
    assert hand(game, 0, "name") == ["bronze 35"]
    put(game, 1, hand=[0])
    for other in (None, 1):
        shown = view(game, other)
        assert "bronze 35" not in str(shown)
        assert supporter["name"] not in str(shown)
        public = {"fame": 9, "scout": "gold", "stadium": "bronze", "coins": 4, "tokens": [-1, 2, 4]}
        assert public.items() <= shown["players"][0].items()
        assert [champion["card"] for champion in shown["players"][0]["champions"]] == [number]
    end_on(game, 10, 10)
    assert seen(game, "supporter")["name"] == supporter["name"]
    assert "bronze 35" not in str(view(game, 1))


@pytest.mark.rules("GC-R14")
def test_both_arrange_at_once_and_unseen_before_a_token_is_drawn():
    shown = []
    for slots in ([0, 1, None, None], [None, 1, None, 0]):
        game = start()
        cards = enlist(game, 0, BLANK, BLANK)
        enlist(game, 1, BLANK)
        finish_buying(game)
        assert game.waiting_for() == [0, 1]
        arrange(game, 0, *(None if index is None else cards[index] for index in slots))
        assert game.actions(REFEREE) == []
        shown.append((view(game), view(game, 1)))
    assert shown[0] == shown[1]


@pytest.mark.rules("GC-41", "GC-R14")
@pytest.mark.parametrize("size", range(7))
def test_no_card_is_benched_while_a_slot_is_empty(size):
    game = start()
    enlist(game, 0, *[BLANK] * size)
    finish_buying(game)
    while places := offered(game, "place"):
        act(game, 0, place=None if None in places else places[-1])
    slots = view(game, 0)["you"]["slots"]
    assert (len(slots), len(set(slots) - {None})) == (4, min(size, 4))
    assert len(team(game)) == size


@pytest.mark.rules("GC-25", "GC-40")
def test_champions_are_arranged_afresh_for_each_match():
    game = start()
    first, second = play(game, BLANK), play(game, BLANK)
    for slots, shooter in (([first, None, second, None], first), ([second, None, None, first], second)):
        finish_buying(game)
        assert offered(game, "place") == [first, second, None]
        arrange(game, 0, *slots)
        match(game, "A4", [1])
        assert f"Card {shooter} (slot 4+)" in GAME.results(game.state)[-1].account[0]["text"]


@pytest.mark.rules("GC-43", "GC-54", "GC-R3")
@pytest.mark.parametrize(("number", "length"), list(enumerate([9, 10, 11, 12, 13, 14], 1)))
def test_play_stops_at_the_rounds_own_space(number, length):
    game = start(in_round=number)
    for seat in (0, 1):
        put(game, seat, tokens=[-2, -1, 1, 2, 3, 4])
    game.move(REFEREE, kick_off(game))
    assert len(GAME.results(game.state)[0].account) == length


@pytest.mark.rules("GC-55")
def test_play_stops_sooner_when_the_bag_is_empty():
    game = start()
    change_pack(game, field_lengths=(20, 21, 22, 23, 24, 25))
    game.move(REFEREE, kick_off(game))
    pieces = Counter(step["piece"] for step in GAME.results(game.state)[0].account)
    assert pieces == {"–": 4, "−1": 2, "2": 2, "4": 2}


@pytest.mark.rules("GC-1", "GC-11")
@pytest.mark.parametrize(
    ("players", "tiles"), [(3, [1, 2, 3]), (2, [3, 1, 2]), (1, [1]), (8, [1, 2, 3, 4, 5, 6, 7, 8])]
)
def test_tiles_that_are_not_a_set_of_two_four_or_six_are_refused(players, tiles):
    with pytest.raises((BadInput, ValueError)):
        sit_down(GAME, players, tiles=tiles)


@pytest.mark.rules("GC-7")
def test_the_four_coins_are_there_before_a_supporter_is_kept():
    assert everyones(sit_down(GAME, 2), "coins") == [4, 4]
