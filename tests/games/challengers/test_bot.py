from itertools import combinations

import pytest

from common.chance import Chance
from games.challengers.beach import Beach, Todo
from games.challengers.bot_bench import strength
from games.challengers.bot_cards import Stack
from games.challengers.game import GAME
from games.challengers.match import Match
from games.challengers.state import Task
from tests.support.challengers import boost, move, names_of, number_of, on, pack_with, printed, table

HELPER = printed("Helper", 1, on("on-the-bench", boost(2, cards={"set": "Set 1"})))
SWEEPER = printed("Sweeper", 1, on("revealed", move("bench", "exhaust")))
PACK = pack_with(HELPER, SWEEPER)


def chosen(sitting, seed="bot"):
    return GAME.bot(GAME.view(sitting.state, 0), sitting.actions(0), Chance(seed))


def drafting(deck, offer=(), *, may_redraw=False):
    """With one pick left in round 7, or else ready to remove cards."""
    sitting = table(1, pack=PACK)
    player = sitting.state.players[0]
    player.deck, player.offer = (sorted(number_of(sitting, name) for name in some) for some in (deck, offer))
    player.round, player.picks_left, player.has_redrawn = 7, 1, not may_redraw
    player.task = Task.PICKING if offer else Task.TRIMMING
    return sitting


def picked(deck, offer):
    sitting = drafting(deck, offer)
    return names_of(sitting, [chosen(sitting)["pick"]])[0]


def test_a_helper_is_picked_only_for_a_deck_that_it_helps():
    assert picked(["Set 1 B4"] * 8, ["Helper", "Set 3 A3"]) == "Helper"
    assert picked(["Set 2 B4"] * 8, ["Helper", "Set 3 A3"]) == "Set 3 A3"


def test_a_full_bench_makes_a_name_that_it_has_worth_more_than_a_stronger_one():
    crowded = [f"Set {n} B4" for n in range(1, 7)] * 2 + ["Basic B5"] * 2
    assert picked(crowded, ["Set 1 B4", "Set 1 B5"]) == "Set 1 B4"
    assert picked(["Set 1 B4"] * 2, ["Set 1 B4", "Set 1 B5"]) == "Set 1 B5"


def test_it_redraws_only_a_poor_offer():
    assert "redraw" in chosen(drafting(["Starter 4"], ["Basic A1"], may_redraw=True))
    assert "pick" in chosen(drafting(["Starter 4"], ["Set 1 C11"], may_redraw=True))


def test_it_removes_a_weak_name_only_if_the_bench_could_overflow():
    strong = [f"Set {n} C11" for n in range(1, 7)] * 2
    sitting = drafting([*strong, "Starter 1"])
    assert chosen(sitting).get("remove") == number_of(sitting, "Starter 1")
    assert "ready" in chosen(drafting([*strong[:5], "Starter 1"]))


def test_it_clears_a_whole_seat_and_leaves_its_helper():
    bench = ["Helper", "Starter 1", "Starter 1", "Starter 2"]
    sitting = drafting([*bench, "Sweeper"])
    state, fixture = sitting.state, sitting.state.fixture_of(0)
    side = fixture.sides.index(0)
    halves = [state.half_of(entrant) for entrant in fixture.sides]
    halves[side].deck = [number_of(sitting, "Sweeper")]
    halves[side].bench = [number_of(sitting, name) for name in bench]
    state.players[0].task = Task.PLAYING
    state.beaches[fixture.number] = beach = Beach(halves, 7, [Todo("reveal", side)])
    Match(PACK.cards, beach, state.piles, Chance("match")).run()
    assert chosen(sitting)["send"] == number_of(sitting, "Starter 2")


def test_its_choices_owe_nothing_to_chance():
    sitting = table(1, pack=GAME.house_pack, trainers=True)
    while made := sitting.automatic_move([0]):
        assert made[0] != 0 or chosen(sitting, "another") == made[1]
        sitting.move(*made)


def test_the_cards_expected_before_an_overflow_are_near_those_of_every_order():
    deck = "aabcdefgh"
    # The single cards are alike, so an order is told by where the pair lies.
    orders = [["a" if place in pair else place for place in range(9)] for pair in combinations(range(9), 2)]
    # A card is revealed if those before it, less the one that may still be in play, fit six seats.
    most, least = (
        sum(len(set(order[: max(0, place - in_play)])) <= 6 for order in orders for place in range(9))
        / len(orders)
        for in_play in (1, 0)
    )
    expected = strength([Stack({}, deck.count(name), 0, 0, worth=1) for name in set(deck)])
    assert least < expected < most


@pytest.mark.parametrize("names", [6, 7])
def test_single_cards_of_up_to_seven_names_are_all_played(names):
    assert strength([Stack({}, 1, 0, 0, worth=2) for _name in range(names)]) == 2 * names
