"""Stands in for the worker's forecaster, without its wait."""

from django.utils import timezone

from tournaments.models import Job
from tournaments.services.forecasts import run_next_forecast


def make_due():
    Job.objects.filter(kind="forecast").update(due_at=timezone.now())


def work():
    make_due()
    assert run_next_forecast()
