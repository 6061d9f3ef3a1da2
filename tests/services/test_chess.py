"""A chess Swiss through its doors: boards, half-point byes, and rounds that a worker pairs."""

import pytest
from celery.exceptions import SoftTimeLimitExceeded
from django.urls import reverse

from common.errors import BadInput, Conflict
from tests.support.cup import Cup, names_in
from tournaments.engine.fide import dutch
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import Job, Participant, SitOut
from tournaments.services.actors import COMMAND_LINE, WORKER
from tournaments.services.change import changing
from tournaments.services.entrants.editing import add_entrant
from tournaments.services.jobs.pairing import prepare_pairings
from tournaments.services.jobs.running import run_pending_jobs
from tournaments.services.pairing.changes import take_bye
from tournaments.services.pairing.rounds import pair_again, pair_round
from tournaments.services.pairing.sit_outs import ask_for_half_bye, set_sit_out
from tournaments.services.scheduling.timetable import pin_entrant

pytestmark = pytest.mark.django_db


def chess(entrants, **options):
    return Cup.started("swiss", entrants, sport="chess", rounds=3, **options)


def key_of(cup, name):
    return Participant.objects.get(event=cup.id, name=name).key


def half_bye(cup, name, number, kind=SitOut.Kind.HALF_BYE):
    set_sit_out(cup.id, cup.entrant(name), number, kind, by=COMMAND_LINE)


def boards(cup, number):
    return {match["table"]: "".join(filter(None, names_in(match))) for match in cup.matches(round=number)}


def points(cup):
    return dict(cup.table("name", "points"))


@pytest.fixture
def large_is_four(monkeypatch):
    monkeypatch.setattr(dutch, "PAIRED_AT_ONCE", 3)


def test_a_player_asks_for_a_half_point_bye_and_takes_it_back(client):
    cup = chess("abcd")
    address = f"/api/v1/seats/{key_of(cup, 'a')}/half-byes/"
    assert [client.put(f"{address}{number}/").status_code for number in (1, 3)] == [409, 409]
    assert client.put(f"{address}2/").json()["half_byes"] == {"left": 0, "rounds": [], "asked": [2]}
    assert client.delete(f"{address}2/").json()["half_byes"] == {"left": 1, "rounds": [2], "asked": []}


@pytest.mark.exhaustive
def test_a_half_point_bye_is_asked_for_on_the_page_even_before_the_start(client):
    cup = Cup.draft("swiss", "abcde", sport="chess", rounds=3)
    page = f"/seats/{key_of(cup, 'a')}/"
    assert "Sit out round 1" in client.get(page).text
    assert [client.post(page, {"half_bye": n}).status_code for n in (1, 1, 2, "x")] == [302, 302, 409, 409]
    assert "Play round 1 after all" in client.get(page).text
    assert [(row["name"], row["round"], row["kind"]) for row in cup.board["sit_outs"]] == [
        ("a", 1, "half-bye")
    ]


@pytest.mark.exhaustive
def test_the_organiser_can_turn_asking_off_and_still_give_one(client):
    cup = chess("abcde", half_byes=0)
    with pytest.raises(Conflict, match="Ask the organiser"):
        ask_for_half_bye(key_of(cup, "a"), 2)
    half_bye(cup, "a", 1)
    assert (boards(cup, 1), points(cup)["a"]) == ({1: "bd", 2: "ec"}, 0.5)
    assert "Half-point bye: a" in client.get(f"/events/{cup.slug}/").text
    with pytest.raises(Conflict, match="already paired"):
        ask_for_half_bye(key_of(cup, "a"), 1, wanted=False)


@pytest.mark.exhaustive
def test_there_is_no_half_point_bye_without_draws():
    with pytest.raises(BadInput, match="counts as a draw"):
        half_bye(Cup.started("swiss", "abcd", sport="tennis"), "a", 2)


@pytest.mark.exhaustive
def test_a_late_entry_gets_a_half_point_bye_for_a_round_that_was_played():
    cup = chess("abcd").play_favourites().pair(2)
    before = cup.pairs()
    add_entrant(cup.id, NewEntrant("e"), by=COMMAND_LINE)
    half_bye(cup, "e", 1)
    assert (points(cup)["e"], cup.pairs()) == (0.5, before)
    half_bye(cup, "e", 1, None)
    assert points(cup)["e"] == 0


@pytest.mark.exhaustive
def test_whoever_leaves_keeps_only_the_half_point_byes_that_were_due():
    cup = chess("abcdef", half_byes=2)
    half_bye(cup, "f", 1)
    half_bye(cup, "f", 2)
    assert points(cup.withdraw("f").play_favourites().pair(2))["f"] == 0.5


