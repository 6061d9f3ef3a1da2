"""Every page tells players the same about what is on, what is overdue and who sits out."""

from datetime import UTC, datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.access.world import client_with_token
from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.game_night import WizardsNight
from tests.support.markup import texts
from tests.support.reading import found_on
from tests.support.timetable import plan
from tournaments.models import SitOut
from tournaments.services.accounts import organiser_named
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.drawing import start_event
from tournaments.services.scheduling.timetable import move_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def set_clock(monkeypatch):
    def to(day, hour):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 1, day, hour, tzinfo=UTC))

    return to


@pytest.fixture(scope="class")
def club(class_db):
    """Its nights are 7, 14 and 21 January. On the first, b and c play, and a and d don't."""
    club = Club(client_with_token(organiser_named("owner")), time_zone="UTC")
    club.cup = club.round_robin("Top", "abcd")
    assert [sorted(pair) for pair in club.cup.pairs()[:4]] == [[*"ad"], [*"bc"], [*"bd"], [*"ac"]]
    club.nights("2020-01-07T19:00", tables=2)
    club.cup.play("b 1-0 c")
    return club


def link_of(cup, name):
    return cup.event.participants.get(name=name).get_absolute_url()


def wall(client, cup, **query):
    return texts(client.get(f"/events/{cup.slug}/print/", {"part": "pairings", **query}), "tr")


class TestALeaguesSecondNight:
    def test_screens_show_tonight_and_then_what_is_overdue(self, club, client, set_clock):
        set_clock(14, 18)
        event = f"/events/{club.cup.slug}"
        for address in (f"{event}/display/", f"{event}/embed/", f"/leagues/{club.slug}/display/"):
            page = client.get(address, {"show": "pairings"})
            tonight, overdue = texts(page, ".slide")
            assert ("Round 2" in tonight, tonight.count("19:00"), "Round 1" in tonight) == (True, 2, False)
            assert ("Overdue" in overdue, overdue.endswith("a Round 1 7 Jan d")) == (True, True)
        assert texts(client.get(f"{event}/tables/1/overlay/"), ".scorebug-about")[0].startswith("Round 2")

    def test_a_display_left_on_is_redrawn_a_week_later_to_the_minute(self, club, client, set_clock):
        address = f"/events/{club.cup.slug}/display/"
        set_clock(7, 19)
        seen = {"If-None-Match": client.get(address)["ETag"]}
        set_clock(14, 19)
        assert texts(client.get(address, headers=seen), "h2")[0] == "Round 2"

    def test_paper_is_for_tonight_with_the_overdue_on_a_sheet_of_their_own(self, club, client, set_clock):
        set_clock(14, 18)
        address = f"/events/{club.cup.slug}/print/"
        page = client.get(address)
        assert [slip.split(" · ")[1][:7] for slip in texts(page, ".slip")] == ["Round 2"] * 2
        assert texts(page, "#pairings")[0].count("14 Jan 2020, 19:00") == 4
        assert "a 1 d Round 1 7 Jan 2020, 19:00 #1" in texts(page, "#overdue")[0]
        assert ["7 Jan" in slip for slip in texts(client.get(address, {"round": "overdue"}), ".slip")] == [
            True
        ]
        set_clock(30, 18)
        assert len(texts(client.get(address), ".slip")) == 5

    def test_the_event_and_league_pages_open_at_tonight(self, club, client, set_clock):
        set_clock(14, 18)
        page = client.get(f"/events/{club.cup.slug}/")
        assert (texts(page, ".now"), 'id="round-2" open' in page.text) == (["Round 2"], True)
        assert texts(page, "#overdue")[0].endswith("7 Jan 2020, 19:00 a d")
        page = client.get(f"/events/{club.cup.slug}/", {"q": "a"})
        assert texts(page, ".next-up")[0].startswith("Next match Round 2 Against c")
        assert "7 Jan 2020" in texts(page, "#own-overdue")[0]
        page = client.get(f"/leagues/{club.slug}/")
        assert [night.date.day for night in page.context["unfolded"]] == [14]
        assert "7 January 2020" in texts(page, "#overdue")[0]
        assert [one["overdue"] for one in club.fixtures()] == [True, *[False] * 5]

    def test_a_players_link_puts_tonight_first(self, club, client, set_clock):
        set_clock(14, 18)
        link = link_of(club.cup, "a")
        seat = client.get(f"/api/v1{link}").json()
        assert [one["match"]["round"] for one in seat["to_report"]] == [2, 1, 3]
        assert [[match["round"] for match in seat[field]] for field in ("up_next", "overdue")] == [[2], [1]]
        page = client.get(link)
        assert "Round 2" in texts(page, ".match")[0]
        assert "7 Jan 2020" in texts(page, "#overdue")[0]
        assert [one["match"]["round"] for one in page.context["reports"]()] == [2, 1, 3]

    def test_the_desk_lists_tonight_then_the_overdue_then_the_rest(self, club, desk, set_clock):
        set_clock(14, 18)
        page = desk.get(reverse("admin:desk", args=[club.cup.id]))
        assert [match["round"] for match in page.context["page"]] == [2, 2, 1, 3, 3]
        assert texts(page, "h3") == ["Overdue", "Later"]

    def test_a_player_whose_match_was_moved_away_is_told_when_they_play(self, club, client, set_clock):
        move_match(
            club.cup.match("a", "c")["id"], starts_at=datetime(2020, 1, 16, 20, tzinfo=UTC), by=COMMAND_LINE
        )
        set_clock(14, 18)
        assert wall(client, club.cup)[1] == "a – Next plays on 16 Jan 2020, 20:00"


