import pytest

from games.challengers.effects import Effect
from games.challengers.wording import effect_text
from tests.support.challengers import SIX_NAMES, WALL, Bout, attacking, boost, card, do, holding, move, on

FAN = do("fans")
MIXED = [
    card(1, name="Ant", set="X", level="starter"),
    card(1, name="Ant", set="X", level="starter"),
    card(2, name="Bee", set="Y"),
    card(5, name="Cow", set="X", level="B"),
    card(7, name="Doe", set="Z", level="C"),
]


def opening(*deeds, deck=(), other=(), pile=(), effect=None, **fields):
    """The opponent, unless given a deck, has none, so the match ends once the effect is over."""
    hero = card(20, on("revealed", *deeds, **effect or {}))
    return Bout({"deck": [hero, *deck], **fields}, other or [], pile=pile)


def test_a_holder_reacts_to_each_card_that_attacks_it():
    bout = Bout([card(2, on("attacked", do("power"), FAN))], [2, 2, 2])
    assert (bout.first.fans, len(bout.second.deck), bout.beach.winner) == (2, 1, 1)


@pytest.mark.parametrize(
    ("wanted", "moved"),
    [
        ({"set": "X"}, [1, 1, 5]),
        ({"level": "B"}, [5]),
        ({"level": "starter"}, [1, 1]),
        ({"name": "Bee"}, [2]),
        ({"power": 5}, [5]),
        ({"at_most": 2}, [1, 1, 2]),
        ({"at_most": 0}, []),
        ({"at_least": 5}, [5, 7]),
        ({"lowest": True}, [1, 1]),
        ({"lowest": True, "at_least": 2}, [2]),
    ],
)
def test_a_filter_picks_out_its_cards(wanted, moved):
    bout = opening(move("bench", "exhaust", every=True, cards=wanted), bench=MIXED)
    assert bout.powers(bout.first.exhaust) == moved


@pytest.mark.parametrize(
    ("count", "times"),
    [
        ({"count": "cards", "zone": "bench"}, 5),
        ({"count": "cards", "zone": "bench", "cards": {"set": "X"}}, 3),
        ({"count": "cards", "zone": "deck"}, 2),
        ({"count": "cards", "zone": "exhaust"}, 3),
        ({"count": "cards", "zone": "attack"}, 1),
        ({"count": "cards", "zone": "deck", "whose": "opponent"}, 4),
        ({"count": "empty-seats"}, 2),
        ({"count": "empty-seats", "whose": "opponent"}, 6),
        ({"count": "different-sets"}, 3),
        ({"count": "different-powers"}, 4),
        ({"count": "fans"}, 11),
        ({"count": "fans", "per": 3}, 3),
        ({"count": "fans", "most": 4}, 4),
        ({"count": "fans", "whose": "opponent"}, 0),
        ({"count": "trophies"}, 2),
        ({"count": "trophies", "whose": "opponent"}, 3),
        ({"count": "round"}, 6),
        ({"count": "lost-last-match"}, 1),
    ],
)
def test_a_bonus_is_given_for_each_thing_counted(count, times):
    hero = card(0, on("revealed", do("power", 2), for_each=count))
    own = {"deck": [hero, 0, 0], "bench": MIXED, "exhaust": [1, 1, 1], "fans": 11, "trophies": 2}
    other = {"deck": [WALL, 1, 1, 1, 1], "trophies": 3}
    assert Bout(other, {**own, "lost_last_match": True}, round_number=6).match.total(1) == 2 * times


@pytest.mark.parametrize(
    ("limits", "met_by"),
    [
        ({"at_most": 0}, [0]),
        ({"at_least": 2}, [2, 3]),
        ({"at_most": 2}, [0, 1, 2]),
        ({"at_least": 1, "at_most": 2}, [1, 2]),
    ],
)
def test_a_condition_limits_a_count(limits, met_by):
    hero = card(0, on("revealed", do("power"), provided={"count": "fans", **limits}))
    assert [fans for fans in range(4) if holding(hero, fans=fans)] == met_by


@pytest.mark.parametrize(
    ("during", "powers"), [("always", (3, 3)), ("attack", (3, 1)), ("possession", (1, 3))]
)
def test_a_bonus_may_be_for_attack_or_possession_alone(during, powers):
    hero, helper = (
        card(1, on("revealed", do("power", 2, during=during))),
        card(1, on("on-the-bench", boost(2, during=during))),
    )
    assert (attacking(hero), holding(hero)) == powers
    assert (attacking(1, bench=[helper]), holding(1, bench=[helper])) == powers


