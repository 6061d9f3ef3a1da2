"""Forfeits in a printed bracket, and brackets that share a sheet."""

import pytest

from tests.support.cup import Cup
from tests.support.markup import texts
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.departures import withdraw

pytestmark = pytest.mark.django_db
PRINT = "/events/cup/print/"


def test_a_forfeit_is_printed_as_one(client):
    cup = Cup.started("single-elimination", "abcd")
    withdraw(cup.id, cup.entrant("d"), by=COMMAND_LINE)
    page = client.get(PRINT)
    assert texts(page, ".tree-side")[:2] == ["a", "d forfeit"]
    [pairings] = texts(page, "#pairings")
    assert "#1 forfeit" in pairings
    assert "played" not in pairings


def test_a_match_for_fifth_place_shares_the_brackets_sheet(client):
    Cup.started("single-elimination", 6, places=6)
    [sheet] = texts(client.get(PRINT, {"part": "bracket"}), ".paper")
    assert "5th to 6th" in sheet
