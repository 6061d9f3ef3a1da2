import pytest
from django.urls import reverse

from tests.admin.desk import submit
from tests.leagues.quick_club import QuickClub
from tests.support.club import Club, named
from tests.support.cup import Cup
from tests.support.game_night import Campaign, GameNight
from tests.support.requests import send
from tournaments.engine.leagues.series import series_table
from tournaments.models import Event, Participant, Role
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.seats import hand_over

pytestmark = pytest.mark.django_db


def test_level_points_go_to_the_better_places():
    events = {1: {1: 1, 2: 2, 3: 3, 4: 3}, 2: {1: 3, 2: 2}}
    rows = series_table([4, 3, 2, 1, 5], events, [3, 2, 1], None)
    assert [(row.player, row.rank, row.points, row.by_countback) for row in rows] == [
        (1, 1, 4, True),
        (2, 2, 4, True),
        (4, 3, 1, False),
        (3, 3, 1, False),
        (5, 5, 0, False),
    ]


def test_only_finished_events_and_each_players_best_count(api):
    club = Club(api).series(placing_points=[5, 3, 1], best_counted=2, players=named("z"))
    for winner, loser in ("ab", "ab", "ba"):
        last = club.night("ab").play(f"{winner} 1-0 {loser}")
    club.night("abcd").play("c 1-0 b")
    assert club.table("Series", "name", "played", "points")[:3] == [("a", 3, 10), ("b", 3, 8), ("c", 0, 0)]
    assert [score["counted"] for score in club.table("Series", "scores")[0]] == [True, True, False]
    last.withdraw("b", disqualify=True)
    club.do("PATCH", f"divisions/{club.division_id('Series')}/", {"best_counted": 0})
    assert club.table("Series", "name", "points") == [("a", 15), ("b", 6), ("c", 0), ("d", 0), ("z", 0)]


def test_a_partys_members_and_a_games_managers_are_the_players(api):
    club = QuickClub(api).series()
    parties = [{"name": "Owls", "members": named("ab")}, {"name": "c"}]
    Campaign(club.night("", "cuphead", entrants=parties).event).fight("Owls", 1, 6).finish()
    assert club.table("Series", "name", "points") == [("a", 10), ("b", 10), ("c", 8)]
    options = {"mode": "online", "board": "olympics"}
    night = GameNight(club.night("", "world-cup-game", managers=named("cd"), options=options).event)
    for name in "cd":
        hand_over(night.id, night.person(name).pk, Participant.Kind.BOT, by=COMMAND_LINE)
    ranks = {row["name"]: row["rank"] for row in night.work().summary["managers"]}
    assert {name: club.player(name)["events"][0]["place"] for name in "cd"} == ranks
    assert sum(club.ratings("world-cup-game").values()) == 3000


def test_an_existing_event_can_be_counted_and_taken_out(api, owner, stranger):
    club, cup = QuickClub(api).series(), Cup.started("swiss", "ab", owner=owner).play("a 1-0 b")
    events = f"divisions/{club.division_id('Series')}/events/"
    club.do("PUT", f"{events}{cup.slug}/")
    assert club.table("Series", "name", "points") == [("a", 10), ("b", 8)]
    club.do("DELETE", f"{events}{cup.slug}/")
    assert (club.players, cup.placings) == ({}, [(1, "a"), (2, "b")])
    foreign, private = (
        Cup.started("swiss", "ab", owner=stranger),
        Cup.draft("swiss", "ab", owner=owner, visibility="private"),
    )
    assert [club.ask("PUT", f"{events}{one.slug}/").status_code for one in (foreign, private)] == [403, 409]


def test_events_are_public_or_private_with_their_league(api, client):
    club = QuickClub(api).series()
    private = {"name": "Night", "format": "swiss", "visibility": "private"}
    refused = club.ask("POST", f"divisions/{club.division_id('Series')}/events/", private)
    assert (refused.status_code, list(refused.json()["errors"])) == (400, ["visibility"])
    night = club.night("ab", visibility="public")
    assert send(client, "GET", f"events/{night.slug}/board/").status_code == 200
    club.do("PATCH", "", {"visibility": "private", "time_zone": "Asia/Tokyo"})
    player = f"leagues/club/players/{club.players['a']}/"
    pages = ["/leagues/club/", "/leagues/club/calendar.ics", f"/{player}", f"/{player}calendar.ics"]
    routes = ["leagues/club/", player, "leagues/club/seasons/1/fixtures/", f"events/{night.slug}/board/"]
    assert {client.get(path).status_code for path in (*pages, *(f"/api/v1/{route}" for route in routes))} == {
        404
    }
    assert (send(client, "GET", "leagues/").json()["results"], night.board["time_zone"]) == ([], "Asia/Tokyo")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"name": " series "}, "name"),
        ({"kind": "series", "placing_points": [1, 2]}, "placing_points"),
        ({"kind": "series", "placing_points": []}, "placing_points"),
        ({"kind": "series", "best_counted": -1}, "best_counted"),
        ({"kind": "series", "options": {"legs": 2}}, "options"),
        ({"players": named("a")}, "players"),
        ({"players": named("aA")}, "players"),
        ({"players": named("ab"), "options": {"legs": 0}}, "options"),
        ({"players": named("ab"), "placing_points": [1]}, "placing_points"),
        ({"players": named("ab"), "promoted": -1}, "promoted"),
    ],
)
def test_a_bad_division_is_refused_and_leaves_nothing(api, body, field):
    club = QuickClub(api).series()
    before = club.document
    answer = club.ask("POST", "seasons/1/divisions/", {"name": "B", **body})
    assert (answer.status_code, list(answer.json()["errors"]), club.document) == (400, [field], before)


def test_only_its_owner_puts_an_event_into_a_league(api, owner, stranger):
    club, cup = QuickClub(api).series(), Cup.started("swiss", "ab", owner=stranger)
    cup.event.memberships.create(user=owner, role=Role.ORGANISER)
    answer = club.ask("PUT", f"divisions/{club.division_id('Series')}/events/{cup.slug}/")
    assert (answer.status_code, cup.event.division) == (403, None)


def test_a_copy_of_a_series_night_counts_in_that_series(api, desk):
    club = QuickClub(api).series(placing_points=[5, 3])
    last_week = club.night("ab").play("a 1-0 b")
    form = desk.get(reverse("admin:tournaments_event_add"), {"copy": last_week.id}).url
    submit(desk, form)
    copy = Cup(Event.objects.exclude(pk=last_week.id).get())
    desk.post(reverse("admin:start", args=[copy.id]))
    copy.play("a 1-0 b")
    assert club.table("Series", "name", "played", "points") == [("a", 2, 10), ("b", 2, 6)]
