import re
from collections import Counter
from typing import get_args

import pytest

from games.challengers.effects import Trigger
from games.challengers.game import GAME
from games.challengers.pack import ChallengersPack
from games.challengers.wording import option_text
from games.core.packs import BadPack, read_pack
from tests.support.challengers import Bout, do, move, on, plain_data, plain_set, printed
from tests.support.shared import shared

HOUSE = GAME.house_pack
PLAIN = {"A": 3, "B": 5, "C": 7}
OPTION = {"level": "A", "picks": 1, "fans": 0}
LOOK = do("look", source="deck-top", options=["deck-top"])
OTHERS = [card_set for card_set in HOUSE.sets if not card_set.basic]


def rows_under(heading):
    lines = shared("rules/challengers.md").read_text("utf-8").split(f"| Round | {heading}")[1].splitlines()
    return [[cell.strip() for cell in line.split("|")[2:-1]] for line in lines[2:9]]


def by_level(card_set):
    return [sum(card.copies for card in card_set.cards if card.level == level) for level in "ABC"]


@pytest.mark.rules("CH-8", "CH-12")
def test_the_house_draft_and_trophies_are_the_reported_ones():
    for row, options, fans in zip(rows_under("Beach Cup draft"), HOUSE.draft, HOUSE.trophies, strict=True):
        assert ", or ".join(map(option_text, options)).replace(" from", "") == row[0]
        assert ", ".join(map(str, fans)) == row[2]


@pytest.mark.rules("CH-12")
def test_the_house_seating_is_the_reported_one():
    written = [
        [", ".join(f"{a}–{b}" for a, b in HOUSE.schedule(seats)[index]) for seats in (4, 6, 8)]
        for index in range(7)
    ]
    assert written == rows_under("3–4 players")


@pytest.mark.rules("CH-2", "CH-4")
def test_the_house_box_has_a_rainbow_set_six_others_and_twenty_robot_cards():
    (rainbow,) = (card_set for card_set in HOUSE.sets if card_set.basic)
    assert (by_level(rainbow), len(rainbow.cards), rainbow.every_icon) == ([8, 8, 4], 5, True)
    assert [(sum(by_level(each)), each.every_icon) for each in OTHERS] == [(40, False)] * 6
    assert len(HOUSE.robot.starters) + 5 + len(HOUSE.robot.replacements) + len(HOUSE.robot.solo) == 20


@pytest.mark.rules("CH-7")
@pytest.mark.parametrize("card_set", OTHERS, ids=lambda card_set: card_set.name)
def test_each_house_set_has_the_shape_of_a_real_one(card_set):
    a, b, c = by_level(card_set)
    assert (14 <= a <= 18, 14 <= b <= 15, 8 <= c <= 11) == (True, True, True)
    assert len({card.name for card in card_set.cards}) in (10, 11)
    plain = {(card.level, card.power, card.copies) for card in card_set.cards if not card.effects}
    assert plain >= {("A", 3, 3), ("B", 5, 3), ("C", 7, 2)}
    assert sum(card.copies == 4 for card in card_set.cards) > len(card_set.cards) / 2
    weaker = Counter(card.power < PLAIN[card.level] for card in card_set.cards if card.effects)
    assert weaker[True] > weaker[False]


def test_the_house_starters_are_the_reported_ones():
    deck = [HOUSE.cards[number] for number in HOUSE.starter_deck()]
    assert [(card.power, bool(card.effects)) for card in deck] == [(p, p == 3) for p in (1, 1, 1, 2, 3, 4)]
    bout = Bout([deck[4], 1, 2], [])
    assert bout.labels == ["Send Plain 1 (1) to the top of the deck", "Send Plain 1 (1) under the deck"]


@pytest.mark.rules("CH-77")
@pytest.mark.parametrize("number", [1, 7])
def test_the_house_robot_has_the_powers_laid_down_for_it(number):
    def opened(cards):
        bouts = [
            Bout([c for c in HOUSE.cards if c.name == card.name], [], round_number=number) for card in cards
        ]
        return [(bout.match.total(0), bout.first.fans) for bout in bouts]

    robot = HOUSE.robot
    assert opened([*robot.starters, robot.cyborg]) == [(power, 0) for power in (1, 2, 3, 4, number)]
    assert sorted(opened(robot.replacements)) == [(p, 0) for p in sorted([3, 4, 4, 5, 5, 6, 6, number + 1])]
    assert opened(robot.solo) == [(4, 1), (5, 1), (6, 1)]


def test_the_house_pack_uses_every_trigger():
    effects = [effect for card in HOUSE.cards for effect in card.effects] + [t.effect for t in HOUSE.trainers]
    assert {effect.when for effect in effects} == set(get_args(Trigger))


def check_refused(data, place, reason):
    with pytest.raises(BadPack) as refusal:
        read_pack(ChallengersPack, data)
    assert any(line.startswith(place) and re.search(reason, line) for line in refusal.value.messages)


@pytest.mark.rules("CH-5")
@pytest.mark.parametrize("key", ["name", "level", "power"])
def test_a_card_needs_a_name_a_level_and_a_power(key):
    hero = printed("Hero", 1)
    assert read_pack(ChallengersPack, plain_data(hero)).cards.count(("Hero", 1, (), "A", "Set 6", False)) == 1
    del hero[key]
    check_refused(plain_data(hero), f"sets, item 7, cards, item 6, {key}", "missing")


