from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

from common.chance import Chance
from games.core.telling import sides_after
from games.golden_cup.game import GAME
from games.golden_cup.match import Pitch, Slot, Squad, goals_in, play_match
from tests.support.golden_cup import (
    BLANK,
    arrange,
    card,
    change_pack,
    do,
    effect,
    enlist,
    everyones,
    finish_buying,
    goals,
    match,
    put,
    seen,
    start,
)
from tests.support.marks import exhaustive

FACES = ((6,), (5, 6), (4, 5, 6), (3, 4, 5, 6))
TOKENS = [-3, -2, -1, -1, 1, 2, 3, 4, 4, 4]


def full_teams(*cards, **options):
    """Seat 0's cards fill its slots from 4+ down. No base Champion is left to cost Fame."""
    game = start(**options)
    enlist(game, 0, *cards, *[BLANK] * (4 - len(cards)))
    enlist(game, 1, *[BLANK] * 4)
    for seat in (0, 1):
        put(game, seat, tokens=list(TOKENS))
    return game


def outcomes(game):
    """The slot from which each Attack shot, or "blocked"."""
    texts = [step["text"] for step in GAME.results(game.state)[-1].account if ": Attack" in step["text"]]
    return ["blocked" if "Blocked" in text else text.lower().split("slot ")[1][0] for text in texts]


@pytest.mark.rules("GC-39", "GC-59")
def test_the_bag_holds_both_teams_and_four_breaks_in_every_match():
    game = start()
    put(game, 1, tokens=[-3, 1, 1])
    for _round in range(2):
        assert match(game, ". B-3 A2 A4 B1", [6, 1]).bag == sorted(
            ["A-1", "A2", "A4", "B-3", "B1", "B1", *"...."]
        )
        assert everyones(game, "tokens") == [[-1, 2, 4], [-3, 1, 1]]


@pytest.mark.rules("GC-E4", "GC-E5", "GC-52")
def test_a_blocked_attack_spends_both_defenses_and_a_base_champion_then_scores():
    game = start()
    put(game, 0, tokens=[-2, -1, 4])
    match(game, ". A-2 A-1 B2 A4 B4", [3, 1])
    told = [step["text"] for step in GAME.results(game.state)[0].account]
    assert told[3] == "Player 2: Attack 2, −3 for Defense, makes −1. Blocked."
    assert "Slot 4+ rolls 3 and scores: 1–0" in told[4]
    steps = GAME.results(game.state)[0].account
    assert [sides_after(steps[:count])[0]["defense"] for count in (2, 3, 4)] == [[-2], [-2, -1], []]
    assert sides_after(steps[:5])[0]["drawn"] == {
        "token": 4,
        "value": 4,
        "shot": {"slot": 3, "dice": [3], "goal": True},
    }
    assert outcomes(game) == ["blocked", "4", "4"]
    assert (goals(game), everyones(game, "fame")) == ((1, 0), [5 - 1 + 3 + 1, 5 - 1])


@pytest.mark.rules("GC-44", "GC-45", "GC-46", "GC-47", "GC-48", "GC-53", "GC-R2")
@pytest.mark.parametrize(
    ("draws", "dice", "expected"),
    [
        ("A1 A2 A3 A4", [1] * 4, "1 2 3 4"),
        ("B-1 . . A4", [1], "3"),
        ("B-1 B-2 A4", [1], "1"),
        ("A4 B-1", [1], "4"),
        ("A-2 A4", [1], "4"),
        ("B-1 B4 A4", [6, 1], "4 3"),
        ("B-2 A2", [], "blocked"),
        ("B-3 B-2 A1 A4", [1], "blocked 4"),
        ("B-1 B-1 A4 A4", [6, 1], "2 4"),
        ("B-1 A4 A4 B-2 A4", [1, 1, 1], "3 3 1"),
    ],
)
def test_defense_waits_for_the_opponents_attacks_until_one_is_blocked_or_scores(draws, dice, expected):
    game = full_teams()
    match(game, draws, dice)
    assert outcomes(game) == expected.split()


