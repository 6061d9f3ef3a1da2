"""Stores mail for a worker to send."""

import re
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from tournaments.models import Mail
from tournaments.services.mail.addresses import address_in, mailbox_of
from tournaments.services.mail.allowances import DAY, Allowance

FROM_STRANGERS = Allowance("from strangers", 5, DAY)
_LONGEST_SUBJECT = 200
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def queue_mail(to: str, subject: str, body: str, *, once: str = "", within: timedelta = 2 * DAY) -> bool:
    """Store a plain-text message in the caller's transaction, and return whether it was stored.

    It isn't if there is no mail server, or `to` is no address. It is given up unless sent `within` that time.
    `once` marks mail that a stranger can cause, and names its occasion: a mailbox gets one message for each
    occasion, and only a few such messages a day.
    """
    if not settings.CUPBOARD_SENDS_MAIL or not (address := address_in(to)):
        return False
    with transaction.atomic():
        if once and not FROM_STRANGERS.take(mailbox_of(address), once):
            return False
        Mail.objects.create(
            to=address,
            # A mail program would decode =?…?= into any text at all, line breaks included.
            subject=one_line(subject).replace("=?", "= ?")[:_LONGEST_SUBJECT],
            body=_NOT_TEXT.sub("", str(body)),
            expires_at=timezone.now() + within,
        )
    return True


def one_line(text: str) -> str:
    return " ".join(_NOT_TEXT.sub(" ", str(text)).split())
