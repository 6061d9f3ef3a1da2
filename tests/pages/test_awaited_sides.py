"""Every door says the same of a side that isn't known yet."""

import pytest

from tests.pages.chains import QUALIFIERS
from tests.support.chains import stage
from tests.support.cup import Cup
from tests.support.markup import texts
from tests.support.timetable import plan
from tournaments.board.one_match import read_match
from tournaments.board.wording import side_name

pytestmark = pytest.mark.django_db


def words(match):
    return [side_name(side) for side in match["sides"]]


def test_a_side_is_named_past_the_byes_on_its_way(client, desk, owner):
    """Of three, b and c play match 2. Its loser passes through match 4, a bye, to meet match 3's in 5."""
    cup = plan(Cup.started("double-elimination", "abc", owner=owner), 1)
    [match] = cup.matches(number=5)
    assert sorted(words(match)) == ["Loser of match 2", "Loser of match 3"]
    assert "Winner of match 4" in [side["source"] for side in match["sides"]]
    assert read_match(match["id"]) == match
    pages = ["", "?q=b", "print/?round=all", "calendar.ics"]
    answers = [client.get(f"/events/cup/{page}") for page in pages]
    for answer in [*answers, desk.get(f"/admin/tournaments/event/{cup.id}/timetable/")]:
        assert "Loser of match 2" in answer.text
        assert "Winner of match 4" not in answer.text


def test_a_second_leg_names_its_sides_as_the_first_does():
    cup = Cup.started("single-elimination", "abcd", final_legs=2)
    first, second = cup.matches()[2:]
    assert sorted(words(first)) == ["Winner of match 1", "Winner of match 2"]
    assert words(second) == words(read_match(second["id"])) == words(first)[::-1]


def test_a_seed_who_joins_later_is_named(client):
    stages = [QUALIFIERS[0], stage("Main", "single-elimination", (None, 1, 2), ("Qualifiers", 1, 1))]
    Cup.started("stages", "abcdef", stages=stages)
    assert {"a (seed 1)", "b (seed 2)"} <= set(texts(client.get("/events/cup/"), ".vacant"))
