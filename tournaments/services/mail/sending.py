"""A worker's part: sends the outbox a message at a time, and tries again after growing pauses."""

import logging
from contextlib import suppress
from datetime import timedelta
from queue import Empty, SimpleQueue
from threading import Thread

from django.conf import settings
from django.db import Error
from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.models import Mail
from tournaments.services.jobs.outgoing import Outbox, using_database
from tournaments.services.mail.allowances import forget_old_counts
from tournaments.services.mail.smtp import Failure, transmit

_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(seconds=5), timedelta(minutes=30)
_FAILED_KEPT_FOR = timedelta(days=7)
# A claim is short and renewed, so that a killed worker's message soon comes due again.
_CLAIMED_FOR, _RENEW_EVERY_SECONDS = timedelta(seconds=15), 4.0

logger = logging.getLogger(__name__)


def send_due_mail() -> None:
    with using_database():
        _tidy()
    while settings.CUPBOARD_SENDS_MAIL and (mail := _claim_next()):
        failure = _transmit_while_claimed(mail)
        with using_database():
            if failure:
                _note_failure(mail, failure)
            else:
                mail.delete()


def _lines_due() -> list[int]:
    """There is one mail server, and so one line."""
    now = timezone.now()
    work = Q(status=Mail.Status.FAILED) | Q(expires_at__lte=now)
    due = Mail.objects.filter(due_at__lte=now)
    return [0] if (due if settings.CUPBOARD_SENDS_MAIL else due.filter(work)).exists() else []


MAIL_OUTBOX = Outbox(_lines_due, lambda _line: send_due_mail())


def _tidy() -> None:
    now = timezone.now()
    Mail.objects.filter(status=Mail.Status.FAILED, due_at__lte=now).delete()
    _give_up(Mail.objects.due().filter(expires_at__lte=now))
    forget_old_counts()


def _give_up(mail: QuerySet[Mail]) -> None:
    """Its text goes now. Its address and the cause stay a while, for an administrator to see."""
    mail.update(status=Mail.Status.FAILED, body="", due_at=timezone.now() + _FAILED_KEPT_FOR)


def _claim_next() -> Mail | None:
    with using_database():
        due = Mail.objects.due().filter(expires_at__gt=timezone.now())
        while mail := due.order_by("due_at", "id").first():
            if due.filter(pk=mail.pk).update(due_at=timezone.now() + _CLAIMED_FOR):
                return mail
    return None


def _transmit_while_claimed(mail: Mail) -> Failure | None:
    outcome: SimpleQueue[Failure | None] = SimpleQueue()
    Thread(target=lambda: outcome.put(transmit(mail)), name="mail", daemon=True).start()
    while True:
        try:
            return outcome.get(timeout=_RENEW_EVERY_SECONDS)
        except Empty:
            with suppress(Error), using_database():  # the server's answer must still be heard
                Mail.objects.waiting().filter(pk=mail.pk).update(due_at=timezone.now() + _CLAIMED_FOR)


def _note_failure(mail: Mail, failure: Failure) -> None:
    logger.warning("Mail %d wasn't sent: %s", mail.pk, failure.cause.replace(mail.to, "[address]"))
    pause = min(_FIRST_PAUSE * 2 ** min(mail.failures, 20), _LONGEST_PAUSE)
    stored = Mail.objects.waiting().filter(pk=mail.pk)
    stored.update(failures=mail.failures + 1, last_error=failure.cause, due_at=timezone.now() + pause)
    if failure.is_permanent:
        _give_up(stored)
