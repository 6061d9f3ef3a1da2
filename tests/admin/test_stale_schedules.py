"""A timetable's or a season's form that was opened earlier is refused once, and saved when sent again."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from tests.access.world import client_with_token
from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.forms import form_in
from tests.support.timetable import move, pin, plan, slots
from tournaments.models import Season
from tournaments.services.accounts import organiser_named
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.leagues.leagues import rename_season

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="class")
def cup(class_db):
    owner = organiser_named("owner")
    return plan(Cup.started("single-elimination", "abcd", owner=owner), 2)


@pytest.fixture(scope="class")
def club(class_db):
    club = Club(client_with_token(organiser_named("owner")))
    club.cup = club.round_robin("A", "abc", relegated=1)
    club.round_robin("B", "xy", promoted=1).play("x 1-0 y")
    club.nights("2090-01-03T19:00")
    return club


def url(name, *ids):
    return reverse(f"admin:{name}", args=ids)


def refused(desk, address, form):
    """Returns the form as it is drawn again."""
    answer = desk.post(address, form)
    assertContains(answer, "Nothing was saved")
    return form_in(answer, "shown")


class TestATimetable:
    def test_a_move_of_the_table_does_not_bring_back_the_old_time(self, desk, cup):
        address = url("move", cup.id, cup.matches()[0]["id"])
        form = form_in(desk.get(address), "minutes")
        move(cup.matches()[0], 120)
        again = desk.post(address, form | {"table": 2})
        assert slots(cup.matches()[:1]) == [(120, 1)]
        desk.post(address, form_in(again, "minutes"))
        assert slots(cup.matches()[:1]) == [(120, 2)]

    def test_postponing_does_not_take_away_a_time_that_it_never_showed(self, desk, cup):
        match = cup.matches()[0]
        page, address = url("move", cup.id, match["id"]), url("postpone", cup.id, match["id"])
        form = form_in(desk.get(page), "shown")
        move(match, 120)
        refused(desk, address, form)
        desk.post(address, form_in(desk.get(page), "shown"))
        assert cup.matches()[0]["postponed"]

    @pytest.mark.parametrize(
        "meanwhile", [lambda cup: move(cup.matches()[0], 60), lambda cup: plan(cup, 1, start=60)]
    )
    def test_a_reset_does_not_undo_what_it_never_showed(self, desk, cup, meanwhile):
        page, address = url("timetable", cup.id), url("make_timetable", cup.id)
        typed = {"reset": "on", "starts_at": "2090-05-06T10:05"}
        form = form_in(desk.get(page), "tables")
        meanwhile(cup)
        refused(desk, address, form | typed)
        assert slots(cup.matches()[:1]) == [(60, 1)]
        desk.post(address, form_in(desk.get(page), "tables") | typed)
        assert slots(cup.matches()[:1]) == [(5, 1)]

    def test_a_pin_does_not_replace_a_newer_one(self, desk, cup):
        page, typed = url("timetable", cup.id), {"entrant": cup.entrant("a"), "table": 1}
        form = form_in(desk.get(page), "entrant")
        pin(cup, a=2)
        refused(desk, url("pin", cup.id), form | typed)
        desk.post(url("pin", cup.id), form_in(desk.get(page), "entrant") | typed)
        assert cup.board["entrants"][0]["pinned_table"] == 1


class TestASeason:
    def test_nights_keep_a_date_that_was_blocked_since(self, desk, club):
        address = url("nights", club.id, 1)
        form = form_in(desk.get(address), "first")
        club.nights("2090-01-03T19:00", blocked=["2090-01-10"])
        desk.post(address, refused(desk, address, form | {"match_minutes": 45}))
        schedule = Season.objects.get().schedule
        assert (schedule["blocked"], schedule["match_minutes"]) == (["2090-01-10"], 45)

    def test_a_fixture_that_was_reopened_since_is_not_settled_unseen(self, desk, club):
        club.cup.play("a 1-0 b")
        address = url("settle", club.id, 1)
        form = form_in(desk.get(address), "outcome")
        club.cup.clear("a", "b")
        again = refused(desk, address, form)
        assert club.cup.board["status"] == "running"
        desk.post(address, again)
        assert club.cup.board["status"] == "finished"

    def test_the_next_season_follows_a_correction_made_since(self, desk, club):
        club.cup.play_together("a 1-0 b", "a 1-0 c", "b 1-0 c")
        address = url("next_season", club.id, 1)
        form = form_in(desk.get(address), "name")
        club.cup.play("c 1-0 b")
        desk.post(address, refused(desk, address, form))
        assert sorted(club.table("A", "name")) == ["a", "c", "x"]

    def test_a_seasons_newer_name_is_shown_before_it_is_replaced(self, desk, club):
        address = url("rename_season", club.id, 1)
        form = form_in(desk.get(address), "name")
        rename_season(club.id, 1, "Spring", by=COMMAND_LINE)
        refused(desk, address, form)
        assert Season.objects.get().name == "Spring"
