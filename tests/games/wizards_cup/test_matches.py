"""Teams, orders, swaps, tokens and results, through the game's own actions."""

import pytest

from common.errors import BadInput
from common.options import read_options
from games.core.game import REFEREE, SideResult
from games.core.telling import sides_after
from games.wizards_cup.game import GAME
from games.wizards_cup.options import WizardsOptions
from games.wizards_cup.scoring import is_final_score, winning_side
from tests.support.playing import sit_down
from tests.support.wizards_cup import HOUSE, Match

# In the plain pack the higher number wins, and the same five in the same order win the round together.
STRONG, WEAK = [10, 11, 12, 13, 14, 15], [5, 6, 7, 8, 9, 0]
WEAK_AND_HEAVIER = [5, 6, 7, 8, 9, 3]


def numbers(cards):
    return [card["card"] for card in cards]


def result_of(match):
    (result,) = GAME.results(match.state)
    return result


@pytest.mark.rules("WZ-1")
@pytest.mark.parametrize("players", [1, 3])
def test_the_game_is_for_two(players):
    with pytest.raises(BadInput):
        sit_down(GAME, players)


@pytest.mark.rules("WZ-7")
def test_each_team_starts_with_a_random_card_that_everyone_sees():
    pairs = []
    for seed in range(150):
        match = Match(seed=str(seed))
        pairs.append([player["drawn"]["card"] for player in match.view()["players"]])
        assert numbers(match.view(1)["you"]["team"]) == pairs[-1][1:]
    assert {card for pair in pairs for card in pair} == set(range(18))
    assert 0 < sum(first == second for first, second in pairs) < 25  # each has a set of their own


@pytest.mark.rules("WZ-8", "WZ-9")
def test_five_more_are_chosen_in_secret_and_twelve_are_left():
    match = Match()
    seen = match.view(), match.view(1), match.sitting.actions(1)
    for left in (17, 16, 15, 14, 13):
        assert (len(match.offered(0, "choose")), match.offered(0, "confirm")) == (left, [])
        assert match.move(0, choose=match.offered(0, "choose")[0]) == []
    assert (match.view(), match.view(1), match.sitting.actions(1)) == seen
    you = match.view(0)["you"]
    assert (len(you["team"]), len(you["reserve"]), match.offered(0, "choose")) == (6, 12, [])
    assert match.move(0, confirm=True) == ["Player 1 has chosen a team."]


def test_choices_can_be_taken_back_but_the_random_card_cannot():
    match = Match()
    drawn, (first, second, third) = match.view(0)["you"]["team"], match.offered(0, "choose")[:3]
    for card in (first, second, third):
        match.move(0, choose=card)
    match.move(0, take_back=third)
    assert numbers(match.view(0)["you"]["team"])[1:] == [first, second]
    match.move(0, restart=True)
    assert (match.view(0)["you"]["team"], match.offered(0, "take_back")) == (drawn, [])


@pytest.mark.rules("WZ-10", "WZ-11", "WZ-R13")
def test_five_are_played_in_the_order_given_and_even_the_random_card_may_wait():
    match = Match().choose(WEAK, STRONG)
    match.move(0, next=5)
    match.move(0, take_back=5)
    match.play([9, 0, 7, 6, 8], STRONG[:5])
    duels = match.view()["last_round"]["duels"]
    assert [duel["sides"][0]["wizard"]["card"] for duel in duels] == [9, 0, 7, 6, 8]


def test_an_unlisted_move_is_refused_with_the_hint():
    with pytest.raises(BadInput, match="Choose card 1 of 5"):
        Match().choose(WEAK, STRONG).move(0, next=17)


@pytest.mark.rules("WZ-6", "WZ-40", "WZ-45")
def test_two_tokens_win_the_game():
    match = Match().choose(WEAK, STRONG).play(WEAK[:5], STRONG[:5])
    assert (match.tokens, GAME.results(match.state)) == ([0, 1], [])
    match.play(WEAK[:5], STRONG[:5])
    assert result_of(match).sides == (SideResult(0, 0), SideResult(1, 2))
    assert (match.sitting.is_over, GAME.ranks(match.state), result_of(match).games) == (True, [2, 1], ())


def test_the_account_has_a_heading_for_each_round_and_a_step_for_each_duel():
    account = result_of(Match().game(WEAK, STRONG)).account
    assert [step["side"] for step in account] == [None, 1, 1, 1, 1, 1, 1] * 2 + [1]
    assert [step["text"] for step in account[6:8]] == ["Player 2 takes a Victory token.", "Round 2 begins."]
    assert account[-1]["text"] == "Player 2 wins the game 2–0."
    duel = [(side["wizard"]["name"], side["won"], side["tokens"]) for side in sides_after(account[:9])]
    assert duel == [("W5", False, 0), ("W10", True, 1)]
    assert account[1]["text"] == "Player 2’s W10 beats Player 1’s W5: Value 10 against 5."


