from collections import Counter

import pytest

from games.core.packs import BadPack, read_pack
from games.wizards_cup.pack import WizardsPack
from tests.support.wizards_cup import HOUSE, against, do, dormant, immediate, permanent, plain_data

WIN = do("win")


def refusal(data):
    with pytest.raises(BadPack) as refused:
        read_pack(WizardsPack, data)
    return refused.value.messages[0]


def with_third(**keys):
    data = plain_data()
    data["wizards"][2] |= keys
    return data


@pytest.mark.rules("WZ-2", "WZ-3", "WZ-4")
def test_the_house_pack_has_three_wizards_an_element_and_six_powers_a_type():
    assert list(Counter(card.element for card in HOUSE.values()).values()) == [3] * 6
    assert list(Counter(card.power.type for card in HOUSE.values()).values()) == [6] * 3
    assert {card.value for card in HOUSE.values()} == set(range(1, 11))
    assert [card.element for card in HOUSE.values() if card.value == 10] == ["Shadow"]


@pytest.mark.rules("WZ-2")
@pytest.mark.parametrize("count", [0, 17, 19])
def test_a_pack_has_eighteen_wizards(count):
    data = plain_data()
    data["wizards"] = (data["wizards"] * 2)[:count]
    assert refusal(data) == f"wizards: A pack has 18 Wizards, and this has {count}."


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"name": "w1"}, "wizards: “W1” is listed twice."),
        ({"element": "Fire"}, "wizards: Every Element needs a Wizard. There is none of Nature."),
        ({"element": "Air"}, "wizards, item 3, element: Input should be 'Fire', "),
        ({"value": 2.5}, "wizards, item 3, value: Input should be a valid integer."),
        ({"value": -1}, "wizards, item 3, value: Input should be greater than or equal to 0."),
        ({"text": "Wins."}, "wizards, item 3, text: A pack has no such key."),
    ],
)
def test_a_bad_wizard_is_refused_with_its_place(keys, message):
    assert refusal(with_third(**keys)).startswith(message)


def test_a_wizard_must_lose_to_two_others():
    data = plain_data()
    data["wizards"][17]["value"] = 14
    assert refusal(data) == (
        "wizards, item 16: Every Wizard must lose to at least two others, one on one. W15 loses to 1."
    )
    assert refusal(with_third(power=immediate(WIN))).endswith("W2 loses to 0.")


@pytest.mark.parametrize(
    ("power", "reason"),
    [
        (permanent("entering", WIN), "An Immediate power acts when “entering”"),
        (immediate(WIN, when="duel"), "An Immediate power acts when “entering”"),
        (immediate(), "at least 1 item"),
        (immediate(do("explode")), "deeds, item 1, do: Input should be 'win'"),
        (immediate(do("add")), "deeds, item 1: “add” needs the key amount."),
        (immediate(against("win")), "“win” doesn't take the key whose."),
        (immediate(do("discard", amount=0)), "A discard is of 1 to 5 cards."),
        (immediate(do("move", source="zone", to="zone")), "from one place to another"),
        (immediate(do("move", source="zone", to="deck-top", replaced="waiting")), "replaced only in"),
        (immediate(do("move", source="zone", to="waiting", replaced="waiting")), "holds one card"),
        (immediate(WIN, provided={"fact": "value"}), "provided: “value” needs at_least, at_most or parity."),
        (immediate(WIN, provided={"fact": "element"}), "“element” needs the key elements."),
        (immediate(WIN, provided={"fact": "value", "at_least": 5, "at_most": 4}), "No number meets"),
        (immediate(WIN, optional=True), "has a `default`, for unattended play"),
        (immediate(WIN, default=True), "has a `default`, for unattended play"),
        (permanent("always", WIN), "“win” can't be done when “always”."),
        (permanent("always", do("guard"), optional=True, default=True), "can't be optional"),
        (permanent("always", do("guard"), provided={"fact": "value", "at_most": 3}), "depend on itself"),
        (permanent("losing", WIN), "“win” can't be done when “losing”."),
        (permanent("winning", do("lower-wins")), "“lower-wins” can't be done when “winning”."),
        (permanent("values", do("skip-elements")), "“skip-elements” can't be done when “values”."),
        (dormant("duel", do("move", source="discard", to="deck-top")), "could loop"),
        (permanent("losing", do("move", source="zone", to="deck-top")), "Every duel ends with a discard"),
        (permanent("losing", do("call-waiting", replaced="waiting")), "Every duel ends with a discard"),
        (permanent("winning", against("move", source="zone", to="deck-top")), "ends with a discard"),
    ],
)
def test_a_bad_power_is_refused_with_its_place_and_the_reason(power, reason):
    message = refusal(with_third(power=power))
    assert message.startswith("wizards, item 3, power")
    assert reason in message
