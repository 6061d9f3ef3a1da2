"""Brackets for places, two-legged ties and clubs, as the public reads them."""

from itertools import combinations

import pytest

from tests.support.cup import Cup
from tests.support.reading import found_on, text_of
from tournaments.engine.new_entrants import NewEntrant
from tournaments.management.terminal import event_as_text
from tournaments.models import Event
from tournaments.pages.bracket_parts import cut_bracket
from tournaments.pages.drawings import brackets_of

pytestmark = pytest.mark.django_db


def cards_of(drawing):
    return [card for column in drawing.columns for card in column.cards]


def test_each_run_of_places_has_a_named_drawing_whatever_the_order_of_the_matches():
    board = Cup.started("single-elimination", 16, places=16).board
    drawings = brackets_of(board)
    assert [(one.title, len(one.numbers)) for one in drawings] == [
        ("Knockout", 16),
        ("5th to 8th", 4),
        ("9th to 16th", 8),
        ("13th to 16th", 4),
    ]
    board["stages"][0]["matches"].reverse()
    assert [one.joins for one in brackets_of(board)] == [one.joins for one in drawings]


@pytest.mark.parametrize(("entrants", "final_legs"), [(3, 2), (6, 1), (11, 2), (20, 1)])
def test_legs_are_joined_and_stay_together_and_no_cards_overlap(entrants, final_legs):
    cup = Cup.started("single-elimination", entrants, legs=2, final_legs=final_legs, places=min(entrants, 8))
    real = [match for match in cup.matches() if not any(side["bye"] for side in match["sides"])]
    ties = {(match["sides"][0]["from_match"], match["id"]) for match in real if match["leg"] == 2}
    drawings = brackets_of(cup.board)
    assert ties <= {ends for drawing in drawings for ends in drawing.joins}
    for drawing in drawings:
        assert all(a.x != b.x or abs(a.y - b.y) >= 108 for a, b in combinations(cards_of(drawing), 2))
    for rounds in (4, 5):
        parts = [part for drawing in drawings for part in cut_bracket(drawing, rounds)]
        shown = [{match["id"] for match in part.matches} for part in parts]
        assert {match["id"] for match in real} <= set().union(*shown)
        assert all((first in ids) == (second in ids) for first, second in ties for ids in shown)
        for part in parts:
            assert all(
                a.column != b.column or abs(a.row - b.row) >= 1 for a, b in combinations(part.cards, 2)
            )


@pytest.mark.parametrize(
    ("second_leg", "told"),
    [
        ("a 1-0 b", "a 1–0 b (2–2 on aggregate, won on away goals)"),
        ("a 2-1 b (4-3)", "a 2–1 b (3–3 on aggregate, 4–3 on penalties)"),
        ("a 0-0 b", "a 0–0 b (1–2 on aggregate)"),
    ],
)
def test_a_tie_says_how_it_was_decided(second_leg, told):
    cup = Cup.started("single-elimination", "ab", final_legs=2, away_goals=True)
    cup.play("b 2-1 a", leg=1).play(second_leg, leg=2)
    assert told in event_as_text(cup.event, as_json=False)


def test_a_second_leg_is_reported_from_a_seat_and_shown_with_its_aggregate(client):
    cup = Cup.started("single-elimination", "ab", final_legs=2, away_goals=True)
    Event.objects.update(players_report=True)
    seats = {person.name: person.get_absolute_url() for person in cup.event.participants.all()}
    assert "home_penalties" not in client.get(seats["a"]).text
    cup.play("b 2-1 a", leg=1)
    assert "home_penalties" in client.get(seats["a"]).text
    assert "Against a Aggregate 2–1" in found_on(client.get("/events/cup/?q=b"))
    assert "1–2 on aggregate" in client.get("/events/cup/print/?part=slips").text
    match = cup.match("a", "b", leg=2)
    for name, own, other in (("a", 3, 2), ("b", 2, 3)):
        sent = {"result": match["id"], "version": match["version"], "extra_time": "on"}
        assert client.post(seats[name], sent | {"home_score": own, "away_score": other}).status_code == 302
    assert "a 3 agg. 4 b 2 agg. 4 won on away goals, extra time" in text_of(client.get("/events/cup/").text)
    assert "b a.g. 2 agg. 4" in text_of(client.get("/events/cup/display/").text)
    assert "4–4 on aggregate, won on away goals" in client.get("/events/cup/matches/2/overlay/").text


def test_a_slip_has_its_own_matchs_best_of(client):
    Cup.started("single-elimination", 4, finals_best_of=5)
    assert client.get("/events/cup/print/?part=slips&round=all").text.count("Best of 5") == 1


def test_clubs_are_shown_and_so_is_a_draw_that_could_not_part_them(client):
    Cup.started("single-elimination", [NewEntrant(name, club="<b>North") for name in "ab"])
    page = client.get("/events/cup/?q=a")
    assert "Same club" in page.text
    assert "a <b>North" in found_on(page)
