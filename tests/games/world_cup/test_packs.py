import re
from collections import Counter

import pytest

from games.core.packs import BadPack, read_pack, read_pack_file
from games.world_cup.game import GAME
from games.world_cup.pack import WorldCupPack
from tests.support.shared import shared
from tests.support.world_cup import cards, chart, half_fields, start, teams, view

HOUSE = GAME.house_pack
RATINGS = {team.name: f"{team.goals}/{team.penalties}" for team in HOUSE.teams}


@pytest.fixture
def data():
    return HOUSE.as_data()


def refusal(given):
    with pytest.raises(BadPack) as refused:
        (read_pack_file if isinstance(given, bytes) else read_pack)(WorldCupPack, given)
    (message,) = refused.value.messages
    return message


def team(data, name):
    return next(team for team in data["teams"] if team["name"] == name)


def rate(data, name, rating):
    team(data, name).update(cards(rating)[0]._asdict())


def with_penalties(data, counts):
    data["cards"] = [{"goals": 1, "penalties": number, "count": count} for number, count in counts.items()]
    return data


def bracket(text):
    return [pair.split("-") for pair in text.split()]


@pytest.mark.rules("WC-5", "WC-6")
def test_the_house_deck_splits_each_number_of_goals_evenly_among_three_of_penalties():
    classes = enumerate([72, 72, 36, 12])
    assert Counter(HOUSE.deck()) == {(goals, n): count // 3 for goals, count in classes for n in range(3)}


@pytest.mark.rules("WC-4", "WC-R20")
def test_the_house_ratings_follow_from_the_history_chart():
    earned = Counter()
    for year, printed in chart().items():
        for name, worth in zip(printed, [10, 8, 6, 4, 2, 2, 2, 2] + [1] * 16, strict=False):
            earned[name.replace("West Germany", "Germany")] += worth if year <= 1990 else 0
    earned["Russia"] = earned["USSR"]
    bands = {60: "2/2", 40: "2/1", 30: "2/0", 20: "1/2", 11: "1/1", 3: "1/0", 2: "0/2", 1: "0/1", 0: "0/0"}
    assert (len(earned), len(RATINGS)) == (61, 84)
    for name in {*earned, *RATINGS}:
        assert RATINGS[name] == next(rating for least, rating in bands.items() if earned[name] >= least), name


@pytest.mark.rules("WC-4")
def test_the_house_teams_are_those_of_the_table_of_ratings():
    text = shared("rules/world-cup.md").read_text("utf-8")
    rows = re.findall(r"^\| (\d/\d) \| [^|]+ \| ([^|]+) \|$", text, re.MULTILINE)
    assert {name: rating for rating, names in rows for name in names.split(", ")} == RATINGS


@pytest.mark.rules("WC-51")
def test_the_house_brackets_and_points_are_the_agreed_ones(data):
    points = {"champion": 10, "runner_up": 8, "third": 6, "fourth": 4, "quarter_final": 2, "groups": 0}
    assert data["olympics"] == {"bracket": bracket("A1-B2 C1-D2 B1-A2 D1-C2"), "points": points}
    assert data["world_cup"] == {
        "bracket": bracket("A1-X4 B2-F2 C1-X2 E1-D2 B1-X3 F1-E2 D1-X1 A2-C2"),
        "points": points | {"final_sixteen": 1},
    }


def test_a_game_is_played_with_the_cards_ratings_bracket_and_points_of_its_own_pack(data):
    data["cards"] = [{"goals": 3, "penalties": 2, "count": 191}, {"goals": 3, "penalties": 0, "count": 1}]
    rate(data, "Tunisia", "2/0")
    data["olympics"]["bracket"] = bracket("D1-A2 C1-B2 B1-C2 A1-D2")
    data["olympics"]["points"]["champion"] = 25
    sitting = start(pack=read_pack(WorldCupPack, data), year=1978)
    assert {goals for goals, _ in view(sitting, 0)["hand"]} == {3}
    assert teams(sitting)["Tunisia"]["rating"] == [2, 0]
    assert [half["entry"] for half in half_fields(sitting).values()][:4] == ["D1", "A2", "C1", "B2"]
    assert sitting.state.worth["champion"] == 25


@pytest.mark.rules("WC-5")
@pytest.mark.parametrize(("count", "total"), [(23, 191), (25, 193)])
def test_a_deck_of_any_size_but_192_is_refused(data, count, total):
    data["cards"][0]["count"] = count
    assert refusal(data) == f"cards: The counts add up to {total}, and the game has 192 cards."


@pytest.mark.rules("WC-6")
@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("goals", 4, "less than or equal to 3"),
        ("goals", -1, "greater than or equal to 0"),
        ("goals", "1", "valid integer"),
        ("goals", True, "valid integer"),
        ("penalties", -1, "greater than or equal to 0"),
        ("count", -1, "greater than or equal to 0"),
        ("effect", "swap", "no such key"),
    ],
)
def test_an_impossible_card_is_refused_by_its_place_in_the_list(data, key, value, reason):
    data["cards"][2][key] = value
    assert re.match(f"cards, item 3, {key}: .*{reason}", refusal(data))


