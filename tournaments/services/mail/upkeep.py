"""An administrator's part: what is wrong with mail, and a message to test it with."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Conflict
from tournaments.models import Mail
from tournaments.services.mail.addresses import checked_address
from tournaments.services.mail.allowances import HOUR
from tournaments.services.mail.outbox import queue_mail

_OVERDUE_AFTER = timedelta(minutes=2)


def troubled_mail() -> QuerySet[Mail]:
    """Return what has failed, and what no worker has come for, the latest first."""
    is_overdue = Q(due_at__lt=timezone.now() - _OVERDUE_AFTER)
    return Mail.objects.filter(Q(failures__gt=0) | Q(status=Mail.Status.FAILED) | is_overdue).order_by("-id")


def forget_failed_mail() -> None:
    Mail.objects.filter(status=Mail.Status.FAILED).delete()


def trial_mail(to: str) -> Mail:
    """Return a test message, not yet stored."""
    if not settings.CUPBOARD_SENDS_MAIL:
        raise Conflict(_("No mail server is set up. Set EMAIL_URL, and start again."), code="no_mail")
    return Mail(
        to=checked_address("email", to),
        subject=_("A test from Cupboard"),
        body=_("Cupboard can send you mail. There is nothing that you need to do.") + "\n",
    )


def queue_trial_mail(to: str) -> bool:
    mail = trial_mail(to)
    return queue_mail(mail.to, mail.subject, mail.body, within=HOUR)
