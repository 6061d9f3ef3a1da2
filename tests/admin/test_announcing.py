"""The date, place, description, colour and logo in the admin's forms."""

from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.cup import Cup
from tests.support.forms import form_in
from tests.support.pictures import logo_file
from tournaments.models import Event, League, Logo
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.editing import change_details

pytestmark = pytest.mark.django_db

ADD = "/admin/tournaments/event/add/"
TYPED = {"time_zone": "Asia/Tokyo", "starts_at": "2040-07-01T19:30", "location": "Hall", "colour": "ffcc00"}
STORED = (datetime(2040, 7, 1, 10, 30, tzinfo=UTC), "Hall", "#ffcc00")


def stored(row):
    return row.starts_at, row.location, row.colour


@pytest.mark.sweep
def test_a_copy_keeps_all_but_the_date(desk):
    typed = form_in(desk.get(ADD), "name") | TYPED | {"name": "Cup", "entrants": "a\nb"}
    refused = desk.post(ADD, typed | {"logo": SimpleUploadedFile("a.svg", b"<svg/>")})
    assert "An SVG" in refused.context["form"].errors["logo"][0]
    assert not Event.objects.exists()
    desk.post(ADD, typed | {"logo": logo_file()})
    first = Event.objects.get()
    desk.post(copying := f"{ADD}?copy={first.pk}", form_in(desk.get(copying), "name"))
    copy = Event.objects.exclude(pk=first.pk).get()
    assert (stored(first), stored(copy)) == (STORED, (None, *STORED[1:]))
    assert bytes(copy.logo.content) == bytes(first.logo.content)


def test_settings_keep_what_they_do_not_show_and_what_another_tab_saved(desk, owner):
    cup = Cup.started("round-robin", "ab", owner=owner)
    exact = datetime(2040, 7, 1, 10, 30, 15, tzinfo=UTC)
    change_details(cup.id, {"language": "de", "starts_at": exact}, by=COMMAND_LINE)
    opened = form_in(desk.get(page := f"/admin/tournaments/event/{cup.id}/change/"), "name")
    change_details(cup.id, {"location": "Hall", "description": "Theirs"}, by=COMMAND_LINE)
    again = desk.post(page, opened | {"description": "One\n\nTwo", "logo": logo_file()})
    assert "Choose its file again" in again.text
    assert (cup.event.description, Logo.objects.count()) == ("Theirs", 0)
    desk.post(page, form_in(again, "name"))
    event = cup.event
    assert (event.description, event.location, event.language, event.starts_at) == (
        "One\n\nTwo",
        "Hall",
        "de",
        exact,
    )


def test_a_league_is_announced_and_its_logo_removed(desk):
    typed = TYPED | {"name": "Club", "visibility": "public", "season": "1", "logo": logo_file()}
    desk.post("/admin/tournaments/league/add/", typed)
    page = f"/admin/tournaments/league/{Logo.objects.get().league_id}/change/"
    desk.post(page, form_in(desk.get(page), "name") | {"remove_logo": "on"})
    league = League.objects.get()
    assert (stored(league), league.logo_hash, Logo.objects.count()) == (STORED, "", 0)