@pytest.mark.parametrize("counts", [{0: 96, 1: 96}, {2: 192}, {0: 191, 2: 1}, {1: 1, 2: 191}, {0: 192, 4: 0}])
def test_a_deck_in_which_no_three_cards_make_four_penalties_is_refused(data, counts):
    assert refusal(with_penalties(data, counts)).startswith("cards: Some three cards must add up to 4")


@pytest.mark.parametrize("counts", [{0: 190, 2: 2}, {1: 191, 2: 1}, {0: 191, 4: 1}, {0: 190, 1: 1, 3: 1}])
def test_any_one_way_to_four_penalties_is_enough(data, counts):
    deck = read_pack(WorldCupPack, with_penalties(data, counts)).deck()
    assert Counter(card.penalties for card in deck) == counts


@pytest.mark.parametrize(
    ("name", "rating", "reason"),
    [
        ("Brazil", "2/1", "The rulebook rates Brazil 2/2, not 2/1."),
        ("Germany", "1/2", "The rulebook rates Germany 2/2, not 1/2."),
        ("Argentina", "2/2", "The rulebook rates Argentina 2/1, not 2/2."),
        ("Italy", "2/0", "The rulebook rates Italy 2/1, not 2/0."),
        ("Romania", "1/1", "The rulebook rates Romania 1/0, not 1/1."),
        ("USSR", "2/0", "The rulebook rates USSR 1/…, not 2/0."),
        ("USSR", "0/2", "The rulebook rates USSR 1/…, not 0/2."),
        ("Cameroon", "0/2", "The rulebook rates Cameroon 1/…, not 0/2."),
        ("Cameroon", "1/1", "The rulebook places Cameroon below Romania, so it can't be rated higher."),
        ("Fiji", "2/3", "Fiji is rated 2/3, and no team is above 2/2."),
    ],
)
def test_a_rating_that_contradicts_the_rulebook_is_refused(data, name, rating, reason):
    rate(data, name, rating)
    assert refusal(data) == f"teams: {reason}"


def test_a_rating_of_three_goals_is_refused(data):
    rate(data, "Fiji", "3/0")
    assert re.match("teams, item 84, goals: .*less than or equal to 2", refusal(data))


@pytest.mark.parametrize(("name", "rating"), [("USSR", "1/0"), ("USSR", "1/2"), ("Fiji", "2/2")])
def test_a_rating_that_the_rulebook_leaves_open_may_change(data, name, rating):
    rate(data, name, rating)
    assert str(read_pack(WorldCupPack, data).rating(name)) == rating


@pytest.mark.rules("WC-4")
def test_any_number_of_teams_but_84_is_refused(data):
    data["teams"].append({"name": "Tonga", "goals": 0, "penalties": 0})
    assert refusal(data) == "teams: There are 85 teams, and the game has 84."
    del data["teams"][-2:]
    assert refusal(data) == "teams: There are 83 teams, and the game has 84."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Fiji", "Japan", "teams: “Japan” is listed twice."),
        ("Fiji", " JAPAN ", "teams: “Japan” is listed twice."),
        ("Fiji", " ", "teams, item 84, name: Give a name, in printable characters."),
        ("Zaire", "Congo", "teams: These teams of the history chart are missing: Zaire."),
        ("Greece", "Tonga", "teams: These teams of the history chart are missing: Greece."),
    ],
)
def test_names_must_be_distinct_and_cover_the_chart(data, old, new, message):
    team(data, old)["name"] = new
    assert refusal(data) == message


