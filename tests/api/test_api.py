import json
from importlib.resources import files

import jsonschema_rs
import pytest
from django.core.management import call_command
from django.db import OperationalError
from django.test import Client
from jsonschema import Draft202012Validator

from tests.support.cup import Cup
from tests.support.requests import put_result, send
from tournaments.models import ApiToken, Event
from tournaments.services.accounts import issue_token
from tournaments.services.jobs.running import run_pending_jobs

pytestmark = pytest.mark.django_db

NEW_EVENT = {"name": "Spring Cup", "format": "single-elimination", "entrants": [{"name": "a"}, {"name": "b"}]}


def test_an_event_runs_from_creation_to_placings(api, client):
    created = send(api, "POST", "events/", NEW_EVENT | {"random_seed": 7, "time_zone": "Europe/Berlin"})
    assert (created.status_code, created.json()["status"]) == (201, "draft")
    [final] = send(api, "POST", "events/spring-cup/start/").json()["stages"][0]["matches"]
    sides = [{"score": 2, "penalties": 3}, {"score": 2, "penalties": 4, "forfeit": None}]
    match = put_result(api, final, 0, 0, sides=sides, extra_time=True).json()
    board = client.get("/api/v1/events/spring-cup/board/").json()
    assert board["stages"][0]["matches"] == [match]
    assert (match["status"], match["extra_time"], match["winner"]) == (
        "done",
        True,
        board["entrants"][1]["id"],
    )
    assert [(row["rank"], row["name"]) for row in board["placings"]] == [(1, "b"), (2, "a")]


def test_a_side_that_names_its_entrant_must_be_in_the_boards_order(api):
    send(api, "POST", "events/", NEW_EVENT)
    [final] = send(api, "POST", "events/spring-cup/start/").json()["stages"][0]["matches"]
    a, b = (side["entrant"] for side in final["sides"])
    in_order = [{"entrant": a, "score": 3}, {"entrant": b, "score": 0}]
    turned = [{"entrant": b, "score": 3}, {"entrant": a, "score": 0}]
    refused = put_result(api, final, 0, 0, sides=turned)
    assert (refused.status_code, list(refused.json()["errors"])) == (400, ["sides"])
    assert f"entrants {a}, {b}" in refused.json()["detail"]
    played = put_result(api, final, 0, 0, sides=in_order).json()
    assert played["winner"] == a
    # The same scores with the other names are no repeat of it.
    assert put_result(api, played, 0, 0, sides=turned).status_code == 400
    assert put_result(api, final, 0, 0, sides=turned).json()["code"] == "stale"


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"name": ""}, "name"),
        ({"name": "x" * 500}, "name"),
        ({"format": "ladder"}, "format"),
        ({"private": True}, "private"),
        ({"private": True, "visibility": None}, "private"),
        ({"seed": 4}, "seed"),
        ({"options": {"colour": "red"}}, "options"),
        ({"options": {"\ud800": 1}}, "options"),
        ({"options": []}, "options"),
        ({"entrants": [{"name": "a"}]}, "entrants"),
        ({"entrants": [{"name": "a"}, {"name": "A"}]}, "entrants"),
        ({"entrants": [{"name": "a"}, {"name": "b", "kind": "ghost"}]}, "entrants"),
        ({"entrants": [{"name": "a"}, {"name": "b", "rating": 1e99}]}, "entrants"),
        ({"entrants": ["a", None]}, "entrants"),
        ({"time_zone": "../etc"}, "time_zone"),
        ({"visiblity": "private"}, "visiblity"),
        ({"visibility": "secret"}, "visibility"),
    ],
)
def test_a_bad_event_is_a_400_naming_the_field(api, change, field):
    answer = send(api, "POST", "events/", NEW_EVENT | change)
    assert (answer.status_code, answer.json()["code"], list(answer.json()["errors"])) == (
        400,
        "invalid",
        [field],
    )
    assert not Event.objects.exists()


def test_a_null_is_no_slip(api):
    assert send(api, "POST", "events/", NEW_EVENT | {"private": None, "seed": None}).status_code == 201