@pytest.mark.rules("WZ-42", "WZ-43", "WZ-R13", "WZ-R14")
def test_one_card_may_be_swapped_even_the_random_one_and_it_may_return():
    ana, ben = [10, 5, 6, 7, 8, 0], [9, 5, 6, 7, 8, 0]
    match = Match().choose(ana, ben).play(ana[:5], ben[:5])
    assert match.offered(0, "swap_out") == ana
    match.move(0, swap_out=10)
    assert match.offered(0, "swap_in") == [1, 2, 3, 4, 9, *range(11, 18)]
    match.move(0, swap_in=1)
    assert (numbers(match.view(0)["you"]["team"]), match.sitting.actions(0)) == ([1, *ana[1:]], [])
    match.play([1, 5, 6, 7, 8], ben[:5])
    assert match.view()["last_round"]["discards"] == [["W8", "W7", "W6", "W5", "W1"], []]
    match.move(0, swap_out=1)
    assert 10 in match.offered(0, "swap_in")


@pytest.mark.rules("WZ-R14")
def test_nobody_can_tell_a_swap_from_keeping_the_team():
    def as_seen(*moves):
        match = Match().choose(WEAK, STRONG).play(WEAK[:5], STRONG[:5])
        return [(match.move(0, **move), match.view(), match.view(1)) for move in moves]

    assert as_seen({"swap_out": 5}, {"swap_in": 17}) == as_seen({"keep": True}, {"confirm": True})


@pytest.mark.rules("WZ-44")
def test_the_next_round_waits_for_both_players():
    match = Match().choose(WEAK, STRONG).play(WEAK[:5], STRONG[:5])
    for seat in (1, 0):
        assert match.sitting.actions(REFEREE) == []
        match.move(seat, keep=True)
        match.move(seat, confirm=True)
    match.referee()
    assert (match.offered(0, "next"), match.offered(1, "next")) == (WEAK, STRONG)


@pytest.mark.rules("WZ-R17")
def test_discards_are_public_and_unplayed_cards_never_are():
    match = Match().game(WEAK, STRONG)
    public = str([match.view(), match.account, result_of(match)])
    assert match.view()["last_round"]["discards"] == [["W9", "W8", "W7", "W6", "W5"], []]
    assert [card for card in WEAK + STRONG if f"W{card}" not in public] == [0, 11, 12, 13, 14, 15]


ONE_BIG = [5, 6, 7, 8, 9, 14]
WITH_IT, WITHOUT_IT = ONE_BIG[1:], ONE_BIG[:5]


@pytest.mark.rules("WZ-E10", "WZ-41")
def test_a_round_that_both_win_at_one_nil_ends_the_game_two_one():
    match = Match().choose(ONE_BIG, ONE_BIG).play(WITH_IT, WITHOUT_IT).play(WITH_IT, WITH_IT)
    assert result_of(match).sides == (SideResult(0, 2), SideResult(1, 1))
    assert match.view()["last_game"]["teams"] == []


@pytest.mark.rules("WZ-E11", "WZ-6", "WZ-46", "WZ-47", "WZ-R12", "WZ-R15", "WZ-R16", "WZ-R17")
@pytest.mark.parametrize(("waiting", "total", "places"), [(6, 30, (1, 2)), (3, 27, (None, None))])
def test_at_two_all_the_lower_total_wins_and_equal_totals_share(waiting, total, places):
    deck = [0, 1, 2, 10, 11]
    match = Match().game([*deck, 3], [*deck, waiting])
    assert result_of(match).sides == (
        SideResult(0, 2, place=places[0], details={"total_value": 27}),
        SideResult(1, 2, place=places[1], details={"total_value": total}),
    )
    assert GAME.ranks(match.state) == [place or 1 for place in places]
    assert [numbers(team["cards"]) for team in match.view()["last_game"]["teams"]] == [
        sorted([*deck, card]) for card in (3, waiting)
    ]


@pytest.mark.rules("WZ-46", "WZ-R15")
def test_the_tiebreak_counts_the_team_as_it_stands_after_a_swap():
    match = Match().choose(WEAK, WEAK_AND_HEAVIER).play(WEAK[:5], WEAK[:5])
    match.move(0, swap_out=0)
    match.move(0, swap_in=4)
    sides = result_of(match.play(WEAK[:5], WEAK[:5])).sides
    assert [(side.details["total_value"], side.place) for side in sides] == [(39, 2), (38, 1)]


