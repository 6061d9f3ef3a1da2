"""Runs stored jobs. Each takes effect once, however often its message arrives."""

import logging
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Sequence
from datetime import timedelta

from celery.exceptions import SoftTimeLimitExceeded
from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connection, connections
from django.db.models import F, Q
from django.utils import timezone

from tournaments.hosts.catalogue import game_in
from tournaments.models import Job
from tournaments.services.actors import WORKER, Actor
from tournaments.services.change import Change, changing
from tournaments.services.errors import NotFound
from tournaments.services.events.notices import take_down_if_due
from tournaments.services.games.plays import prepare_automatic_moves
from tournaments.services.jobs.pairing import prepare_pairings
from tournaments.services.jobs.simulating import prepare_simulations
from tournaments.services.results.ties import draw_lots_for_blocking_ties

MAX_FAILURES = 5
_COMMANDS_BATCH = 400
_WORKERS_BATCH = 16  # few, since the event's other writers wait meanwhile
_FIRST_LEASE = timedelta(seconds=5)
_LONG_LEASE = timedelta(seconds=60)
_CUT_SHORT = "The worker stopped during the job."
# The database's own troubles: a lost connection, no room, a shutdown, another writer's lock.
_POSTGRESQL_OUTAGES = ("08", "53", "57P")
_SQLITE_OUTAGES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)

# Given one event's jobs of a kind, each does its slow work outside any transaction, and returns the
# step that stores it.
_PREPARERS: dict[str, Callable[[Sequence[Job]], Callable[[Change], None]]] = {
    Job.Kind.SIMULATE: prepare_simulations,
    Job.Kind.DRAW_LOTS: lambda jobs: draw_lots_for_blocking_ties,
    Job.Kind.END_NOTICE: lambda jobs: take_down_if_due,
    Job.Kind.PAIR_ROUND: prepare_pairings,
    Job.Kind.PLAY: lambda jobs: prepare_automatic_moves(
        jobs[0].event_id, {job.arguments["play"] for job in jobs}
    ),
}

logger = logging.getLogger(__name__)
_interrupted: deque[Job] = deque()  # by an outage, so the database can't be told yet
_handing_back = threading.Lock()


def run_job(job_id: int) -> None:
    if job := Job.objects.for_play().due().select_related("event").filter(pk=job_id).first():
        takes_long = job.kind == Job.Kind.PAIR_ROUND and job.arguments
        attempt(_with_neighbours(job), _run, first_lease=_LONG_LEASE if takes_long else _FIRST_LEASE)


def _with_neighbours(job: Job) -> list[Job]:
    """An event's matches lie together in the queue. Taken singly, they keep workers waiting on its lock."""
    if job.kind != Job.Kind.SIMULATE or job.failures:  # a second try is alone, so a bad job spoils no other
        return [job]
    if game_in(job.event.format, job.event.options):  # its bots would outlast the lease
        return [job]
    untried = Job.objects.due().filter(event=job.event_id, kind=job.kind, failures=0).exclude(pk=job.pk)
    return sorted([job, *untried.order_by("id")[: _WORKERS_BATCH - 1]], key=lambda one: one.pk)


def attempt(jobs: Sequence[Job], work: Callable[[Sequence[Job]], None], *, first_lease: timedelta) -> None:
    """Works on those that no other worker has. If that fails they are put off, and in the end given up."""
    try:
        if jobs := [job for job in jobs if _take(job, first_lease)]:
            work(jobs)
    except NotFound:
        return  # the event was deleted meanwhile, and its jobs with it
    except Exception as error:
        if _ran_out_of_time(error):
            discard_connection()
        elif _is_outage(error):
            _interrupted.extend(jobs)
            raise
        logger.exception("Job %s (%s) failed", ", ".join(str(job.pk) for job in jobs), jobs[0].kind)
        for job in jobs:
            _put_off(job, error)