@pytest.mark.rules("CH-6")
@pytest.mark.parametrize(("level", "most"), [("A", 4), ("B", 7), ("C", 11)])
def test_each_level_has_its_greatest_power(level, most):
    assert (
        read_pack(ChallengersPack, plain_data(printed("X", most, level=level))).sets[6].cards[5].power == most
    )
    check_refused(
        plain_data(printed("X", most + 1, level=level)), "sets, item 7, cards, item 6", f"most {most}"
    )


@pytest.mark.parametrize(
    ("path", "value", "place", "reason"),
    [
        (("draft", 0), [], "draft, item 1", "at least 1"),
        (("draft", 0), [OPTION] * 3, "draft, item 1", "at most 2"),
        (("draft", 0, 0, "picks"), 0, "draft, item 1, item 1, picks", "equal to 1"),
        (("draft", 0, 0, "picks"), 6, "draft, item 1, item 1, picks", "equal to 5"),
        (("draft",), [[OPTION]] * 6, "draft", "at least 7"),
        (("trophies", 0), [2, 2, 2], "trophies, item 1", "at least 4"),
        (("trophies", 0), [2] * 5, "trophies, item 1", "at most 4"),
        (("trophies", 1), [2, 2, 2, 3], "trophies", "more on average"),
        (("starters", 0, "copies"), 4, "starters", "6 cards with 4 names"),
        (("starters", 1, "name"), "Starter 1", "starters", "6 cards with 4 names"),
        (("schedules", "4", 0), [[1, 4], [2, 2]], "schedules", "Round 1 .* tile 3"),
        (("schedules", "4", 0), [[1, 4], [2, 3], [1, 2]], "schedules", "too many pairs"),
        (("schedules", "4"), [[[1, 4], [2, 3]]] * 7, "schedules", "never meet"),
        (("schedules", "4"), [[[1, 4], [2, 3]]] * 6, "schedules", "7 rounds"),
        (("schedules", "8", 0), [[1, 8], [4, 5], [6, 7], [2, 3]], "schedules", "meet 2 times"),
        (("schedules", "10"), [[[n, n + 5] for n in range(1, 6)]] * 7, "schedules", "meet 7 times"),
        (("schedules",), {}, "schedules", "4, 6, 8"),
        (("sets", 0, "cards", 0, "copies"), 9, "sets, item 1", "21 cards, and needs 20"),
        (("sets", 1, "cards", 0, "copies"), 11, "sets, item 2", "39 cards, and needs 40"),
        (("sets", 0), plain_set("More"), "sets", "a basic set"),
        (("sets", 1), plain_set("More", basic=True), "sets", "six others"),
        (("sets", 1, "name"), "set 2", "sets", "twice"),
        (("robot", "starters"), [{"name": n, "power": 1} for n in "abc"], "robot, starters", "at least 4"),
        (("robot", "cyborg", "name"), "Alpha", "robot", "twice"),
        (("robot", "replacements"), [{"name": n, "power": 1} for n in "abcd"], "robot, repl", "at least 5"),
        (("robot", "solo", 0, "effects"), [on("revealed", LOOK)], "robot, solo, item 1", "choice"),
        (("robot", "cyborg", "effects"), [on("revealed", move("bench", "exhaust"))], "robot, cyb", "choice"),
        (("robot", "cyborg", "effects"), [on("revealed", do("fans"), optional=True)], "robot, cyb", "choice"),
        (("trainers",), plain_data()["trainers"][:15], "trainers", "at least 16"),
        (("trainers", 1, "name"), "Trainer 0", "“Trainer 0”", "twice"),
        (("trainers", 0, "effect"), on("revealed", do("fans")), "trainers, item 1", "activated"),
    ],
)
def test_a_pack_that_breaks_a_constraint_is_refused(path, value, place, reason):
    part = data = plain_data()
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    check_refused(data, place, reason)


@pytest.mark.parametrize(
    ("effect", "reason"),
    [
        (on("activated", do("fans")), "Only a Trainer"),
        (on("holding", do("fans")), "can't be done when"),
        (on("revealed", do("extra-pick")), "can't be done when"),
        (on("picked", do("power")), "can't be done when"),
        (on("revealed", do("divert", to="bench")), "can't be done when"),
        (on("holding", do("power"), optional=True), "can't be optional"),
        (on("revealed", do("fans"), cost=do("fans")), "A cost is"),
        (on("revealed", do("fans", 0)), "1 or more"),
        (on("revealed", do("move", source="bench")), "needs the key to"),
        (on("revealed", do("fans", to="bench")), "doesn't take the key to"),
        (on("revealed", move("pile", "bench")), "names its level"),
        (on("revealed", move("pile", "bench", level="A", every=True)), "top of a pile"),
        (on("revealed", move("this", "bench", whose="opponent")), "its owner's"),
        (on("revealed", {**LOOK, "source": "bench"}), "A look is"),
        (on("revealed", do("fans"), for_each={"count": "cards"}), "needs the key zone"),
        (on("picked", do("fans"), for_each={"count": "trophies", "whose": "opponent"}), "in a Deck Phase"),
    ],
)
def test_an_effect_that_makes_no_sense_is_refused(effect, reason):
    check_refused(plain_data(printed("Hero", 1, effect)), "sets, item 7, cards, item 6, effects", reason)


def test_an_effect_may_name_only_the_packs_sets():
    effect = on("revealed", move("bench", "exhaust", cards={"set": "Nowhere"}))
    check_refused(plain_data(printed("Hero", 1, effect)), "Hero", "no set called “Nowhere”")
