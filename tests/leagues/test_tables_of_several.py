import pytest
from django.urls import reverse

from tests.leagues.test_play_offs import ending_in
from tests.support.club import Club
from tests.support.reading import text_of
from tournaments.engine.scores import Line, Scoreline
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.results.recording import Report, record_results

pytestmark = pytest.mark.django_db


def enter(cup, **places):
    """A place of None is a forfeit."""
    [match] = cup.matches(status="ready")
    lines = (Line(place=places[s["name"]], forfeit=not places[s["name"]]) for s in match["sides"])
    record_results(cup.id, {match["id"]: Report(Scoreline(tuple(lines)), match["version"])}, by=COMMAND_LINE)


def test_a_table_is_a_contest_between_each_two_who_played(api):
    club = Club(api).series()
    enter(club.night("abcde", "pods", options={"seats": 5, "rounds": 1}), a=1, b=2, c=2, d=4, e=None)
    # Each of three contests is worth 32 / 3, of which an even player is expected to take half.
    assert club.ratings() == {"a": 1516, "b": 1500, "c": 1500, "d": 1484}
    assert club.table("Series", "name", "points") == [("a", 10), ("b", 8), ("c", 8), ("d", 5), ("e", 4)]
    player = club.player("b")
    records = [(row["name"], row["won"], row["drawn"], row["lost"]) for row in player["head_to_head"]]
    assert records == [("a", 0, 0, 1), ("c", 0, 1, 0), ("d", 1, 0, 0)]
    assert "finishing ahead of someone" in api.get(f"/leagues/{club.slug}/players/{player['id']}/").text


@pytest.mark.exhaustive
def test_play_offs_may_be_heats(api, desk):
    club = Club(api)
    cup = club.round_robin("A", "abcd", stages=ending_in(1, 3, "heats"))
    club.nights("2040-01-03T19:00")
    *table, final = club.fixtures()
    assert final["match"]["starts_at"] > table[-1]["match"]["starts_at"]
    cup.play_favourites(group="")
    assert "a , b , c" in text_of(desk.get(reverse("admin:nights", args=[club.id, 1])).text)
    assert desk.get(reverse("admin:settle", args=[club.id, 1])).status_code == 200
    assert "Play-offs" in api.get(f"/leagues/{club.slug}/").text
    assert "Final table" in api.get(f"/leagues/{club.slug}/calendar.ics").text
    body = {"outcome": "void", "matches": [{"id": final["match"]["id"], "outcome": "home"}]}
    assert "table of several" in club.ask("POST", "seasons/1/settle/", body).text
    enter(cup, a=3, b=2, c=1)
    assert club.table("A", "name") == [*"cbad"]
