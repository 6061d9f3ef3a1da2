import json

import pytest
from django.core.management import CommandError, call_command

from tests.support.cup import Cup
from tests.support.installation import eventually
from tournaments.models import Forecast


@pytest.mark.django_db
def test_the_command_repeats_for_a_seed_and_stores_nothing():
    cup = Cup.started("groups-knockout", "A:ab B:cd", advance=1).play("a 1-0 b")

    def printed(*arguments):
        return call_command("forecast", cup.slug, "--runs", "4000", *arguments)

    first, again, other = (json.loads(printed("--json", "--seed", seed)) for seed in "112")
    assert first["entrants"] == again["entrants"] != other["entrants"]
    found = {row["name"]: (row["advance"], row["win"]) for row in first["entrants"]}
    level = pytest.approx((0.5, 0.25), abs=0.03)
    assert found == {"a": (1, pytest.approx(0.5, abs=0.03)), "b": (0, 0), "c": level, "d": level}
    lines = [line.split() for line in printed().splitlines()]
    assert (lines[0][-2:], lines[3][::2], lines[-1]) == (
        ["4000", "runs"],
        ["Through", "a"],
        ["Out", "Out", "b"],
    )
    assert (first["runs"], Forecast.objects.count()) == (4000, 0)


@pytest.mark.django_db
def test_the_command_refuses_what_it_cannot_forecast():
    league, draft = Cup.started("round-robin", 4), Cup.draft("swiss", 4)
    for arguments, named in [
        (["nothing"], "nothing"),
        ([draft.slug], "no forecast"),
        ([league.slug, "--runs", "0"], "runs"),
        ([league.slug, "--runs", "10000001"], "runs"),
        ([league.slug, "--runs", "many"], "runs"),
    ]:
        with pytest.raises(CommandError, match=named):
            call_command("forecast", *arguments)


@pytest.mark.processes
def test_a_running_server_keeps_the_forecast_up_to_date(installation):
    server = installation.serve()
    server.token = installation.output("token", "owner")
    entrants = [{"name": "Ann"}, *({"name": f"Bank {number}", "kind": "bank"} for number in range(3))]
    slug = server.started("single-elimination", entrants)["slug"]

    def certainties():
        forecast = server.api("GET", f"events/{slug}/forecast/")[1]
        return [row["certainty"] for row in forecast["entrants"] if forecast["current"]]

    eventually(lambda: certainties() == [None, None, None, "out"])