def _put_off(job: Job, error: Exception) -> None:
    failures = job.failures + 1
    # If this try outlasted its lease, a later one has begun, and its count must stand.
    Job.objects.filter(pk=job.pk, status=Job.Status.PENDING, failures__lte=failures).update(
        status=Job.Status.FAILED if failures >= MAX_FAILURES else Job.Status.PENDING,
        failures=failures,
        last_error=repr(error),
        due_at=timezone.now() + timedelta(seconds=2**failures),
        sent_at=None,
    )


def _take(job: Job, first_lease: timedelta) -> bool:
    """A dead worker can report nothing, so each try is stored beforehand as one that killed it."""
    untaken = Job.objects.due().filter(pk=job.pk, failures=job.failures)
    if job.failures >= MAX_FAILURES:
        if untaken.update(status=Job.Status.FAILED):
            logger.error("Job %d (%s) is given up: %s", job.pk, job.kind, job.last_error)
        return False
    # The lease doubles, so that a job which is only slow has time to finish.
    due_again = timezone.now() + first_lease * 2**job.failures
    return bool(
        untaken.update(failures=job.failures + 1, last_error=_CUT_SHORT, due_at=due_again, sent_at=None)
    )


def _ran_out_of_time(error: BaseException | None) -> bool:
    """Return whether Celery's soft limit is behind the error. A query that it cuts off can raise another."""
    return error is not None and (
        isinstance(error, SoftTimeLimitExceeded) or _ran_out_of_time(error.__context__)
    )


def discard_connection() -> None:
    """Drop a connection that was cut off, perhaps inside a query or Django's own count of transactions."""
    connection.close()
    del connections[DEFAULT_DB_ALIAS]


def _is_outage(error: Exception) -> bool:
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    if code := getattr(error.__cause__, "sqlite_errorcode", None):
        return code & 0xFF in _SQLITE_OUTAGES  # the higher bits only add detail
    state: str | None = getattr(error.__cause__, "sqlstate", None)
    return state is None or state.startswith(_POSTGRESQL_OUTAGES)


def hand_back_interrupted_jobs() -> None:
    """Give a try back to each job that an outage interrupted in this process. It was no fault of theirs."""
    with _handing_back:
        while _interrupted:
            job = _interrupted[0]
            Job.objects.filter(pk=job.pk, status=Job.Status.PENDING, failures__gt=job.failures).update(
                failures=F("failures") - 1, last_error=job.last_error, due_at=timezone.now(), sent_at=None
            )
            _interrupted.popleft()


def retry_job(event_id: int, job_id: int, *, by: Actor) -> None:
    """Gives a failed job its tries back. The sweep sends it."""
    with changing(event_id, by=by) as change:
        for job in change.event.jobs.filter(pk=job_id, status=Job.Status.FAILED):
            again = Job(event=change.event, kind=job.kind, arguments=job.arguments)
            Job.objects.bulk_create([again], ignore_conflicts=True)  # a newer forecast may be pending
            job.delete()


def run_pending_jobs(event_id: int) -> None:
    """Work through one event's due jobs here and now, for a command that has no worker beside it."""
    jobs = Job.objects.for_play().filter(event_id=event_id, status=Job.Status.PENDING).order_by("id")
    # One that a worker has taken counts too, or the command would return with the event unfinished.
    while oldest := (due := jobs.filter(Q(due_at__lte=timezone.now()) | Q(failures__gt=0))).first():
        _run(list(due.filter(kind=oldest.kind)[:_COMMANDS_BATCH]) or [oldest])


def _run(jobs: Sequence[Job]) -> None:
    store = _PREPARERS[jobs[0].kind](jobs)
    with changing(jobs[0].event_id, by=WORKER, only_results=jobs[0].kind == Job.Kind.SIMULATE) as change:
        # Deleted under the event's lock and in the same transaction as their effect.
        unclaimed = Job.objects.filter(pk__in=[job.pk for job in jobs], status=Job.Status.PENDING)
        if unclaimed.delete()[0]:
            store(change)
