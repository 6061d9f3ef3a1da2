"""A page that was opened earlier never overwrites what has happened since."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from tests.support.cup import Cup
from tests.support.forms import form_in
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import League, User
from tournaments.services.actors import COMMAND_LINE, Actor
from tournaments.services.entrants.editing import add_entrant, edit_entrant, substitute
from tournaments.services.events.editing import edit_event
from tournaments.services.events.setup import Details
from tournaments.services.leagues.leagues import create_league, edit_league
from tournaments.services.pairing.changes import swap_players

pytestmark = pytest.mark.django_db

REFUSED = "Nothing was saved"


class Tab:
    """A form that stays open while other things happen."""

    def __init__(self, desk, route, *ids, query=None):
        self.desk, self.url = desk, reverse(f"admin:{route}", args=ids, query=query)
        self.form = form_in(desk.get(self.url), "csrfmiddlewaretoken")

    def save(self, **typed):
        answer = self.desk.post(self.url, self.form | typed)
        if answer.status_code == 200:
            self.form = form_in(answer, "csrfmiddlewaretoken")
        return answer


def settings_of(desk, cup):
    return Tab(desk, "tournaments_event_change", cup.id)


def names(cup):
    return [entrant["name"] for entrant in cup.board["entrants"]]


def test_settings_keep_both_the_walk_ins_and_what_was_typed(desk, owner):
    cup = Cup.draft("round-robin", "abc", owner=owner)
    tab = settings_of(desk, cup)
    for name in ("Walk-in 1", "Walk-in 2"):
        add_entrant(cup.id, NewEntrant(name), by=COMMAND_LINE)
    answer = tab.save(name="Friday", entrants="c\r\na\r\nd")
    assertContains(answer, "Entrants now includes “Walk-in 1, Walk-in 2”")
    assert (cup.event.name, names(cup)) == ("Cup", ["a", "b", "c", "Walk-in 1", "Walk-in 2"])
    assert tab.save().status_code == 302
    assert (cup.event.name, names(cup)) == ("Friday", ["c", "a", "d", "Walk-in 1", "Walk-in 2"])


@pytest.mark.parametrize("make", [Cup.draft, Cup.started])
def test_settings_leave_an_event_private(desk, owner, make):
    cup = make("round-robin", "abc", owner=owner)
    tab = settings_of(desk, cup)
    edit_event(cup.id, Details("Cup", "private"), by=COMMAND_LINE)
    assertContains(tab.save(name="Friday"), "Visibility is now “Private”")
    tab.save()
    assert (cup.event.name, cup.event.visibility) == ("Friday", "private")


def test_another_tabs_format_and_options_stay(desk, owner):
    cup = Cup.draft("single-elimination", "abcd", owner=owner)
    first, second = settings_of(desk, cup), settings_of(desk, cup)
    points = {f"round-robin-points_{at}": value for at, value in enumerate([2, 1, 0])}
    second.save(format="round-robin", **points)
    assertContains(first.save(name="Friday"), REFUSED)
    first.save()
    assert (cup.event.name, cup.event.format, cup.event.options["points"]) == (
        "Friday",
        "round-robin",
        [2, 1, 0],
    )


def test_a_change_that_the_form_does_not_show_is_no_obstacle(desk, owner):
    cup = Cup.started("round-robin", "abc", owner=owner)
    tab = settings_of(desk, cup)
    cup.play("a 1-0 b")
    assert tab.save(name="Friday").status_code == 302


def test_a_double_click_is_not_taken_for_someone_elses_change(desk, owner):
    tab = settings_of(desk, Cup.draft("round-robin", "abc", owner=owner))
    assert [tab.save(name="Friday").status_code for _click in range(2)] == [302, 302]


def test_a_mistake_in_the_form_does_not_end_its_protection(desk, owner):
    cup = Cup.draft("round-robin", "abc", owner=owner)
    tab = settings_of(desk, cup)
    tab.save(name="")
    add_entrant(cup.id, NewEntrant("d"), by=COMMAND_LINE)
    assertContains(tab.save(name="Friday"), REFUSED)


def test_an_entrants_corrected_name_outlives_a_new_rating(desk, owner):
    cup = Cup.started("round-robin", "abc", owner=owner)
    tab = Tab(desk, "edit_entrant", cup.id, entrant := cup.entrant("a"))
    edit_entrant(cup.id, entrant, name="Ann", by=COMMAND_LINE)
    assertContains(tab.save(rating=1600), REFUSED)
    tab.save()
    assert cup.event.entrants.values_list("name", "rating").get(pk=entrant) == ("Ann", 1600)


@pytest.mark.parametrize("route", ["withdraw", "substitute"])
def test_a_substitute_is_not_mistaken_for_whoever_left(desk, owner, route):
    cup = Cup.started("round-robin", "abc", owner=owner)
    tab = Tab(desk, route, cup.id, cup.entrant("a"))
    substitute(cup.id, cup.entrant("a"), NewEntrant("z"), by=COMMAND_LINE)
    assertContains(tab.save(name="y"), REFUSED)
    assert cup.event.entrants.get(name="z").departure == ""


def test_another_tabs_seeds_stay(desk, owner):
    cup = Cup.started("single-elimination", "abc", owner=owner)
    tab = Tab(desk, "reseed", cup.id)
    cup.reseed("cba")
    assertContains(tab.save(order="b\na\nc"), REFUSED)
    assert names(cup) == ["c", "b", "a"]


def test_a_settled_tie_stays(desk, owner):
    cup = Cup.started("round-robin", "ab", owner=owner).play("a 1-1 b")
    tab = Tab(desk, "tie", cup.id, query={"of": f"{cup.entrant('a')},{cup.entrant('b')}"})
    cup.decide("ba")
    assertContains(tab.save(reason="Coin"), REFUSED)
    assert cup.table("name") == ["b", "a"]


def test_pairing_again_does_not_lose_a_swap_unseen(desk, owner):
    cup = Cup.started("swiss", "abcd", owner=owner)
    tab = Tab(desk, "pair_again", cup.id, 1)
    swap_players(cup.matches()[0]["id"], leaving=cup.entrant("c"), joining=cup.entrant("b"), by=COMMAND_LINE)
    assertContains(tab.save(), REFUSED)
    assert cup.pairs()[0] == ["a", "b"]


def test_making_a_key_does_not_replace_one_that_is_in_use(desk, owner):
    cup = Cup.started("round-robin", "ab", owner=owner, visibility="private")
    first, second = (Tab(desk, "screens", cup.id) for _tab in range(2))
    second.save(wanted="on")
    key = cup.event.display_key
    assertContains(first.save(wanted="on"), REFUSED)
    assert cup.event.display_key == key


def test_a_leagues_settings_leave_it_private(desk, owner):
    league = create_league(Details("League"), by=Actor.of(owner))
    tab = Tab(desk, "tournaments_league_change", league.pk)
    edit_league(league.pk, visibility="private", by=Actor.of(owner))
    assertContains(tab.save(name="Winter"), REFUSED)
    tab.save()
    assert League.objects.values_list("name", "visibility").get() == ("Winter", "private")


def test_an_account_that_was_switched_off_stays_off(admin_client, stranger):
    tab = Tab(admin_client, "tournaments_user_change", stranger.pk)
    assert Tab(admin_client, "tournaments_user_change", stranger.pk).save(is_active="").status_code == 302
    assertContains(tab.save(email="someone@example.org"), REFUSED)
    assert not User.objects.get(pk=stranger.pk).is_active
