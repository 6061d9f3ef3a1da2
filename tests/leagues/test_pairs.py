"""Pairs and teams through each door, in events and in leagues."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from tests.support.club import Club, named
from tests.support.cup import Cup
from tests.support.files import load
from tests.support.requests import resubmit, send
from tournaments.exchange.entrant_list import read_pasted_entrants
from tournaments.models import Event, Participant

pytestmark = pytest.mark.django_db
slow = pytest.mark.exhaustive

LIST = "Ann + Ben\nOwls: Cy, Di"
PAIRS = [{"members": named(["Ann", "Ben"])}, {"name": "Owls", "members": named(["Cy", "Di"])}]


def keys(cup):
    return dict(Participant.objects.filter(event=cup.id).values_list("name", "key"))


def teams(cup):
    return {one["name"]: [m["name"] for m in one.get("members", ())] for one in cup.board["entrants"]}


def play(cup, home, away, *scores, **wanted):
    match = cup.match(home, away, **wanted)
    by_name = dict(zip((home, away), scores, strict=True))
    body = {"version": match["version"], "sides": [{"score": by_name[s["name"]]} for s in match["sides"]]}
    return body, match["id"]


def record(api, cup, *result, **wanted):
    body, match = play(cup, *result, **wanted)
    assert send(api, "PUT", f"matches/{match}/result/", body).status_code == 200


def change(api, cup, name, members, route="", **more):
    address = f"events/{cup.slug}/entrants/{cup.entrant(name)}/{route}"
    return send(api, "POST" if route else "PATCH", address, {"members": named(members), **more})


@slow
def test_a_league_rates_the_people_and_results_stay_with_those_who_played(api):
    club = Club(api).series()
    night = club.night([], "round-robin", entrants=PAIRS, options={"legs": 2})
    record(api, night, "Ann + Ben", "Owls", 2, 0, round=1)
    before = keys(night)
    assert change(api, night, "Ann + Ben", ["Ann", "Ed"]).json()["name"] == "Ann + Ed"
    assert {name for name, key in keys(night).items() if key in before.values()} == {"Ann", "Cy", "Di"}
    record(api, night, "Ann + Ed", "Owls", 3, 0, round=1)  # a correction
    assert club.ratings() == {"Ann": 1516, "Ben": 1516, "Cy": 1484, "Di": 1484}
    record(api, night, "Ann + Ed", "Owls", 0, 1, round=2)
    # 1508 against 1484 expects 0.534, so losing costs 17.
    assert club.ratings() == {"Ann": 1499, "Ben": 1516, "Ed": 1483, "Cy": 1501, "Di": 1501}
    ann = club.player("Ann")
    assert [(row["name"], row["won"], row["lost"]) for row in ann["partners"]] == [
        ("Ben", 1, 0),
        ("Ed", 0, 1),
    ]
    assert [(row["name"], row["won"], row["lost"]) for row in ann["head_to_head"]] == [
        ("Cy", 1, 1),
        ("Di", 1, 1),
    ]
    change(api, night, "Owls", ["Cy", "Flo"])  # once it is over
    assert dict(club.table("Series", "name", "points")) == {
        "Ann": 10,
        "Ed": 10,
        "Cy": 8,
        "Di": 8,
        "Ben": 0,
        "Flo": 0,
    }
    assert [(one["outcome"], one["score"]) for one in ann["matches"]] == [("lost", "0"), ("won", "3")]


@slow
def test_a_partner_cannot_confirm_a_report_but_either_opponent_can(client):
    cup = Cup.started("single-elimination", read_pasted_entrants(LIST))
    body, match = play(cup, "Ann + Ben", "Owls", 2, 1)

    def report(name):
        answer = send(client, "PUT", f"seats/{keys(cup)[name]}/matches/{match}/report/", body)
        assert answer.status_code == 200, answer.content
        return cup.matches()[0]["status"]

    assert [report("Ann"), report("Ben"), report("Di")] == ["ready", "ready", "done"]
    assertContains(client.get(f"/seats/{keys(cup)['Cy']}/"), "Owls")


@slow
def test_the_api_adds_edits_and_substitutes(api, owner):
    cup = Cup.draft("swiss", read_pasted_entrants(LIST), owner=owner)
    before, add = keys(cup), "events/cup/entrants/"
    assert send(api, "POST", add, {"members": named(["Ed", "Flo"])}).json() == cup.board["entrants"][2]
    for body in ({"name": "Cy"}, {"members": named(["Gus", "ann"])}):
        assertContains(send(api, "POST", add, body), "two entrants", status_code=400)
    assertContains(change(api, cup, "Owls", ["Cy", "Ben"]), "two entrants", status_code=400)
    assert send(api, "POST", add, {}).status_code == 400
    owls = cup.board["entrants"][1]
    assert send(api, "PATCH", f"{add}{owls['id']}/", owls).json() == owls
    assert send(api, "PATCH", f"{add}{owls['id']}/", {"name": "Larks"}).json()["members"] == owls["members"]
    change(api, cup, "Larks", ["Cy", "Diana", "Gus"])
    change(api, cup, "Ann + Ben", ["Ann", "Benedict"], "substitute/")
    change(api, cup, "Ed + Flo", [])
    assert teams(cup) == {
        "Ann + Benedict": ["Ann", "Benedict"],
        "Larks": ["Cy", "Diana", "Gus"],
        "Ed + Flo": [],
    }
    now = keys(cup)
    assert (now["Ann"], now["Diana"], now["Cy"]) == (before["Ann"], before["Di"], before["Cy"])
    assert before["Ben"] not in now.values()
    assert now.keys() == {"Ann", "Benedict", "Diana", "Cy", "Gus", "Ed + Flo"}


@slow
def test_the_admin_takes_pairs_and_keeps_links_when_partners_are_swapped(desk):
    resubmit(desk, reverse("admin:tournaments_event_add"), name="Cup", format="round-robin", entrants=LIST)
    cup = Cup(Event.objects.get())
    before, settings = keys(cup), reverse("admin:tournaments_event_change", args=[cup.id])
    assert desk.get(settings).context["form"]["entrants"].value() == LIST
    resubmit(desk, settings, entrants="Ann + Cy\nDi + Ben")
    assert (keys(cup), list(teams(cup))) == (before, ["Ann + Cy", "Di + Ben"])
    edit = reverse("admin:edit_entrant", args=[cup.id, cup.entrant("Ann + Cy")])
    resubmit(desk, edit, members='Ann, "Lee, Jo"', club="North")
    resubmit(desk, settings, name="Mug")
    assert teams(cup) == {"Ann + Lee, Jo": ["Ann", "Lee, Jo"], "Di + Ben": ["Di", "Ben"]}
    assert keys(cup)["Ann"] == before["Ann"]


@slow
def test_a_members_name_finds_their_team(desk, client, owner):
    cup = Cup.started("single-elimination", read_pasted_entrants(f"{LIST}\nEd\nFlo"), owner=owner)
    said = "<bdi>Cy</bdi> plays for <bdi>Owls</bdi>."
    assertContains(client.get("/events/cup/?q=cy"), said)
    page = desk.get(reverse("admin:desk", args=[cup.id]), {"q": "cy"})
    assertContains(page, said)
    assert [match["id"] for match in page.context["page"]] == [cup.match("Owls", "Ed")["id"]]
    found = desk.get(reverse("admin:entrants", args=[cup.id]), {"q": "cy"}).context["page"]
    assert [entrant.name for entrant in found] == ["Owls"]


@slow
def test_a_division_of_teams_goes_into_its_next_season(api, client):
    club = Club(api)
    club.do("POST", "seasons/1/divisions/", {"name": "Top", "players": PAIRS})
    cup = club.event_of("Top")
    record(api, cup, "Ann + Ben", "Owls", 0, 1)
    change(api, cup, "Owls", ["Cy", "Ed"])
    assert (club.table("Top", "name"), list(club.players)) == (
        ["Owls", "Ann + Ben"],
        ["Ann", "Ben", "Cy", "Di", "Ed"],
    )
    merge = club.ask("POST", f"players/{club.players['Cy']}/merge/", {"duplicate": club.players["Di"]})
    assert merge.json()["code"] == "different_people"
    assertContains(client.get("/leagues/club/"), f"/leagues/club/players/{club.players['Ed']}/")
    assertContains(client.get(f"/leagues/club/players/{club.players['Di']}/"), "Won 1–0")
    owls = club.do("GET", f"players/{club.table('Top', 'player')[0]}/")["events"][0]
    assert ([one["name"] for one in owls["members"]], owls["place"]) == (["Cy", "Ed"], 1)
    club.do("POST", "seasons/1/next/", {})
    following = club.event_of("Top")
    assert teams(following) == {"Owls": ["Cy", "Ed"], "Ann + Ben": ["Ann", "Ben"]}
    assert [one["rating"] for one in following.board["entrants"]] == [1508, 1484]


def test_someone_replaced_by_a_pair_keeps_their_result(api):
    club = Club(api).series()
    night = club.night(["Gus", "Hal"], "round-robin", options={"legs": 2})
    record(api, night, "Gus", "Hal", 1, 0, round=1)
    change(api, night, "Gus", ["Ann", "Ben"], "substitute/")
    assert club.ratings() == {"Gus": 1516, "Hal": 1484}


@slow
@pytest.mark.parametrize(
    ("format_name", "kind"), [("round-robin", "csv"), ("pods", "csv"), ("swiss", "json")]
)
def test_members_come_back_from_a_file(api, owner, format_name, kind):
    cup = Cup.started(format_name, read_pasted_entrants(f"{LIST}\nEd\nFlo"), owner=owner)
    change(api, cup, "Owls", ["Cy", "Lee, Jo"])
    content = api.get("/api/v1/events/cup/export/", {"as": kind}).getvalue()
    loaded = load(content, format_name if kind == "csv" else "")
    assert teams(loaded) == {"Ann + Ben": ["Ann", "Ben"], "Owls": ["Cy", "Lee, Jo"], "Ed": [], "Flo": []}
