"""Each word that a pack can use, and what no combination of them can do."""

import random
from typing import get_args

import pytest
from pydantic import ValidationError

from games.wizards_cup.elements import ELEMENTS
from games.wizards_cup.powers import Deed, DeedKind, Fact, Place, Power, PowerType, Trigger
from games.wizards_cup.wording import power_text
from tests.support.wizards_cup import (
    ANA,
    BEN,
    BOTH,
    Bout,
    against,
    do,
    dormant,
    immediate,
    permanent,
    wizard,
)

WIN = do("win")
GUARD = wizard(0, dormant("always", do("guard")), name="Guard")
PLUS_THREE = wizard(7, dormant("always", do("add", amount=3)), "Light", "Plus Three")


@pytest.mark.parametrize(
    ("holds", "condition"),
    [
        (True, {"fact": "element", "elements": ["Fire", "Void"]}),
        (False, {"fact": "element", "whose": "opponent", "elements": ["Fire", "Void"]}),
        (True, {"fact": "power-type", "whose": "opponent", "type": "dormant"}),
        (False, {"fact": "power-type", "type": "dormant"}),
        (True, {"fact": "value", "at_least": 4, "at_most": 4}),
        (False, {"fact": "printed-value", "at_least": 2}),
        (True, {"fact": "printed-value", "parity": "odd"}),
        (False, {"fact": "value", "parity": "odd"}),
        (False, {"fact": "value", "whose": "opponent", "at_most": 8}),
        (True, {"fact": "deck-size", "at_least": 1}),
        (False, {"fact": "deck-size", "whose": "opponent", "at_least": 1}),
        (True, {"fact": "discard-size", "at_least": 1, "at_most": 1}),
        (False, {"fact": "discard-size", "whose": "opponent", "at_least": 1}),
        (True, {"fact": "discard-element", "elements": ["Light"]}),
        (False, {"fact": "discard-element", "whose": "opponent", "elements": ["Light"]}),
        (True, {"fact": "discard-value", "at_least": 7}),
        (False, {"fact": "discard-value", "whose": "opponent", "at_most": 99}),
        (True, {"fact": "waiting"}),
        (False, {"fact": "waiting", "whose": "opponent"}),
        (True, {"fact": "waiting", "whose": "opponent", "present": False}),
    ],
)
def test_conditions(holds, condition):
    ana, ben = [wizard(1, immediate(WIN, provided=condition)), wizard(2)], [wizard(9, element="Shadow")]
    bout = Bout(ana, ben, waiting=(wizard(3), None), discards=([PLUS_THREE], []))
    assert bout.first == ((BEN, "power") if holds else (ANA, "value"))


@pytest.mark.parametrize(
    ("power", "outcome"),
    [
        (permanent("always", do("skip-elements")), (BEN, "value")),
        (permanent("always", do("reverse-elements")), (BEN, "element")),
        (permanent("elements", do("become", element="Nature")), (BEN, "element")),
        (immediate(against("become", element="Void")), (BEN, "value")),
        (permanent("elements", do("both-lose")), (BOTH, "power")),
        (permanent("values", WIN), (ANA, "element")),
    ],
)
def test_what_fire_can_do_against_water(power, outcome):
    assert Bout([wizard(6, power, "Fire")], [wizard(5, element="Water")]).first == outcome


def test_a_result_at_the_value_step_comes_before_the_comparison():
    assert Bout([wizard(1, permanent("values", WIN))], [wizard(5)]).first == (BEN, "power")


def test_a_losing_power_acts_before_its_card_is_discarded_and_not_on_a_win():
    spiteful = wizard(5, permanent("losing", against("discard", amount=2)))
    bout = Bout([spiteful], [wizard(1), wizard(9), wizard(2), wizard(3), wizard(4)])
    assert bout.discards(1) == ["Void 1", "Void 2", "Void 3"]


def test_a_cancelled_dormant_bonus_stops_at_once_and_is_back_in_the_next_duel():
    canceller = wizard(4, immediate(against("cancel", type="dormant")))
    bout = Bout([canceller, wizard(7)], [wizard(5)], discards=([], [PLUS_THREE]))
    reasons = [verdict.reason for verdict in bout.verdicts]
    assert reasons == ["Value 5 against 4", "Value 8 (+3 from Plus Three) against 7"]


@pytest.mark.parametrize(
    ("deed", "losers"),
    [(WIN, BEN), (do("both-lose"), BEN), (against("add", amount=-9), BEN), (do("add", amount=9), ANA)],
)
def test_an_ignored_power_works_only_on_its_owners_side(deed, losers):
    aloof = wizard(1, dormant("always", do("ignore", type="immediate")))
    assert Bout([wizard(5)], [wizard(2, immediate(deed))], discards=([aloof], [])).losers == [losers]


