"""Runs stored jobs. Each takes effect once, however often its message arrives."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from tournaments.models import Job
from tournaments.services.actors import WORKER
from tournaments.services.change import changing
from tournaments.services.simulating import simulate_match
from tournaments.services.ties import draw_lots_for_blocking_ties

MAX_FAILURES = 5

_HANDLERS: dict[str, Callable[..., None]] = {
    Job.Kind.SIMULATE: simulate_match,
    Job.Kind.DRAW_LOTS: draw_lots_for_blocking_ties,
}

logger = logging.getLogger(__name__)


def run_job(job_id: int) -> None:
    job = Job.objects.filter(pk=job_id, status=Job.Status.PENDING, due_at__lte=timezone.now()).first()
    if job is None:
        return
    try:
        _run(job)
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


def run_pending_jobs(event_id: int) -> None:
    """Work through one event's jobs here and now, for a command that has no worker beside it."""
    pending = Job.objects.filter(event_id=event_id, status=Job.Status.PENDING).order_by("id")
    while batch := list(pending.all()):
        for job in batch:
            _run(job)


def _run(job: Job) -> None:
    with changing(job.event_id, by=WORKER) as change:
        # Claimed under the event's lock and in the same transaction as its effect.
        if Job.objects.filter(pk=job.pk, status=Job.Status.PENDING).update(status=Job.Status.DONE):
            _HANDLERS[job.kind](change, **job.arguments)
