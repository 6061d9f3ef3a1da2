"""How a job's tries are counted. These need no processes, so they run with the ordinary tests."""

import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from celery.exceptions import SoftTimeLimitExceeded
from django.db import OperationalError, connection, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.utils import DatabaseErrorWrapper

from tests.support.cup import Cup
from tournaments.models import Job, Result
from tournaments.services.jobs.running import attempt, hand_back_interrupted_jobs, run_job, run_pending_jobs

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup():
    return Cup.started("single-elimination", 2, kind="bank")


@pytest.fixture
def job(cup):
    return Job.objects.for_play().get()


def test_a_job_is_left_to_its_worker_but_a_command_still_finishes_the_event(cup, job, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tournaments.engine.scoring.terms.Terms.simulate", lambda *arguments: sys.exit())
        with pytest.raises(SystemExit):
            run_job(job.pk)
    run_job(job.pk)
    assert cup.board["status"] == "running"
    run_pending_jobs(cup.id)
    assert cup.board["status"] == "finished"


def test_another_writers_lock_on_sqlite_costs_no_try(monkeypatch, tmp_path):
    Cup.started("single-elimination", 4, kind="bank")

    def meet_a_lock(*arguments):
        holder, waiter = (sqlite3.connect(tmp_path / "busy.sqlite3", timeout=0) for _ in range(2))
        with closing(holder), closing(waiter), DatabaseErrorWrapper(DatabaseWrapper({})):
            holder.execute("BEGIN IMMEDIATE")
            waiter.execute("BEGIN IMMEDIATE")

    monkeypatch.setattr("tournaments.engine.scoring.terms.Terms.simulate", meet_a_lock)
    with pytest.raises(OperationalError, match="locked"):
        run_job(Job.objects.for_play().first().pk)
    hand_back_interrupted_jobs()
    assert [job.failures for job in Job.objects.for_play().due()] == [0, 0]


def test_a_query_that_the_database_will_always_refuse_costs_a_try(job, monkeypatch):
    def ask_too_much(*arguments):
        connection.cursor().execute("SELECT " + ", ".join(["1"] * 40_000))

    monkeypatch.setattr("tournaments.engine.scoring.terms.Terms.simulate", ask_too_much)
    run_job(job.pk)
    job.refresh_from_db()
    assert (job.failures, job.last_error.partition("(")[0]) == (1, "OperationalError")


def test_a_finished_job_leaves_no_row_and_its_message_may_come_again(cup, job):
    run_job(job.pk)
    run_job(job.pk)
    assert (cup.board["status"], Result.objects.count(), Job.objects.for_play().count()) == ("finished", 1, 0)


def test_a_try_that_fails_after_its_lease_leaves_the_count_of_later_ones(job):
    def fail_late(_jobs):
        attempt([Job.objects.get(pk=job.pk)], lambda _jobs: 1 / 0, first_lease=timedelta(0))
        raise ValueError

    attempt([job], fail_late, first_lease=timedelta(0))
    job.refresh_from_db()
    assert job.failures == 2


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seen_as", [SoftTimeLimitExceeded, OperationalError])
def test_a_job_that_is_cut_off_loses_a_try_and_its_worker_goes_on(cup, job, monkeypatch, seen_as):
    def hang(*arguments):
        transaction.atomic().__enter__()  # as if interrupted in the middle of beginning one
        try:
            raise SoftTimeLimitExceeded
        finally:
            raise seen_as

    other = Cup.started("single-elimination", 2, kind="bank")
    with ThreadPoolExecutor(1) as worker:
        with monkeypatch.context() as patch:
            patch.setattr("tournaments.engine.scoring.terms.Terms.simulate", hang)
            worker.submit(run_job, job.pk).result()
        worker.submit(run_job, other.event.jobs.for_play().get().pk).result()
        worker.submit(lambda: connection.close()).result()
    job.refresh_from_db()
    assert (job.status, job.failures, job.last_error) == ("pending", 1, repr(seen_as()))
    assert (cup.board["status"], other.board["status"]) == ("running", "finished")
