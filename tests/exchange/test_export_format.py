"""The export's own names and shapes, and version 4, which had the tables'.

version-4.zip holds exports of events in mid-play, each with the board that it then had.
"""

import json
import zipfile
from pathlib import Path

import pytest

from common.errors import BadInput
from tests.support.cup import Cup
from tests.support.every_event import play_on
from tests.support.files import load
from tests.support.marks import exhaustive
from tournaments.exchange.event_export.sections import EVENT, SECTIONS
from tournaments.exchange.event_export.writing import export_event
from tournaments.models import Event

pytestmark = pytest.mark.django_db

HERE = Path(__file__).parent
NAME_BY_ID = {"id", "entrant", "entrants", "winner", "from_match", "match", "matches"}


def version_4(name):
    with zipfile.ZipFile(HERE / "exports" / "version-4.zip") as archive:
        return json.loads(archive.read(f"{name}.json"))


def values_of(value, path=()):
    """Each by its path, but for ids, the slug and the clock."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from values_of(inner, (*path, key))
    else:
        name = next(key for key in reversed(path) if isinstance(key, str))
        if name not in {*NAME_BY_ID, "slug", "seconds_left", "deadline"}:
            yield path, value


@pytest.mark.parametrize(
    "name", ["chain", "wizards-cup-online", *exhaustive("single-elimination", "groups-knockout", "swiss")]
)
def test_version_4_loads_whole_and_plays_on(name):
    old = version_4(name)
    cup = load(json.dumps(old))
    assert set(values_of(version_4(f"{name}.board"))) - set(values_of(cup.board)) == set()
    new = json.loads(export_event(cup.id))
    assert new["history"][:-1] == old["history"]
    assert new["moves"] == old["moves"]
    assert [one["offered_actions_hash"] for one in new["participants"]] == [
        one["actions_digest"] for one in old["participants"]
    ]
    assert [one["scoreline"] for one in new["reports"]] == [one["stored_scoreline"] for one in old["reports"]]
    for was, section, part in [
        ("result_lines", "results", "sides"),
        ("group_members", "groups", "entrants"),
        ("decision_places", "decisions", "places"),
        ("seats", "plays", "seats"),
    ]:
        assert sum(len(row[part]) for row in new[section]) == len(old[was])
    play_on(cup.id, 2)
    assert cup.board["version"] > old["event"]["version"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda old: old["sides"][0].update(match="nowhere"), "side .* is not in the file"),
        (lambda old: old["result_lines"][0].update(result=["nowhere", 2]), "result .* is not in the file"),
        (lambda old: old["sides"].append(old["sides"][0]), "two rows have the same match, position"),
        (lambda old: old["paths"].pop(0), "in matches 1: 'source' is missing"),
    ],
)
def test_version_4_with_a_row_astray_is_refused(damage, message):
    damage(old := version_4("chain"))
    with pytest.raises(BadInput, match=message):
        load(json.dumps(old))
    assert not Event.objects.exists()


@pytest.fixture(scope="class")
def exported(class_db):
    return export_event(Cup.started("single-elimination", "abc").play("b 1-2 c").id)


class TestVersion5:
    def test_sides_are_inside_their_match_and_their_result(self, exported):
        document = json.loads(exported)
        bye, played, final = document["matches"]
        assert [(side.get("entrant"), side["bye"]) for side in bye["sides"]] == [(1, False), (None, True)]
        assert final["sides"][1] == {
            "entrant": 3,
            "bye": False,
            "source": "winner",
            "from_match": played["key"],
        }
        [result] = document["results"]
        assert (result["match"], result["stands"]) == (played["key"], True)
        assert [(side["entrant"], side["score"]) for side in result["sides"]] == [(2, 1), (3, 2)]

    def test_optional_fields_and_sections_may_be_left_out(self, exported):
        document = json.loads(exported)
        del document["berths"], document["event"]["show_forecast"], document["entrants"][0]["club"]
        document["entrants"][1]["club"] = "Rovers"
        board = load(json.dumps(document)).board
        assert board["show_forecast"] == "if-rated"
        assert [entrant["club"] for entrant in board["entrants"]] == ["", "Rovers", ""]

    @pytest.mark.parametrize(
        ("damage", "message"),
        [
            (lambda new: new["event"].pop("visibility"), "in event: 'visibility' is missing"),
            (lambda new: new["matches"][2]["sides"][1].update(bye=7), "in matches 3: bye: "),
            (lambda new: new["matches"][1].update(sides={}), "in matches 2: its sides are not a list"),
            (lambda new: new["results"][0]["sides"].append(5), "in results 1: it has the wrong shape"),
            (lambda new: new["entrants"][2].update(name="A"), "in entrants: UNIQUE"),
        ],
    )
    def test_damage_is_named_in_the_files_own_terms(self, exported, damage, message):
        damage(document := json.loads(exported))
        with pytest.raises(BadInput, match=message):
            load(json.dumps(document))
        assert Event.objects.count() == 1


def test_the_manual_names_every_section_and_field():
    manual = (HERE.parents[1] / "docs" / "files.md").read_text().partition("## The JSON export")[2]
    for section in (EVENT, *SECTIONS):
        [line] = [line for line in manual.splitlines() if line.startswith(f"| `{section.name}` |")]
        parts = list(section.with_parts())
        names = {one.name for one in parts if one.name}
        names |= {name for one in parts if not getattr(one, "is_bare", False) for name in one.stored}
        assert {name for name in names if f"`{name}`" not in line} == set()
