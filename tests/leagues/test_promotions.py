import pytest
from django.urls import reverse

from tests.leagues.quick_club import QuickClub
from tests.support.club import Club
from tests.support.markup import texts
from tournaments.engine.leagues.promotion import moves
from tournaments.models import Entrant

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="class")
def club(class_api):
    """Everyone finishes in alphabetical order."""
    club = Club(class_api)
    for name, players in (("Top", "abc"), ("Middle", "lmn"), ("Low", "xyz")):
        club.round_robin(name, players, promoted=1, relegated=1).play_favourites()
    return club


def start_next(club, *divisions):
    ids = club.players
    lists = [{"players": [ids[name] for name in names]} for names in divisions]
    club.do("POST", "seasons/1/next/", {"divisions": lists})


def marked(club):
    rows = (row for division in club.document["seasons"][0]["divisions"] for row in division["standings"])
    return {row["name"]: row["move"] for row in rows if row["move"]}


def test_a_leaver_fills_a_relegation_place_and_passes_on_a_promotion_place():
    assert moves([1, 2, 3, None], 1, 1) == {1: "up"}
    assert moves([1, 2, 3, None], 0, 2) == {3: "down"}
    assert moves([None, 2, None, 4], 1, 1) == {2: "up", 4: "down"}
    assert moves([1, 2], 1, 5) == {1: "up", 2: "down"}


@pytest.mark.exhaustive
def test_the_next_season_keeps_a_players_club_and_title(api):
    club = Club(api)
    top = club.round_robin("Top", "ab").play_favourites()
    top.event.entrants.filter(name="a").update(club="Owls", title="GM", fide_id=7)
    start_next(club, "ab")
    kept = Entrant.objects.filter(name="a").values_list("club", "title", "fide_id")
    assert list(kept) == [("Owls", "GM", 7)] * 2


class TestAFinishedSeason:
    def test_a_past_season_marks_the_moves_that_were_made(self, club, client, desk):
        start_next(club, "acmx", "ln", "bz")  # y leaves
        assert marked(club) == {"b": "down", "m": "up", "x": "up"}
        page = client.get(f"/leagues/{club.slug}/", {"season": 1})
        assert [row.split()[1] for kind in (".up", ".down") for row in texts(page, kind)] == [*"mxb"]
        assert 'title="Promoted"' in page.text
        rows = texts(desk.get(reverse("admin:season", args=[club.id, 1])), "tr")
        assert [row.split()[1] for row in rows if "↑" in row or "↓" in row] == [*"bmx"]

    def test_the_marks_outlast_a_correction_and_the_next_seasons_new_names(self, club):
        club.do("POST", "seasons/1/next/", {})
        made = {"c": "down", "l": "up", "n": "down", "x": "up"}
        club.event_of("Top", season=0).play("c 9-0 a", "c 9-0 b")
        assert marked(club) == made
        for old, new in (("Top", "Premier"), ("Middle", "Top"), ("Low", "Middle")):
            club.do("PATCH", f"divisions/{club.division_id(old)}/", {"name": new})
        assert marked(club) == made

    def test_those_of_a_dropped_division_went_up_or_down(self, club):
        start_next(club, "abcl", "", "mnxyz")
        assert marked(club) == {"l": "up", "m": "down", "n": "down"}

    def test_staying_in_a_side_series_is_no_relegation(self, club):
        club.series(players=[{"name": "a"}, {"name": "x"}])
        start_next(club, "bc", "lmnx", "yz", "ax")
        assert marked(club) == {"x": "up"}

    def test_a_withdrawn_last_player_takes_the_one_relegation_place(self, club, desk):
        club.event_of("Top").withdraw("c")
        assert club.table("Top", "move") == [None] * 3
        ids, proposal = club.players, club.do("GET", "seasons/1/next/")
        assert proposal["divisions"][0]["players"] == [ids[name] for name in "abl"]
        form = desk.get(reverse("admin:next_season", args=[club.id, 1])).context["form"]
        assert [form[f"0-{ids[name]}"].value() for name in "abc"] == ["0", "0", "out"]


def test_a_withdrawn_player_who_shares_last_place_takes_it(api):
    club = QuickClub(api)
    top = club.round_robin("Top", "abc", relegated=1).play_together("a 1-0 b", "a 1-0 c", "b 0-0 c")
    club.round_robin("Low", "xy")
    top.withdraw(club.table("Top", "name")[1])
    assert club.table("Top", "move") == [None] * 3
