import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from tests.admin.desk import submit
from tests.support.cup import Cup
from tests.support.game_night import Campaign, Circuit, GameNight
from tests.support.marks import exhaustive
from tests.support.requests import send
from tournaments.engine.scores import Scoreline
from tournaments.engine.timetable.day import Day
from tournaments.models import Event, Invitation, Job, User
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.editing import set_house_rules
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.results.reports import report_result
from tournaments.services.scheduling.timetable import make_timetable

pytestmark = pytest.mark.django_db

NEW = reverse("admin:tournaments_event_add")


def url(name, cup, *more):
    return reverse(f"admin:{name}", args=[cup.id, *more])


@pytest.mark.whole_admin
def test_the_home_page_lists_what_is_waiting_on_its_organiser_alone(desk, owner, stranger):
    Cup.started("round-robin", "ab", owner=owner)
    assertNotContains(desk.get("/admin/"), "Needs attention")
    Cup.started("swiss", "abcd", owner=owner).play_favourites()
    Cup.started("groups-knockout", "A:ab B:cd", owner=owner, advance=1).play("a 0-0 b")
    disputed = Cup.started("round-robin", "ab", owner=owner)
    for person in disputed.event.participants.all():
        report_result(person.key, disputed.matches()[0]["id"], Scoreline.of(1, 0), seen_version=1)
    stuck = Cup.started("single-elimination", 2, kind="bank", owner=owner)
    stuck.event.jobs.update(status="failed", failures=5)
    home = desk.get("/admin/")
    for line in (
        "Pair round 2",
        "a tie holds up",
        "match 1 is disputed",
        "simulating a match failed 5 times",
    ):
        assertContains(home, line, count=1)
    other = Client()
    other.force_login(stranger)
    assertContains(other.get("/admin/"), "No event is running.")
    assertNotContains(other.get("/admin/"), "Needs attention")

    for job in Job.objects.filter(status="failed"):
        desk.post(url("retry_job", stuck, job.pk))
    run_pending_jobs(stuck.id)
    assert stuck.board["status"] == "finished"
    assertNotContains(desk.get("/admin/"), "failed")


def test_one_form_and_one_confirmation_start_the_draw_that_was_shown(desk):
    names = "\n".join(f"Player {number}" for number in range(1, 17))
    page = submit(desk, NEW, name="Cup", format="single-elimination", entrants=names)
    cup, shown = Cup(Event.objects.get()), desk.get(page.url).context["preview"]["stages"][0].parts[""]
    assert shown[0].lines == ["Player 1", "Player 16"]
    desk.post(url("start", cup))
    assert cup.pairs(round=1) == [tile.lines for tile in shown]


def test_the_confirmation_names_the_no_shows(desk, owner):
    cup = Cup.draft("round-robin", "abc", owner=owner)
    desk.post(url("switch_check_in", cup), {"on": "on"})
    assertContains(desk.get(url("start", cup)), "The draw can&#x27;t be made")
    for person in cup.event.participants.exclude(name="b"):
        desk.post(url("check_in", cup, person.pk), {"on": "on"})
    assertContains(desk.get(url("desk", cup)), "2 of 3 checked in")
    assert desk.get(url("start", cup)).context["preview"]["left_out"] == ["b"]


@pytest.mark.parametrize(
    "last_week",
    [
        lambda **how: Cup.started("swiss", "abcde", rounds=4, best_of=3, **how),
        lambda **how: GameNight.started("Ann", "Ben", year=1990, **how),
        *exhaustive(
            lambda **how: Circuit.started("Ann", "Ben", "Cat", game="golden-cup", **how),
            lambda **how: Campaign.started("Owls: Ann, Ben", timer=15, **how),
        ),
    ],
)
def test_a_copy_has_the_people_and_the_settings_but_not_the_seed_or_the_links(
    desk, owner, stranger, last_week
):
    old = last_week(owner=owner, seed="chosen")
    Event.objects.update(name="Club night 9")
    set_house_rules(old.id, by=COMMAND_LINE, players_report=False, timer_minutes=40)
    assert submit(desk, f"{NEW}?copy={old.id}").status_code == 302
    copy, original = Event.objects.all()
    assert (copy.name, copy.status, copy.players_report, copy.timer_minutes) == (
        "Club night 10",
        "draft",
        False,
        40,
    )
    assert (copy.format, original.options.items() <= copy.options.items()) == (original.format, True)
    people = [
        dict(event.participants.exclude(key=None).values_list("key", "name")) for event in (copy, original)
    ]
    assert list(people[0].values()) == list(people[1].values())
    assert copy.random_seed != "chosen"
    assert people[0].keys().isdisjoint(people[1])
    assert desk.get(f"{NEW}?copy={Cup.draft('swiss', 4, owner=stranger).id}").status_code == 404


