"""Each sport's result and running score through the API, the desk and players' links."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.cup import Cup
from tests.support.forms import form_in
from tests.support.requests import send
from tournaments.engine.sports import SPORTS

pytestmark = pytest.mark.django_db


def started(owner, sport, format_name="round-robin", **options):
    cup = Cup.started(format_name, "ab", owner=owner, sport=sport, **options)
    [match] = cup.matches()
    keys = dict(cup.event.participants.values_list("entrant", "key"))
    return cup, match, [keys[side["entrant"]] for side in match["sides"]]


def scores(match):
    return [side["score"] for side in match["sides"]]


def report(client, key, match, mine, theirs, **more):
    body = {"version": match["version"], "mine": mine, "theirs": theirs, **more}
    answer = send(client, "PUT", f"seats/{key}/matches/{match['id']}/report/", body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_sets_so_far_become_a_result_when_the_match_is_sent_back(api, owner):
    cup, match, _keys = started(owner, "table-tennis", best_of=3)
    route = f"matches/{match['id']}/"
    playing = send(api, "PUT", f"{route}progress/", {"games": [[7, 11], [5, 3]]}).json()
    assert (playing["status"], scores(playing), playing["games"]) == ("playing", [0, 1], [[7, 11], [5, 3]])
    over = {"games": [[7, 11], [5, 11]], "sides": [{}, {}], "winner": match["sides"][1]["entrant"]}
    done = send(api, "PUT", f"{route}result/", playing | over).json()
    assert (done["status"], scores(done)) == ("done", [0, 2])
    assert send(api, "PUT", f"{route}result/", done).json() == done
    assert list(cup.event.matches.values_list("running_games", flat=True)) == [[]]


def test_a_chess_score_is_one_a_half_or_nothing(api, client, owner):
    cup, match, (white, _black) = started(owner, "chess")
    report(client, white, match, {"score": 0.5}, {"score": 0.5})
    assert scores(api.get(f"/api/v1/events/{cup.slug}/reports/").json()[0]) == [0.5, 0.5]

    def put(score):
        body = {"version": match["version"], "sides": [{"score": score}] * 2}
        return send(api, "PUT", f"matches/{match['id']}/result/", body)

    for wrong in (True, "NaN", 0.3):
        assert (answer := put(wrong)).status_code == 400
        assert "score" in answer.text
    assert scores(put(0.5).json()) == [0.5, 0.5]


def test_sets_and_the_bare_match_score_agree(client, owner):
    cup, match, (home, away) = started(owner, "badminton")
    report(client, away, match, {}, {}, games=[[21, 7], [22, 20]])
    assertContains(client.get(f"/seats/{home}/"), "you lost 0–2: 7–21, 20–22.")
    report(client, home, match, {"score": 0}, {"score": 2})
    assert cup.matches(status="done")[0]["games"] == [[7, 21], [20, 22]]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("sport", "first", "second", "status"),
    [
        (
            "ice-hockey",
            ({"score": 3}, {"score": 2}, {}),
            ({"score": 2}, {"score": 3}, {"extra_time": True}),
            "ready",
        ),
        (
            "basketball",
            ({"score": 3}, {"score": 2}, {}),
            ({"score": 2}, {"score": 3}, {"extra_time": True}),
            "done",
        ),
        ("rugby", ({"score": 28}, {"score": 0, "forfeit": True}, {}), ({"forfeit": True}, {}, {}), "done"),
        (
            "tennis",
            ({"score": 2}, {"score": 0}, {"games": [[6, 1], None]}),
            ({"score": 0}, {"score": 2}, {"games": [None, [2, 6]]}),
            "done",
        ),
        ("tennis", ({}, {}, {"games": [[6, 1], [6, 2]]}), ({}, {}, {"games": [[1, 6], [3, 6]]}), "ready"),
        (
            "chess",
            ({"score": 0.5, "penalties": 1}, {"score": 0.5, "penalties": 0}, {}),
            ({"score": 0.5, "penalties": 1}, {"score": 0.5, "penalties": 3}, {}),
            "done",
        ),
    ],
)
def test_reports_are_disputed_only_where_it_matters(client, owner, sport, first, second, status):
    cup, match, keys = started(owner, sport, "single-elimination" if sport == "chess" else "round-robin")
    for key, (mine, theirs, more) in zip(keys, (first, second), strict=True):
        report(client, key, match, mine, theirs, **more)
    assert cup.matches()[0]["status"] == status


_TYPED = {
    "chess": {"tap": "0-1"},
    "games": {"tap": "1-2"},
    "sets": {"home_score": 0},
    "goals": {"home_score": 3, "away_score": 7, "home_tries": 0, "away_tries": 1},
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("sport", SPORTS)
def test_every_sport_is_reported_confirmed_and_saved_again_as_it_stands(desk, api, client, owner, sport):
    cup, match, (home, away) = started(owner, sport, "single-elimination")
    rules, page = SPORTS[sport].rules, reverse("admin:match", args=[cup.id, match["id"]])
    at_the_desk = desk.get(reverse("admin:desk", args=[cup.id]))
    if rules.scoring != "goals" or not rules.shoot_out:
        assertNotContains(at_the_desk, "enalties")
    typed = {"away_score": match["best_of"] // 2 + 1} | _TYPED[rules.scoring]
    client.post(f"/seats/{home}/", form_in(client.get(f"/seats/{home}/"), "result") | typed)
    assertContains(client.get(f"/seats/{away}/"), "you won")
    theirs = client.get(f"/api/v1/seats/{away}/").json()["to_report"][0]["their_report"]
    report(client, away, match, **theirs)
    [done] = cup.matches()
    assert done["winner"] == match["sides"][1]["entrant"]

    again = form_in(desk.get(page), "version") | ({"tap": "0-1"} if rules.scoring == "chess" else {})
    assert desk.post(page, again).status_code == 302
    assert send(api, "PUT", f"matches/{match['id']}/result/", done).json() == done
    timetable = desk.get(reverse("admin:timetable", args=[cup.id]))
    assertContains(timetable, f"Pinned to a {SPORTS[sport].words.table.lower()}")
