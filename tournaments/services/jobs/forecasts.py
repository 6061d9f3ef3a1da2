"""Makes and stores forecasts. Their jobs are a queue of their own, so that no match waits behind one."""

import time
from dataclasses import asdict
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.board.forecasts import EventForecast, check_has_forecast, stored_forecast
from tournaments.engine.forecast.chances import MAX_RUNS, forecast, usual_runs
from tournaments.live.right_of_way import desk
from tournaments.models import Event, Forecast, Job
from tournaments.services.actors import WORKER
from tournaments.services.change import FORECAST_DELAY, changing
from tournaments.services.errors import NotFound
from tournaments.services.jobs.running import attempt
from tournaments.store.position import read_position
from tournaments.store.snapshot import snapshot

# A worker takes a job by putting it off this long, so that it comes due again if the worker dies.
_FIRST_LEASE = timedelta(seconds=30)
# While results keep coming, an event rests this many times as long as its forecast took.
_REST = 3
# A task begins no forecast after this long, since those that it makes share one time limit.
_TURN_SECONDS = 5


def make_forecast(event_id: int, runs: int | None = None, seed: str | None = None) -> Forecast:
    """It isn't stored. Only the reading is done in a transaction."""
    if runs is not None and not 1 <= runs <= MAX_RUNS:
        raise BadInput(
            {"runs": _("%(runs)d is not between 1 and %(most)d.") % {"runs": runs, "most": MAX_RUNS}}
        )
    with snapshot():
        event = Event.objects.filter(pk=event_id).first()
        if event is None:
            raise NotFound
        check_has_forecast(event)
        position = read_position(event)
    seed = event.random_seed if seed is None else seed
    # Embedded in a server, it shares one interpreter with the desk.
    outlook = forecast(position, runs or usual_runs(position), seed, pause=desk.let_pass)
    return Forecast(
        event=event,
        event_version=event.version,
        runs=outlook.runs,
        hurdle=outlook.hurdle,
        chances={str(entrant): asdict(chances) for entrant, chances in outlook.chances.items()},
    )


def request_forecast(event: Event) -> EventForecast:
    """Return the stored forecast. If it is out of date and no other is on its way, ask a worker for one."""
    stored = stored_forecast(event)
    # One that has failed since the last change would only fail again.
    asked = Q(status=Job.Status.PENDING) | Q(created_at__gte=event.changed_at)
    if not stored["current"] and not event.jobs.filter(asked, kind=Job.Kind.FORECAST).exists():
        job = Job(event=event, kind=Job.Kind.FORECAST, due_at=event.changed_at + FORECAST_DELAY)
        Job.objects.bulk_create([job], ignore_conflicts=True)
    return stored


def run_due_forecasts() -> None:
    """Make due forecasts for a few seconds, or just one while matches are waiting."""
    until = time.monotonic() + _TURN_SECONDS
    while run_next_forecast() and time.monotonic() < until and not Job.objects.for_play().due().exists():
        pass


def run_next_forecast() -> bool:
    """Returns whether any was due."""
    job = Job.objects.forecasts().due().order_by("due_at").first()
    if job is None:
        return False
    attempt([job], lambda _taken: _run(job), first_lease=_FIRST_LEASE)
    return True


def _run(job: Job) -> None:
    began = timezone.now()
    made = make_forecast(job.event_id)
    rest = max(FORECAST_DELAY, _REST * (timezone.now() - began))
    # Nothing is logged, so the event's version and its board stay as they are.
    with changing(job.event_id, by=WORKER) as change:
        if not Forecast.objects.filter(event=change.event, event_version__gte=made.event_version).exists():
            made.save()
        # A change made meanwhile found this job pending, and so added none of its own.
        pending = Job.objects.filter(pk=job.pk, status=Job.Status.PENDING)
        if made.event_version == change.event.version:
            pending.delete()
        else:
            pending.update(failures=0, last_error="", due_at=timezone.now() + rest)
