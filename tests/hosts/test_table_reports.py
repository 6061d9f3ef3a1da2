"""What a phone and the desk take at a table, besides scores."""

import pytest
from django.urls import reverse

from tests.support.game_night import Circuit
from tests.support.markup import texts
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.jobs.simulation_requests import request_simulation

pytestmark = pytest.mark.django_db


def post(client, night, name, **typed):
    match = night.matches()[0]
    sent = {"result": match["id"], "version": match["version"], **typed}
    assert client.post(night.person(name).get_absolute_url(), sent).status_code == 302


@pytest.mark.parametrize("ben_taps", [True, False], ids=["confirmed", "reported twice"])
def test_each_player_reports_their_own_scout_and_fame(client, ben_taps):
    night = Circuit.started("Ann", "Ben", game="golden-cup")
    post(client, night, "Ann", home_score=2, away_score=0, home_scout="gold", home_fame=-1)
    report = night.seat("Ben")["to_report"][0]
    page = client.get(night.person("Ben").get_absolute_url())
    assert "Your Scout" in texts(page, f"#agree-{report['their_report']['id']}")[0]
    answer = {"agree": report["their_report"]["id"]} if ben_taps else {"home_score": 0, "away_score": 2}
    post(client, night, "Ben", home_scout="silver", home_fame=3, **answer)
    assert night.points() == {"Ann": 5 - 1 + 5 + 2, "Ben": 5 + 3}
    assert [night.details(name)["scout"] for name in ("Ann", "Ben")] == ["gold", "silver"]


def test_the_count_says_what_to_include_and_what_cupboard_has(owner, desk):
    night = Circuit.started("Ann", "Ben", game="golden-cup", owner=owner)
    night.result(1, Ann=1, Ben=0).draw_every_round().totals(Ann=30)
    page = desk.get(reverse("admin:facts", args=[night.id]))
    assert texts(page, ".facts") == ["Ann: Fame Cupboard has 19 so far Ben: Fame Cupboard has 15 so far"]
    assert "their Supporter" in page.text


def test_the_desk_says_that_a_worker_is_playing_only_until_it_has(owner, desk):
    night = Circuit.started("Ann", game="challengers", owner=owner)
    address = reverse("admin:desk", args=[night.id])
    request_simulation(night.matches()[0]["id"], {"deck": [{"name": "Wall", "power": 9}]}, by=COMMAND_LINE)
    assert texts(desk.get(address), "#with-workers") == ["A worker is playing match 1."]
    night.work()
    assert texts(desk.get(address), "#with-workers") == []
