"""What a subscriber sees: no entry vanishes, and none changes without a higher SEQUENCE."""

import re

import pytest
from django.urls import reverse
from icalendar import Calendar

from tests.support.club import Club
from tests.support.cup import Cup
from tests.support.files import load
from tests.support.requests import send
from tests.support.timetable import plan
from tournaments.engine.new_entrants import NewEntrant
from tournaments.exchange.event_export.writing import export_event
from tournaments.models import SitOut
from tournaments.services.access import set_display_key
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.entrants.editing import edit_entrant, substitute
from tournaments.services.events.editing import delete_event, edit_event
from tournaments.services.events.setup import Details
from tournaments.services.pairing.sit_outs import set_sit_out
from tournaments.services.scheduling.timetable import postpone_match

pytestmark = pytest.mark.django_db


class Subscriber:
    def __init__(self, client, path):
        self.client, self.path, self.known = client, path, {}
        self.poll()

    def poll(self):
        """Returns the summary and status of each entry that is new or has a higher sequence."""
        feed = Calendar.from_ical(self.client.get(self.path).content).walk("VEVENT")
        entries = {entry["uid"]: entry for entry in feed}
        assert (len(entries), self.known.keys() - entries.keys()) == (len(feed), set())
        news = []
        for uid, entry in entries.items():
            del entry["dtstamp"]
            if uid not in self.known or entry["sequence"] > self.known[uid]["sequence"]:
                news.append((entry["summary"], entry["status"]))
            else:
                assert entry.to_ical() == self.known[uid].to_ical()
        self.known = entries
        return news


def subscribe(client, cup, name=None):
    own = f"entrants/{cup.entrant(name)}/" if name else ""
    return Subscriber(client, f"/events/{cup.slug}/{own}calendar.ics")


def test_a_new_name_reaches_the_entries_that_show_it_and_no_others(client):
    cup = plan(Cup.started("single-elimination", "abcd"), 2)
    everything = subscribe(client, cup)
    substitute(cup.id, cup.entrant("a"), NewEntrant("z"), by=COMMAND_LINE)
    assert everything.poll() == [("z v d", "CONFIRMED")]
    edit_entrant(cup.id, cup.entrant("b"), name="B", by=COMMAND_LINE)
    assert everything.poll() == [("B v c", "CONFIRMED")]
    edit_entrant(cup.id, cup.entrant("c"), rating=1800, by=COMMAND_LINE)
    assert everything.poll() == []
    edit_event(cup.id, Details("Winter Cup"), by=COMMAND_LINE)
    assert len(everything.poll()) == 3


def test_a_correction_cancels_the_next_match_and_putting_it_back_restores_it(client):
    cup = plan(Cup.started("single-elimination", "abcd"), 2).play("a 1-0 d", "b 1-0 c")
    own, everything = subscribe(client, cup, "a"), subscribe(client, cup)
    for _time in range(2):
        cup.play("d 1-0 a")
        assert own.poll() == [("a v d", "CONFIRMED"), ("a v b", "CANCELLED")]
        assert everything.poll() == [("a v d", "CONFIRMED"), ("d v b", "CONFIRMED")]
        cup.play("a 1-0 d")
        assert own.poll() == everything.poll() == [("a v d", "CONFIRMED"), ("a v b", "CONFIRMED")]


def test_a_cancelled_entry_travels_with_an_export(client):
    cup = plan(Cup.started("single-elimination", "abcd"), 2).play("a 1-0 d").play("d 1-0 a")
    own, exported = subscribe(client, cup, "a"), export_event(cup.id)
    delete_event(cup.id, by=COMMAND_LINE)
    own.path = subscribe(client, load(exported), "a").path
    assert (own.poll(), len(own.known)) == ([], 2)


def test_a_reseed_cancels_one_match_and_adds_another(client):
    cup = plan(Cup.started("single-elimination", "abcd"), 2)
    own = subscribe(client, cup, "d")
    cup.reseed("abdc")
    assert own.poll() == [("b v d", "CONFIRMED"), ("a v d", "CANCELLED")]


def test_a_swiss_match_that_is_deleted_is_cancelled_until_it_is_paired_again(client):
    cup = plan(Cup.started("swiss", "abcd", rounds=2), 2)
    everything, own = subscribe(client, cup), subscribe(client, cup, "d")
    for kind, expected in ((SitOut.Kind.ABSENCE, ["CANCELLED", "CONFIRMED"]), (None, ["CONFIRMED"] * 2)):
        for name in "cd":
            set_sit_out(cup.id, cup.entrant(name), 1, kind, by=COMMAND_LINE)
            everything.poll(), own.poll()
        assert sorted(entry["status"] for entry in everything.known.values()) == expected
        assert sum(entry["status"] == "CONFIRMED" for entry in own.known.values()) == (kind is None)


def test_a_match_that_loses_its_time_stays_as_cancelled(client):
    cup = plan(Cup.started("round-robin", "abc"), 1)
    everything = subscribe(client, cup)
    postpone_match(cup.match("a", "b")["id"], by=COMMAND_LINE)
    for change in (lambda: cup.play("a 1-0 b"), lambda: cup.withdraw("c"), lambda: plan(cup, 1)):
        change()
        everything.poll()
    assert [entry["status"] for entry in everything.known.values()] == ["CANCELLED"] * 3


def test_a_league_player_who_is_replaced_keeps_what_they_played(api, client):
    club = Club(api)
    cup = club.round_robin("A", "abc")
    club.nights("2030-01-01T19:00")
    cup.play("a 1-0 b")
    own = Subscriber(client, f"/leagues/club/players/{club.players['a']}/calendar.ics")
    for name, status in (("z", "CANCELLED"), ("a", "CONFIRMED")):
        place = cup.event.entrants.get(seed=1).pk
        send(api, "POST", f"events/{cup.slug}/entrants/{place}/substitute/", {"name": name})
        news = {"".join(sorted(summary.split(" v "))): status for summary, status in own.poll()}
        assert news == {"ab": "CONFIRMED", "ac": status}


def webcal_links(page):
    return re.findall(r'href="webcal://testserver(/[^"]*)"', page.text)


def test_a_private_events_webcal_links_carry_the_key_and_need_it(client, desk, owner):
    cup = plan(Cup.started("round-robin", "ab", owner=owner, visibility="private"), 1)
    key = set_display_key(cup.id, wanted=True, by=COMMAND_LINE)
    assert webcal_links(desk.get("/events/cup/")) == []
    links = webcal_links(client.get(f"/events/cup/?key={key}&q=a"))
    links += webcal_links(desk.get(reverse("admin:screens", args=[cup.id])))
    assert [len(Subscriber(client, link).known) for link in links] == [1] * 5


def test_a_leagues_pages_offer_webcal_links(api, client):
    club = Club(api)
    club.round_robin("A", "ab")
    club.nights("2030-01-01T19:00")
    for page in ("/leagues/club/", f"/leagues/club/players/{club.players['a']}/"):
        assert webcal_links(client.get(page)) == [f"{page}calendar.ics"]
