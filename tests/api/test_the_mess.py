import pytest

from tests.support.cup import Cup
from tests.support.requests import put_result, send
from tournaments.models import Adjustment, Event

pytestmark = pytest.mark.django_db


def entrant_route(cup, name, action=""):
    return f"events/{cup.slug}/entrants/{cup.entrant(name)}/{action}"


def test_a_best_of_result_carries_its_games(api, owner):
    cup = Cup.started("single-elimination", "ab", owner=owner, best_of=3)
    games = [[11, 7], None, [11, 2]]
    assert put_result(api, cup.match("a", "b"), 2, 0, games=games).json()["errors"].keys() == {"games"}
    first = cup.match("a", "b")
    assert put_result(api, first, 2, 1, games=games).json()["games"] == games
    assert put_result(api, first, 2, 1, games=games).status_code == 200


def test_a_swiss_event_through_the_api(api, owner):
    cup = Cup.started("swiss", "abc", owner=owner)
    refused = send(api, "POST", "events/cup/rounds/", {"round": 2})
    assert (refused.status_code, refused.json()["code"]) == (409, "round_open")
    assert send(api, "POST", "events/cup/entrants/", {"name": "z"}).status_code == 201
    assert send(api, "POST", entrant_route(cup, "z", "take-bye/")).json()["status"] == "ready"
    swap = {"leaving": cup.entrant("b"), "joining": cup.entrant("z")}
    assert send(api, "POST", f"matches/{cup.match('a', 'b')['id']}/swap/", swap).status_code == 200
    assert cup.pairs() == [["a", "z"], ["c", "b"]]
    send(api, "POST", "events/cup/rounds/", {"round": 1, "again": True})
    assert cup.pairs() == [["a", "c"], ["z", "b"]]

    absent = send(api, "PUT", entrant_route(cup, "a", "sit-outs/2/"), {"kind": "absence"})
    assert [(row["name"], row["round"]) for row in absent.json()["sit_outs"]] == [("a", 2)]
    assert send(api, "DELETE", entrant_route(cup, "a", "sit-outs/2/")).json()["sit_outs"] == []
    cup.play_favourites()
    answers = [send(api, "POST", "events/cup/rounds/", {"round": 2}) for _ in range(2)]
    assert answers[0].json() == answers[1].json() == cup.board


def test_withdrawing_needs_no_body_and_reinstating_undoes_it(api, owner):
    cup = Cup.started("round-robin", "abc", owner=owner)
    assert send(api, "POST", entrant_route(cup, "a", "withdraw/")).json()["withdrawn"]
    assert len(cup.matches(status="done")) == 2
    struck = send(
        api, "POST", entrant_route(cup, "a", "withdraw/"), {"strike_results": True, "disqualify": True}
    )
    assert (struck.json()["disqualified"], len(cup.matches(status="cancelled"))) == (True, 2)
    assert not send(api, "POST", entrant_route(cup, "a", "reinstate/")).json()["withdrawn"]
    assert len(cup.matches(status="ready")) == 3


def test_renaming_substituting_and_reseeding(api, owner):
    cup = Cup.started("single-elimination", "abc", owner=owner).play("b 1-0 c")
    assert send(api, "PATCH", entrant_route(cup, "a"), {"name": "A"}).json()["name"] == "A"
    assert send(api, "POST", entrant_route(cup, "b", "substitute/"), {"name": "z"}).json()["name"] == "z"
    order = {"order": [cup.entrant(name) for name in "cAz"]}
    assert send(api, "PUT", "events/cup/seeds/", order).json()["voids"] == [cup.match("z", "c")["id"]]
    assert send(api, "PUT", "events/cup/seeds/", order | {"confirm": True}).status_code == 200
    assert cup.pairs(status="ready") == [["A", "z"]]


def test_an_entrant_of_another_event_is_not_found(api, owner):
    Cup.started("round-robin", "ab", owner=owner)
    foreign = Cup.started("round-robin", "ab").entrant("a")
    assert send(api, "POST", f"events/cup/entrants/{foreign}/withdraw/").status_code == 404


def test_finishing_and_reopening(api, owner):
    Cup.started("double-elimination", 5, owner=owner)
    finished = send(api, "POST", "events/cup/finish/").json()
    assert (finished["status"], len(finished["placings"])) == ("finished", 5)
    assert send(api, "POST", "events/cup/finish/").json() == finished
    assert send(api, "POST", "events/cup/reopen/").json()["status"] == "running"


def test_the_history_is_the_organisers_and_offers_undo(api, client, owner):
    cup = Cup.started("round-robin", "ab", owner=owner).play("a 1-0 b")
    put_result(api, cup.match("a", "b"), 0, 2)
    assert client.get("/api/v1/events/cup/history/").status_code == 401
    entry = api.get("/api/v1/events/cup/history/").json()["results"][0]
    assert (entry["actor"], entry["before"], entry["after"]) == ("owner", "a v b, 1–0", "a v b, 0–2")
    assert send(api, "POST", f"events/cup/history/{entry['id']}/undo/").json()["winner"] == cup.entrant("a")


def test_a_key_makes_creating_safe_to_retry(api):
    body = {"name": "Cup", "format": "swiss", "entrants": [{"name": "a"}, {"name": "b"}]}
    answers = [send(api, "POST", "events/", body, idempotency_key="one") for _ in range(2)]
    assert ([answer.status_code for answer in answers], Event.objects.count()) == ([201, 201], 1)
    assert (
        send(api, "POST", "events/", body | {"name": "Other"}, idempotency_key="one").json()["code"]
        == "key_reused"
    )
    entries = [
        send(api, "POST", "events/cup/entrants/", {"name": "c"}, idempotency_key="two") for _ in range(2)
    ]
    assert entries[0].json() == entries[1].json()


@pytest.mark.parametrize(("keys", "stored"), [((None, None), 1), (("a", "a"), 1), (("a", "b"), 2)])
def test_an_adjustment_sent_twice_counts_once_unless_its_keys_differ(api, owner, keys, stored):
    cup = Cup.started("round-robin", "ab", owner=owner)
    body = {"entrant": cup.entrant("a"), "points": -1, "reason": "Late"}
    for key in keys:
        headers = {"idempotency_key": key} if key else {}
        assert send(api, "POST", "events/cup/adjustments/", body, **headers).status_code == 201
    assert Adjustment.objects.count() == stored
