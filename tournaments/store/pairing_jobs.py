"""The rounds that are left to a worker to pair."""

from typing import NamedTuple

from tournaments.models import Event, Job


class Asked(NamedTuple):
    """A job's arguments."""

    stage: int  # its position
    round: int
    again: bool


def pairing_jobs(event: Event, stage: int) -> dict[Asked, Job]:
    """Return the stage's, with any that failed and may be tried again."""
    jobs = event.jobs.filter(kind=Job.Kind.PAIR_ROUND).order_by("id")
    return {Asked(**job.arguments): job for job in jobs if job.arguments.get("stage") == stage}
