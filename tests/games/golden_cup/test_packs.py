import re
from collections import Counter

import pytest

from games.core.packs import BadPack, read_pack
from games.golden_cup.game import GAME
from games.golden_cup.pack import GoldenCupPack
from tests.support.golden_cup import ICONS, do, icons
from tests.support.shared import shared

HOUSE = GAME.house_pack
FAME = do("fame")


def written(when, *deeds, **keys):
    return {"when": when, "deeds": list(deeds), **keys}


# One effect of each kind in the appendix, by the words with which its absence is refused.
KINDS = {
    "discard another Champion": written("played", do("discard-champion")),
    "an extra die": written("shoots", do("dice")),
    "a +1 Sponsor token": written("played", do("sponsor")),
    "Fame for each icon": written("end", FAME, for_each=icons("Power")),
    "add a token": written("played", do("add-token", value=1)),
    "discard a token": written("played", do("discard-token")),
    "when an icon is played": written("icon-played", FAME, icon="Power"),
    "when you score": written("you-score", FAME),
    "a die for each icon": written("shoots", do("dice"), for_each=icons("Power")),
    "enough icons": written("played", FAME, provided=icons("Power", at_least=2)),
    "each Champion of a deck": written("end", FAME, for_each={"count": "champions", "deck": "gold"}),
    "a change of income": written("income", do("coins")),
    "developing the Stadium": written("develops", do("sponsor", -1), only="stadium"),
    "stronger Defense": written("you-defend", do("defense-per-token")),
    "weaker opposing Attacks": written("opponent-attacks", do("attack", -1)),
    "each different icon": written("end", FAME, for_each={"count": "different-icons"}),
    "each effect type": written("end", FAME, for_each={"count": "effect-types"}),
    "an improvement for developing": written("develops", do("improve", token="attack")),
    "several bonuses": written("played", do("improve"), do("improve"), for_each=icons("Power")),
    "each permanent Champion": written(
        "end", FAME, for_each={"count": "champions", "effect_type": "permanent"}
    ),
    "no roll": written("shoots", do("score"), provided={"count": "different-icons", "at_least": 5}),
    "income for icons": written("income", do("coins"), for_each=icons("Power", per=2)),
}


@pytest.fixture
def data():
    """The house boards, with cards that hold each kind of effect once. The first has none of them."""
    decks = ["bronze"] * 36 + ["silver"] * 34 + ["gold"] * 32
    effects = dict(enumerate(KINDS.values(), 1))
    champions = [
        {
            "name": f"Card {n}",
            "deck": deck,
            "icons": [ICONS[n % 5]],
            "effects": [effects.get(n, written("end", FAME))],
        }
        for n, deck in enumerate(decks)
    ]
    supporters = [{"name": f"Fans {n}", "effect": written("end", FAME)} for n in range(12)]
    return HOUSE.model_copy(update={"champions": (), "supporters": ()}).as_data() | {
        "champions": champions,
        "supporters": supporters,
    }


def refusal(data):
    with pytest.raises(BadPack) as refused:
        read_pack(GoldenCupPack, data)
    return refused.value.messages[0]


def check_refused(data, place, reason):
    assert re.match(f"{place}: .*{re.escape(reason)}", refusal(data))


def rounds(text):
    return [[[int(pair[0]), int(pair[1])] for pair in pairs.split()] for pairs in text.split(",")]


