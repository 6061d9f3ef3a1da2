"""No part of a request is dropped or misread, and what was read can be sent back."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.every_event import IN_MID_PLAY
from tests.support.requests import put_result, send
from tournaments.models import Event, Role

pytestmark = pytest.mark.django_db

NEW_EVENT = {"name": "Cup", "format": "single-elimination", "entrants": [{"name": "a"}, {"name": "b"}]}


def refused(answer):
    assert answer.status_code == 400, answer.json()
    return answer.json()["detail"]


def put_match(api, match):
    return send(api, "PUT", f"matches/{match['id']}/result/", match)


def scored(match, *scores):
    return match | {"sides": [side | {"score": n} for side, n in zip(match["sides"], scores, strict=True)]}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"is_private": True}, ["is_private", "visibility"]),
        ({"best_of": 3}, ["best_of", "options"]),
        ({"timeZone": "Europe/Berlin"}, ["timeZone", "time_zone"]),
        ({"check_in": True}, ["check_in", "house-rules"]),
        ({"entrants": [{"name": "a"}, {"name": "b", "elo": 1900}]}, ["entrants.1.elo", "rating"]),
        ({"entrants": [{"name": "a"}, {"name": "b", "withdrawn": True}]}, ["entrants.1.withdrawn"]),
        ({"entrants": [{"name": "a"}, {"name": "b", "rating": True}]}, ["entrants.1.rating"]),
        ({"entrants": [{"name": "a"}, {"name": 1.10}]}, ["entrants.1.name"]),
        ({"entrants": [{"name": "a", "members": [{"name": "c", "age": 9}]}]}, ["members.0.age"]),
    ],
)
def test_a_field_that_would_be_lost_is_refused_with_what_to_send(api, change, words):
    detail = refused(send(api, "POST", "events/", NEW_EVENT | change))
    assert [word for word in words if word not in detail] == []
    assert not Event.objects.exists()


def test_a_new_event_may_say_what_it_will_show(api):
    entrants = [
        {"name": name, "withdrawn": False, "disqualified": False, "results_struck": False} for name in "ab"
    ]
    said = {"status": "draft", "finished_early": False, "check_in": False, "players_report": True}
    board = send(api, "POST", "events/", NEW_EVENT | said | {"entrants": entrants}).json()
    assert said.items() <= board.items()
    assert entrants[0].items() <= board["entrants"][0].items()


def test_a_key_given_twice_is_refused(api):
    body = '{"name": "League", "visibility": "private", "visibility": "public"}'
    assert "visibility" in refused(api.post("/api/v1/leagues/", body, content_type="application/json"))


def test_a_part_given_twice_is_refused(api):
    files = [SimpleUploadedFile("r.csv", b"home,away,score\n%s,b,1-0\n" % name) for name in (b"a", b"c")]
    assert "file" in refused(api.post("/api/v1/events/load/", {"file": files}))


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("events/?staus=running", "staus"),
        ("events/?status=draft&status=running", "status"),
        ("events/?page_size=all", "page_size"),
        ("leagues/?page_size=0", "page_size"),
        ("events/cup/export/?format=csv", "format"),
    ],
)
def test_a_query_that_would_be_misread_is_refused(api, owner, address, name):
    Cup.draft("round-robin", 2, owner=owner)
    answer = send(api, "GET", address)
    assert (answer.status_code, list(answer.json()["errors"])) == (400, [name])


def test_a_read_that_takes_no_parameters_may_carry_any(client):
    Cup.draft("round-robin", 2)
    assert send(client, "GET", "events/cup/board/?t=17").status_code == 200


def test_a_field_in_the_wrong_place_is_told_the_right_one(api, owner):
    match = Cup.started("round-robin", "ab", owner=owner).match("a", "b")
    route = f"matches/{match['id']}/result/"
    assert "?confirm=" in refused(send(api, "DELETE", f"{route}?version=1", {"confirm": True}))
    assert "in the body" in refused(send(api, "PUT", f"{route}?confirm=true", scored(match, 1, 0)))


@pytest.mark.parametrize(
    "nothing",
    [
        {},
        {"data": "{}", "content_type": "application/x-www-form-urlencoded"},
        {"data": "null", "content_type": "application/json"},
        {"data": "\n", "content_type": "text/plain"},
    ],
)
def test_a_route_without_a_body_takes_any_kind_of_nothing(api, owner, nothing):
    Cup.draft("round-robin", 2, owner=owner)
    assert api.post("/api/v1/events/cup/start/", **nothing).json()["status"] == "running"


def test_sides_that_are_named_must_be_in_the_boards_order(api, owner):
    cup = Cup.started("single-elimination", "DB", owner=owner)
    final = cup.match("D", "B")
    turned = [{"name": "B", "score": 3}, {"name": "D", "score": 0}]
    assert "D, B" in refused(put_result(api, final, 0, 0, sides=turned))
    refused(put_result(api, final, 0, 0, sides=[{"score": 3}, {"name": "Z", "score": 0}]))
    assert cup.match("D", "B") == final
    played = put_result(api, final, 0, 0, sides=[{"name": " d", "score": 0}, turned[0]]).json()
    assert played["winner"] == cup.entrant("B")


def test_a_match_can_be_read_changed_and_sent_back(api, owner):
    cup = Cup.started("single-elimination", 4, owner=owner).play("1 1-0 4", "2 1-0 3")
    final = scored(cup.match("1", "2"), 2, 1)
    played = put_match(api, final).json()
    assert played["winner"] == cup.entrant("1")
    assert put_match(api, final).json() == put_match(api, played).json() == played
    assert put_match(api, scored(played, 2, 3)).json()["winner"] == cup.entrant("2")
    assert put_match(api, scored(played, 5, 0)).json()["code"] == "stale"


def test_what_is_sent_back_with_a_result_must_agree(api, owner):
    cup = Cup.started("single-elimination", 4, owner=owner)
    match = scored(cup.match("1", "4"), 2, 1)
    home, away = match["sides"]
    for change, name in [
        ({"id": cup.match("2", "3")["id"]}, "id"),
        ({"winner": away["entrant"]}, "winner"),
        ({"table": 3}, "table"),
        ({"sides": [home | {"source": away["source"]}, away]}, "sides.0.source"),
    ]:
        assert refused(send(api, "PUT", f"matches/{match['id']}/result/", match | change)).startswith(name)
    assert cup.match("1", "4")["status"] == "ready"
    assert put_match(api, match | {"winner": home["entrant"], "status": "done"}).status_code == 200


@pytest.mark.usefixtures("hasty_wizards")
@pytest.mark.parametrize("kind", [name for name in IN_MID_PLAY if name.endswith("-table")])
def test_a_games_result_sent_back_changes_nothing(api, owner, kind):
    cup = IN_MID_PLAY[kind]()
    cup.event.memberships.get_or_create(user=owner, defaults={"role": Role.OWNER})
    played = cup.matches(status="done")
    assert played
    for match in played:
        assert put_match(api, match).json() == match


def test_an_entrant_and_the_board_can_be_sent_back(api, owner):
    cup = Cup.started("round-robin", "abc", owner=owner).play("a 1-0 b")
    entrant = cup.board["entrants"][0]
    route = f"events/cup/entrants/{entrant['id']}/"
    assert send(api, "PATCH", route, entrant | {"name": "Ann"}).json() == entrant | {"name": "Ann"}
    assert "withdraw/" in refused(send(api, "PATCH", route, entrant | {"withdrawn": True}))
    rules = "events/cup/house-rules/"
    assert send(api, "PATCH", rules, cup.board | {"players_report": False}).json()["players_report"] is False
    assert "visibility" in refused(send(api, "PATCH", rules, cup.board | {"visibility": "private"}))


def test_an_adjustment_and_a_sit_out_can_be_sent_back(api, owner):
    cup = Cup.started("swiss", "abcd", owner=owner, rounds=3)
    adjustment = {"entrant": cup.entrant("a"), "name": "a", "stage": 0, "points": -1, "reason": "Late"}
    assert "name" in refused(send(api, "POST", "events/cup/adjustments/", adjustment | {"name": "b"}))
    assert send(api, "POST", "events/cup/adjustments/", adjustment).json() == adjustment
    sit_out = {"entrant": cup.entrant("a"), "name": "a", "stage": 0, "round": 2, "kind": "bye"}
    route = f"events/cup/entrants/{cup.entrant('a')}/sit-outs/2/"
    assert "round" in refused(send(api, "PUT", route, sit_out | {"round": 3}))
    assert send(api, "PUT", route, sit_out).json()["sit_outs"] == [sit_out]


def test_a_leagues_documents_can_be_sent_back(api):
    club = Club(api)
    club.round_robin("First", "ab").play("a 1-0 b")
    player = f"players/{club.players['a']}/"
    for route, read, other in [
        ("", lambda: club.do("GET"), "slug"),
        ("seasons/1/", lambda: club.do("GET")["seasons"][0], "number"),
        (
            f"divisions/{club.division('First')['id']}/",
            lambda: club.do("GET")["seasons"][0]["divisions"][0],
            "kind",
        ),
        (player, lambda: club.do("GET", player), "id"),
    ]:
        assert other in refused(club.ask("PATCH", route, read() | {other: "another"}))
        club.do("PATCH", route, read() | {"name": "Changed"})
        assert read()["name"] == "Changed"
    proposal = club.do("GET", "seasons/1/next/")
    assert club.do("POST", "seasons/1/next/", proposal | {"name": "Two"})["seasons"][1]["name"] == "Two"


def test_names_to_confirm_can_be_sent_back_once_each(api):
    club = Club(api).series()
    club.night("ab", start=False)
    first, second = club.do("GET", "unconfirmed/")
    mixed_up = first | {"player": first["player"] | {"name": "b"}}
    assert "player.name" in refused(club.ask("POST", "unconfirmed/", {"appearances": [mixed_up]}))
    refused(club.ask("POST", "unconfirmed/", {"appearances": [first, first | {"player": second["player"]}]}))
    assert club.do("POST", "unconfirmed/", {"appearances": [first, second]}) == []


def test_lots_drop_no_reason(api, owner):
    cup = Cup.started("round-robin", "ab", owner=owner).play("a 0-0 b")
    body = {"order": [cup.entrant("a"), cup.entrant("b")], "lots": True, "reason": "Darts"}
    assert "reason" in refused(send(api, "POST", "events/cup/decisions/", body))


def test_a_match_can_be_sent_back_with_another_time(api, owner):
    match = Cup.started("round-robin", "ab", owner=owner).match("a", "b") | {
        "starts_at": "2040-01-02T10:00:00Z"
    }
    route = f"matches/{match['id']}/move/"
    assert "sides" in refused(send(api, "POST", route, scored(match, 1, 0)))
    assert send(api, "POST", route, match).json()["starts_at"] == match["starts_at"]
