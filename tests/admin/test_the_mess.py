import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.cup import Cup
from tournaments.models import Adjustment, Event

pytestmark = pytest.mark.django_db


def url(name, cup, *more):
    return reverse(f"admin:{name}", args=[cup.id, *more])


def test_each_games_score_is_typed_as_text(desk, owner):
    cup = Cup.started("single-elimination", "ab", owner=owner, best_of=3)
    page, typed = (
        url("match", cup, cup.match("a", "b")["id"]),
        {"version": 1, "home_score": 2, "away_score": 1},
    )
    assertContains(desk.post(page, typed | {"games": "11-7, lost"}), "“lost” is not a score")
    desk.post(page, typed | {"games": "11 - 7, ? 11:9"})
    assert cup.match("a", "b")["games"] == [[11, 7], None, [11, 9]]
    assertContains(desk.get(page), 'value="11–7, ?, 11–9"')


def test_an_entrant_is_renamed_substituted_withdrawn_and_reinstated(desk, owner):
    cup = Cup.started("round-robin", "abc", owner=owner).play("a 1-0 b")
    entrant = cup.entrant("a")
    desk.post(url("edit_entrant", cup, entrant), {"name": "A", "kind": "human", "rating": 1600})
    desk.post(url("substitute", cup, entrant), {"name": "Z", "kind": "human"})
    assertContains(desk.get(url("results", cup)), "played by A")
    assertContains(
        desk.post(url("withdraw", cup, entrant), {"strike_results": "on"}, follow=True), "results struck"
    )
    desk.post(url("reinstate", cup, entrant))
    assert cup.points() == {"Z": 3, "c": 0, "b": 0}


def test_reseeding_takes_names_in_a_new_order(desk, owner):
    cup = Cup.started("single-elimination", "abc", owner=owner)
    assertContains(desk.post(url("reseed", cup), {"order": "c\nb\nx"}), "“x” is not in this event")
    desk.post(url("reseed", cup), {"order": "C\r\nb\r\n\r\na"})
    assert cup.pairs(status="ready") == [["b", "a"]]


def test_the_swiss_desk_offers_what_the_round_allows(desk, owner):
    cup = Cup.started("swiss", "abcd", owner=owner)
    assertNotContains(desk.get(url("desk", cup)), "Pair round 2")
    for _ in range(2):
        swap = {"leaving": cup.entrant("c"), "joining": cup.entrant("b")}
        assert desk.post(url("swap", cup, cup.matches()[0]["id"]), swap).status_code == 302
    assert cup.pairs() == [["a", "b"], ["d", "c"]]
    desk.post(url("pair_again", cup, 1))
    desk.post(url("sit_out", cup, cup.entrant("d")), {"round": 2, "kind": "absence"})
    cup.play("a 1-0 c", "b 1-0 d")
    assertContains(desk.get(url("desk", cup)), "Pair round 2")
    assertContains(desk.post(url("pair", cup, 2), follow=True), "Bye: c.")
    assertContains(desk.get("/events/cup/"), "Absent: d")


def test_finish_now_and_undo_from_the_history(desk, owner):
    cup = Cup.started("round-robin", "abc", owner=owner).play("a 1-0 b", "a 0-1 b")
    assertContains(desk.post(url("finish", cup), follow=True), "First place: b.")
    desk.post(url("reopen", cup))
    history = desk.get(url("tournaments_event_history", cup))
    [entry] = history.context["undoable"]
    assertContains(history, url("undo", cup, entry))
    desk.post(url("undo", cup, entry))
    assert cup.points()["a"] == 3


def test_a_double_click_adds_nothing_twice_but_a_fresh_form_does(desk):
    new_event = {"name": "Cup", "format": "round-robin", "entrants": "a\nb", "kind": "human"}
    new_event |= {"visibility": "public", "time_zone": "UTC", "csrfmiddlewaretoken": "one"}
    assert len({desk.post(reverse("admin:tournaments_event_add"), new_event).url for _ in range(2)}) == 1
    cup = Cup(Event.objects.get())
    desk.post(url("start", cup))
    for page_drawn in ("two", "two", "three"):
        typed = {
            "entrant": cup.entrant("a"),
            "points": 1,
            "reason": "Bonus",
            "csrfmiddlewaretoken": page_drawn,
        }
        desk.post(url("adjust", cup), typed)
    assert Adjustment.objects.count() == 2