@pytest.mark.parametrize("score", [-1, 1000, 10**30, 1.5, "two", None, True])
def test_a_bad_score_is_a_400_naming_it(api, owner, score):
    cup = Cup.started("round-robin", "ab", owner=owner)
    answer = put_result(api, cup.match("a", "b"), score, 0)
    assert (answer.status_code, list(answer.json()["errors"])) == (400, ["sides"])
    assert "score" in answer.json()["detail"]
    assert cup.match("a", "b")["status"] == "ready"


@pytest.mark.parametrize(
    ("body", "status"),
    [("{", 400), ("[]", 400), ("[" * 100_000, 400), (" " * 3_000_000, 413)],
    ids=["cut", "list", "deep", "large"],
)
def test_an_unreadable_body_gets_the_usual_error_shape(api, body, status):
    answer = api.post("/api/v1/events/", body, content_type="application/json")
    assert answer.status_code == status
    assert {"code", "detail"} <= answer.json().keys()


def test_repeats_stale_versions_and_voids(api, owner):
    cup = Cup.started("single-elimination", 4, owner=owner)
    semi_final = cup.match("1", "4")
    first = put_result(api, semi_final, 1, 0).json()
    assert put_result(api, semi_final, 1, 0).json() == first
    stale = put_result(api, semi_final, 0, 1)
    assert (stale.status_code, stale.json()["code"]) == (409, "stale")

    final = cup.play("2 1-0 3", "1 1-0 2").match("1", "2")
    clear = f"matches/{first['id']}/result/?version={first['version']}"
    for warning in (put_result(api, first, 0, 1), send(api, "DELETE", clear)):
        assert (warning.status_code, warning.json()["code"]) == (409, "voids_results")
        assert (warning.json()["voids"], warning.json()["returns"]) == ([final["id"]], [])
    assert send(api, "DELETE", f"{clear}&confirm=true").json()["status"] == "ready"
    assert cup.pairs(label="Final") == [[None, "2"]]


def test_a_warning_lists_the_results_that_would_return(api, owner):
    cup = Cup.started("single-elimination", 4, owner=owner).play("1 1-0 4", "2 1-0 3", "1 5-0 2")
    final = cup.play("4 1-0 1", confirm=True).play("4 0-1 2").match("4", "2")
    warning = put_result(api, cup.match("1", "4"), 1, 0).json()
    assert (warning["voids"], warning["returns"]) == ([final["id"]], [final["id"]])


def test_simulating_is_accepted_and_left_to_a_worker(api, owner):
    cup = Cup.started("round-robin", "ab", owner=owner)
    answer = send(api, "POST", f"matches/{cup.match('a', 'b')['id']}/simulate/")
    assert (answer.status_code, answer.json()["status"]) == (202, "ready")
    run_pending_jobs(cup.id)
    assert cup.match("a", "b")["simulated"]


def test_decisions_and_adjustments(api, owner):
    cup = Cup.started("round-robin", "ab", owner=owner).play("a 0-0 b")
    order = [cup.entrant("b"), cup.entrant("a")]
    decided = send(api, "POST", "events/cup/decisions/", {"order": order, "reason": "Fair play"})
    assert (decided.status_code, decided.json()["order"], cup.table("name")) == (201, order, ["b", "a"])
    assert send(api, "POST", "events/cup/decisions/", {"order": order, "lots": True}).status_code == 201
    assert cup.table("decided_by") == ["lots", "lots"]
    adjusted = send(
        api, "POST", "events/cup/adjustments/", {"entrant": order[0], "points": -1.5, "reason": "Late"}
    )
    assert (adjusted.status_code, cup.table("name", "points")) == (201, [("a", 1), ("b", -0.5)])


def test_an_entrant_of_another_event_is_refused(api, owner):
    cup, other = (Cup.started("round-robin", "ab", owner=owner).play("a 0-0 b") for _ in range(2))
    foreign = other.entrant("a")
    assert (
        send(
            api, "POST", "events/cup/adjustments/", {"entrant": foreign, "points": 1, "reason": "x"}
        ).status_code
        == 400
    )
    assert (
        send(
            api, "POST", "events/cup/decisions/", {"order": [foreign, cup.entrant("b")], "reason": "x"}
        ).status_code
        == 400
    )