@pytest.mark.rules("GC-R2")
def test_an_option_lets_a_miss_spend_defense():
    game = full_teams(spend_defense_on_miss=True)
    match(game, "B-1 A4 A4 B-2 A4", [1, 1, 1])
    assert outcomes(game) == ["3", "4", "2"]


@pytest.mark.rules("GC-13", "GC-50")
@pytest.mark.parametrize(("value", "least"), [(1, 6), (2, 5), (3, 4), (4, 3)])
def test_each_slot_scores_on_its_own_faces(value, least):
    for face in range(1, 7):
        game = start()
        put(game, 0, tokens=[value])
        match(game, f"A{value}", [face])
        assert goals(game) == (face >= least, 0)


@pytest.mark.rules("GC-50")
def test_the_faces_come_from_the_pack_and_need_not_be_the_highest():
    game = full_teams()
    change_pack(game, slot_faces=((1,), (1, 2), (1, 2, 5), (1, 2, 3)))
    match(game, "A1 A3 B4", [1, 5, 6])
    assert goals(game) == (2, 0)


@pytest.mark.rules("GC-48", "GC-R4")
@pytest.mark.parametrize("bonus", [1, 3])
def test_values_of_five_and_more_use_the_top_slot(bonus):
    game = full_teams(card(effect("you-attack", do("attack", bonus))))
    match(game, "A4 A1 B1", [1, 1, 1])
    assert outcomes(game) == ["4", str(1 + bonus), "1"]


@pytest.mark.rules("GC-49", "GC-50", "GC-51", "GC-79", "GC-84")
@pytest.mark.parametrize(("dice", "scored"), [([1, 2], 0), ([3, 1], 1), ([1, 3], 1), ([6, 6], 1)])
def test_only_the_shooter_rolls_its_extra_die_and_for_one_goal_at_most(dice, scored):
    game = full_teams(card(effect("shoots", do("dice"))))
    match(game, "A3 A4 B4", [1, *dice, 1])
    assert goals(game) == (scored, 0)


@pytest.mark.rules("GC-13", "GC-52")
def test_each_shot_from_an_empty_slot_costs_fame_but_a_blocked_attack_does_not():
    game = start()
    (number,) = enlist(game, 0, BLANK)
    put(game, 0, tokens=[1, 2, 3, 4])
    finish_buying(game)
    arrange(game, 0, None, number, None, None)
    match(game, "B-1 A1 A2 A3 A4 B4 B2", [1, 1, 6, 6, 6])
    assert (goals(game), seen(game, "fame")) == ((1, 2), 5 - 2)


@pytest.mark.rules("GC-54", "GC-R3")
def test_breaks_fill_spaces_and_the_token_on_the_last_space_is_played_out():
    game = full_teams()
    match(game, ". . . . A-1 A-1 A-2 A-3 A4 A4", [6])
    assert goals(game) == (1, 0)


@pytest.mark.rules("GC-56", "GC-57", "GC-58", "GC-E6")
@pytest.mark.parametrize(
    ("scout", "score", "gained"),
    [
        ("gold", (0, 0), [2, 2]),
        ("silver", (2, 2), [2, 2]),
        ("bronze", (1, 0), [4, 0]),
        ("silver", (3, 1), [6, 0]),
        ("gold", (3, 0), [8, 0]),
        ("gold", (1, 3), [0, 5]),
    ],
)
def test_a_win_pays_by_scout_and_margin_and_a_draw_pays_two(scout, score, gained):
    game = full_teams()
    put(game, 0, scout=scout)
    match(game, "A4 " * score[0] + "B4 " * score[1], [6] * sum(score))
    assert goals(game) == score
    assert [fame - 5 for fame in everyones(game, "fame")] == gained


@pytest.mark.rules("GC-61", "GC-R20")
def test_fame_stops_at_zero_and_a_base_champion_is_paid_for_before_its_goal_earns_any():
    game = start()
    enlist(game, 0, card(effect("you-score", do("fame"))))
    put(game, 0, fame=0, tokens=[1, 2])
    match(game, "A1 A2 B2 B4", [1, 6, 6, 6])
    assert seen(game, "fame") == 1


