"""Tells workers about stored jobs. A message that goes missing is sent again by the sweep."""

import logging
from collections.abc import Iterable
from datetime import timedelta

from celery import current_app
from django.utils import timezone
from kombu.exceptions import KombuError

from tournaments.models import Job

RUN_JOB_TASK = "cupboard.run_job"
SEND_AT_ONCE = 200
_PRESUMED_LOST_AFTER = timedelta(seconds=5)

logger = logging.getLogger(__name__)


def send_jobs(job_ids: Iterable[int]) -> None:
    try:
        for job_id in job_ids:
            current_app.send_task(RUN_JOB_TASK, args=[job_id], retry=False, ignore_result=True)
    except (KombuError, OSError) as error:
        logger.warning("The broker can't be reached, so jobs will wait for it: %s", error)


def sweep() -> None:
    """Send the oldest pending jobs that were never sent, or so long ago that they may be lost."""
    now = timezone.now()
    oldest = Job.objects.for_play().due().order_by("id")[:SEND_AT_ONCE]
    unsent = [
        job_id
        for job_id, sent_at in oldest.values_list("id", "sent_at")
        if sent_at is None or now - sent_at > _PRESUMED_LOST_AFTER
    ]
    if unsent:
        Job.objects.filter(pk__in=unsent).update(sent_at=now)
        send_jobs(unsent)
