import pytest

from games.core.game import REFEREE
from games.golden_cup.game import GAME
from tests.support.golden_cup import (
    BLANK,
    act,
    arrange,
    card,
    do,
    effect,
    end_on,
    enlist,
    everyones,
    finalists,
    goalless_round,
    hand,
    icons,
    kick_off,
    match,
    next_round,
    offered,
    play,
    put,
    seen,
    start,
    support,
    view,
)

SURE = card(effect("shoots", do("score")))


def kicks(game):
    """Who took each penalty, and from which slot."""
    result = GAME.results(game.state)[-1]
    return " ".join(
        "AB"[result.sides[step["side"]].entrant] + step["text"].lower().split("slot ")[1][0]
        for step in result.account
        if step["piece"] == "Pen"
    )


def with_teams(*decks, seed="1"):
    game = start(len(decks), seed=seed)
    for seat, letters in enumerate(decks):
        enlist(game, seat, *(card(deck={"b": "bronze", "s": "silver", "g": "gold"}[x]) for x in letters))
    return game


@pytest.mark.rules("GC-62", "GC-63", "GC-64", "GC-65", "GC-81")
def test_the_total_adds_champions_the_finance_track_and_the_supporter_only_after_round_six():
    game = start(in_round=5)
    play(game, card(effect("end", do("fame", 7)), effect("income", do("coins", 3)), icons="Magic Magic"))
    play(game, card(effect("end", do("fame", -1))))
    support(game, 0, effect("end", do("fame", 5), for_each=icons("Magic")))
    next_round(game)
    assert everyones(game, "fame") == [7, 7]
    goalless_round(game)
    assert everyones(game, "fame") == [9 + (7 - 1) + 3 + 10, 9 + 2]


@pytest.mark.rules("GC-64", "GC-R12")
def test_the_last_income_counts_what_was_gained_in_round_six():
    game = start(in_round=6)
    play(game, card(effect("played", do("sponsor")), effect("you-draw", do("sponsor", 2))))
    act(game, 0, develop="stadium")
    goalless_round(game)
    assert (seen(game, "coins"), seen(game, "fame")) == (5 + 1 + 2, 5 + 2 + 4)


@pytest.mark.rules("GC-66", "GC-72", "GC-R24")
def test_the_best_two_play_the_final_however_far_apart_and_its_winner_wins():
    game = end_on(start(4), 11, 40, 10, 12)
    assert (finalists(game), game.is_over) == ({1, 3}, False)
    match(game, "D4", [6])
    assert (game.is_over, GAME.ranks(game.state), view(game)["winner"]) == (True, [3, 2, 4, 1], "Player 4")


@pytest.mark.rules("GC-67")
@pytest.mark.parametrize(("better", "worse"), [("bbb", "gg"), ("gbb", "sss"), ("gsb", "gbb")])
def test_a_tie_goes_to_more_champions_then_more_gold_then_more_silver(better, worse):
    assert finalists(end_on(with_teams("", better, worse, "ggggg"), 20, 10, 10, 9)) == {0, 1}
    assert finalists(end_on(with_teams("", worse, better, "ggggg"), 20, 10, 10, 9)) == {0, 2}


@pytest.mark.rules("GC-R16")
def test_a_discarded_champion_is_no_help_in_a_tie():
    game = with_teams("g", "s", "")
    play(game, card(effect("played", do("discard-champion"))))
    assert finalists(end_on(game, 10, 10, 20)) == {1, 2}


@pytest.mark.rules("GC-67", "GC-R25")
@pytest.mark.parametrize(
    ("decks", "totals", "pairs"),
    [
        (["", "", "", ""], [20, 10, 10, 9], {(0, 1), (0, 2)}),
        (["b", "b", "b", ""], [10] * 4, {(0, 1), (0, 2), (1, 2)}),
        (["b", "b", "b", "s"], [10] * 4, {(0, 3), (1, 3), (2, 3)}),
        (["b", "g", "", "s"], [10] * 4, {(1, 3)}),
    ],
)
def test_chance_picks_only_among_those_level_on_the_whole_chain(decks, totals, pairs):
    games = [end_on(with_teams(*decks, seed=str(seed)), *totals) for seed in range(16)]
    assert {tuple(sorted(finalists(game))) for game in games} == pairs


@pytest.mark.rules("GC-68")
def test_two_level_leaders_need_no_tiebreak():
    game = end_on(with_teams("ggg", "", "ggg", ""), 10, 11, 10, 11)
    assert (finalists(game), game.state.lots) == ({1, 3}, {})


@pytest.mark.rules("GC-69", "GC-123")
@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize(("totals", "ranks"), [((16, 10), [1, 2]), ((10, 16), [2, 1])])
def test_between_two_a_lead_of_six_wins_outright_and_five_does_not(players, totals, ranks):
    game = end_on(start(players), *totals)
    assert (game.is_over, GAME.ranks(game.state)) == (True, ranks[:players])
    assert view(game)["winner"] == seen(game, "name", ranks.index(1))
    assert not end_on(start(players), *(min(total, 15) for total in totals)).is_over