@pytest.mark.rules("GC-99", "GC-100", "GC-R18")
@pytest.mark.parametrize(
    ("when", "deed", "expected"),
    [
        ("you-defend", do("defense-per-token"), "4 4 2 blocked"),
        ("you-defend", do("defense-per-attack"), "4 4 2 1"),
        ("opponent-attacks", do("attack", -1), "4 3 2 1"),
    ],
)
def test_defensive_effects_against_none_one_and_two_defense_tokens(when, deed, expected):
    game = full_teams(card(effect(when, deed)))
    match(game, "A4 B4 A-1 B4 A-1 B4", [1] * (4 - expected.count("blocked")))
    assert outcomes(game) == expected.split()


@pytest.mark.rules("GC-42", "GC-80", "GC-R15")
def test_a_benched_champion_does_nothing_in_the_match():
    benched = [
        card(effect("you-attack", do("attack")), effect("opponent-attacks", do("attack", -1))),
        card(effect("you-defend", do("defense-per-token"), do("defense-per-attack"), do("fame"))),
        card(effect("you-score", do("fame")), effect("shoots", do("dice"), do("fame"))),
        card(effect("you-attack", do("fame")), effect("opponent-attacks", do("fame"))),
        card(effect("you-draw", do("fame"))),
    ]
    game = full_teams()
    enlist(game, 0, *benched)
    match(game, "A2 A-1 B4", [6, 6])
    assert (outcomes(game), seen(game, "fame")) == (["2", "3"], 5 + 2)


@pytest.mark.rules("GC-60", "GC-79", "GC-80", "GC-93")
@pytest.mark.parametrize(
    ("when", "times"),
    [
        ("shoots", 3),
        ("scores", 1),
        ("misses", 2),
        ("you-attack", 6),
        ("you-score", 3),
        ("opponent-attacks", 5),
        ("you-defend", 2),
        ("you-win", 1),
        ("you-draw", 0),
        ("you-lose", 0),
    ],
)
def test_each_trigger_in_a_match_fires_as_often_as_its_moment_comes(when, times):
    game = full_teams(card(effect(when, do("fame", 2), do("sponsor", -1))), in_round=5)
    match(game, "A4 A4 A4 A3 A2 B-1 A1 B4 B4 B3 A-1 B4 B2", [6, 1, 1, 6, 6, 6, 1, 1, 1, 1])
    assert goals(game) == (3, 1)
    assert (everyones(game, "fame"), everyones(game, "sponsors")) == ([5 + 5 + 2 * times, 5], [-times, 0])


@pytest.mark.parametrize(("draws", "sponsors"), [("A4", 1), ("A4 B4", 2), ("B4", 3)])
def test_a_result_sets_off_only_its_own_trigger(draws, sponsors):
    results = enumerate(["you-win", "you-draw", "you-lose"], 1)
    game = full_teams(card(*(effect(when, do("sponsor", amount)) for amount, when in results)))
    match(game, draws, [6] * len(draws.split()))
    assert seen(game, "sponsors") == sponsors


@pytest.mark.rules("GC-93")
def test_tokens_earned_in_a_match_are_chosen_before_the_next_round_begins():
    game = full_teams(card(effect("you-score", do("improve", token="attack"))))
    put(game, 0, tokens=[1, 2, 4])
    match(game, "A4 A2", [6, 6])
    for _goal in range(2):
        assert (game.state.round, game.waiting_for()) == (1, [0])
        game.move(0, game.actions(0)[-1])
    assert (game.state.round, seen(game, "tokens")) == (2, [1, 4, 4])


def side(tokens, dice=(1, 1, 1, 1), sure=None, **modifiers):
    return Squad("Side", tokens, [Slot(n, sure=slot == sure) for slot, n in enumerate(dice, 1)], **modifiers)


