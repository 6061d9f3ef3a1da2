"""An unlisted event or league opens by its address, and can't be found without it."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.club import Club
from tests.support.cup import Cup
from tournaments.exchange.event_export.writing import export_event
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.editing import edit_event
from tournaments.services.events.setup import Details

NO_INDEX = '<meta name="robots" content="noindex'


def slugs(client, what):
    return [row["slug"] for row in client.get(f"/api/v1/{what}/").json()["results"]]


def test_it_opens_by_its_address_and_is_listed_only_for_those_who_run_it(client, desk, owner, stranger):
    cup = Cup.started("round-robin", "ab", owner=owner, visibility="unlisted")
    assert re.fullmatch("cup-[a-z0-9]{10}", cup.slug)
    for page in ("", "sign-up/"):
        assert NO_INDEX in client.get(f"/events/{cup.slug}/{page}").text
    assert client.get(f"/api/v1/events/{cup.slug}/board/").json()["visibility"] == "unlisted"
    assert client.get(f"/api/v1/events/{cup.slug}/stream/").status_code == 200
    assert f'href="/events/{cup.slug}/"' in client.get(f"/seats/{cup.event.participants.first().key}/").text
    assert (cup.slug in desk.get("/").text, slugs(desk, "events")) == (True, [cup.slug])
    for _signed_out_and_in in range(2):
        assert (cup.slug in client.get("/?q=cup").text, slugs(client, "events")) == (False, [])
        client.force_login(stranger)


def test_a_match_id_does_not_reveal_it(client, api, owner):
    cup = Cup.started("round-robin", "ab", owner=owner, visibility="unlisted")
    address = f"/api/v1/matches/{cup.head('a', 'b')['id']}/"
    assert (client.get(address).status_code, api.get(address).status_code) == (404, 200)


@pytest.mark.sweep
def test_a_league_hands_it_down(api, client):
    club = Club(api, visibility="unlisted")
    night = club.round_robin("First", "ab")
    assert (night.event.visibility, slugs(api, "leagues")) == ("unlisted", [club.slug])
    assert slugs(client, "leagues") == slugs(client, "events") == []
    assert club.slug not in client.get("/").text
    page = client.get(f"/leagues/{club.slug}/").text
    assert NO_INDEX in page
    assert night.slug in page


@pytest.mark.django_db
def test_a_shared_link_outlasts_a_change_of_visibility(client):
    cup = Cup.draft("round-robin", "ab")
    assert NO_INDEX not in client.get("/events/cup/").text
    edit_event(cup.id, Details("Cup", "unlisted"), by=COMMAND_LINE)
    assert NO_INDEX in client.get("/events/cup/").text


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("exported", "chosen", "expected"),
    [
        ("public", "unlisted", "cup-[a-z0-9]{10}"),
        ("unlisted", "unlisted", "cup-[a-z0-9]{10}"),
        ("unlisted", "public", "cup"),
    ],
)
def test_a_copys_address_does_not_lead_to_an_unlisted_one(api, exported, chosen, expected):
    content = export_event(Cup.draft("round-robin", "ab", visibility=exported).id)
    api.post("/api/v1/events/load/", {"file": SimpleUploadedFile("cup.json", content), "visibility": chosen})
    copy, _original = Event.objects.all()
    assert re.fullmatch(expected, copy.slug)
