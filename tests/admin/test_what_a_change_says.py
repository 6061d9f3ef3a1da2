"""What the organiser and the public are told of new draws, lots and clubs."""

from copy import deepcopy

import pytest

from tests.pages.chains import GOLD_AND_SILVER, TWO_GROUPS
from tests.support.cup import Cup
from tests.support.markup import texts
from tests.support.timetable import move, plan, start_of
from tournaments.admin.mending import MendRules
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.scores import Scoreline
from tournaments.services.actors import COMMAND_LINE, Actor
from tournaments.services.entrants.editing import add_entrant
from tournaments.services.events.mending import change_options
from tournaments.services.pairing.changes import pair_latecomers
from tournaments.services.pairing.lots import enter_lots
from tournaments.services.results.recording import Report

pytestmark = pytest.mark.django_db


def test_a_stage_drawn_again_starts_no_earlier_and_the_organiser_is_told(owner, rf):
    cup = plan(Cup.started("stages", TWO_GROUPS, owner=owner, stages=GOLD_AND_SILVER), 4)
    for match, minutes in zip(cup.board["stages"][2]["matches"][::-1], (400, 330, 300), strict=True):
        move(match, minutes)
    page = MendRules(event=cup.event, request=rf.post("/"))
    page.request.user = owner
    stages = deepcopy(GOLD_AND_SILVER)
    stages[2]["format"] = "double-elimination"
    change_options(cup.id, {"stages": stages}, by=Actor.of(owner))
    assert min(map(start_of, cup.board["stages"][2]["matches"])) == 300
    assert page.side_effects() == "“Silver” is drawn again, and its matches have new times and tables."


def test_a_match_that_loses_a_side_waits_for_an_opponent():
    cup = Cup.started("single-elimination", "abcd").play("a 1-0 d", "b 1-0 c")
    cup.clear("b", "c")
    assert cup.event.history.get(action="pairing-changed").after == "waiting for an opponent for a"


def test_two_of_a_club_whom_the_organiser_paired_are_not_blamed_on_the_draw():
    cup = Cup.started("swiss", "abcd")
    for name in "xy":
        add_entrant(cup.id, NewEntrant(name, club="Owls"), by=COMMAND_LINE)
    pair_latecomers(cup.id, cup.entrant("x"), cup.entrant("y"), by=COMMAND_LINE)
    assert [note["code"] for note in cup.match("x", "y")["notes"]] == ["late-pair"]


def test_a_champions_leagues_lots_are_announced_and_then_listed(client, desk, owner):
    field = [NewEntrant(str(seed), club=f"Country {seed % 9}") for seed in range(1, 37)]
    cup = Cup.started("champions-league", field, owner=owner, seed="lots")
    assert texts(desk.get(f"/admin/tournaments/event/{cup.id}/desk/"), "#lots-to-come")
    assert not texts(client.get("/events/cup/"), "#lots")
    cup.record(
        {m["id"]: Report(Scoreline.of(m["number"] % 97, 0), m["version"]) for m in cup.heads(status="ready")}
    )
    table = [row["name"] for row in cup.board["stages"][0]["groups"][0]["standings"]]
    enter_lots(cup.id, [cup.entrant(table[1])], by=COMMAND_LINE)
    [lots] = texts(client.get("/events/cup/"), "#lots")
    assert f"1, 2 {table[1]} {table[0]} Entered" in lots
    assert lots.count("Drawn") == 11


@pytest.mark.whole_admin
def test_an_empty_list_says_so_plainly(desk):
    page = desk.get("/admin/tournaments/league/").text
    assert "There are no leagues yet." in page
    assert "New league" in page
    assert "Add league" not in page