@pytest.mark.rules("GC-R24")
@pytest.mark.parametrize(("lead", "late", "over"), [(20, 15, False), (0, 6, True)])
def test_the_lead_is_judged_only_on_the_full_totals(lead, late, over):
    game = start(in_round=5)
    put(game, 0, fame=5 + lead)
    support(game, 1, effect("end", do("fame", late // 3), for_each={"count": "tokens"}))
    next_round(game)
    assert game.waiting_for() == [0, 1]
    goalless_round(game)
    assert game.is_over == over


@pytest.mark.rules("GC-70", "GC-71", "GC-R26")
def test_the_final_follows_at_once_and_is_played_to_the_last_space():
    game = start()
    for seat in (0, 1):
        put(game, seat, tokens=[-2, -1, 1, 2, 3, 4], hand=hand(game, seat)[:1])
    end_on(game, 10, 10)
    assert (game.waiting_for(), everyones(game, "cards_in_hand")) == ([], [1, 1])
    while not game.is_over:
        game.move(REFEREE, kick_off(game))
    assert sum(step["piece"] != "Pen" for step in GAME.results(game.state)[-1].account) == 14


@pytest.mark.rules("GC-71", "GC-R26")
def test_effects_work_in_the_final_but_fame_stands_still():
    game = start()
    enlist(game, 0, card(effect("shoots", do("dice"), do("fame", 3)), effect("you-win", do("fame"))))
    match(end_on(game, 10, 12), "B-1 A2 A4 B2", [6, 1, 6, 1])
    assert (everyones(game, "fame"), GAME.ranks(game.state)) == ([10, 12], [1, 2])


@pytest.mark.rules("GC-73", "GC-R27")
def test_after_a_drawn_final_both_arrange_again_and_penalties_use_only_shooting_effects():
    game = start()
    (shooter,) = enlist(game, 0, card(effect("shoots", do("dice"))))
    (keeper,) = enlist(game, 1, card(effect("opponent-attacks", do("attack", -3))))
    end_on(game, 12, 10)
    arrange(game, 0, None, None, None, shooter)
    match(game, "B4 A4 B-1", [6, 1, 6])
    assert [offered(game, "place", seat) for seat in (0, 1)] == [[shooter, None], [keeper, None]]
    arrange(game, 0, shooter, None, None, None)
    assert game.actions(REFEREE) == []
    match(game, dice=[1, 3, 2])
    sides = GAME.results(game.state)[-1].sides
    assert [(side.entrant, side.score, side.penalties) for side in sides] == [(0, 1, 1), (1, 1, 0)]
    assert (GAME.ranks(game.state), everyones(game, "fame")) == ([1, 2], [12, 10])


@pytest.mark.rules("GC-74", "GC-75", "GC-76", "GC-R27")
@pytest.mark.parametrize(
    ("totals", "dice", "taken", "ranks"),
    [
        ((12, 10), [3, 2], "A4 B4", [1, 2]),
        ((10, 12), [2, 3], "B4 A4", [1, 2]),
        ((10, 12), [3, 6, 4, 3], "B4 A4 B3 A3", [2, 1]),
        ((12, 10), [1, 2, 4, 4, 4, 1, 5, 1, 3, 3, 3, 4], "A4 B4 A3 B3 A2 B2 A1 B1 A4 B4 A3 B3", [2, 1]),
    ],
)
def test_penalties_go_down_the_slots_in_pairs_until_only_one_scores(totals, dice, taken, ranks):
    game = end_on(start(), *totals)
    match(game)
    match(game, dice=dice)
    assert (kicks(game), game.is_over, GAME.ranks(game.state)) == (taken, True, ranks)


@pytest.mark.rules("GC-R27")
def test_a_shoot_out_that_nobody_can_miss_is_settled_by_chance():
    winners = set()
    for seed in range(10):
        game = start(seed=str(seed))
        for seat in (0, 1):
            enlist(game, seat, *[SURE] * 4)
        match(end_on(game, 12, 10))
        game.move(REFEREE, kick_off(game))
        winners.add(view(game)["winner"])
    assert winners == {"Player 1", "Player 2"}


@pytest.mark.rules("GC-R27")
def test_one_slot_that_can_miss_is_enough_for_a_real_shoot_out():
    game = start()
    enlist(game, 0, *[SURE] * 3, BLANK)
    enlist(game, 1, *[SURE] * 4)
    match(end_on(game, 12, 10))
    match(game, dice=[6, 5])
    assert (len(kicks(game).split()), GAME.ranks(game.state)) == (16, [2, 1])