@pytest.mark.rules("WZ-R16")
def test_where_a_winner_is_needed_a_shared_game_is_followed_by_a_new_one():
    match = Match(needs_winner=True).game(WEAK, WEAK)
    assert (GAME.results(match.state), match.tokens, len(match.offered(0, "choose"))) == ([], [0, 0], 17)
    result = result_of(match.game(STRONG, WEAK))
    assert result.sides == (SideResult(0, 2), SideResult(1, 0))
    assert result.account[-8]["text"] == "Game 2, round 2 begins."


def test_the_tenth_shared_game_in_a_row_is_settled_by_lot():
    match = Match(needs_winner=True)
    for _game in range(10):
        assert not match.sitting.is_over
        match.game(WEAK, WEAK)
    assert {side.place for side in result_of(match).sides} == {1, 2}
    assert "by lot" in result_of(match).account[-1]["text"]


def test_a_best_of_three_counts_games_won_and_skips_shared_ones():
    match = Match(best_of=3).game(WEAK, STRONG).game(WEAK, WEAK).game(WEAK, WEAK_AND_HEAVIER)
    assert GAME.results(match.state) == []
    result = result_of(match.game(STRONG, WEAK))
    assert (result.sides, result.games) == ((SideResult(0, 2), SideResult(1, 1)), ((0, 2), None, (2, 0)))


def test_a_best_of_three_stops_at_two_games_to_nil():
    result = result_of(Match(best_of=3).game(WEAK, STRONG).game(WEAK, STRONG))
    assert [side.score for side in result.sides] == [0, 2]


@pytest.mark.parametrize("games", [-1, 0, 2])
def test_best_of_is_odd_and_positive(games):
    with pytest.raises(BadInput, match="best_of"):
        read_options(WizardsOptions, {"best_of": games})


@pytest.mark.rules("WZ-6", "WZ-R12")
def test_the_final_scores():
    final = {(a, b) for a in range(-1, 5) for b in range(-1, 5) if is_final_score([a, b])}
    assert final == {(2, 0), (2, 1), (2, 2), (1, 2), (0, 2)}
    assert not any(map(is_final_score, ([], [2], [2, 0, 0])))


@pytest.mark.parametrize(
    ("tokens", "totals", "winner"),
    [
        ((1, 2), None, 1),
        ((2, 1), (40, 20), 0),
        ((2, 2), (30, 27), 1),
        ((2, 2), (27, 27), None),
        ((2, 2), None, None),
        ((1, 0), None, None),
    ],
)
def test_the_winning_side(tokens, totals, winner):
    assert winning_side(tokens, totals) == winner


def paused_at_the_ferry_keeper():
    def team(*names):
        return [list(HOUSE).index(name) for name in names]

    rest = team("Kiln Warden", "Ember Widow", "Tide Turner", "Harbour Sentry")
    ana, ben = team("Ferry Keeper") + rest + team("Dawn Herald"), team("Elder Yew") + rest + team("Last Echo")
    return Match(GAME.house_pack).choose(ana, ben).play(ana[:5], ben[:5])


@pytest.mark.rules("WZ-22")
@pytest.mark.parametrize(("use", "fighter"), [(True, "Dawn Herald"), (False, "Ferry Keeper")])
def test_a_may_power_pauses_the_round_for_its_owner(use, fighter):
    match = paused_at_the_ferry_keeper()
    assert (match.sitting.waiting_for(), match.sitting.actions(REFEREE)) == ([0], [])
    assert match.view(0)["hint"].startswith("Ferry Keeper. On entering, you may")
    assert "Dawn Herald" not in str([match.view(), match.account, match.view(1)["table"]])
    match.move(0, use=use)
    match.referee()
    assert match.view()["last_round"]["duels"][0]["sides"][0]["wizard"]["name"] == fighter


def test_the_bot_gives_the_packs_default_answer():
    assert paused_at_the_ferry_keeper().sitting.automatic_move([0])[1]["use"] is True


@pytest.mark.exhaustive
def test_the_bot_learns_which_cards_of_a_pack_are_strong():
    match = Match()
    while match.offered(0, "choose"):
        match.sitting.move(*match.sitting.automatic_move([0]))
    assert {15, 16, 17} <= set(numbers(match.view(0)["you"]["team"]))  # which beat all the others


@pytest.mark.parametrize(("half_made", "finish"), [({"swap_out": 5}, "swap_in"), ({"keep": True}, "confirm")])
def test_the_bot_can_take_over_in_the_middle_of_a_swap(half_made, finish):
    match = Match().choose(WEAK, STRONG).play(WEAK[:5], STRONG[:5])
    match.move(0, **half_made)
    assert finish in match.sitting.automatic_move([0])[1]