@pytest.mark.parametrize(
    "deed",
    [
        against("discard"),
        against("discard-waiting"),
        against("call-waiting"),
        against("move", source="zone", to="discard"),
    ],
)
def test_a_guard_prevents_every_kind_of_forced_discard(deed):
    def discards(pile):
        ana, ben = [wizard(1, immediate(deed))], [wizard(8), wizard(7)]
        return Bout(ana, ben, waiting=(None, wizard(6)), discards=([], pile)).discards(1)

    assert (len(discards([])), discards([GUARD])) == (1, ["Guard"])


def test_a_guard_does_not_prevent_its_owners_discards():
    bout = Bout([wizard(9, immediate(do("discard"))), wizard(2)], [wizard(1)], discards=([GUARD], []))
    assert bout.discards(0) == ["Guard", "Void 2"]


@pytest.mark.rules("WZ-R11")
@pytest.mark.parametrize(
    ("deed", "order"),
    [
        (do("call-waiting"), [5, 2, 3]),
        (do("call-waiting", replaced="deck-top"), [5, 1, 2, 3]),
        (do("move", source="zone", to="deck-bottom"), [2, 3, 1]),
        (do("move", source="zone", to="waiting", replaced="deck-bottom"), [2, 3, 5]),
        (do("move", source="deck-bottom", to="zone"), [3, 2]),
        (do("move", source="deck-bottom", to="deck-top"), [1, 3, 2]),
        (do("move", source="waiting", to="deck-top"), [1, 5, 2, 3]),
        (do("move", source="discard", to="deck-bottom"), [1, 2, 3, 4]),
    ],
)
def test_moves_change_who_duels_and_in_what_order(deed, order):
    ana = [wizard(1, immediate(deed, once=True)), wizard(2), wizard(3)]
    bout = Bout(ana, [wizard(9)], waiting=(wizard(5), None), discards=([wizard(4)], []))
    assert [int(mine[-1]) for mine, _theirs in bout.pairs] == order


@pytest.mark.rules("WZ-R11")
def test_a_replaced_wizard_has_not_lost():
    mourner = wizard(0, dormant("losing", against("discard")))
    leaver = wizard(1, immediate(do("call-waiting", replaced="waiting")))
    bout = Bout([leaver], [wizard(2), wizard(3)], waiting=(wizard(9), None), discards=([mourner], []))
    assert bout.losers == [BEN, BEN]


@pytest.mark.rules("WZ-18")
def test_a_power_in_play_has_a_turn_at_a_card_that_is_brought_in():
    slayer = wizard(1, dormant("duel", WIN, provided={"fact": "value", "whose": "opponent", "at_least": 8}))
    ana, waiting = [wizard(2, immediate(do("call-waiting")))], wizard(9, immediate(WIN))
    assert Bout(ana, [wizard(5)], waiting=(waiting, None), discards=([], [slayer])).first == (ANA, "power")


def test_a_marked_wizard_that_leaves_takes_the_mark_with_it():
    ana, ben = [wizard(2, immediate(do("call-waiting")))], [wizard(1, immediate(WIN))]
    assert Bout(ana, ben, waiting=(wizard(9), None)).first == (BEN, "value")


def test_a_winner_can_leave_the_zone():
    bout = Bout(
        [wizard(9, permanent("winning", do("move", source="zone", to="discard")))], [wizard(1), wizard(2)]
    )
    assert (bout.losers, bout.table.winners) == ([BEN], BEN)


def test_a_player_whose_last_wizard_is_sent_away_loses_the_round():
    bout = Bout([wizard(1, immediate(against("move", source="zone", to="waiting")))], [wizard(9)])
    assert (bout.pairs, bout.table.winners) == ([["Void 1", None]], ANA)


def test_a_card_that_raises_itself_does_so_once_a_round():
    phoenix = wizard(1, dormant("duel", do("move", source="discard", to="deck-top"), once=True))
    bout = Bout([phoenix, wizard(2), wizard(3)], [wizard(9)])
    assert [mine for mine, _theirs in bout.pairs] == ["Void 1", "Void 2", "Void 1", "Void 3"]


def test_two_cards_that_call_each_other_in_stop_after_one_turn_each():
    first, second = (wizard(n, immediate(do("call-waiting", replaced="waiting"))) for n in (1, 2))
    assert Bout([first], [wizard(9)], waiting=(second, None)).pairs == [["Void 1", "Void 9"]]


def test_a_move_between_hidden_places_does_not_name_the_card():
    mover = wizard(9, immediate(against("move", source="waiting", to="deck-bottom")))
    report = Bout([mover], [wizard(1)], waiting=(None, wizard(5))).table.reports[0]
    assert report.before == ["Ana’s Void 9 sends a card of Ben’s to the bottom of the deck."]


