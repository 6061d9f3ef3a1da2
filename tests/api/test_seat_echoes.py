"""What was read of a seat can be sent back, and must agree."""

from tests.support.cup import Cup
from tests.support.game_night import Circuit
from tests.support.requests import send


def test_a_report_may_name_its_sides_and_be_sent_back(client, owner):
    cup = Cup.started("round-robin", "abc", owner=owner, visibility="private")
    match, key = cup.match("a", "b"), cup.event.participants.get(name="b").key

    def report(body, match=match):
        route = f"seats/{key}/matches/{match['id']}/report/"
        return send(client, "PUT", route, body | {"version": match["version"]})

    a, b = {"name": "a", "score": 1}, {"name": "b", "entrant": cup.entrant("b"), "score": 2}
    assert report({"mine": a, "theirs": b}).status_code == 400
    assert report({"mine": b, "theirs": a}, cup.match("a", "c")).status_code == 404
    [mine] = filter(None, (one["my_report"] for one in report({"mine": b, "theirs": a}).json()["to_report"]))
    assert report(mine | {"won": False}).status_code == 400
    seat = report(mine | {"mine": mine["mine"] | {"score": 5}}).json()
    assert [one["my_report"]["mine"]["score"] for one in seat["to_report"] if one["my_report"]] == [5]


def test_a_link_can_be_sent_back_to_hand_its_seat_over(api, owner):
    cup = Circuit.started("a", "b", game="golden-cup", mode="online", owner=owner)
    link = send(api, "GET", f"events/{cup.slug}/seats/").json()[0] | {"kind": "bot"}
    route = f"events/{cup.slug}/seats/{link['id']}/"
    assert send(api, "PATCH", route, link | {"name": "z"}).status_code == 400
    assert send(api, "PATCH", route, link).json()["kind"] == "bot"