def test_a_bonus_for_the_next_card_goes_to_that_card_alone():
    hero = card(1, on("revealed", do("power", 3, gives="next")))
    assert [attacking(hero, *[1] * more) for more in range(3)] == [1, 5, 6]


def test_an_immediate_bonus_for_matching_cards_goes_to_those_already_revealed():
    assert attacking(1, 1, 3, card(2, on("revealed", boost(10, cards={"power": 1}))), 1) == 28


@pytest.mark.rules("CH-70")
def test_a_card_may_double_its_bonuses_but_not_its_base():
    hero = card(3, on("always", do("double")), on("revealed", do("power")))
    assert holding(hero, bench=[card(1, on("on-the-bench", boost(2)))]) == 3 + 2 * (1 + 2)


def test_a_counted_base_power_is_what_filters_see():
    hero = card(0, on("always", do("base"), for_each={"count": "fans"}))
    helper = card(1, on("on-the-bench", boost(10, cards={"power": 4})))
    assert [holding(hero, fans=fans, bench=[helper]) for fans in (3, 4)] == [3, 14]


@pytest.mark.rules("CH-70")
@pytest.mark.parametrize(("names", "copies", "winner"), [(4, 0, 0), (4, 1, 0), (5, 0, 1)])
def test_a_wide_name_needs_two_seats(names, copies, winner):
    wide = card(1, on("always", do("two-seats")))
    bout = Bout({"deck": [wide, WALL], "bench": SIX_NAMES[:names] + [wide] * copies}, [2])
    assert bout.beach.winner == winner


def test_a_card_may_lose_the_match_at_once():
    bout = Bout([card(9, on("revealed", do("lose"), FAN), name="100% Dud")], [1])
    assert (bout.beach.winner, bout.first.fans, len(bout.second.deck)) == (1, 0, 1)


def test_a_card_may_go_elsewhere_instead_of_a_full_bench():
    hero = card(1, on("benched", do("divert", to="exhaust")))
    bout = Bout({"deck": [hero, WALL], "bench": SIX_NAMES}, [2])
    assert (bout.beach.winner, bout.powers(bout.first.exhaust)) == (0, [1])


def test_a_card_may_go_elsewhere_instead_of_the_exhaust_pile():
    slippery = card(1, on("exhausted", do("divert", to="deck-bottom"), FAN))
    bout = opening(move("bench", "exhaust"), bench=[slippery], deck=[5])
    assert (bout.powers(bout.first.deck), bout.first.exhaust, bout.first.fans) == ([5, 1], [], 1)


@pytest.mark.parametrize("deed", [move("bench", "exhaust", cards={"power": 11}), move("this", "exhaust")])
def test_a_card_about_to_be_benched_acts_before_it_needs_its_seat(deed):
    bout = Bout({"deck": [card(1, on("benched", deed)), WALL], "bench": SIX_NAMES}, [2])
    assert (bout.beach.winner, len(bout.first.bench), len(bout.first.exhaust)) == (0, 6, 1)


def test_a_card_about_to_be_benched_does_not_count_itself_there():
    hero = card(1, on("benched", FAN, for_each={"count": "empty-seats"}))
    assert Bout([hero], [2]).first.fans == 6


@pytest.mark.rules("CH-74")
def test_the_exhaust_pile_has_no_limit():
    bout = opening(move("deck", "exhaust", every=True), deck=range(30, 60))
    assert (len(bout.first.exhaust), bout.beach.winner) == (30, 0)


@pytest.mark.parametrize(
    ("deed", "deck", "bench", "exhaust"),
    [
        (move("deck-top", "exhaust", 2), [3], [4], [5, 1, 2]),
        (move("deck-bottom", "bench"), [1, 2], [4, 3], [5]),
        (move("deck-top", "deck-bottom"), [2, 3, 1], [4], [5]),
        (move("deck-top", "exhaust", cards={"power": 2}), [1, 2, 3], [4], [5]),
        (move("deck", "deck-top", cards={"power": 3}), [3, 1, 2], [4], [5]),
        (move("deck", "deck-bottom", every=True, cards={"at_most": 2}), [3, 1, 2], [4], [5]),
        (move("bench", "deck-top"), [4, 1, 2, 3], [], [5]),
        (move("exhaust", "deck-bottom"), [1, 2, 3, 5], [4], []),
        (move("pile", "deck-top", level="A"), [6, 1, 2, 3], [4], [5]),
        (move("pile", "deck-top", level="B"), [1, 2, 3], [4], [5]),
    ],
)
def test_cards_move_between_zones(deed, deck, bench, exhaust):
    bout = opening(deed, FAN, deck=[1, 2, 3], bench=[4], exhaust=[5], pile=[6])
    zones = bout.first.deck, bout.first.bench, bout.first.exhaust
    assert [bout.powers(zone) for zone in zones] == [deck, bench, exhaust]
    assert bout.first.fans == 1


