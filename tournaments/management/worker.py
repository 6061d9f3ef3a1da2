"""Starts a Celery worker, and the sweep that keeps it supplied from the job table."""

import logging
import sys
import threading
import time
from typing import Any

from celery import current_app
from django.db import Error, connection

from tournaments.services.dispatch import sweep

_SWEEP_EVERY_SECONDS = 1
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
    # A request gives up the interpreter at every query, and by default waits 5 ms for a busy bot each time.
    sys.setswitchinterval(0.0005)
    worker = current_app.WorkController(**_WORKER_OPTIONS)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    _start_sweeping()


def run_worker() -> None:
    worker = current_app.Worker(quiet=True, loglevel="WARNING", redirect_stdouts=False, **_WORKER_OPTIONS)
    _start_sweeping()
    worker.start()


def _start_sweeping() -> None:
    threading.Thread(target=_sweep_for_ever, name="sweep", daemon=True).start()


def _sweep_for_ever() -> None:
    while True:
        try:
            sweep()
        except Error as error:
            logger.warning("The sweep can't reach the database: %s", error)
            connection.close()
        time.sleep(_SWEEP_EVERY_SECONDS)
