"""Each file in `shared/files` has the outcome that its README gives."""

import csv
import json

import pytest

from common.errors import BadInput
from tests.support.files import load, source
from tests.support.shared import shared
from tournaments.exchange.entrant_list import read_entrants
from tournaments.exchange.reading.sheet import Reading
from tournaments.models import Event

pytestmark = pytest.mark.django_db


def published(name):
    return shared(f"files/{name}").read_bytes()


@pytest.mark.parametrize(
    ("name", "options", "matches", "entrants", "top"),
    [
        (
            "footballcsv-england-2011-12.csv",
            {},
            380,
            20,
            {"Manchester City FC": 89, "Manchester United FC": 89, "Arsenal FC": 70},
        ),
        (
            "openfootball-germany-2022-23.json",
            {},
            306,
            18,
            {"FC Bayern München": 71, "Borussia Dortmund": 71, "RB Leipzig": 66},
        ),
        (
            "international-results-copa-america-1949.csv",
            {"points": [2, 1, 0]},
            29,
            8,
            {"Brazil": 14, "Paraguay": 12, "Peru": 10},
        ),
        ("excel-semicolons-cp1252.csv", {}, 4, 4, {"Fürth": 4, "Köln": 3, "Münster": 3, "Gießen": 1}),
    ],
)
def test_a_publishers_file_gives_the_real_table(name, options, matches, entrants, top):
    cup = load(published(name), **options)
    assert (len(cup.matches(status="done")), len(cup.board["entrants"])) == (matches, entrants)
    assert cup.table("name", "points")[: len(top)] == list(top.items())


def test_football_datas_layout_gives_the_reference_table_however_many_odds_follow():
    header, *rows = published("football-data-layout.csv").decode().splitlines()
    extra = ["HTHG", "HTAG", "HTR", "HS", "AS", *(f"B{number}H" for number in range(120))]
    cup = load([",".join([header, *extra]), *(row + ",1" * len(extra) for row in rows)])
    real = json.loads(shared("reference/league-england-2011-12/expected.json").read_text(encoding="utf-8"))
    table = real["table"]
    assert cup.table("points", "for", "against") == [
        (row["points"], row["for"], row["against"]) for row in table
    ]
    assert {match["starts_at"][:10] for match in cup.matches()} >= {"2011-08-13", "2011-09-10", "2012-05-13"}


def test_an_unfinished_fixture_list_is_a_running_event():
    cup = load(published("fixture-list-unfinished.csv"))
    assert (len(cup.matches(status="done")), len(cup.matches(status="ready"))) == (250, 130)
    assert cup.board["status"] == "running"


def test_every_score_that_became_a_date_is_named():
    content = published("scores-turned-into-dates.csv")
    rows = enumerate(csv.reader(content.decode().splitlines()), 1)
    damaged = [(number, row[-1]) for number, row in rows if number > 1 and " - " not in row[-1]]
    with pytest.raises(BadInput) as refusal:
        load(content)
    for (number, value), message in zip(damaged, refusal.value.messages, strict=True):
        assert message.startswith(
            f"Row {number}: score: A spreadsheet has turned this score into a date, “{value}”"
        )
    assert not Event.objects.exists()


def test_a_sign_up_form_gives_its_three_entrants_and_nothing_else():
    reading = Reading()
    listed = read_entrants(source(published("sign-up-form.csv")), reading)
    assert [item.entrant.rating for item in listed] == [1620, None, 1480]
    assert reading.notices == ["Row 5: “zoë example” repeats row 2, which alone counts."]
    assert "@" not in repr(listed)


@pytest.mark.parametrize(
    ("name", "format_name", "points"),
    [
        ("visitor-first.csv", "", {"Ants": 6, "Bees": 3, "Crows": 0}),
        ("away-first-one-score.csv", "", {"Ants": 3, "Bees": 0}),
        ("kick-offs-among-scores.csv", "", {"Ants": 3, "Bees": 0, "Crows": 1, "Doves": 1}),
        ("bye-as-dash.csv", "swiss", {"Ants": 6, "Bees": 0, "Crows": 4, "Doves": 4, "Eels": 3}),
        ("byes-with-scores.csv", "swiss", {"Ants": 3, "Bees": 0, "Crows": 0, "Doves": 0, "Eels": 1}),
        ("unknown-score-headings.csv", "", {"Osos": 6, "Lobos": 3, "Pumas": 0}),
        ("play-offs-in-a-league.json", "", {"Ants": 4, "Bees": 3, "Crows": 1}),
        ("cancelled-match.json", "", {"Ants": 6, "Bees": 0, "Crows": 0}),
    ],
)
def test_a_clubs_own_layout_gives_the_right_points(name, format_name, points):
    assert load(published(name), format_name).points() == points


def test_two_competitions_are_asked_about_by_column_and_value():
    with pytest.raises(BadInput, match=r"(?s)Season has “2025”, “2024”.*Division has “Men”, “Women”"):
        load(published("two-competitions.csv"))


@pytest.mark.parametrize(
    ("name", "entrants"),
    [("people-and-teams.csv", "Ants Bees"), ("numbered-with-title.txt", "Ants Bees Crows Doves")],
)
def test_a_clubs_own_list_gives_its_entrants(name, entrants):
    assert [
        item.entrant.name for item in read_entrants(source(published(name)), Reading())
    ] == entrants.split()