def test_a_card_taken_from_the_attack_no_longer_counts_in_it():
    assert attacking(1, 4, card(2, on("revealed", move("attack", "exhaust", cards={"power": 4})))) == 3


def test_a_card_that_moves_itself_leaves_its_copies_where_they_are():
    hero = card(
        1, on("revealed", move("this", "exhaust"), for_each={"count": "cards", "zone": "attack", "per": 2})
    )
    twice = card(1, on("flag-lost", move("this", "exhaust"), for_each={"count": "fans"}))
    assert attacking(hero, hero) == 1
    bout = Bout([2, 9], {"deck": [twice, twice], "fans": 2})
    assert (len(bout.second.exhaust), len(bout.second.bench)) == (1, 1)


def test_the_opponents_cards_stay_on_their_own_half():
    bout = opening(move("deck-top", "exhaust", whose="opponent"), other=[50, 1])
    assert (bout.powers(bout.second.exhaust), bout.first.exhaust, bout.beach.winner) == ([50], [], 0)


@pytest.mark.rules("CH-48")
def test_a_card_benched_by_an_effect_needs_a_seat_too():
    bout = opening(move("deck", "bench", every=True), deck=[1, 2], bench=SIX_NAMES)
    assert (bout.beach.winner, bout.story.count("Bob wins"), len(bout.first.gathered())) == (1, 1, 9)


def test_a_chosen_seat_is_cleared_of_all_its_cards():
    bout = opening(move("seat", "exhaust"), bench=MIXED)
    assert len(bout.labels) == 4
    assert bout.choose("Send Ant (1) to the exhaust pile").powers(bout.first.bench) == [2, 5, 7]


def test_an_unseen_card_is_neither_chosen_nor_named():
    bout = opening(move("deck", "deck-bottom", unseen=True), deck=[1, 2, 3])
    assert (bout.beach.winner, sorted(bout.powers(bout.first.deck))) == (0, [1, 2, 3])
    assert "sends a card" in bout.story
    assert "Plain" not in bout.story


@pytest.mark.rules("CH-R15", "CH-30")
def test_removed_cards_go_to_their_levels_discards_and_starters_leave():
    bout = opening(move("bench", "removed", every=True), bench=MIXED)
    assert [bout.powers(pile.discards) for pile in bout.piles.values()] == [[2], [5], [7]]
    assert bout.powers(bout.first.gathered()) == [20]


@pytest.mark.rules("CH-R3")
def test_a_match_never_removes_a_decks_last_card():
    bout = opening(move("this", "removed"))
    assert (bout.powers(bout.first.gathered()), bout.piles["A"].discards) == ([20], [])


@pytest.mark.rules("CH-R16")
def test_a_compulsory_move_waits_for_its_owner_and_cannot_be_declined():
    bout = opening(move("bench", "exhaust", whose="opponent"), other={"deck": [], "bench": [1, 2]})
    assert (bout.match.chooser, bout.beach.winner) == (0, None)
    assert bout.labels == ["Send Plain 1 (1) to the exhaust pile", "Send Plain 2 (2) to the exhaust pile"]
    assert bout.choose(bout.labels[1]).powers(bout.second.exhaust) == [2]


@pytest.mark.rules("CH-R16")
@pytest.mark.parametrize(("answer", "fans"), [("Use Hero", 1), ("Don't use Hero", 0)])
def test_an_optional_effect_is_up_to_its_owner(answer, fans):
    assert opening(FAN, effect={"optional": True}).choose(answer).first.fans == fans


@pytest.mark.rules("CH-R16")
def test_up_to_stops_when_the_owner_says_or_at_its_limit():
    send = "Send Plain 1 (1) to the exhaust pile"
    for answers, moved in [(["Move no more"], 0), ([send, "Move no more"], 1), ([send, send], 2)]:
        bout = opening(move("bench", "exhaust", 2, up_to=True), bench=[1, 1, 1]).choose(*answers)
        assert (len(bout.first.exhaust), bout.labels) == (moved, [])