def exact_odds(sides, length, spend_on_miss):
    """Win, draw and loss for the first side, over every order of the bag and every roll."""

    def attack(who, token, waiting):
        own, other, against = sides[who], sides[1 - who], waiting[1 - who]
        value = token + own.attack + other.opposing_attack
        if against:
            value -= sum(other.defense_per_token - defense for defense in against) + other.defense_per_attack
        spent = (waiting[0], ()) if who == 0 else ((), waiting[1])
        if value <= 0:
            return [(1, spent, 0)]
        slot = own.slots[min(value, 4) - 1]
        miss = 0 if slot.sure else Fraction(6 - min(value, 4), 6) ** slot.dice
        return [(1 - miss, spent, 1 - 2 * who), (miss, spent if spend_on_miss else waiting, 0)]

    @cache
    def odds(bag, spaces, waiting, lead):
        if not bag or not spaces:
            return lead > 0, lead == 0, lead < 0
        total = [0, 0, 0]
        for who, token in set(bag):
            index = bag.index((who, token))
            if token > 0:
                branches = attack(who, token, waiting)
            elif token < 0:
                more = tuple(sorted((*waiting[who], token)))
                branches = [(1, (more, waiting[1]) if who == 0 else (waiting[0], more), 0)]
            else:
                branches = [(1, waiting, 0)]
            for chance, after, goal in branches:
                weight = Fraction(bag.count((who, token)), len(bag)) * chance
                later = odds(bag[:index] + bag[index + 1 :], spaces - 1, after, lead + goal)
                total = [so_far + weight * part for so_far, part in zip(total, later, strict=True)]
        return tuple(total)

    bag = [(who, token) for who in (0, 1) for token in sides[who].tokens] + [(0, 0)] * 4
    return odds(tuple(bag), length, ((), ()), 0)


def test_the_enumeration_agrees_with_sums_done_on_paper():
    # The Defense comes first half the time, and turns 4 faces into 1.
    assert exact_odds([side([4]), side([-3])], 9, False) == (Fraction(5, 12), Fraction(7, 12), 0)
    # The lone Attack is among the first two of five tokens.
    assert exact_odds([side([]), side([3])], 2, False) == (0, Fraction(4, 5), Fraction(1, 5))


@pytest.mark.rules("GC-39", "GC-43", "GC-46", "GC-50", "GC-53", "GC-54", "GC-R2", "GC-R18")
@pytest.mark.parametrize(
    ("sides", "length", "spend_on_miss"),
    [
        *exhaustive(([side([-1, 2, 4]), side([-1, 2, 4])], 9, False)),
        *exhaustive(([side([4, 4, 4]), side([-3, 3])], 9, False)),
        ([side([4, 4, 4]), side([-3, 3])], 9, True),
        ([side([1, 3], dice=(3, 1, 2, 1)), side([-1, 2, 4], sure=2)], 9, False),
        ([side([-1, -1, 3], attack=1, defense_per_token=1), side([-1, 4, 4], opposing_attack=-1)], 10, True),
        ([side([-1, 2, 3], defense_per_attack=2), side([4, 4], dice=(1, 1, 1, 2))], 9, False),
        ([side([-2, 3, 4, 4]), side([-1, 2])], 4, False),
    ],
    ids=["starting teams", "miss keeps", "miss spends", "dice", "modifiers", "per attack", "short field"],
)
@pytest.mark.exhaustive
def test_simulated_results_agree_with_the_exact_odds(sides, length, spend_on_miss):
    matches, chance, pitch = 6000, Chance("odds"), Pitch(length, FACES, spend_on_miss)
    leads = [
        own - other for own, other in (goals_in(play_match(sides, pitch, chance)) for _ in range(matches))
    ]
    counts = sum(lead > 0 for lead in leads), leads.count(0), sum(lead < 0 for lead in leads)
    for count, exact in zip(counts, exact_odds(sides, length, spend_on_miss), strict=True):
        assert abs(count / matches - exact) <= 3.5 * sqrt(exact * (1 - exact) / matches)
