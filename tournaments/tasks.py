from celery import shared_task

from tournaments.services import jobs
from tournaments.services.dispatch import RUN_JOB_TASK


@shared_task(name=RUN_JOB_TASK)
def run_job(job_id: int) -> None:
    jobs.run_job(job_id)
