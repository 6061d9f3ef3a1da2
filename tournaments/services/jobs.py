"""Runs stored jobs. Each takes effect once, however often its message arrives."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.utils import timezone

from tournaments.models import Job
from tournaments.services.actors import WORKER, Actor
from tournaments.services.change import Change, changing
from tournaments.services.errors import NotFound
from tournaments.services.plays import prepare_automatic_moves
from tournaments.services.simulating import simulate_matches
from tournaments.services.swiss_rounds import prepare_due_round
from tournaments.services.ties import draw_lots_for_blocking_ties

MAX_FAILURES = 5
_BATCH = 400

# Given one event's jobs of a kind, each does its slow work outside any transaction, and returns the
# step that stores it.
_PREPARERS: dict[str, Callable[[Sequence[Job]], Callable[[Change], None]]] = {
    Job.Kind.SIMULATE: lambda jobs: partial(simulate_matches, jobs=jobs),
    Job.Kind.DRAW_LOTS: lambda jobs: draw_lots_for_blocking_ties,
    Job.Kind.PAIR_ROUND: lambda jobs: prepare_due_round(jobs[0].event_id),
    Job.Kind.PLAY: lambda jobs: prepare_automatic_moves(
        jobs[0].event_id, {job.arguments["play"] for job in jobs}
    ),
}

logger = logging.getLogger(__name__)


def run_job(job_id: int) -> None:
    if job := Job.objects.for_play().due().filter(pk=job_id).first():
        with noting_failure(job):
            _run([job])


@contextmanager
def noting_failure(job: Job) -> Iterator[None]:
    """A job that fails is put off, and in the end given up."""
    try:
        yield
    except NotFound:
        return  # the event was deleted meanwhile, and the job with it
    except Exception as error:
        logger.exception("Job %d (%s) failed", job.pk, job.kind)
        failures = job.failures + 1
        Job.objects.filter(pk=job.pk, status=Job.Status.PENDING).update(
            status=Job.Status.FAILED if failures >= MAX_FAILURES else Job.Status.PENDING,
            failures=failures,
            last_error=repr(error),
            due_at=timezone.now() + timedelta(seconds=2**failures),
            sent_at=None,
        )


def retry_job(event_id: int, job_id: int, *, by: Actor) -> None:
    """Gives a failed job its tries back. The sweep sends it."""
    with changing(event_id, by=by) as change:
        for job in change.event.jobs.filter(pk=job_id, status=Job.Status.FAILED):
            again = Job(event=change.event, kind=job.kind, arguments=job.arguments)
            Job.objects.bulk_create([again], ignore_conflicts=True)  # a newer forecast may be pending
            job.delete()


def run_pending_jobs(event_id: int) -> None:
    """Work through one event's due jobs here and now, for a command that has no worker beside it."""
    jobs = Job.objects.for_play().filter(event_id=event_id).order_by("id")
    while oldest := (due := jobs.due()).first():
        _run(list(due.filter(kind=oldest.kind)[:_BATCH]) or [oldest])


def _run(jobs: Sequence[Job]) -> None:
    store = _PREPARERS[jobs[0].kind](jobs)
    with changing(jobs[0].event_id, by=WORKER) as change:
        # Claimed under the event's lock and in the same transaction as their effect.
        unclaimed = Job.objects.filter(pk__in=[job.pk for job in jobs], status=Job.Status.PENDING)
        if unclaimed.update(status=Job.Status.DONE):
            store(change)
