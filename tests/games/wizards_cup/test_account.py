"""What a match's steps say about the two Wizards in a duel."""

import pytest

from games.core.packs import read_pack
from games.wizards_cup.account import steps_of
from games.wizards_cup.pack import WizardsPack
from tests.support.wizards_cup import Match, against, do, immediate, plain_data


def first_duel_of_a_7_and_an_8(*deeds):
    data = plain_data()
    data["wizards"][7]["power"] = immediate(*deeds)
    ana, ben = [7, 0, 1, 2, 3, 4], [8, 9, 10, 11, 12, 13]
    return Match(read_pack(WizardsPack, data)).choose(ana, ben).play(ana[:5], ben[:5]).state


def drawn(state):
    return [side["wizard"] for side in list(steps_of(state))[1]["sides"]]


@pytest.mark.parametrize(
    ("deed", "own", "other"),
    [
        (against("add", amount=-2), {}, {"value": 6, "printed_value": 8}),
        (do("become", element="Light"), {"element": "Light", "printed_element": "Void"}, {}),
    ],
)
def test_a_wizard_is_drawn_as_it_fought(deed, own, other):
    assert drawn(first_duel_of_a_7_and_an_8(deed)) == [
        {"name": "W7", "value": 7, "element": "Void"} | own,
        {"name": "W8", "value": 8, "element": "Void"} | other,
    ]


def test_a_duel_that_was_stored_without_strengths_is_drawn_as_printed():
    state = first_duel_of_a_7_and_an_8(against("add", amount=-2))
    state.contests[0].rounds[0].reports[0].verdict.strengths = []
    assert [wizard["value"] for wizard in drawn(state)] == [7, 8]
