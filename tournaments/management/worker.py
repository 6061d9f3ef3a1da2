"""Starts a Celery worker, the sweep that keeps it supplied from the job table, and the forecaster."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from celery import bootsteps, current_app
from django.db import Error, connection

from tournaments.management.occupancy import occupy_database
from tournaments.models import Job
from tournaments.services.jobs.dispatch import sweep
from tournaments.services.jobs.forecasts import run_next_forecast
from tournaments.services.jobs.running import hand_back_interrupted_jobs
from tournaments.services.leagues.final_places import store_final_places

_LOOK_EVERY_SECONDS = 1
_BEAT_EVERY_SECONDS = 5
# Jobs take turns at the database, so one at a time per process is the most that helps.
_WORKER_OPTIONS: dict[str, Any] = {
    "pool_cls": "solo",
    "without_heartbeat": True,
    "without_mingle": True,
    "without_gossip": True,
}

logger = logging.getLogger(__name__)


def start_embedded_worker() -> None:
    """Its threads end with the process. A job cut short rolls back, and runs again at the next start."""
    worker = current_app.WorkController(**_WORKER_OPTIONS)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    _start_side_threads()


def run_worker(heartbeat: Path | None) -> int:
    """Returns the exit status."""
    occupy_database()
    if heartbeat:
        current_app.steps["consumer"].add(_Heartbeat)
    worker = current_app.Worker(
        quiet=True, loglevel="WARNING", redirect_stdouts=False, heartbeat_file=heartbeat, **_WORKER_OPTIONS
    )
    _start_side_threads()
    worker.start()
    return worker.exitcode or 0


class _Heartbeat(bootsteps.StartStopStep):
    """It beats in the loop that takes jobs, so it stops when that hangs or loses the broker."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def __init__(self, parent: Any, heartbeat_file: Path, **options: Any) -> None:
        super().__init__(parent, **options)
        self._file = heartbeat_file
        self._beating: Any = None

    def start(self, parent: Any) -> None:
        self._file.touch()
        self._beating = parent.timer.call_repeatedly(_BEAT_EVERY_SECONDS, self._file.touch)

    def stop(self, parent: Any) -> None:
        if self._beating:
            self._beating.cancel()


def _start_side_threads() -> None:
    # A thread gives up the interpreter at every query, and by default waits 5 ms for a busy one each time.
    sys.setswitchinterval(0.0005)
    for name, work in (("sweep", _sweep), ("forecaster", _work_ahead)):
        threading.Thread(target=_repeat_for_ever, args=(name, work), name=name, daemon=True).start()


def _sweep() -> None:
    hand_back_interrupted_jobs()
    sweep()


def _work_ahead() -> None:
    """Make what pages will want. While matches wait for this process, one forecast in each pause will do."""
    while run_next_forecast() and not Job.objects.for_play().due().exists():
        pass
    store_final_places()


def _repeat_for_ever(name: str, work: Callable[[], None]) -> None:
    was_cut_off = False
    while True:
        try:
            work()
            was_cut_off = False
        except Error as error:
            if not was_cut_off:
                logger.warning("The %s can't reach the database: %s", name, error)
            was_cut_off = True
            connection.close()
        except Exception:
            logger.exception("The %s failed, and will try again", name)
        time.sleep(_LOOK_EVERY_SECONDS)
