"""Two server processes on one database, given requests at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

pytestmark = pytest.mark.processes


@pytest.fixture
def servers(installation):
    token = installation.output("token", "organiser")
    pair = [installation.serve(worker=False) for _ in range(2)]
    for server in pair:
        server.token = token
    return pair


def at_once(servers, *requests, **headers):
    start = threading.Barrier(len(requests))

    def send(index):
        start.wait()
        return servers[index % 2].api(*requests[index], **headers)

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, range(len(requests))))


def put(match, home, away):
    return (
        "PUT",
        f"matches/{match['id']}/result/",
        {"version": match["version"], "sides": [{"score": home}, {"score": away}]},
    )


def people(count):
    return [{"name": f"P{number}"} for number in range(count)]


def matches_of(server, board):
    return server.api("GET", f"events/{board['slug']}/board/")[1]["stages"][0]["matches"]


def test_of_two_different_results_one_is_kept_and_the_other_is_stale(servers):
    board = servers[0].started("round-robin", people(5))
    kept = []
    for match in board["stages"][0]["matches"]:
        (_, accepted), (status, refusal) = sorted(
            at_once(servers, put(match, 1, 0), put(match, 0, 1)), key=lambda a: a[0]
        )
        assert (status, refusal["code"]) == (409, "stale")
        kept.append(accepted)
    assert matches_of(servers[0], board) == matches_of(servers[1], board) == kept


def test_results_that_feed_one_match_all_arrive(servers):
    board = servers[0].started("double-elimination", people(16))
    opening = [match for match in board["stages"][0]["matches"] if match["round"] == 1]
    assert {status for status, _ in at_once(servers, *(put(match, 1, 0) for match in opening))} == {200}
    assert [match["status"] for match in matches_of(servers[1], board) if match["round"] == 2] == [
        "ready"
    ] * 8


def test_repeated_requests_take_effect_once(servers):
    board = servers[0].started("swiss", people(4))
    event, (first, second) = f"events/{board['slug']}", board["stages"][0]["matches"]
    assert {status for status, _ in at_once(servers, *[put(first, 1, 0)] * 4)} == {200}
    assert servers[0].api("POST", f"{event}/rounds/", {"round": 2})[1]["code"] == "round_open"
    servers[1].api(*put(second, 1, 0))
    assert {status for status, _ in at_once(servers, *[("POST", f"{event}/rounds/", {"round": 2})] * 4)} == {
        200
    }
    adjustment = {"entrant": board["entrants"][0]["id"], "points": 1, "reason": "Bonus"}
    answers = at_once(servers, *[("POST", f"{event}/adjustments/", adjustment)] * 4, idempotency_key="k")
    assert {status for status, _ in answers} == {201}
    actions = [entry["action"] for entry in servers[0].api("GET", f"{event}/history/")[1]["results"]]
    assert actions == ["adjusted", "paired", "recorded", "recorded", "paired", "started", "created"]


def test_of_those_who_take_the_last_place_at_once_one_gets_it_and_the_rest_wait(servers):
    event = {"name": "Cup", "format": "swiss", "sign_up": {"open": True, "capacity": 1}}
    route = f"events/{servers[0].api('POST', 'events/', event)[1]['slug']}/"
    for server in servers:
        token, server.token = server.token, None
    answers = at_once(servers, *(("POST", f"{route}sign-ups/", one) for one in people(6) * 2))
    taken = [body for status, body in answers if status == 201]
    assert sorted(status for status, _body in answers) == [201] * 6 + [400] * 6
    assert sorted(body["status"] for body in taken) == ["entered"] + ["waiting"] * 5

    first_two = sorted(taken, key=lambda body: body["position"] or 0)[:2]
    at_once(servers, *(("DELETE", f"sign-ups/{body['key']}/") for body in first_two))
    servers[0].token = token
    statuses = [row["status"] for row in servers[0].api("GET", f"{route}sign-ups/")[1]]
    assert statuses == ["entered", "waiting", "waiting", "waiting"]
