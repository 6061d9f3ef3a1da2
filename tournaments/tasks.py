import logging

from celery import shared_task
from django.db import Error, connection

from tournaments.services.jobs import running as jobs
from tournaments.services.jobs.dispatch import RUN_JOB_TASK

logger = logging.getLogger(__name__)


@shared_task(name=RUN_JOB_TASK)
def run_job(job_id: int) -> None:
    try:
        jobs.run_job(job_id)
    except Error as error:
        logger.warning("Job %d will wait for the database: %s", job_id, error)
        connection.close()
