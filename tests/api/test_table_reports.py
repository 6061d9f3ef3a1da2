"""A table's result from its players' own links, and a match sent back as it was read."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.forms import form_in
from tests.support.requests import send
from tests.support.tables import Tables, names, results, typed
from tournaments.models import Participant

pytestmark = pytest.mark.django_db


def report(client, key, match, **body):
    return send(
        client, "PUT", f"seats/{key}/matches/{match['id']}/report/", {"version": match["version"]} | body
    )


def scores(*numbers):
    return [{"score": number} for number in numbers]


def test_one_reports_the_table_and_another_sends_it_back(api, client):
    night = Tables(api, "pods", 3, seats=3, rounds=1)
    [match] = night.matches()
    first, second, third = map(night.key, match["sides"])
    for wrong in (
        {"mine": {"score": 1}, "theirs": {"score": 2}},
        {"sides": scores(1, 2)},
        {"sides": [{"score": 1, "name": names(match)[1]}, *scores(2, 3)]},
    ):
        assert list(report(client, second, match, **wrong).json()["errors"]) == ["sides"]
    report(client, second, match, sides=scores(-5, 10, 2000))
    seat = client.get(f"/api/v1/seats/{third}/").json()
    theirs = seat["to_report"][0]["their_report"]
    assert (theirs["by"], theirs["won"]) == (names(match)[1], True)
    assert (names(theirs), results(theirs)) == (names(match), [(-5, 3), (10, 2), (2000, 1)])
    assert report(client, third, match, **theirs).json()["to_report"] == []
    assert results(night.matches("done")[0]) == [(-5, 3), (10, 2), (2000, 1)]
    # The order alone says nothing else.
    assert report(client, first, match, sides=[{"place": place} for place in (3, 2, 1)]).status_code == 200


def test_nobody_is_outvoted_and_the_desk_decides(api, client, desk):
    night = Tables(api, "pods", 5, rounds=1)
    [match], [bye] = night.matches(), night.matches("bye")
    prompt = client.get(f"/api/v1/seats/{night.key(bye['sides'][0])}/").json()["prompt"]
    assert "You sit out round 1, and get a table’s average: 1.5 points. The players don’t divide" in prompt
    pages = [Participant.objects.get(entrant=side["entrant"]).get_absolute_url() for side in match["sides"]]
    client.post(pages[3], typed(match, [4, 3, 2, 1]) | {"result": match["id"]})
    asked = client.get(pages[1])
    assertContains(asked, f"{names(match)[3]} has reported your table’s result")
    client.post(pages[1], form_in(asked, "score_0") | {"score_1": 30})
    right, _wrong = night.event.matches.get(pk=match["id"]).reports.all()
    client.post(pages[2], {"agree": right.pk})
    disputed = desk.get(night.url("desk"))
    assertContains(disputed, f"{names(match)[3]}, {names(match)[2]}</bdi> say:")
    assertContains(disputed, "<td>30</td>")
    assertNotContains(disputed, "Seat it again")
    desk.post(night.url("accept_report", right.pk))
    assert results(night.matches("done")[0]) == [(4, 1), (3, 2), (2, 3), (1, 4)]


@pytest.mark.parametrize("size", [2, 3])
def test_a_match_goes_back_as_it_was_read_but_never_against_its_own_scores(api, size):
    night = Tables(api, "pods", size, seats=3, rounds=1, lowest_wins=True)
    [match] = night.matches()

    def put(sent, **changes):
        columns = [dict(zip(changes, row, strict=True)) for row in zip(*changes.values(), strict=True)]
        sides = [side | changed for side, changed in zip(sent["sides"], columns, strict=False)]
        return send(api, "PUT", f"matches/{match['id']}/result/", sent | {"sides": sides}).json()

    first, second = (side["entrant"] for side in match["sides"][:2])
    saved = put(match | {"status": "done", "winner": first}, score=[1, 2, 3])
    assert (saved["winner"], results(saved)) == (first, [(1, 1), (2, 2), (3, 3)][:size])
    assert "The lowest score wins" in put(saved, score=[1, 0, 3])["errors"]["sides"][0]
    assert "winner" in put(saved | {"winner": second}, score=[0, 2, 3])["errors"]
    saved = put(saved | {"winner": second}, score=[1, 0, 3], place=[None] * 3)
    saved = put(saved, score=[None] * 3, place=[1, 1, 3])
    assert (saved["winner"], results(saved)) == (None, [(None, 1), (None, 1), (None, 3)][:size])
