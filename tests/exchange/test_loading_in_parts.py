"""A file that is added to an event in parts gives what loading it whole gives."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pydantic import create_model

from common.errors import BadInput
from tests.support.chains import stage
from tests.support.cup import Cup, names_in
from tests.support.files import load, source
from tournaments.engine import options
from tournaments.engine.formats import KINDS, round_robin
from tournaments.engine.plan import Fixture
from tournaments.exchange import adding
from tournaments.exchange.adding import add_results, preview_results
from tournaments.exchange.reading.sheet import Reading
from tournaments.hosts.catalogue import FORMATS, GameChoice
from tournaments.models import Role, User
from tournaments.services.actors import COMMAND_LINE, Actor
from tournaments.services.errors import Forbidden
from tournaments.services.results.undo import undo

pytestmark = pytest.mark.django_db

HEADER = "round,home,score,away"
SWISS = [
    *["1,a,1-0,b", "1,c,1-0,d", "1,e,,BYE"],
    *["2,a,1-0,c", "2,e,1-0,b", "2,d,1-1,BYE"],
    *["3,e,0-1,a", "3,d,2-2,b", "3,c,,BYE"],
]
# Both groups end level, and the semi-finals show that b and d came first.
LEVEL = ["stage,group,home,score,away", "group,A,a,1-1,b", "group,B,c,0-0,d"]
BRACKET = ["semi-final,,b,1-0,c", "semi-final,,d,0-1,a", "final,,b,2-0,a"]


def add(cup, rows, by=COMMAND_LINE, **how):
    return add_results(cup.event, source(rows), Reading(), by=by, **how)


def facts(cup):
    board = cup.board
    matches = [
        sorted(
            (m["round"], str(names_in(m)), str([side["score"] for side in m["sides"]]))
            for m in one["matches"]
        )
        for one in board["stages"]
    ]
    tables = [
        [(row["name"], row["points"]) for row in group["standings"]]
        for one in board["stages"]
        for group in one["groups"]
    ]
    return matches, tables, cup.placings, board["status"]


@pytest.mark.parametrize(("cut", "names_rounds"), [(3, True), (4, True), (3, False)])
def test_a_swiss_events_later_rounds_are_paired_from_the_rows(cut, names_rounds):
    header, *rows = [row if names_rounds else row.partition(",")[2] for row in [HEADER, *SWISS]]
    cup = load([header, *rows[:cut]], "swiss", rounds=3)
    add(cup, [header, *rows[cut:]])
    assert cup.points() == {"a": 9, "c": 6, "e": 6, "d": 2, "b": 1}
    assert facts(cup) == facts(load([header, *rows], "swiss", rounds=3))
    board = cup.board
    assert (add(cup, [header, *rows]).unchanged, cup.board) == (6, board)


def test_a_second_meeting_in_a_later_round_is_no_repeat():
    cup = load([HEADER, "1,a,1-0,b", "1,c,1-0,d"], "swiss", rounds=2)
    assert len(add(cup, [HEADER, "2,a,1-0,b", "2,c,,d"]).entered) == 1
    assert [names_in(match) for match in cup.matches(status="ready")] == [["c", "d"]]


def test_a_slip_does_not_pair_the_next_round_or_replace_this_one():
    cup = load([HEADER, "1,a,,b", "1,c,,d"], "swiss", rounds=2)
    for rows in (["home,score,away", "a,1-0,c"], [HEADER, "1,a,1-0,c"]):
        with pytest.raises(BadInput, match="no such match"):
            add(cup, rows)


def test_the_files_first_round_replaces_one_that_a_chain_paired_by_itself():
    stages = [stage("League", "round-robin"), stage("Swiss", "swiss", ("League", 1, 4), rounds=1)]
    league = [f"stage,{HEADER}", *(f"League,,{a},1-0,{b}" for a, b in ["ab", "ac", "ad", "bc", "bd", "cd"])]
    swiss = ["Swiss,1,b,1-0,a", "Swiss,1,d,3-0,c"]
    cup = load(league, "stages", stages=stages)
    assert "The file's pairings replace those of round 1." in add(cup, [league[0], *swiss]).rulings
    assert facts(cup) == facts(load([*league, *swiss], "stages", stages=stages))


@pytest.mark.parametrize("parts", [[BRACKET], [BRACKET[:1], BRACKET[1:]]])
def test_level_tables_are_settled_by_the_later_rows(parts):
    cup = load(LEVEL, "groups-knockout")
    for part in parts:
        add(cup, [LEVEL[0], *part])
    assert facts(cup)[1:] == facts(load([*LEVEL, *BRACKET], "groups-knockout"))[1:]
    assert cup.placings[:2] == [(1, "b"), (2, "a")]


def test_a_correction_of_a_level_table_settles_nothing():
    cup = load(LEVEL, "groups-knockout")
    added = add(cup, ["home,score,away", "a,2-1,b"], correct=True)
    assert (len(added.corrected), added.rulings) == (1, [])


def test_a_result_that_another_row_would_void_is_refused():
    cup = Cup.started("single-elimination", "abcd").play("a 1-0 d").play("b 1-0 c")
    with pytest.raises(BadInput, match=r"Row 3: a v b: .*no such match"):
        add(cup, ["home,score,away", "d,1-0,a", "a,1-0,b"], correct=True, confirm=True)


def test_a_scorekeeper_pairs_nothing():
    cup, user = load([HEADER, "1,a,,b", "1,c,,d"], "swiss", rounds=2), User.objects.create_user("keeper")
    cup.event.memberships.create(user=user, role=Role.SCOREKEEPER)
    first = [HEADER, "1,a,1-0,b", "1,c,1-0,d"]
    with pytest.raises(Forbidden, match="Round 2 gets 1 match"):
        add(cup, [*first, "2,a,1-0,c"], by=Actor.of(user))
    add(cup, [*first, "2,a,,c"], by=Actor.of(user))
    assert [match["status"] for match in cup.matches()] == ["done", "done"]


def test_a_preview_writes_nothing_and_names_the_first_few_changed_matches():
    cup = load(["home,score,away", *["a,1-0,b"] * 15])
    with CaptureQueriesContext(connection) as queries:
        added = preview_results(
            cup.event, source(["home,score,away", *["b,2-0,a"] * 15]), Reading(), by=COMMAND_LINE
        )
    assert all(query["sql"].startswith("SELECT") for query in queries)
    first, *_others, last = added.changed_matches
    assert (first, last) == ("Match 1, Round 1: b v a, from 0–1 to 2–0 (row 2)", "And 3 more.")


def test_the_admins_preview_names_the_matches_and_the_rounds(client):
    cup = load([HEADER, "1,a,1-0,b", "1,c,1-0,d"], "swiss", rounds=2)
    client.force_login(User.objects.get(username="loader"))
    file = SimpleUploadedFile("more.csv", f"{HEADER}\n1,a,0-2,b\n2,b,,c".encode())
    page = client.post(reverse("admin:upload_results", args=[cup.id]), {"file": file}).content.decode()
    assert "Match 1, Round 1: a v b, from 1–0 to 0–2 (row 2)" in page
    assert "Round 2 gets 1 match from the file." in page


def test_more_results_take_no_more_queries_and_each_can_be_undone():
    counts = []
    for size in (2, 40):
        cup = load(["home,away", *["a,b"] * size])
        with CaptureQueriesContext(connection) as queries:
            add(cup, ["home,score,away", *["a,1-0,b"] * size])
            add(cup, ["home,score,away", *["a,0-1,b"] * size], correct=True)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    undo(cup.id, cup.event.history.first().pk, by=COMMAND_LINE)
    assert cup.points() == {"a": 3, "b": 39 * 3}


def test_a_result_that_a_desk_saves_while_the_file_is_worked_out_is_seen(monkeypatch):
    cup, changing = Cup.started("round-robin", "abc"), adding.changing

    def after_a_desk(*arguments, **named):
        cup.play("a 0-5 b")
        return changing(*arguments, **named)

    monkeypatch.setattr(adding, "changing", after_a_desk)
    with pytest.raises(BadInput, match="the event has 0–5"):
        add(cup, ["home,score,away", "a,1-0,b", "a,1-0,c"])
    assert cup.points() == {"a": 0, "b": 3, "c": 0}


def test_the_new_kind_of_stage_in_contributing_loads_from_a_file(monkeypatch):
    guide = (Path(__file__).parents[2] / "CONTRIBUTING.md").read_text(encoding="utf-8")
    module = {**vars(options), **vars(round_robin), "Fixture": Fixture}
    exec(re.search(r"Adding a kind of stage.*?```python(.*?)```", guide, re.S)[1], module)
    with_a_game = create_model("Simul", __base__=(GameChoice, module["SimulOptions"]))  # as on being listed
    monkeypatch.setitem(FORMATS, "simul", replace(module["FORMAT"], options=with_a_game))
    monkeypatch.setitem(KINDS, "simul", module["SIMUL"])
    assert load(["home,score,away", "a,1-0,b", "c,2-2,a"], "simul").points() == {"a": 4, "b": 0, "c": 1}
