"""Pods and heats, on pages, screens and paper."""

import re

import pytest

from tests.support.cup import Cup, names_in
from tests.support.marks import exhaustive
from tests.support.markup import texts
from tests.support.reading import found_on
from tests.support.seated import in_seat_order, score
from tests.support.timetable import plan
from tournaments.engine.scores import Line
from tournaments.management.terminal import event_as_text
from tournaments.pages.bracket_parts import cut_bracket
from tournaments.pages.bracket_sections import in_parts
from tournaments.pages.drawings import brackets_of

pytestmark = pytest.mark.django_db

PAGE, DISPLAY, PRINT = "/events/cup/", "/events/cup/display/", "/events/cup/print/"


def test_a_pod_shows_its_seats_and_then_their_places(client):
    cup = Cup.started("pods", "abcdefg", rounds=2)
    four, three = cup.matches()
    (a, b, c, d), (e, f, g) = names_in(four), names_in(three)
    score(cup, four, -40, 54_000, 7, 7)
    page = client.get(PAGE, {"q": f})
    assert texts(page, "#match-1") == [
        f"#1 Table 1 4th {a} started −40 1st {b} 54,000 2nd= {c} shared 7 2nd= {d} shared 7"
    ]
    assert f"Table 2 At the table, in seat order {e} starts {f} {g}" in found_on(page)
    # Counted from -40, the scores are 0, 54,040, 47 and 47. The others have 0, 1.5 and 1.5 points.
    assert texts(page, "tr")[:2] == ["# Name P Pts Wins Share Opp.", f"1 {b} 1 3 1 99.8% 1.00"]
    assert "3, 1.5, 0 at a table of 3" in texts(page, ".place-points")[0]
    assert texts(client.get(f"{PAGE}tables/1/overlay/"), ".scorebug-side")[1] == f"1st {b} 54,000"
    assert texts(client.get(DISPLAY), ".pod")[1] == f"Table 2 {e} starts {f} {g}"
    assert texts(client.get(PRINT), ".slip-seats") == [f"Name Score Place Signature {e} starts {f} {g}"]

    score(cup, three, Line(5, place=2), Line(forfeit=True), Line(5, place=1))
    page = client.get(PAGE, {"q": g})
    assert texts(page, "#match-2") == [
        f"#2 Table 2 2nd {e} started 5 – {f} forfeit 1st {g} 5 level scores split by the tiebreak"
    ]
    # Half of a table of two is a quarter of a full one.
    assert f"2 {g} Score share 25% 1 3 1 25.0% 0.00" in texts(page, "tr")
    assert "Place 2 in the standings, with 3 points" in found_on(page)
    assert f"2nd= {c} (7)" in event_as_text(cup.event, as_json=False)


def test_everyone_finds_their_table_by_name_or_hears_what_they_get_for_sitting_out(client):
    cup = Cup.started("pods", 17, fewest_seats=4, place_points=[5, 3, 2, 1])
    tables = {name: match["table"] for match in cup.matches() for name in names_in(match) if name}
    [idle] = (name for name, table in tables.items() if table is None)
    by_name = [(str(seed), tables[str(seed)]) for seed in range(1, 18)]
    display, paper = client.get(DISPLAY), client.get(PRINT, {"part": ["pairings", "seating"]})
    assert " ".join(texts(display, ".names")) == " ".join(f"{n} {at or 'Sits out'}" for n, at in by_name)
    assert texts(display, ".pod")[-1] == f"Sits out gets 2.75 points {idle}"
    assert [row.split()[:2] for row in texts(paper, "tr")[1:]] == [[n, str(at or "–")] for n, at in by_name]
    assert len(texts(paper, ".paper-table")) == 4
    assert texts(paper, ".paper-note")[0].startswith(f"Sitting out: {idle}.")
    assert "sits out round 1, and gets a table’s average: 2.75 points" in found_on(
        client.get(PAGE, {"q": idle})
    )


