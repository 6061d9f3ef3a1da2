import pytest

from tests.support.cup import Cup
from tests.support.markup import texts
from tests.support.reading import addresses_on
from tests.support.sport_boards import match_of, stage_of
from tournaments.models import Event
from tournaments.pages.cross_tables import CrossTables
from tournaments.pages.paper.cross_tables import cross_table_sheets

PAGE = "/events/cup/cross-table/"


def game(number, home, away, scores, sport="chess"):
    """The entrants are letters. An `F` is a forfeit, and no opponent a bye."""
    sides = [
        {"entrant": name, "name": name, "bye": name is None, "forfeit": score == "F"}
        | {"score": None if score == "F" else score}
        for name, score in zip((home, away), scores, strict=True)
    ]
    one, other = (-1 if score == "F" else score or 0 for score in scores)
    return match_of(
        sport,
        *sides,
        id=(number, home),
        round=number,
        status="bye" if away is None else "ready" if scores == (None, None) else "done",
        winner=None if one == other else home if one > other else away,
    )


def stage(kind, order, matches, sport="chess", **more):
    rows = [{"entrant": name, "name": name, "points": 0} for name in order]
    own = {"name": "First", "groups": [{"name": "", "standings": rows}], "matches": matches, "carry": False}
    return stage_of(sport, kind, **own | more)


def board_of(*stages, sit_outs=()):
    return {"stages": stages, "options": {}, "sit_outs": sit_outs}


def cells(table):
    return [
        ["x" if cell is None else ",".join(one.opponent + one.result for one in cell) for cell in row.cells]
        for row in table.rows
    ]


def test_a_swiss_has_the_opponent_the_side_and_the_result_of_each_round():
    matches = [
        *(game(1, "a", "b", (0, 1)), game(1, "c", None, (None, None))),
        *(game(2, "b", "c", (0.5, 0.5)), game(3, "c", "a", (None, "F")), game(4, "a", "b", (None, None))),
    ]
    sit_outs = [
        {"entrant": "a", "stage": 0, "round": 2, "kind": "half-bye"},
        {"entrant": "b", "stage": 0, "round": 3, "kind": "absence"},
    ]
    table = CrossTables(board_of(stage("swiss", "cba", matches), sit_outs=sit_outs), 0).table(0)
    assert cells(table) == [
        ["bye1", "2b½", "3+", "–"],
        ["3b1", "1w½", "–", "3b·"],
        ["2w0", "bye½", "1−", "2w·"],
    ]
    assert [cell[0].in_words for cell in table.rows[2].cells] == [
        "Lost 0–1 to b, White",
        "Half-point bye",
        "Forfeited to c",
        "To play b, White",
    ]


def test_a_grid_has_each_leg_from_the_rows_side_and_what_was_carried_in():
    first = stage("round-robin", "abc", [game(1, "a", "b", (9, 3), "rugby")], "rugby")
    legs = [game(3, "c", "a", (5, 5), "rugby"), game(2, "a", "c", (0, 7), "rugby")]
    second = stage("round-robin", "cab", legs, "rugby", name="Next", carry=True, sources=[{"stage": "First"}])
    assert cells(CrossTables(board_of(first, second), 1).table(0)) == [
        ["x", "7–0,5–5", ""],
        ["0–7,5–5", "x", "9–3"],
        ["", "3–9", "x"],
    ]


def test_a_wide_grid_is_printed_on_several_sheets_with_every_name_on_each():
    sheets = cross_table_sheets(board_of(stage("round-robin", [f"p{n}" for n in range(30)], [])))
    assert len(sheets) > 1
    assert [heading.number for sheet in sheets for heading in sheet.headings] == list(range(1, 31))
    assert {len(sheet.rows) for sheet in sheets} == {30}


@pytest.mark.django_db
def test_a_table_links_to_its_cross_table_with_the_key(client):
    Cup.started("round-robin", "ab").play("b 2-1 a")
    Event.objects.update(visibility="private", display_key="sesame")
    [address] = (one for one in addresses_on(client.get("/events/cup/?key=sesame")) if "cross" in one)
    assert texts(client.get(address), "tr")[1] == "1 b 3 2–1 Won 2–1 against a, named second"
    for query in ("", "?key=sesame&stage=2", "?key=sesame&group=x"):
        assert client.get(PAGE + query).status_code == 404


@pytest.mark.django_db
@pytest.mark.exhaustive
def test_a_long_one_is_paged_and_printed_whole_when_asked_for(client):
    Cup.started("swiss", 130)
    assert [len(texts(client.get(PAGE, {"page": number}), "tr")) for number in (1, 2)] == [129, 3]
    assert len(texts(client.get("/events/cup/print/?part=cross-table"), "tr")) == 131
    assert texts(client.get("/events/cup/print/"), ".cross-table") == []


@pytest.mark.django_db
@pytest.mark.exhaustive
def test_a_knockout_has_none(client):
    Cup.started("single-elimination", "ab")
    assert "cross-table/" not in client.get("/events/cup/").text
    assert "There is no cross-table" in client.get(PAGE).text
