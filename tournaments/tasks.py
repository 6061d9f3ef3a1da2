"""Celery's tasks: for the jobs that events wait for, for what pages will want, and for what is sent out."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from typing import Any

from celery import Task, shared_task
from celery.exceptions import SoftTimeLimitExceeded
from celery.worker import state
from django.db import Error, connection

from tournaments.services.jobs import running as jobs
from tournaments.services.jobs.dispatch import RUN_JOB_TASK, SEND_OUT_TASK, WORK_AHEAD_TASK
from tournaments.services.jobs.forecasts import run_due_forecasts
from tournaments.services.jobs.outgoing import Outbox
from tournaments.services.leagues.final_places import store_final_places
from tournaments.services.mail.sending import MAIL_OUTBOX
from tournaments.services.webhooks.sending import due_webhooks, send_deliveries

OUTBOXES: list[Outbox] = [MAIL_OUTBOX, Outbox(due_webhooks, send_deliveries)]
_HAND_BACK_EVERY_SECONDS = 1

logger = logging.getLogger(__name__)


@shared_task(name=RUN_JOB_TASK)
def run_job(job_id: int) -> None:
    with _surviving_outages(f"Job {job_id}"):
        jobs.run_job(job_id)


def is_working_ahead() -> bool:
    """Return whether this worker has `work_ahead` in hand. Only its main process knows."""
    return any(request.name == WORK_AHEAD_TASK for request in list(state.requests.values()))


class _OneAtATime(Task):  # type: ignore[type-arg]
    """Drops the message while this worker has another, so that its other processes are free for matches."""

    def start_strategy(self, app: Any, consumer: Any, **options: Any) -> Callable[..., None]:
        accept = super().start_strategy(app, consumer, **options)

        def receive(message: Any, body: Any, ack: Callable[..., None], *others: Any, **named: Any) -> None:
            if is_working_ahead():
                ack(logger, consumer.connection_errors)
            else:
                accept(message, body, ack, *others, **named)

        return receive


@shared_task(name=WORK_AHEAD_TASK, base=_OneAtATime)
def work_ahead() -> None:
    """Make due forecasts and store final places. The sweep asks again while any are left."""
    with _surviving_outages("Forecasts and final places"):
        run_due_forecasts()
        store_final_places()


@shared_task(name=SEND_OUT_TASK)
def send_out() -> None:
    """Start sending whatever is due. It waits for no other server, so the queue is free again at once."""
    with _surviving_outages("Sending"):
        for outbox in OUTBOXES:
            outbox.start_sending()


@contextmanager
def _surviving_outages(what: str) -> Iterator[None]:
    try:
        yield
    except Error as error:
        logger.warning("%s will wait for the database: %s", what, error)
        connection.close()
        _start_handing_back()
    except SoftTimeLimitExceeded:
        jobs.discard_connection()
        raise


@cache
def _start_handing_back() -> None:
    """Start this process's one thread for it. No other process knows which jobs were interrupted here."""
    threading.Thread(target=_keep_handing_back, name="hand-back", daemon=True).start()


def _keep_handing_back() -> None:
    while True:
        with suppress(Error), closing(connection):
            jobs.hand_back_interrupted_jobs()
        time.sleep(_HAND_BACK_EVERY_SECONDS)
