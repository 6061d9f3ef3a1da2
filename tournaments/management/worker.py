"""Starts a Celery worker, the sweep that keeps it supplied from the job table, and the forecaster."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from celery import current_app
from django.db import Error, connection

from tournaments.services.dispatch import sweep
from tournaments.services.forecasts import run_next_forecast

_LOOK_EVERY_SECONDS = 1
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


def run_worker() -> None:
    worker = current_app.Worker(quiet=True, loglevel="WARNING", redirect_stdouts=False, **_WORKER_OPTIONS)
    _start_side_threads()
    worker.start()


def _start_side_threads() -> None:
    # A thread gives up the interpreter at every query, and by default waits 5 ms for a busy one each time.
    sys.setswitchinterval(0.0005)
    for name, work in (("sweep", sweep), ("forecaster", _make_due_forecasts)):
        threading.Thread(target=_repeat_for_ever, args=(name, work), name=name, daemon=True).start()


def _make_due_forecasts() -> None:
    while run_next_forecast():
        pass


def _repeat_for_ever(name: str, work: Callable[[], None]) -> None:
    while True:
        try:
            work()
        except Error as error:
            logger.warning("The %s can't reach the database: %s", name, error)
            connection.close()
        time.sleep(_LOOK_EVERY_SECONDS)
