"""Tells workers about stored jobs. A message that goes missing is sent again by the sweep."""

import logging
import time
from collections.abc import Iterable
from datetime import timedelta

from celery import current_app
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from kombu.exceptions import KombuError
from redis import RedisError

from tournaments.models import Job

RUN_JOB_TASK = "cupboard.run_job"
WORK_AHEAD_TASK = "cupboard.work_ahead"
SEND_OUT_TASK = "cupboard.send_out"
SEND_AT_ONCE = 200
_PRESUMED_LOST_AFTER = timedelta(seconds=5)

logger = logging.getLogger(__name__)
_leave_broker_until = 0.0


def send_jobs(job_ids: Iterable[int]) -> None:
    _send(RUN_JOB_TASK, ([job_id] for job_id in job_ids))


def send_work_ahead() -> None:
    """Ask a worker for forecasts and final places. The message names none, so any one can be spared."""
    _send(WORK_AHEAD_TASK, [[]])


def send_outgoing() -> None:
    """Ask a worker to look in the outboxes. Call it after a commit; the sweep would ask within a second."""
    _send(SEND_OUT_TASK, [[]])


def _send(task: str, calls: Iterable[list[int]]) -> None:
    """Send a message for each call. A failed broker is left alone a while, or every write would wait."""
    global _leave_broker_until
    if time.monotonic() < _leave_broker_until:
        return
    try:
        for arguments in calls:
            current_app.send_task(task, args=arguments, retry=False, ignore_result=True)
    except (KombuError, RedisError, OSError) as error:
        logger.warning("The broker can't be reached, so jobs will wait for it: %s", error)
        _leave_broker_until = time.monotonic() + _PRESUMED_LOST_AFTER.total_seconds()


def sweep() -> None:
    """Send the oldest pending jobs that were never sent, or so long ago that they may be lost."""
    now = timezone.now()
    oldest = Job.objects.for_play().due().order_by("id").values("id")[:SEND_AT_ONCE]
    unsent = Job.objects.filter(Q(sent_at=None) | Q(sent_at__lt=now - _PRESUMED_LOST_AFTER), pk__in=oldest)
    if not unsent.exists():  # an idle sweep must not take SQLite's one write lock
        return
    # Every worker sweeps. Skipping each other's rows, they neither deadlock nor send a job twice.
    with transaction.atomic():
        ids = list(unsent.select_for_update(skip_locked=True).order_by("id").values_list("id", flat=True))
        Job.objects.filter(pk__in=ids).update(sent_at=now)
    send_jobs(ids)