def test_a_final_is_current_on_its_day_though_it_waits_for_an_overdue_match(client, set_clock):
    cup = Cup.started("single-elimination", "abcd")
    for match, day in zip(cup.matches(), (7, 7, 14), strict=True):
        move_match(match["id"], starts_at=datetime(2020, 1, day, 19, tzinfo=UTC), by=COMMAND_LINE)
    cup.play("a 1-0 d")
    set_clock(14, 18)
    page = client.get("/events/cup/display/", {"show": "pairings"})
    assert texts(page, ".pairing") == ["Match 3 a 19:00 Winner of match 2", "Match 2 b Semi-final 7 Jan c"]


def test_a_seed_with_a_bye_is_given_their_timetabled_match(client):
    cup = plan(Cup.started("single-elimination", "abc"), tables=1)
    assert wall(client, cup)[1] == "a 1 Winner of match 2 Final 6 May 2090, 10:30 #3"
    assert texts(client.get("/events/cup/display/"), ".pairing-side") == ["b", "c", "a", "Winner of match 2"]


def test_a_resting_player_is_told_so_everywhere(client):
    cup = Cup.started("round-robin", "abc")
    assert sorted(cup.pairs(round=1)[0]) == ["b", "c"]
    assert wall(client, cup)[1] == wall(client, cup, round="1-1")[1] == "a Resting"
    assert "b Resting in round 2" in wall(client, cup, round="all")
    assert texts(client.get("/events/cup/display/"), ".pairing")[-1] == "a Resting"
    assert "a is resting in round 1. Next match Round 2" in found_on(client.get("/events/cup/", {"q": "a"}))
    assert "You are resting in round 1." in client.get(link_of(cup, "a")).text


def test_a_swiss_bye_and_an_absence_are_told_everywhere(client):
    cup = Cup.draft("swiss", "abcd", rounds=2)
    SitOut.objects.create(entrant_id=cup.entrant("a"), round_number=1, kind="absence")
    start_event(cup.id, by=COMMAND_LINE)
    assert wall(client, cup)[1::3] == texts(client.get("/events/cup/display/"), ".pairing")[1:]
    assert wall(client, cup)[1::3] == ["a Absent", "d Bye"]
    for name, words in (("d", "a bye in round 1"), ("a", "absent for round 1")):
        page = client.get(link_of(cup, name))
        assert (words in page.text, "no match just now" in page.text) == (True, False)
        assert words in found_on(client.get("/events/cup/", {"q": name}))
    assert client.get(f"/api/v1{link_of(cup, 'd')}").json()["sitting_out"]["kind"] == "bye"


def test_a_swiss_bye_is_told_in_an_online_game():
    night = WizardsNight.draft("swiss", "Ann", "Ben", "Cy", mode="online").start()
    assert night.seat("Cy")["prompt"] == "You have a bye in round 1. It counts as a win."