def test_a_cost_is_paid_once_and_in_full_or_not_at_all():
    effect = {"cost": move("bench", "exhaust", 2), "for_each": {"count": "trophies"}}
    paid = opening(FAN, effect=effect, bench=[1] * 5, trophies=3).choose("Use Hero")
    assert (paid.first.fans, len(paid.first.exhaust)) == (3, 2)
    short = opening(FAN, effect=effect, bench=[1], trophies=3)
    assert (short.labels, short.first.fans, short.first.exhaust) == ([], 0, [])


@pytest.mark.parametrize(("deck", "is_offered"), [([1, 1, 4], True), ([1, 4, 1], False)])
def test_a_cost_from_the_top_of_the_deck_needs_every_card_there_to_match(deck, is_offered):
    cost = move("deck-top", "exhaust", 2, cards={"power": 1})
    assert bool(opening(FAN, effect={"cost": cost}, deck=deck).labels) == is_offered


def test_a_cost_of_two_seats_cannot_be_paid_from_one():
    assert opening(FAN, effect={"cost": move("seat", "exhaust", 2)}, bench=[1, 1]).labels == []


def test_each_card_looked_at_goes_where_its_owner_says():
    look = do("look", 3, source="deck-bottom", options=["deck-top", "deck-bottom", "exhaust"])
    bout = opening(look, deck=[1, 2, 3, 4]).choose(
        "Send Plain 3 (3) to the top of the deck",
        "Send Plain 4 (4) to the exhaust pile",
        "Send Plain 2 (2) under the deck",
    )
    assert (bout.powers(bout.first.deck), bout.powers(bout.first.exhaust)) == ([3, 1, 2], [4])
    assert [f"Plain {power}" in bout.story for power in (2, 3, 4)] == [False, False, True]


def test_the_top_cards_can_be_reordered():
    bout = opening(do("look", 2, source="deck-top", options=["deck-top"]), deck=[1, 2, 3])
    assert bout.choose("Send Plain 1 (1) to the top of the deck").powers(bout.first.deck) == [2, 1, 3]


@pytest.mark.rules("CH-R21")
def test_the_robot_declines_what_is_optional():
    assert opening(FAN, effect={"optional": True}, is_robot=True).first.fans == 0
    bout = opening(move("bench", "exhaust", up_to=True), bench=[1], is_robot=True)
    assert (bout.first.exhaust, bout.beach.winner) == ([], 0)


@pytest.mark.rules("CH-R21")
@pytest.mark.parametrize("end", ["deck-top", "deck-bottom"])
def test_the_robot_keeps_cards_in_their_order(end):
    look = do("look", 3, source=end, options=["exhaust", "deck-bottom", "deck-top"])
    bout = opening(look, deck=[1, 2, 1, 3], is_robot=True)
    assert bout.powers(bout.first.deck) == [1, 2, 1, 3]


@pytest.mark.rules("CH-R21")
def test_the_robot_takes_the_first_legal_target():
    bout = opening(move("bench", "exhaust", cards={"at_least": 2}), bench=[1, 3, 2], is_robot=True)
    assert bout.powers(bout.first.exhaust) == [3]


@pytest.mark.parametrize(
    ("effect", "text"),
    [
        (on("attacking", do("power", -2)), "During the attack: −2."),
        (
            on("on-the-bench", boost(cards={"set": "X", "at_most": 2}, during="attack")),
            "From the bench: +1 to your X cards of base power 2 or less in attack.",
        ),
        (
            on("holding", do("power"), for_each={"count": "fans", "per": 3, "most": 4}),
            "In flag possession, for every 3 fan tokens (at most 4 times): +1.",
        ),
        (
            on("flag-lost", do("lose"), provided={"count": "empty-seats", "at_most": 0}),
            "Flag loss, with no empty seats on your bench: you lose the match.",
        ),
        (
            on("no-flag", move("bench", "exhaust", 2, up_to=True, whose="opponent")),
            "No flag win: send up to 2 cards from the opponent’s bench to the exhaust pile.",
        ),
        (
            on("picked", do("extra-pick"), cost=move("deck", "removed", cards={"level": "starter"})),
            "When picked: you may send 1 starter card from your deck out of the deck for good; "
            "if you do, pick another card.",
        ),
        (
            on("revealed", do("look", source="deck-top", options=["deck-bottom", "exhaust"])),
            "When revealed: look at a card from the top of your deck, "
            "and send it under the deck or to the exhaust pile.",
        ),
        (on("flag-won", FAN, optional=True), "On gaining the flag: if you wish, take a fan."),
        (
            on("benched", do("divert", to="deck-bottom")),
            "On its way to the bench: it goes under the deck instead.",
        ),
    ],
)
def test_a_cards_text_says_what_it_does(effect, text):
    assert effect_text(Effect.model_validate(effect)) == text
