"""The doors to chains, legs, lots and mended rules. The rules themselves are tested in memory."""

from datetime import UTC, datetime

import pytest
from django.utils import translation

from common import text
from tests.support.chains import stage
from tests.support.cup import Cup, names_in
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.timetable.day import Day
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.results.recording import clear_result
from tournaments.services.scheduling.timetable import make_timetable

pytestmark = pytest.mark.django_db


def send(api, method, cup, route, body, status=200):
    answer = getattr(api, method)(f"/api/v1/events/{cup.slug}/{route}", body, content_type="application/json")
    assert answer.status_code == status, answer.content
    return answer.json()


def sources(cup, position):
    return [side["source"] for side in cup.board["stages"][position]["matches"][0]["sides"]]


def test_every_side_and_row_says_where_it_comes_from_and_leads(owner):
    gold, silver = (stage(n, "single-elimination", ("Groups", p, p)) for n, p in (("Gold", 1), ("Silver", 2)))
    cup = Cup.started(
        "stages", "A:ab B:cd", owner=owner, stages=[stage("Groups", "round-robin"), gold, silver]
    )
    assert sources(cup, 1) == ["A group’s winner in Groups"] * 2
    assert cup.play("a 1-0 b", "c 2-0 d").table("name", "goes_to") == [("a", "Gold"), ("b", "Silver")]
    assert sources(cup, 1) == ["Winner of group B in Groups", "Winner of group A in Groups"]
    assert cup.board["stages"][2]["sources"] == [{"stage": "Groups", "first": 2, "last": 2, "best": None}]


def test_swiss_stages_pair_their_first_round_at_once_and_later_ones_by_name(api, owner):
    top, rest = stage("Top", "swiss", ("Cup", 1, 4)), stage("Rest", "swiss", ("Cup", 5, 8))
    cup = Cup.started("stages", 8, owner=owner, stages=[stage("Cup", "single-elimination"), top, rest])
    cup.play_favourites(round=1, group=None)
    assert [len(one["matches"]) for one in cup.board["stages"][1:]] == [0, 2]
    cup.play_favourites()
    assert "Top, Rest" in send(api, "post", cup, "rounds/", {"round": 2}, 400)["detail"]
    board = send(api, "post", cup, "rounds/", {"round": 2, "stage": "rest"})
    assert [len(one["matches"]) for one in board["stages"][1:]] == [2, 4]


def test_a_timetable_books_each_stage_after_its_sources_and_nobody_twice_at_once(owner):
    later = [
        stage("Groups", "round-robin", ("Swiss", 1, 4)),
        stage("Cup", "single-elimination", ("Groups", 1, 2)),
    ]
    cup = Cup.started("stages", 6, owner=owner, stages=[stage("Swiss", "swiss", rounds=2), *later])
    make_timetable(cup.id, Day(9, datetime(2040, 1, 1, 10, tzinfo=UTC), 60, 0), by=COMMAND_LINE)
    hours = [sorted(int(m["starts_at"][11:13]) for m in one["matches"]) for one in cup.board["stages"]]
    assert hours == [[10] * 3, [12, 12, 13, 13, 14, 14], [15]]
    assert cup.play_favourites().pair(2).board["clashes"] == []


def test_a_second_leg_waits_and_shows_the_aggregate(api, owner):
    cup = Cup.started("single-elimination", "ab", owner=owner, final_legs=2)
    second = cup.matches(leg=2)[0]
    early = {"version": second["version"], "sides": [{"score": 0}, {"score": 0}]}
    answer = api.put(f"/api/v1/matches/{second['id']}/result/", early, content_type="application/json")
    assert (answer.status_code, answer.json()["detail"]) == (
        409,
        "Match 2 is still waiting for its first leg.",
    )
    second = cup.play("b 2-1 a", leg=1).play("a 1-0 b (3-4)").matches(leg=2)[0]
    assert ([side["aggregate"] for side in second["sides"]], second["winner"]) == ([2, 2], cup.entrant("b"))
    first = cup.matches(leg=1)[0]
    clear_result(first["id"], seen_version=first["version"], by=COMMAND_LINE, confirm=True)
    assert cup.play("b 2-1 a", leg=1).placings == [(1, "b"), (2, "a")]


def test_options_are_changed_one_by_one(api, owner):
    cup = Cup.started("swiss", 4, owner=owner, rounds=1).play_favourites()
    board = send(api, "patch", cup, "", {"options": {"points": [2, 1, 0]}, "slug": cup.slug})
    assert (board["options"], cup.points()["1"]) == ({"rounds": 1, "points": [2, 1, 0]}, 2)
    assert "colour" in send(api, "patch", cup, "", {"options": {"colour": 1}}, 400)["detail"]


def test_two_latecomers_play_each_other(api, owner):
    cup = Cup.started("swiss", 4, owner=owner)
    late = [send(api, "post", cup, "entrants/", {"name": name}, 201)["id"] for name in "xy"]
    assert [row["entrant"] for row in cup.board["unpaired"]] == late
    match = send(api, "post", cup, "late-pairs/", {"entrants": late})
    assert (names_in(match), match["round"], cup.board["unpaired"]) == (["x", "y"], 1, [])
    assert send(api, "post", cup, "late-pairs/", {"entrants": late})["id"] == match["id"]


def test_seeds_are_sorted_by_rating_and_a_meeting_of_one_club_is_noted(api, owner):
    field = [
        NewEntrant("a", club="Owls"),
        NewEntrant("b", rating=1200, club="owls"),
        NewEntrant("c", rating=1800),
    ]
    cup = Cup.started("single-elimination", field, owner=owner)
    board = send(api, "put", cup, "seeds/", {"by": "rating"})
    assert [(one["name"], one["club"]) for one in board["entrants"]] == [
        ("c", ""),
        ("b", "owls"),
        ("a", "Owls"),
    ]
    assert [note["code"] for note in cup.match("a", "b")["notes"]] == ["same-club"]


@pytest.mark.exhaustive
def test_the_organiser_enters_a_lot_and_results_follow_their_entrants(api, owner):
    cup = Cup.started("champions-league", 36, kind="bank", owner=owner, seed="1")
    assert (cup.board["stages"][1]["lots"], sources(cup, 1)[0]) == ([], "Place 17 or 18 in League phase")
    run_pending_jobs(cup.id)
    before, lots = cup.placings, cup.board["stages"][1]["lots"]
    send(api, "put", cup, "lots/", {"upper_half": [lots[0]["lower_half"]]}, 409)
    board = send(api, "put", cup, "lots/", {"upper_half": [lot["lower_half"] for lot in lots]})
    assert [(lot["upper_half"], lot["by"]) for lot in board["stages"][1]["lots"]] == [
        (lot["lower_half"], "organiser") for lot in lots
    ]
    assert cup.placings == before


def test_history_and_labels_are_put_into_the_readers_language(owner, monkeypatch):
    cup = Cup.started("single-elimination", "ab", owner=owner).play("a 1-0 b")
    german = {"Final": "Finale", "Match %(number)d, %(label)s": "Spiel %(number)d, %(label)s"}
    monkeypatch.setattr(text, "_translate", lambda message: german.get(message, message))
    with translation.override("de"):
        assert (cup.event.history.first().subject, cup.event.matches.get().label) == (
            "Spiel 1, Finale",
            "Finale",
        )