@pytest.mark.rules("WZ-22")
@pytest.mark.parametrize(("use", "losers"), [(True, BEN), (False, ANA)])
def test_an_optional_power_waits_for_its_owner_or_takes_its_default(use, losers):
    ana = [wizard(1, immediate(WIN, optional=True, default=use))]
    assert Bout(ana, [wizard(9)]).losers == [losers]
    bout = Bout(ana, [wizard(9)], attended=True)
    assert (bout.duels.asked, bout.losers) == (ANA, [])
    bout.answer(0, not use)
    assert bout.losers == [[1 - losers[0]]]


def test_both_owners_of_an_optional_dormant_card_are_asked_before_either_acts():
    card = wizard(1, dormant("duel", WIN, optional=True, default=True))
    bout = Bout([wizard(2)], [wizard(9)], discards=([card], [card]), attended=True)
    bout.answer(1, False)
    assert (bout.duels.asked, bout.table.duel.before) == (ANA, [])
    bout.answer(0, True)
    assert bout.losers == [BEN]


def any_valid(model, picker, keys):
    """Each key is there or not, at random, until the model accepts them."""
    while True:
        try:
            return model(
                **{key: picker.choice(among) for key, among in keys.items() if picker.random() < 0.6}
            )
        except ValidationError:
            continue


@pytest.fixture(scope="module")
def wild_powers():
    picker, places, types = random.Random(1), get_args(Place), get_args(PowerType)
    whose = {"whose": ["own", "opponent"]}
    keys = whose | {"amount": [-3, 1, 2], "element": ELEMENTS, "type": types}
    routes = whose | {"source": places, "to": places, "replaced": places}
    deeds = [
        any_valid(Deed, picker, {"do": [kind]} | (routes if kind in ("move", "call-waiting") else keys))
        for kind in [*get_args(DeedKind) * 4, *["move"] * 60]
    ]
    particulars = {"element": {"elements": ELEMENTS[:3]}, "power-type": {"type": "dormant"}, "waiting": {}}
    particulars["discard-element"] = particulars["element"]
    conditions = [
        {"fact": fact, "whose": side, **particulars.get(fact, {"parity": "odd"})}
        for fact in get_args(Fact)
        for side in whose["whose"]
    ]
    keys = {"type": types, "when": get_args(Trigger), "provided": conditions, "once": [True]}
    keys["deeds"] = [picker.sample(deeds, picker.randint(1, 3)) for _power in range(500)]
    return [any_valid(Power, picker, keys) for _power in range(400)]


@pytest.mark.rules("WZ-R3")
def test_any_powers_end_the_round_keep_every_card_and_favour_neither_seat(wild_powers):
    picker = random.Random(2)
    for _round in range(400):
        cards = [
            wizard(picker.randrange(4), power, picker.choice(ELEMENTS), f"W{number}")
            for number, power in enumerate(picker.sample(wild_powers, 7))
        ]
        ana, ben = picker.sample(cards, 6), picker.sample(cards, 6)
        bout = Bout(ana[:5], ben[:5], waiting=(ana[5], ben[5]), pack_order=cards)
        mirror = Bout(ben[:5], ana[:5], waiting=(ben[5], ana[5]), pack_order=cards)
        assert [pair[::-1] for pair in mirror.pairs] == bout.pairs
        assert sorted(1 - side for side in mirror.table.winners) == bout.table.winners != []
        for team, side in zip((ana, ben), bout.table.sides, strict=True):
            held = filter(None, bout.names([*side.deck, *side.discards, side.zone, side.waiting]))
            assert sorted(held) == sorted(card.name for card in team)


def test_every_power_has_a_text(wild_powers):
    for text in map(power_text, wild_powers):
        assert (text[0].isupper(), text[-1], "%" in text or "None" in text) == (True, ".", False)


@pytest.mark.parametrize(
    ("power", "text"),
    [
        (dormant("always", do("add", amount=-2)), "Your Wizard has −2 Value."),
        (immediate(do("become", element="Fire")), "On entering, this Wizard becomes Fire for this duel."),
        (
            immediate(WIN, provided={"fact": "value", "whose": "opponent", "at_least": 3, "at_most": 5}),
            "On entering, if the opposing Wizard’s Value is 3 to 5, this Wizard wins.",
        ),
        (
            permanent("losing", against("discard", amount=2), once=True, optional=True, default=False),
            "Once a round, when this Wizard loses, you may use this: "
            "discard the top 2 cards of the opponent’s deck.",
        ),
    ],
)
def test_a_cards_text_is_made_from_its_power(power, text):
    assert power_text(Power(**power)) == text
