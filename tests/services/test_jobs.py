import random
from datetime import timedelta

import pytest
from django.utils import timezone

from common.errors import Conflict
from tests.support.cup import Cup, story
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import Decision, Job, Result
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.jobs import dispatch
from tournaments.services.jobs.running import MAX_FAILURES, run_job, run_pending_jobs
from tournaments.services.jobs.simulation_requests import request_simulation

pytestmark = pytest.mark.django_db


def pending():
    return list(Job.objects.for_play().filter(status="pending").values_list("id", flat=True))


def test_only_matches_between_two_bank_teams_play_themselves():
    kinds = ["human", "bank", "bank", "bank"]
    cup = Cup.started("single-elimination", [NewEntrant(str(n), kind) for n, kind in enumerate(kinds, 1)])
    run_pending_jobs(cup.id)
    assert cup.pairs(simulated=True) == [["2", "3"]]
    cup.play("4 1-0 1")
    run_pending_jobs(cup.id)
    assert cup.board["status"] == "finished"
    assert [match["simulated"] for match in cup.matches()] == [False, True, True]


@pytest.mark.sweep
def test_the_same_seed_gives_the_same_event_whatever_the_order_of_the_jobs(monkeypatch):
    def played(seed, order, together=1):
        monkeypatch.setattr("tournaments.services.jobs.running._WORKERS_BATCH", together)
        options = {"groups": 3, "advance": 1, "best_thirds": 1, "ranking": ["points"]}
        cup = Cup.started("groups-knockout", 9, kind="bank", seed=seed, **options)
        shuffler = random.Random(order)
        while jobs := pending():
            job = shuffler.choice(jobs)
            run_job(job)
            run_job(job)  # a broker may deliver twice
        assert cup.board["status"] == "finished"
        assert Result.objects.filter(match__event=cup.id).count() == len(cup.matches(status="done"))
        return story(cup.board)

    first = played("1", order=1)
    assert first == played("1", order=2) == played("1", order=3, together=16)
    assert first != played("2", order=1, together=16)
    assert Decision.objects.filter(kind="lots").exists()


def test_lots_are_not_drawn_unasked_when_a_person_is_playing():
    entrants = [
        NewEntrant("a", "human", "A"),
        *(NewEntrant(name, "bank", group) for name, group in ("bA", "cB", "dB")),
    ]
    cup = Cup.started("groups-knockout", entrants, advance=1).play("a 0-0 b", "c 0-0 d")
    run_pending_jobs(cup.id)
    assert cup.blocking_ties() == [["a", "b"], ["c", "d"]]


def test_a_result_typed_before_the_worker_gets_there_stands():
    cup = Cup.started("single-elimination", "ab")
    request_simulation(cup.match("a", "b")["id"], by=COMMAND_LINE)
    cup.play("b 7-0 a")
    run_pending_jobs(cup.id)
    assert (cup.match("a", "b")["simulated"], Result.objects.count()) == (False, 1)
    with pytest.raises(Conflict, match="already has a result"):
        request_simulation(cup.match("a", "b")["id"], by=COMMAND_LINE)


def test_voided_bank_matches_are_simulated_again():
    cup = Cup.started("single-elimination", 4, kind="bank", seed="1")
    run_pending_jobs(cup.id)
    winner, loser = ("1", "4") if "1" in cup.pairs(label="Final")[0] else ("4", "1")
    cup.play(f"{loser} 9-0 {winner}", confirm=True)
    run_pending_jobs(cup.id)
    assert loser in cup.pairs(label="Final", status="done", simulated=True)[0]


def test_a_job_that_keeps_failing_is_given_up_and_stores_nothing(monkeypatch):
    cup = Cup.started("single-elimination", 2, kind="bank")
    monkeypatch.setattr(
        "tournaments.engine.scoring.terms.Terms.simulate", lambda *arguments, **options: 1 / 0
    )
    for _ in range(MAX_FAILURES):
        [job] = pending()
        Job.objects.update(due_at=timezone.now())
        run_job(job)
    assert (Job.objects.get(pk=job).status, cup.matches()[0]["status"]) == ("failed", "ready")


def test_a_worker_takes_sixteen_of_one_events_matches_together():
    cup, other = (Cup.started("single-elimination", teams, kind="bank") for teams in (64, 2))
    run_job(pending()[20])
    assert (len(cup.matches(status="done")), len(other.matches(status="done"))) == (16, 0)
    assert cup.matches()[20]["status"] == "done"


def test_a_bad_job_costs_those_taken_with_it_one_try_only():
    cup = Cup.started("single-elimination", 8, kind="bank")
    *good, bad = pending()
    Job.objects.filter(pk=bad).update(arguments={})
    run_job(good[0])
    assert (cup.matches(status="done"), Job.objects.filter(failures=1).count()) == ([], 4)
    Job.objects.update(due_at=timezone.now())
    for job in [bad, *good]:
        run_job(job)
    assert (len(cup.matches(status="done")), Job.objects.get(pk=bad).failures) == (3, 2)


def test_jobs_are_sent_after_the_commit_and_again_once_they_seem_lost(
    monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    monkeypatch.setattr(dispatch.current_app, "send_task", lambda name, args, **options: sent.extend(args))
    with django_capture_on_commit_callbacks(execute=True):
        Cup.started("single-elimination", 2, kind="bank")
        assert sent == []
    dispatch.sweep()
    assert sent == pending()
    Job.objects.update(sent_at=timezone.now() - timedelta(minutes=1))
    dispatch.sweep()
    assert sent == pending() * 2