def test_a_match_is_found_by_name_table_or_number(desk, owner):
    cup = Cup.started("single-elimination", 16, owner=owner)
    make_timetable(cup.id, Day(4, timezone.now(), 30, 0), by=COMMAND_LINE)

    def found(words):
        return list(desk.get(url("desk", cup), {"q": words}).context["page"])

    assert (
        [match["table"] for match in found("Table 3")] == [3, 3] == [match["table"] for match in found("t3")]
    )
    assert found("3")[0]["table"] == 3
    assert [match["number"] for match in found("#7")] == [7]
    assert [[side["name"] for side in match["sides"]] for match in found("16")] == [["1", "16"]]


def invitation(desk, cup, role):
    desk.post(url("staff", cup), {"role": role})
    return Invitation.objects.last().get_absolute_url()


def join(link, name):
    guest = Client()
    answer = guest.post(link, {"username": name, "password1": "a long one", "password2": "a long one"})
    return guest, answer


def test_an_invited_scorekeeper_can_enter_that_events_results_and_no_more(desk, owner):
    cup, other = (Cup.started("round-robin", "abc", owner=owner, visibility="private") for _ in range(2))
    link = invitation(desk, cup, "scorekeeper")
    keeper, answer = join(link, "keeper")
    assertRedirects(answer, url("desk", cup))
    keeper.post(url("match", cup, cup.matches()[0]["id"]), {"version": 1, "home_score": 1, "away_score": 0})
    assert len(cup.matches(status="done")) == 1
    closed = [url(name, cup) for name in ("finish", "seats", "seat_cards", "staff", "screens", "timer")]
    closed += [NEW, reverse("admin:tournaments_league_add"), reverse("admin:tournaments_savedpack_add")]
    assert {keeper.get(page).status_code for page in closed} == {403}
    assertRedirects(keeper.get(url("tournaments_event_change", cup)), url("desk", cup))
    assert keeper.get(url("desk", other)).status_code == 404
    body = {"name": "Mine", "format": "swiss", "entrants": [{"name": "a"}, {"name": "b"}]}
    assert send(keeper, "POST", "events/", body).status_code == 403
    assert send(keeper, "POST", "leagues/", {"name": "Mine"}).status_code == 403
    assert join(link, "second")[1].status_code == 404

    desk.post(url("remove_member", cup, cup.event.memberships.get(user__username="keeper").pk))
    assert keeper.get(url("desk", cup)).status_code == 404


@pytest.mark.whole_admin
def test_the_trail_leads_to_the_events_and_not_to_djangos_list_of_models(desk, owner):
    page = desk.get(url("desk", Cup.draft("swiss", 4, owner=owner))).text
    trail = page[page.index("<h1") : page.index("</h1>")]
    assert re.findall(r'href="([^"]+)"', trail)[0] == "/admin/tournaments/event/"


def test_a_co_organiser_gives_and_takes_only_lesser_roles(desk, owner, stranger):
    cup, helper = Cup.started("round-robin", "ab", owner=owner), Client()
    helper.force_login(stranger)
    link = invitation(desk, cup, "organiser")
    desk.post(link)  # the owner trying it out neither uses it up nor steps down
    helper.post(link)
    for role in ("owner", "organiser", "scorekeeper"):
        helper.post(url("staff", cup), {"role": role})
    assert [one.role for one in Invitation.objects.all()] == ["scorekeeper"]
    helper.post(url("remove_member", cup, cup.event.memberships.get(user=owner).pk))
    assert dict(cup.event.memberships.values_list("user__username", "role")) == {
        "owner": "owner",
        "stranger": "organiser",
    }
    desk.post(url("remove_member", cup, cup.event.memberships.get(user=stranger).pk))
    assert not Invitation.objects.exists()


def test_an_old_or_cancelled_invitation_makes_no_account(desk, owner):
    cup = Cup.started("round-robin", "ab", owner=owner)
    old, cancelled = invitation(desk, cup, "organiser"), invitation(desk, cup, "organiser")
    assertContains(join(old, "owner")[1], "already exists")
    desk.post(url("cancel_invitation", cup, Invitation.objects.last().pk))
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert [join(link, "late")[1].status_code for link in (old, cancelled)] == [404, 404]
    assert list(User.objects.all()) == [owner]


def test_a_private_events_screens_carry_its_key_until_it_is_revoked(desk, client, owner):
    cup = Cup.started("round-robin", "ab", owner=owner, visibility="private")
    addresses = desk.post(url("screens", cup), {"wanted": "on"}, follow=True).context["addresses"].values()
    assert {client.get(address).status_code for address in addresses} == {200}
    desk.post(url("screens", cup))
    assert {client.get(address).status_code for address in addresses} == {404}
