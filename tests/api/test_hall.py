from datetime import UTC, datetime, timedelta

import pytest

from tests.support.cup import Cup
from tests.support.requests import send

pytestmark = pytest.mark.django_db


def test_people_check_in_and_report_by_their_keys_alone_in_a_private_event(api, client, owner):
    cup = Cup.draft("single-elimination", "abc", owner=owner, visibility="private")
    send(api, "PATCH", "events/cup/house-rules/", {"check_in": True})
    a, b, _c = api.get("/api/v1/events/cup/seats/").json()
    assert send(client, "PUT", f"seats/{a['key']}/check-in/").json()["checked_in"] is True
    assert send(api, "PUT", f"events/cup/seats/{b['id']}/check-in/").json()["checked_in"] is True
    send(api, "POST", "events/cup/start/")

    def say(seat, mine, theirs):
        [entry] = client.get(f"/api/v1/seats/{seat['key']}/").json()["to_report"]
        body = {"version": entry["match"]["version"], "mine": {"score": mine}, "theirs": {"score": theirs}}
        return send(client, "PUT", f"seats/{seat['key']}/matches/{entry['match']['id']}/report/", body).json()

    say(b, 4, 1)
    [entry] = say(a, 2, 1)["to_report"]
    assert [(entry[who]["mine"]["score"], entry[who]["won"]) for who in ("my_report", "their_report")] == [
        (2, True),
        (1, False),
    ]
    listed = api.get("/api/v1/events/cup/reports/").json()
    assert [([side["score"] for side in one["sides"]], one["disputed"]) for one in listed] == [
        ([1, 4], True),
        ([2, 1], True),
    ]
    assert say(a, 1, 4)["event"]["status"] == "finished"
    assert cup.placings == [(1, "b"), (2, "a")]


def test_the_timer_is_started_extended_and_gone_with_its_round(api, owner):
    cup = Cup.started("swiss", "abcd", owner=owner)

    def ends_at(**body):
        board = send(api, "POST", "events/cup/timer/", body).json()
        return datetime.fromisoformat(board["current"]["timer_ends_at"])

    before = datetime.now(UTC).replace(microsecond=0)
    first = ends_at(minutes=50)
    assert before <= first - timedelta(minutes=50) <= datetime.now(UTC)
    assert ends_at(minutes=5, extend=True) == first + timedelta(minutes=5)
    assert send(api, "POST", "events/cup/timer/", {"minutes": 0}).status_code == 400
    assert cup.play_favourites().pair(2).board["current"]["timer_ends_at"] is None
    ends_at(minutes=1)
    assert send(api, "DELETE", "events/cup/timer/").json()["current"]["timer_ends_at"] is None
    ends_at(minutes=1)
    assert cup.play_favourites().board["current"]["timer_ends_at"] is None


def test_a_display_key_only_reads_and_stops_when_replaced_or_revoked(api, client, owner):
    Cup.started("round-robin", "ab", owner=owner, visibility="private")
    league = send(api, "POST", "leagues/", {"name": "Club", "visibility": "private"}).json()["slug"]
    for home, read in (("events/cup/", "board/"), (f"leagues/{league}/", "")):

        def status(key, route=home + read):
            return client.get(f"/api/v1/{route}", {"key": key}).status_code

        old, new = (send(api, "POST", f"{home}display-key/").json()["key"] for _ in range(2))
        assert (status(""), status(old), status(new), status(new, f"{home}display-key/")) == (
            404,
            404,
            200,
            401,
        )
        send(api, "DELETE", f"{home}display-key/")
        assert status(new) == 404
