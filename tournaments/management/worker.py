"""Starts Celery's workers, and the sweep that keeps their queues supplied from the database."""

import logging
import os
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from celery import Celery, bootsteps, current_app
from django.conf import settings
from django.db import Error, connection

from tournaments.management.occupancy import occupy_database
from tournaments.management.sockets import allow_many_files
from tournaments.models import Job
from tournaments.services.jobs.dispatch import (
    SEND_OUT_TASK,
    WORK_AHEAD_TASK,
    send_outgoing,
    send_work_ahead,
    sweep,
)
from tournaments.services.leagues.final_places import events_lacking_final_places
from tournaments.services.webhooks.deliveries import prune_deliveries
from tournaments.tasks import OUTBOXES, is_working_ahead

_SOFT_LIMIT_SECONDS = 120  # Celery raises an exception in the job
_HARD_LIMIT_SECONDS = 130  # Celery kills the job's process, and starts another
_START_WITHIN_SECONDS = 60  # for a new process to import everything, on a busy machine
_LOOK_EVERY_SECONDS = 1
_BEAT_EVERY_SECONDS = 5
_PRUNE_EVERY_SECONDS = 3600
_PLAY_QUEUE = settings.CELERY_TASK_DEFAULT_QUEUE
_FORECAST_QUEUE = settings.CELERY_TASK_ROUTES[WORK_AHEAD_TASK]["queue"]
_OUTGOING_QUEUE = settings.CELERY_TASK_ROUTES[SEND_OUT_TASK]["queue"]
_WITHOUT_PEERS: dict[str, Any] = {"without_heartbeat": True, "without_mingle": True, "without_gossip": True}

logger = logging.getLogger(__name__)


def start_embedded_worker() -> None:
    """Serve each queue on a thread of this process, where Celery can enforce no time limit.

    The threads end with the process. A job cut short rolls back, and runs again at the next start.
    """
    # A thread gives up the interpreter at every query, and by default waits 5 ms for a busy one each time.
    sys.setswitchinterval(0.0005)
    workers = [
        _worker_on_a_thread(current_app, _PLAY_QUEUE),
        *(_worker_on_a_thread(_another_app(), queue) for queue in (_FORECAST_QUEUE, _OUTGOING_QUEUE)),
    ]
    for worker in workers:
        worker.start()
    _start_sweeping()


def _another_app() -> Celery:
    """Celery keeps the choice of queues on the app, so each worker in a process needs an app of its own."""
    app = Celery(set_as_current=False, fixups=[])
    app.config_from_object(settings, namespace="CELERY")
    app.conf.update(
        broker_channel_error_retry=current_app.conf.broker_channel_error_retry,
        worker_cancel_long_running_tasks_on_connection_loss=True,
    )
    return app


def _worker_on_a_thread(app: Celery, queue: str) -> threading.Thread:
    # A process has only one of Celery's event loops, which is left to the pool's worker.
    worker = app.WorkController(pool_cls="solo", queues=[queue], use_eventloop=False, **_WITHOUT_PEERS)
    return threading.Thread(target=worker.start, name=queue, daemon=True)


def run_worker(concurrency: int, heartbeat: Path | None) -> int:
    """Serve the queues until told to stop, and return the exit status.

    Jobs and forecasts have a pool of processes. Sending only waits on others, so it has threads of this one.
    """
    occupy_database()
    allow_many_files()
    connection.close()  # or Celery would take it for one that a fork had inherited
    outgoing = _worker_on_a_thread(_another_app(), _OUTGOING_QUEUE)
    if heartbeat:
        current_app.steps["consumer"].add(_Heartbeat)
    os.environ["PYTHONSAFEPATH"] = "1"  # or the pool's processes would import from the working folder
    current_app.conf.worker_proc_alive_timeout = _START_WITHIN_SECONDS
    worker = current_app.Worker(
        queues=[_PLAY_QUEUE, _FORECAST_QUEUE],
        pool_cls="prefork",
        # A fork would inherit this process's connections and file locks, which SQLite doesn't survive.
        pool_start_method="spawn",
        concurrency=concurrency,
        soft_time_limit=_SOFT_LIMIT_SECONDS,
        time_limit=_HARD_LIMIT_SECONDS,
        quiet=True,
        loglevel="WARNING",
        redirect_stdouts=False,
        heartbeat_file=heartbeat,
        **_WITHOUT_PEERS,
    )
    outgoing.start()
    _start_sweeping()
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


def _start_sweeping() -> None:
    threading.Thread(target=_sweep_for_ever, name="sweep", daemon=True).start()
    threading.Thread(target=_prune_for_ever, name="prune", daemon=True).start()


def _prune_for_ever() -> None:
    while True:
        with suppress(Error), closing(connection):  # the sweep reports an outage
            prune_deliveries()
        time.sleep(_PRUNE_EVERY_SECONDS)


def supply_queues() -> None:
    """Send messages for whatever the database says is due."""
    sweep()
    if any(outbox.waiting() for outbox in OUTBOXES):
        send_outgoing()
    if is_working_ahead():
        return
    if Job.objects.forecasts().due().exists() or events_lacking_final_places().exists():
        send_work_ahead()


def _sweep_for_ever() -> None:
    was_cut_off = False
    while True:
        try:
            supply_queues()
            was_cut_off = False
        except Error as error:
            if not was_cut_off:
                logger.warning("The sweep can't reach the database: %s", error)
            was_cut_off = True
            connection.close()
        except Exception:
            logger.exception("The sweep failed, and will try again")
        time.sleep(_LOOK_EVERY_SECONDS)