@pytest.mark.rules("GC-2", "GC-3", "GC-4", "GC-13")
def test_the_house_pack_has_the_numbers_of_the_rules():
    assert Counter(card.deck for card in HOUSE.champions) == {"bronze": 36, "silver": 34, "gold": 32}
    assert len(HOUSE.supporters) == 16
    assert (HOUSE.tokens.attack, HOUSE.tokens.defense) == ((4, 4, 3, 3), (4, 4, 3, 2))
    assert sorted(HOUSE.automa_tokens) == [-3, -2, -2, -1, 2, 3, 3, 4, 4]
    assert HOUSE.field_lengths == (9, 10, 11, 12, 13, 14)
    assert HOUSE.slot_faces == ((6,), (5, 6), (4, 5, 6), (3, 4, 5, 6))
    assert HOUSE.stadium_income == (4, 5, 6)
    assert HOUSE.finance_fame == tuple(coins // 2 for coins in range(13))
    assert HOUSE.icons == ICONS


@pytest.mark.rules("GC-77")
def test_house_champions_have_more_icons_in_the_better_decks():
    allowed = {"bronze": (1,), "silver": (1, 2), "gold": (2, 3)}
    assert [card.name for card in HOUSE.champions if len(card.icons) not in allowed[card.deck]] == []
    printed = Counter(icon for card in HOUSE.champions for icon in card.icons)
    assert printed.keys() == set(ICONS)
    assert max(printed.values()) <= 1.25 * min(printed.values())


@pytest.mark.rules("GC-38")
@pytest.mark.parametrize(("column", "seats"), [(0, 4), (1, 6)])
def test_the_house_schedules_are_those_of_the_table(column, seats):
    text = shared("rules/golden-cup.md").read_text("utf-8")
    expected = []
    for row in re.findall(r"^\| \d \| (.+) \| (.+) \|$", text, re.MULTILINE):
        pairs = tuple((int(home), int(away)) for home, away in re.findall(r"(\d)–(\d)", row[column]))
        expected.append(pairs or expected[int(row[column][-1]) - 1])
    assert HOUSE.schedule(seats) == tuple(expected)


def test_two_seats_meet_every_round():
    assert HOUSE.schedule(2) == (((1, 2),),) * 6


def test_a_pack_at_the_edge_of_every_limit_is_accepted(data):
    edges = {
        "field_lengths": (6, 7, 8, 9, 10, 11),
        "slot_faces": ((1,), (2,), (1, 2, 3, 4, 5), (2, 3, 4, 5, 6)),
        "finance_fame": (0,) * 8,
    }
    pack = read_pack(
        GoldenCupPack, data | edges | {"tokens": {"attack": [11, 1, 1, 1], "defense": [1, 1, 1, 10]}}
    )
    assert ({key: getattr(pack, key) for key in edges}, len(pack.supporters)) == (edges, 12)


@pytest.mark.parametrize(
    ("key", "value", "item", "reason"),
    [
        ("field_lengths", [9, 10, 10, 12, 13, 14], "", "more than the one before"),
        ("field_lengths", [5, 10, 11, 12, 13, 14], ", item 1", "greater than or equal to 6"),
        ("field_lengths", [9, 10, 11, 12, 13], "", "at least 6"),
        ("slot_faces", [[6], [5, 6], [4, 5, 6], [2, 4, 5, 6]], "", "3 scores in slot 4+"),
        ("slot_faces", [[], [5, 6], [4, 5, 6], [3, 4, 5, 6]], "", "able to score"),
        ("slot_faces", [[6], [5, 6], [4, 5, 6], [1, 2, 3, 4, 5, 6]], "", "to miss"),
        ("slot_faces", [[5, 6], [6, 6], [4, 5, 6], [3, 4, 5, 6]], "", "higher slot"),
        ("slot_faces", [[7], [5, 6], [4, 5, 6], [3, 4, 5, 6]], ", item 1, item 1", "less than or equal to 6"),
        ("slot_faces", [[6], [5, 6], [3, 5, 6]], "", "at least 4"),
        ("stadium_income", [4, 5, 5], "", "more than the one before"),
        ("finance_fame", [0, 0, 1, 1, 2, 2, 3], "", "at least 8"),
        ("finance_fame", [0, 0, 1, 1, 2, 2, 3, 2], "", "less Fame"),
        ("tokens", {"attack": [4, 4, 4, 3], "defense": [4, 4, 3, 2]}, "", "not 15 and 13"),
        ("tokens", {"attack": [4, 4, 3, 3], "defense": [4, 4, 3, 1]}, "", "not 14 and 12"),
        ("tokens", {"attack": [4, 4, 3, 3], "defense": [5, 5, 3, 0]}, ", defense, item 4", "equal to 1"),
        ("automa_tokens", [2] * 8, "", "at least 9"),
        ("automa_tokens", [2] * 10, "", "at most 9"),
        ("automa_tokens", [0] + [2] * 8, ", item 1", "Attack of 1 to 4"),
        ("icons", ICONS[:4], "", "at least 5"),
        ("icons", [*ICONS, "Luck"], "", "at most 5"),
        ("icons", [*ICONS[:4], "Power"], "", "listed twice"),
    ],
)
def test_a_board_that_breaks_a_constraint_is_refused(data, key, value, item, reason):
    check_refused(data | {key: value}, key + item, reason)


@pytest.mark.parametrize(
    ("schedule", "reason"),
    [
        ("14 23, 13 24, 12 34, 14 23, 13 24", "6 rounds, not 5"),
        ("14 23, 13 23, 12 34, 14 23, 13 24, 12 34", "Round 2 doesn't pair everyone: it leaves out tile 4"),
        ("14 23, 13 24, 12 34 12, 14 23, 13 24, 12 34", "Round 3 has too many pairs"),
        ("14 23, 13 24, 14 23, 13 24, 14 23, 13 24", "tile 1 and tile 2 never meet"),
        ("14 23, 13 24, 12 34, 14 23, 13 24, 41 32", "meet 3 times"),
    ],
)
def test_an_unfair_schedule_is_refused(data, schedule, reason):
    data["schedules"]["4"] = rounds(schedule)
    check_refused(data, "schedules: With 4 seats", reason)


def test_a_schedule_is_needed_for_four_and_for_six_seats(data):
    del data["schedules"]["6"]
    check_refused(data, "schedules", "4, 6")


@pytest.mark.rules("GC-2", "GC-77")
@pytest.mark.parametrize(
    ("change", "place", "reason"),
    [
        ({"deck": "gold"}, "champions", "bronze deck has 35 cards, and needs 36"),
        ({"icons": []}, "champions, item 1, icons", "at least 1"),
        ({"effects": []}, "champions, item 1, effects", "at least 1"),
        ({"icons": ["Luck"]}, "champions: Card 0", "“Luck” is not one of the icons"),
        ({"effects": [written("end", FAME, for_each=icons("Luck"))]}, "champions: Card 0", "“Luck”"),
        ({"name": "Card 1"}, "champions", "“Card 1” is listed twice"),
    ],
)
def test_a_faulty_champion_is_refused(data, change, place, reason):
    data["champions"][0] |= change
    check_refused(data, place, reason)


@pytest.mark.parametrize(
    ("faulty", "inside", "reason"),
    [
        (written("played", do("sponsor", 0.5)), ", deeds, item 1, amount", "integer"),
        (written("played", do("add-token")), ", deeds, item 1", "needs the key value"),
        (written("played", do("add-token", value=5)), ", deeds, item 1, value", "Attack of 1 to 4"),
        (written("played", do("fame", token="attack")), ", deeds, item 1", "doesn't take the key token"),
        (written("shoots", do("dice", -1)), ", deeds, item 1", "1 or more"),
        (written("played", do("dice")), "", "“dice” can't be done when “played”"),
        (written("end", do("sponsor")), "", "“sponsor” can't be done when “end”"),
        (written("icon-played", FAME), "", "needs the key icon"),
        (written("end", FAME, for_each={"count": "icons"}), ", for_each", "needs the key icon"),
        (written("end", FAME, for_each=icons("Power", per=0)), ", for_each, per", "equal to 1"),
        (written("end"), ", deeds", "at least 1"),
    ],
)
def test_an_effect_that_makes_no_sense_is_refused(data, faulty, inside, reason):
    data["champions"][0]["effects"] = [faulty]
    check_refused(data, "champions, item 1, effects, item 1" + inside, reason)


@pytest.mark.parametrize("kind", KINDS)
def test_a_pack_that_lacks_a_kind_of_effect_is_refused(data, kind):
    data["champions"][1 + list(KINDS).index(kind)]["effects"] = [written("end", FAME)]
    check_refused(data, "champions", kind)


def test_icons_that_are_far_from_equally_common_are_refused(data):
    for champion in data["champions"][:50]:
        champion["icons"] = ["Power"]
    check_refused(data, "champions", "twice as common")


def test_six_players_must_be_able_to_draw_two_supporters(data):
    data["supporters"].pop()
    check_refused(data, "supporters", "at least 12")


def test_a_supporter_must_be_an_end_game_goal(data):
    data["supporters"][2]["effect"] = written("you-win", FAME)
    check_refused(data, "supporters, item 3", "“end”")


@pytest.mark.rules("GC-99", "GC-100")
@pytest.mark.parametrize(
    ("when", "kind"), [("you-defend", "defense-per-token"), ("opponent-attacks", "attack")]
)
def test_an_effect_with_the_opposite_sign_does_not_stand_in_for_the_rulebooks(when, kind):
    data = GAME.house_pack.as_data()
    for found in (e for card in data["champions"] for e in card["effects"] if e["when"] == when):
        for deed in (deed for deed in found["deeds"] if deed["do"] == kind):
            deed["amount"] = -deed.get("amount", 1)
    with pytest.raises(BadPack):
        read_pack(GoldenCupPack, data)