@pytest.mark.exhaustive
def test_boards_stay_in_order_as_the_round_changes_and_a_pin_keeps_its_own():
    cup = chess("abcde")
    take_bye(cup.id, add_entrant(cup.id, NewEntrant("f"), by=COMMAND_LINE).pk, by=COMMAND_LINE)
    assert boards(cup, 1) == {1: "ac", 2: "db", 3: "ef"}
    pin_entrant(cup.id, cup.entrant("c"), 1, by=COMMAND_LINE)
    pair_again(cup.id, 1, by=COMMAND_LINE)
    assert boards(cup, 1) == {1: "cf", 2: "ad", 3: "eb"}


@pytest.mark.exhaustive
def test_a_large_round_is_paired_once_by_a_worker(large_is_four, admin_client):
    cup = chess("abcd").play_favourites()
    answers = [
        admin_client.post(f"/api/v1/events/{cup.slug}/rounds/", {"round": 2}, content_type="application/json")
        for _tap in range(2)
    ]
    assert [(one.status_code, one.json()["stages"][0]["pairing"]["round"]) for one in answers] == [
        (202, 2)
    ] * 2
    assert Job.objects.for_play().count() == 1
    desk = admin_client.get(reverse("admin:desk", args=[cup.id])).text
    assert ("Pairing round 2…" in desk, "Pair round 2" in desk) == (True, False)
    run_pending_jobs(cup.id)
    assert (boards(cup, 2), "pairing" in cup.board["stages"][0]) == ({1: "ba", 2: "cd"}, False)


def overtaken(cup, meanwhile):
    """A worker has paired round 2, and something happens before it can store it."""
    assert not pair_round(cup.id, 2, by=COMMAND_LINE)
    store = prepare_pairings(list(Job.objects.for_play()))
    meanwhile()
    with changing(cup.id, by=WORKER) as change:
        Job.objects.for_play().delete()
        store(change)


def test_a_result_that_is_corrected_meanwhile_is_paired_on(large_is_four):
    cup = chess("abcd").play_favourites()
    overtaken(cup, lambda: cup.play("d 1-0 b"))
    assert cup.heads(round=2) == []
    run_pending_jobs(cup.id)
    assert [sorted(names_in(match)) for match in cup.heads(round=2)] == [["a", "d"], ["b", "c"]]


@pytest.mark.exhaustive
def test_a_change_that_the_round_does_not_depend_on_costs_no_second_pairing(large_is_four):
    cup = chess("abcd").play_favourites()
    overtaken(cup, lambda: half_bye(cup, "a", 3))
    assert len(cup.heads(round=2)) == 2


@pytest.mark.exhaustive
def test_a_result_that_is_cleared_meanwhile_stops_the_pairing_and_the_history_says_so(large_is_four):
    cup = chess("abcd").play_favourites()
    overtaken(cup, lambda: cup.clear("a", "c"))
    assert (cup.heads(round=2), "pairing" in cup.board["stages"][0]) == ([], False)
    assert "has no result" in str(cup.event.history.order_by("id").last().after)


@pytest.mark.exhaustive
def test_a_large_round_is_paired_again_by_a_worker_when_someone_sits_it_out(large_is_four):
    cup = chess("abcdef").play_favourites().pair(2)
    run_pending_jobs(cup.id)
    half_bye(cup, "a", 2)
    assert cup.board["stages"][0]["pairing"]["again"]
    run_pending_jobs(cup.id)
    assert sorted("".join(boards(cup, 2).values())) == list("bcdef")


@pytest.mark.exhaustive
def test_a_round_that_ran_out_of_time_is_paired_by_cupboards_rules_with_a_note(large_is_four):
    cup = chess("abcd").play_favourites().pair(2)
    Job.objects.for_play().update(failures=1, last_error=repr(SoftTimeLimitExceeded()))
    run_pending_jobs(cup.id)
    assert [note["code"] for note in cup.matches(round=2)[0]["notes"]] == ["too-many-for-dutch"]


@pytest.mark.exhaustive
def test_a_large_field_of_computer_entrants_pairs_itself(large_is_four):
    cup = chess(6, kind="bank")
    run_pending_jobs(cup.id)
    assert (cup.board["status"], sum(points(cup).values())) == ("finished", 9)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("ratings", "is_offered"), [((1500, 1900), True), ((1900, None), False)])
def test_the_draw_offers_to_seed_by_rating_if_the_seeds_ignore_it(admin_client, ratings, is_offered):
    field = [NewEntrant(name, rating=rating) for name, rating in zip("ab", ratings, strict=True)]
    cup = Cup.draft("swiss", field, sport="chess")
    assert ('id="by-rating"' in admin_client.get(reverse("admin:desk", args=[cup.id])).text) == is_offered
