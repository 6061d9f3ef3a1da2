"""Those who enter after the draw, and the stages that grow for them."""

import pytest

from common.errors import BadInput
from tests.support.chains import stage
from tests.support.cup import Cup
from tournaments.engine.new_entrants import NewEntrant
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.editing import add_entrant
from tournaments.services.events.mending import change_options

pytestmark = pytest.mark.django_db

KNOCKOUT = "single-elimination"


def enter(cup, name, **more):
    add_entrant(cup.id, NewEntrant(name, **more), by=COMMAND_LINE)
    return cup


def where(cup, name, part):
    found = ({"stage": one["name"], **match} for one in cup.board["stages"] for match in one["matches"])
    return {match[part] for match in found if name in [side["name"] for side in match["sides"]]}


def test_the_places_that_are_played_out_grow_with_the_field_and_can_still_be_changed():
    cup = enter(Cup.started(KNOCKOUT, "abcde", places=6), "f")
    assert "5th place" in {match["label"] for match in cup.matches()}
    change_options(enter(enter(cup, "g"), "h").id, {"places": 8}, by=COMMAND_LINE)
    assert cup.play_favourites().placings == list(enumerate("abcdefgh", 1))


def test_a_latecomer_joins_the_bracket_that_is_named_and_the_rules_can_still_be_changed():
    cup = Cup.started(KNOCKOUT, "A:abc B:def", groups=2)
    with pytest.raises(BadInput, match="A, B"):
        enter(cup, "g", group="C")
    enter(enter(cup, "g", group="A"), "h")
    assert (where(cup, "g", "pool"), where(cup, "h", "pool")) == ({"A"}, {"B"})
    drawn = enter(Cup.started(KNOCKOUT, "abcde", groups=2), "f")  # into the bracket of three
    for event in (cup, drawn):
        change_options(event.id, {"finals_best_of": 3}, by=COMMAND_LINE)
        assert [match["best_of"] for match in event.matches(label="Final")] == [3, 3]
    assert len(drawn.matches()) == 3 + 1


@pytest.mark.parametrize("format_name", [KNOCKOUT, "swiss"])
def test_a_latecomer_joins_only_the_stage_that_takes_the_last_seed(format_name):
    stages = [stage("Top", format_name, (None, 1, 3)), stage("Low", format_name, (None, 4, None))]
    cup = enter(Cup.started("stages", "abcdef", stages=stages), "g")
    listed = {
        one["name"]
        for one in cup.board["stages"]
        for group in one["groups"]
        for row in group["standings"]
        if row["name"] == "g"
    }
    assert listed | where(cup, "g", "stage") == {"Low"}


def test_a_null_in_a_stage_counts_as_left_out():
    table = {"name": "Table", "format": "round-robin", "from": None, "options": {"points": None}}
    cup = Cup.started("stages", "ab", stages=[table])
    change_options(cup.id, {"stages": [table | {"options": None, "name": "League"}]}, by=COMMAND_LINE)
    assert cup.board["options"] == {"stages": [{"name": "League", "format": "round-robin"}]}
