"""Stands in for the task that makes forecasts, without its wait."""

from django.utils import timezone

from tests.support.cup import Cup
from tournaments.models import Job
from tournaments.services.jobs.forecasts import run_next_forecast


class RatedCup(Cup):
    """Everyone has the same rating, so that the event shows a forecast in which all are equal."""

    @classmethod
    def draft(cls, *arguments, **options):
        cup = super().draft(*arguments, **options)
        cup.event.entrants.filter(rating=None).update(rating=1500)
        return cup


def make_due():
    Job.objects.filter(kind="forecast").update(due_at=timezone.now())


def work():
    make_due()
    assert run_next_forecast()
