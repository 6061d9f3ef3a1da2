"""Pods and heats in the admin, without JavaScript."""

import pytest
from django import forms
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.forms import form_in
from tests.support.requests import send
from tests.support.tables import Tables, names, results, typed
from tournaments.admin.value_fields import NumbersField
from tournaments.engine.stages.ready_made import READY_MADE
from tournaments.models import Event
from tournaments.services.jobs.running import run_pending_jobs

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("text", "numbers"), [("5, 3, 1.5, −1", [5, 3, 1.5, -1]), ("[3 2 1]", [3, 2, 1]), (" ", None)]
)
def test_a_list_of_numbers_is_read_from_one_line(text, numbers):
    assert NumbersField(required=False).clean(text) == numbers


@pytest.mark.parametrize("text", ["3, two", "nan", "1e999", "1, " * 100])
def test_anything_else_is_refused(text):
    with pytest.raises(forms.ValidationError, match="Give numbers"):
        NumbersField().clean(text)


@pytest.mark.exhaustive
def test_place_points_are_typed_and_come_back_and_the_preview_shows_the_tables(desk):
    form = {"name": "Night", "format": "pods", "entrants": "a\nb\nc\nd\ne", "kind": "human"}
    form |= {"visibility": "public", "time_zone": "UTC", "pods-place_points": "5, 3, 1.5, 0"}
    page = desk.post(reverse("admin:tournaments_event_add"), form, follow=True)
    [stage] = page.context["preview"]["stages"]
    assert [(tile.title, len(tile.lines)) for tile in stage.parts[""]] == [("Table 1", 4), ("Sitting out", 1)]
    event = Event.objects.get()
    assert event.options == {"place_points": [5, 3, 1.5, 0]}
    settings = desk.get(reverse("admin:tournaments_event_change", args=[event.pk]))
    assert form_in(settings, "name")["pods-place_points"] == "5, 3, 1.5, 0"


def test_a_table_is_typed_and_corrected_and_the_next_round_seated(desk, api):
    night = Tables(api, "pods", 7, pairing="swiss")
    four, three = night.matches()
    page = night.url("match", four["id"])
    desk.post(page, typed(four, [7, -40, 7, 54_000], ["", "", "2", ""]))
    assert results(night.matches("done")[0]) == [(7, 3), (-40, 4), (7, 2), (54_000, 1)]

    # Only the tiebreak's places are filled in, so the others follow a corrected score.
    shown = form_in(desk.get(page), "score_0")
    assert [shown[f"place_{seat}"] for seat in range(4)] == ["3", "", "2", ""]
    refused = desk.post(page, shown | {"score_0": 8})
    assertContains(refused, "a place only splits level scores")
    assert form_in(refused, "score_0")["score_0"] == "8"
    desk.post(page, shown | {"score_1": 60_000, "score_3": 1})
    desk.post(night.url("match", three["id"]), typed(three, places=["2", "forfeit", "1"]))
    assert list(map(results, night.matches("done"))) == [
        [(7, 3), (60_000, 1), (7, 2), (1, 4)],
        [(None, 2), (None, 3), (None, 1)],
    ]
    assertContains(desk.get(night.url("desk")), "Seat round 2")
    seated = desk.post(night.url("pair", 2), follow=True)
    assertContains(seated, "Round 2 is seated.")
    for word in ("Pair", "Swiss", "Penalties", "running score"):
        assertNotContains(seated, word)


def test_the_desk_says_which_tables_change_and_who_must_wait(desk, api):
    night = Tables(api, "pods", 8)
    first, second = night.matches()
    leaver = second["sides"][0]
    as_json = {"Accept": "application/json"}
    said = desk.post(night.url("withdraw", leaver["entrant"]), headers=as_json).json()["done"]
    changed = [match for match in night.matches() if names(match) != names(first)]
    told = " ".join(f"Table {match['table']} is now {', '.join(names(match))}." for match in changed)
    assert said == f"{leaver['name']} has left the event. {told}"

    first, _second = night.matches()
    desk.post(night.url("match", first["id"]), typed(first, range(len(first["sides"]))), headers=as_json)
    desk.post(night.url("add_entrant"), {"name": "Late", "kind": "human"})
    assertContains(desk.get(night.url("desk")), "They join in round 2")
    key = night.event.participants.get(name="Late").key
    assert "seated without you" in api.get(f"/api/v1/seats/{key}/").json()["prompt"]


