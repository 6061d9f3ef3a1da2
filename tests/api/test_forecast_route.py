import jsonschema
import pytest

from tests.support.cup import Cup
from tests.support.forecasts import work

pytestmark = pytest.mark.django_db


def route(cup):
    return f"/api/v1/events/{cup.slug}/forecast/"


def test_anyone_reads_a_public_forecast_in_the_shape_that_the_schema_gives(client):
    cup = Cup.started("single-elimination", "abcd").play("d 1-0 a", "b 1-0 c")
    waiting = client.get(route(cup)).json()
    assert (waiting["runs"], waiting["version"], waiting["current"], waiting["entrants"]) == (
        0,
        None,
        False,
        [],
    )
    work()
    made = client.get(route(cup)).json()
    assert (made["runs"], made["version"], made["current"]) == (20_000, cup.event.version, True)
    assert [row["win"] for row in made["entrants"]] == pytest.approx([0.5, 0.5, 0, 0], abs=0.02)
    out = {"win": 0, "advance": 0, "certainty": "out", "win_certainty": "out"}
    assert made["entrants"][2] == {"id": cup.entrant("a"), "name": "a", **out}
    schema = client.get("/api/v1/schema/?format=json").json()
    answer = schema["paths"]["/api/v1/events/{slug}/forecast/"]["get"]["responses"]["200"]
    for document in (waiting, made):
        jsonschema.validate(document, answer["content"]["application/json"]["schema"] | schema)


def test_a_private_forecast_is_as_hidden_as_its_board(client, api, owner):
    cup = Cup.started("round-robin", 4, owner=owner, visibility="private")
    assert client.get(route(cup)).status_code == 404
    assert api.get(route(cup))["Cache-Control"] == "private, no-cache"


@pytest.mark.parametrize(
    ("make", "format_name", "options", "reason"),
    [
        (Cup.draft, "round-robin", {}, "hasn't started"),
        (Cup.started, "swiss", {"game": "wizards-cup"}, "a game's scores"),
        (Cup.started, "challengers", {}, "this game"),
        (Cup.started, "groups-knockout", {"game": "wizards-cup"}, "a game's scores"),
    ],
)
def test_an_event_with_no_forecast_says_why(client, make, format_name, options, reason):
    answer = client.get(route(make(format_name, 4, **options)))
    assert (answer.status_code, answer.json()["code"]) == (409, "no_forecast")
    assert reason in answer.json()["detail"]