def test_a_board_is_readable_from_any_origin_and_not_sent_twice(client):
    cup = Cup.started("round-robin", "abc")
    first = client.get("/api/v1/events/cup/board/", headers={"Origin": "https://display.example"})
    assert first["Access-Control-Allow-Origin"] == "*"
    assert first["Access-Control-Expose-Headers"] == "ETag, Retry-After"
    seen = {"If-None-Match": first["ETag"]}
    assert client.get("/api/v1/events/cup/board/", headers=seen).status_code == 304
    cup.play("a 1-0 b")
    assert client.get("/api/v1/events/cup/board/", headers=seen).status_code == 200


def test_the_list_is_paged_and_hides_other_peoples_private_events(api, client, owner, stranger):
    for user, visibility in [
        (owner, "public"),
        (owner, "private"),
        (stranger, "private"),
        (stranger, "public"),
    ]:
        Cup.draft("round-robin", 2, owner=user, visibility=visibility)
    assert [event["slug"] for event in api.get("/api/v1/events/").json()["results"]] == [
        "cup-4",
        "cup-2",
        "cup",
    ]
    first = client.get("/api/v1/events/?page_size=1").json()
    second = client.get(first["next"]).json()
    assert ([page["results"][0]["slug"] for page in (first, second)], second["next"]) == (
        ["cup-4", "cup"],
        None,
    )


def test_a_signed_in_organiser_may_write_but_not_from_another_site(desk, owner):
    assert send(desk, "POST", "events/", NEW_EVENT).status_code == 201
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(owner)
    assert send(strict, "POST", "events/", NEW_EVENT).status_code == 403


def test_a_token_is_stored_only_as_a_hash_and_dies_with_its_account(owner):
    token = issue_token(owner)
    assert token not in str(ApiToken.objects.values().get())
    owner.is_active = False
    owner.save()
    assert (
        send(Client(headers={"Authorization": f"Bearer {token}"}), "POST", "events/", NEW_EVENT).status_code
        == 401
    )


@pytest.mark.parametrize("route", ["nowhere/", "events/none/board/", f"matches/{10**30}/result/"])
def test_what_is_unknown_is_a_json_404(api, route):
    answer = send(api, "PUT" if "matches" in route else "GET", route)
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")


def test_the_schema_is_valid_and_describes_a_real_board(client, tmp_path):
    call_command("spectacular", "--fail-on-warn", "--format=openapi-json", "--file", tmp_path / "schema.json")
    schema = client.get("/api/v1/schema/?format=json").json()
    assert schema == json.loads((tmp_path / "schema.json").read_text())
    # What `--validate` does, with a validator that is many times as quick.
    standard = files("drf_spectacular.validation").joinpath("openapi_3_1_schema.json").read_text()
    openapi = jsonschema_rs.validator_for(json.loads(standard))
    openapi.validate(schema)
    assert not openapi.is_valid(schema | {"paths": {"/": {"get": {"responses": {"200": {}}}}}})
    answers = schema["paths"]["/api/v1/events/{slug}/board/"]["get"]["responses"]
    validator = Draft202012Validator(schema | answers["200"]["content"]["application/json"]["schema"])
    board = Cup.started("groups-knockout", 12, best_thirds=1).play_favourites().board
    assert list(validator.iter_errors(board)) == []
    assert not validator.is_valid(board | {"stages": [{}]})


def test_the_list_filters_by_status(client):
    Cup.draft("round-robin", 2)
    running = Cup.started("round-robin", 2)
    assert [event["slug"] for event in client.get("/api/v1/events/?status=running").json()["results"]] == [
        running.slug
    ]


def test_a_busy_database_is_a_503_that_invites_a_retry(api, monkeypatch):
    def locked(*arguments, **options):
        raise OperationalError("database is locked")

    monkeypatch.setattr(Event, "save", locked)
    answer = send(api, "POST", "events/", NEW_EVENT)
    assert (answer.status_code, answer.json()["code"], answer["Retry-After"]) == (503, "unavailable", "5")