@pytest.mark.exhaustive
def test_a_heat_needs_an_order_across_the_line_and_an_empty_seat_has_no_fields(desk, api):
    night = Tables(api, "heats", 6)
    first, second = night.matches()
    assertContains(desk.post(night.url("match", first["id"]), typed(first, [9, 5, 5])), "Only 2 go on")
    desk.post(night.url("match", first["id"]), typed(first, [9, 5, 5], ["", "", "2"]))
    desk.post(night.url("match", second["id"]), typed(second, places=["forfeit", "1", "forfeit"]))
    [final] = night.matches()
    assert "score_3" not in form_in(desk.get(night.url("desk")), "score_0")
    saved = desk.post(night.url("match", final["id"]), typed(final, [1, 2, 3]), follow=True)
    third, runner_up, winner = filter(None, names(final))
    assertContains(saved, f"Saved: 1. {winner} (3), 2. {runner_up} (2), 3. {third} (1).")


@pytest.mark.exhaustive
@pytest.mark.parametrize("format_name", ["pods", "heats"])
def test_no_page_speaks_of_two_sides(desk, api, format_name):
    night = Tables(api, format_name, 7)
    played, ready = night.matches()
    desk.post(night.url("match", played["id"]), typed(played, range(len(played["sides"]))))
    entrant = ready["sides"][0]["entrant"]
    pages = [(name,) for name in ("desk", "results", "timetable", "entrants", "tournaments_event_history")]
    pages += [(name, ready["id"]) for name in ("match", "simulate", "move")] + [("withdraw", entrant)]
    if format_name == "pods":
        pages += [("swap", ready["id"]), ("sit_out", entrant), ("pair_again", 1), ("add_entrant",)]
    for page in pages:
        answer = desk.get(night.url(*page))
        for word in ("paired", "Pair", "Swiss", "enalties", "running score", "opponent", "as a win", " v "):
            assertNotContains(answer, word, msg_prefix=page[0])


@pytest.mark.exhaustive
def test_a_round_is_changed_called_simulated_and_undone(desk, api):
    night = Tables(api, "pods", 8)
    first, second = night.matches()
    leaving, joining = first["sides"][0], second["sides"][0]
    swap = {"leaving": leaving["entrant"], "joining": joining["entrant"]}
    swapped = desk.post(night.url("swap", first["id"]), swap, follow=True)
    assertContains(swapped, f"Table 1 is now {', '.join([joining['name'], *names(first)[1:]])}.")
    sat_out = desk.post(night.url("sit_out", leaving["entrant"]), {"round": 1, "kind": "bye"}, follow=True)
    assertContains(sat_out, f"{leaving['name']} now sits out.")
    assertContains(sat_out, "Round 1. Awarded bye</p>")

    day = {"tables": 2, "starts_at": "2030-01-01T19:00:00Z", "match_minutes": 60}
    assert send(api, "POST", "events/night/timetable/", day).status_code == 200
    desk.post(night.url("call_next"), {"table": 1})
    [called] = night.matches("playing")
    assertContains(desk.get(night.url("match", called["id"])), "Take back")
    desk.post(night.url("simulate", called["id"]), {"sure": called["version"]})
    run_pending_jobs(night.event.pk)
    [played] = night.matches("done")
    assertContains(desk.get(night.url("results")), "simulated")
    desk.post(night.url("clear", played["id"]), {"version": played["version"]})
    assert night.matches("done") == []
    desk.post(night.url("undo", night.event.history.first().pk))
    assert results(night.matches("done")[0]) == results(played)
    assertNotContains(desk.get(night.url("tournaments_event_history")), "as a win")


@pytest.mark.exhaustive
def test_a_chain_of_pods_and_heats_goes_through_the_builder(desk, api):
    night = Tables(api, "stages", 12, stages=READY_MADE["pods"].stages(12))
    page = night.url("rules")
    shown = form_in(desk.get(page), "shown")
    assert not [name for name in shown if "final_table" in name]
    [field] = (name for name in shown if name.endswith("place_points"))
    assertContains(desk.post(page, shown | {field: "5, 3, x"}), "Points for each place: Give a number")
    desk.post(page, shown | {field: "5, 3, 1, 0"})
    assert Event.objects.get().options["stages"][0]["options"] == {"place_points": [5, 3, 1, 0]}