def test_someone_who_leaves_a_begun_table_is_sent_nowhere_and_the_next_starts(client):
    cup = Cup.started("pods", 16)
    done, begun, *_rest = cup.matches()
    score(cup, done, 4, 3, 2, 1)
    gone, b, c, d = names_in(begun)
    cup.withdraw(gone)
    display = client.get(DISPLAY)
    assert f"Table 2 {gone} has left {b} starts {c} {d}" in texts(display, ".pod")
    assert set(" ".join(texts(display, ".names")).split()[::2]) == set(map(str, range(1, 17))) - {gone}
    assert f"{gone} has left {b} starts" in texts(client.get(PAGE), "#match-2")[0]
    assert f"{gone} has left {b} starts" in texts(client.get(PRINT), ".slip-seats")[0]


def test_heats_say_who_goes_where_and_play_on_with_an_empty_seat(client):
    cup = plan(Cup.started("heats", "abcdef"), tables=2)
    first, second, _final = cup.matches()
    assert (names_in(first), names_in(second)) == (list("ade"), list("bcf"))
    score(cup, first, Line(forfeit=True), Line(forfeit=True), 3)
    page = client.get(PAGE, {"q": "c"})
    assert texts(page, "#match-1")[0].endswith("1st e goes on Seed 5 3 Best 2 to #3")
    assert "e starts Winner of match 1 Winner of match 2 Place 2 in match 2" in texts(page, "#match-3")[0]
    assert 'class="match ahead" id="match-3"' in page.text

    score(cup, second, 1, 2, 3)
    assert texts(client.get(DISPLAY), ".tree-side")[-3:] == ["e from #1", "f from #2", "c from #2"]
    assert texts(client.get(PRINT), ".slip-seats") == ["Name Score Place Signature e starts f c"]
    calendar = client.get(f"{PAGE}calendar.ics").text
    assert re.findall("SUMMARY:(.*)\r", calendar)[-1] == r"Final table: e\, f\, c"


@pytest.mark.parametrize(
    ("size", "seats", "advance"),
    [(70, 4, 2), *exhaustive((256, 4, 2), (100, 8, 1), (41, 3, 2), (30, 4, 3), (77, 6, 2), (50, 5, 4))],
)
def test_every_heat_is_drawn_and_none_covers_another(size, seats, advance):
    cup = Cup.started("heats", size, seats=seats, advance=advance)
    [whole], numbers = brackets_of(cup.board), sorted(match["number"] for match in cup.matches())
    parted = in_parts(whole, "bracket1", None)
    pages = [in_parts(whole, "bracket1", str(n)) for n in parted.page.paginator.page_range]
    drawings = [parted.closing, *(section.drawing for page in pages for section in page.sections)]
    assert sorted(number for drawing in drawings for number in drawing.numbers.values()) == numbers
    for rounds, most_seats in ((4, 16), (5, 32)):
        parts = cut_bracket(whole, rounds)
        assert sorted({match["number"] for part in parts for match in part.matches}) == numbers
        for part in parts:
            assert part.rows * part.seats <= most_seats
            assert all(
                one is other or one.column != other.column or abs(one.row - other.row) >= 1
                for one in part.cards
                for other in part.cards
            )


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("format_name", "options"),
    [("pods", {"rounds": 2, "final_table": 4}), ("pods", {"seats": 3, "pairing": "swiss"}), ("heats", {})],
)
def test_every_page_opens_from_the_first_round_to_the_champion(client, format_name, options):
    cup = plan(Cup.started(format_name, 14, seed="one winner", **options), tables=3)
    places = ["", "?q=3", "display/", "embed/", "print/?round=all", "tables/1/overlay/", "calendar.ics"]
    for _step in range(30):
        if cup.board["status"] != "running":
            break
        assert {client.get(PAGE + place).status_code for place in places} == {200}
        in_seat_order(cup, 2) if cup.heads(status="ready") else cup.pair(cup.board["current"]["round"] + 1)
    assert {client.get(PAGE + place).status_code for place in places} == {200}
    assert texts(client.get(PAGE), ".champion") == [f"Champion {cup.placings[0][1]}"]
    assert client.get("/").status_code == 200