@pytest.mark.parametrize(
    ("board", "pairs", "reason"),
    [
        ("world_cup", "A1-X4 B2-F2 C1-X2 E1-D2 B1-X3 F1-E2 D1-X4 A2-C2", "X1 is missing, X4 is used 2 times"),
        ("world_cup", "A1-X4 B2-F2 C1-X2 E1-D2 B1-X3 F1-E2 D1-X1", "A2 is missing, C2 is missing"),
        ("world_cup", "A1-X5 B2-F2 C1-X2 E1-D2 B1-X3 F1-E2 D1-X1 A2-C2", "'X5' is not a way into"),
        ("world_cup", "A1-X4 B2-X3 C1-X2 E1-D2 B1-F2 F1-E2 D1-X1 A2-C2", "F1 and F2 must be in opposite"),
        ("world_cup", "A1-X4 B2-F2 C1-A2 E1-D2 B1-X3 F1-E2 D1-X1 X2-C2", "A1 and A2 must be in opposite"),
        ("olympics", "A1-B2 C1-D2 B1-A2 D1-A2", "A2 is used 2 times, C2 is missing"),
        ("olympics", "A1-B2 C1-D2 B1-A2 D1-X1", "'X1' is not a way into"),
        ("olympics", "", "A1 is missing"),
    ],
)
def test_a_faulty_bracket_is_refused(data, board, pairs, reason):
    data[board]["bracket"] = bracket(pairs)
    assert re.match(f"{board}, bracket: .*{reason}", refusal(data))


def test_a_game_between_three_is_refused(data):
    data["olympics"]["bracket"] = bracket("A1-B2 C1-D2-B1 A2-C2")
    assert re.match("olympics, bracket, item 2: .*at most 2", refusal(data))


@pytest.mark.parametrize(
    ("board", "points", "reason"),
    [
        ("olympics", {"runner_up": 11}, "runner_up can't be worth more than champion"),
        ("olympics", {"fourth": 7}, "fourth can't be worth more than third"),
        ("olympics", {"groups": 3}, "groups can't be worth more than quarter_final"),
        ("olympics", {"final_sixteen": 1}, "Give the points for exactly these"),
        ("world_cup", {"final_sixteen": 3}, "final_sixteen can't be worth more than quarter_final"),
    ],
)
def test_a_faulty_table_of_points_is_refused(data, board, points, reason):
    data[board]["points"] |= points
    assert refusal(data).startswith(f"{board}, points: {reason}")


def test_two_finishes_may_pay_the_same_but_none_may_be_left_out(data):
    data["olympics"]["points"]["fourth"] = 6
    assert read_pack(WorldCupPack, data).olympics.points["fourth"] == 6
    del data["olympics"]["points"]["fourth"]
    assert re.match("olympics, points: Give the points for exactly these: .*fourth", refusal(data))


@pytest.mark.parametrize("key", ["format", "game", "cards", "teams", "world_cup", "olympics"])
def test_a_missing_part_is_named(data, key):
    del data[key]
    assert refusal(data) == f"{key}: This is missing."


def test_faults_in_different_parts_are_reported_together(data):
    data["cards"].pop()
    data["teams"].pop()
    with pytest.raises(BadPack) as refused:
        read_pack(WorldCupPack, data)
    assert [message.partition(":")[0] for message in refused.value.messages] == ["cards", "teams"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'format = 1\ngame = "another"\ndice = 2\n', "game: .*world-cup-game"),
        (b'format = 2\ngame = "world-cup-game"\n', "format: .*1"),
        (b"format = 1\ngame = \n", "This isn't a TOML file: .*line 2"),
        (b"format = 1\n# \x81\x8d\x8f\n", "This isn't text that can be read"),
        (b"#" * 500_001, "A pack holds at most 500 kB"),
        (b"a." * 1000 + b"a = 1", "A pack holds at most .* 100 in one line"),
        (b"".join(b"k%d%b = 1\n" % (n, b".a" * 50) for n in range(500)), "A pack holds at most 20000 dots"),
    ],
    ids=[
        "another game",
        "a later format",
        "not TOML",
        "no known encoding",
        "too large",
        "a deep key",
        "many deep keys",
    ],
)
def test_a_file_that_is_no_pack_of_this_game_gets_one_plain_reason(content, message):
    assert re.match(message, refusal(content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack_written_as_toml_reads_back_the_same(data, encoding):
    team(data, "Ivory Coast")["name"] = "Côte d'Ivoire"
    pack = read_pack(WorldCupPack, data)
    again = read_pack_file(WorldCupPack, pack.as_toml().encode(encoding))
    assert again == pack
    assert again.as_data() == data


@pytest.mark.rules("WC-R20")
def test_a_pack_cannot_have_west_germany_beside_germany():
    data = GAME.house_pack.as_data()
    data["teams"][-1]["name"] = "West Germany"
    with pytest.raises(BadPack, match="Germany"):
        read_pack(WorldCupPack, data)


def test_an_olympic_bracket_may_keep_a_groups_top_two_in_one_half():
    data = GAME.house_pack.as_data()
    data["olympics"]["bracket"] = [["A1", "B2"], ["B1", "A2"], ["C1", "D2"], ["D1", "C2"]]
    assert read_pack(WorldCupPack, data).as_data() == data
