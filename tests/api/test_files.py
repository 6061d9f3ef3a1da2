import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.support.cup import Cup
from tests.support.game_night import GameNight
from tournaments.exchange.reading.limits import MAX_SHEET_BYTES
from tournaments.models import Event, Role

pytestmark = pytest.mark.django_db


def upload(client, route, key="", **parts):
    files = {
        name: SimpleUploadedFile("Spring.csv", part)
        for name, part in parts.items()
        if isinstance(part, bytes)
    }
    return client.post(f"/api/v1/{route}", parts | files, headers={"Idempotency-Key": key})


def test_a_file_makes_an_event_and_another_adds_to_it(api):
    first = {
        "file": b"Us,Them,Score,Date\nRovers,Town,2-0,01/02/2026\nTown,Rovers FC,,",
        "columns": json.dumps({"home": "Us", "away": "Them"}),
        "options": json.dumps({"points": [2, 1, 0]}),
    }
    assert list(upload(api, "events/load/", **first).json()["errors"]) == ["dates"]
    answers = [upload(api, "events/load/", "once", dates="day-first", **first) for _ in range(2)]
    assert [(answer.status_code, answer.json()["slug"]) for answer in answers] == [(201, "spring")] * 2
    assert "“Rovers” and “Rovers FC” look alike" in answers[0].json()["notices"][0]
    more = [
        upload(api, "events/spring/results/", file=b"home,away,ft\ntown,rovers fc,1-1").json()
        for _ in range(2)
    ]
    assert [(answer["entered"], answer["unchanged"]) for answer in more] == [(1, 0), (0, 1)]
    assert Cup(Event.objects.get()).points() == {"Rovers": 2, "Rovers FC": 1, "Town": 1}


def test_entrants_alone_make_a_draft_and_bad_uploads_are_refused(api):
    made = upload(
        api, "events/load/", entrants=b"Who,Elo\nAnn,1500\nBen,", columns='{"name": "Who"}', format="swiss"
    )
    assert (made.status_code, Event.objects.get().status) == (201, "draft")
    assert (
        upload(api, "events/spring/results/", file=b"home,away,ft\nAnn,Ben,1-0").json()["code"]
        == "not_started"
    )
    assert upload(api, "events/load/").status_code == 400
    assert upload(api, "events/load/", file=b"home,away\na,b", options="[1]").status_code == 400
    assert upload(api, "events/load/", file=b"a" * (MAX_SHEET_BYTES + 1)).status_code == 413


def test_only_an_organiser_gets_the_secrets_and_the_history_says_so(api, client, owner, stranger):
    night = GameNight.started("Ann", "Ben", owner=owner, mode="online")
    night.event.memberships.create(user=stranger, role=Role.SCOREKEEPER)
    scorekeeper, before = Client(), night.board
    scorekeeper.force_login(stranger)
    route = "/api/v1/events/cup/export/"
    assert [who.get(route).status_code for who in (client, scorekeeper)] == [401, 403]
    for kind in ("csv", "xlsx", "ics"):
        answer = client.get(route, {"as": kind}, headers={"Accept": "text/csv"})
        assert answer["Content-Disposition"].endswith(f'.{kind}"')
    assert not night.event.history.filter(action="exported").exists()
    exported = api.get(route)
    assert exported.json()["event"]["random_seed"] == night.event.random_seed
    assert (night.event.history.first().action, night.board) == ("exported", before)
    assert upload(api, "events/load/", file=exported.content, name="Again").json()["slug"] == "again"


def test_a_private_events_files_need_its_key(client):
    Cup.started("round-robin", "ab", visibility="private")
    Event.objects.update(display_key="key")
    asked = [{"as": "csv"}, {"as": "csv", "key": "key"}, {"key": "key"}]
    assert [client.get("/api/v1/events/cup/export/", query).status_code for query in asked] == [404, 200, 401]


def test_a_refusal_names_the_apis_own_fields(api):
    content = b"Season,Home,Away,Score,Date\n2024,a,b,1-0,2024-05-01 19:30\n2025,a,b,0-2,2025-05-01 19:30"
    assert 'only as {"Season": "2024"}' in upload(api, "events/load/", file=content).json()["detail"]
    made = upload(api, "events/load/", file=content, only='{"Season": 2025}').json()
    assert Cup(Event.objects.get()).points() == {"a": 0, "b": 3}
    assert "read as UTC" in made["notices"][-1]


def test_a_previewed_upload_does_what_was_shown_or_nothing(api, owner):
    cup = Cup.started("round-robin", "abc", owner=owner)
    route, file = "events/cup/results/", b"home,away,ft\na,b,1-0"
    shown = upload(api, route, file=file, preview="true").json()
    assert (shown["entered"], cup.matches(status="done")) == (1, [])
    cup.play("a 0-5 b")
    assert upload(api, route, file=file, digest=shown["digest"]).json()["code"] == "stale"
    assert cup.points()["b"] == 3
    again = upload(api, route, file=file, preview="true").json()
    assert again["replaced"] == ["Row 2: a v b: 0–5 → 1–0"]
    assert upload(api, route, file=file, digest=again["digest"]).json()["corrected"] == 1
    assert cup.points()["a"] == 3


@pytest.mark.parametrize("route", ["events/load/", "events/cup/results/"])
@pytest.mark.parametrize("part", [{"is_private": "true"}, {"departures": b"name\na"}])
def test_an_unknown_part_is_refused_by_name(api, owner, route, part):
    Cup.started("round-robin", "ab", owner=owner)
    answer = upload(api, route, file=b"home,away,ft\na,b,1-0", **part)
    assert (answer.status_code, list(answer.json()["errors"])) == (400, list(part))


def test_a_preview_lists_the_results_that_are_voided_and_those_that_return(api, owner):
    Cup.started("single-elimination", "abcd", owner=owner).play("a 1-0 d", "b 1-0 c", "a 3-2 b")
    route = "events/cup/results/"
    away = upload(api, route, file=b"home,away,ft\na,d,0-1", correct="true", confirm="true").json()
    back = upload(api, route, file=b"home,away,ft\na,d,1-0", preview="true").json()
    assert away["voided"] == back["restored"] == ["Match 3, Final: a v b, 3–2"]


def test_a_file_of_another_sport_is_refused_with_the_option_to_send(api):
    answer = upload(api, "events/load/", file=b"White,Black,Result\nAnn,Ben,1/2-1/2")
    assert answer.status_code == 400
    assert 'send options with {"sport": "chess"}' in answer.json()["errors"]["file"][0]
