"""Limits on mail, counted in the database so that they hold across processes and restarts."""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tournaments.models import MailCount
from tournaments.services.errors import TooMany

DAY, HOUR = timedelta(days=1), timedelta(hours=1)


class TooMuchMail(TooMany):
    code = "too_much_mail"


@dataclass(frozen=True)
class Allowance:
    """How often each holder, such as a mailbox or an account, may do one thing in any period."""

    name: str
    most: int
    period: timedelta  # a day at the longest

    def take(self, holder: str, occasion: str = "") -> bool:
        """Use it once, in the caller's transaction, if any is left. An occasion has one use, ever."""
        counts = MailCount.objects.filter(holder=self._digest(holder))
        once = self._digest(f"{holder} {occasion}") if occasion else None
        # Of two at once, one loses the next number and looks again. Each loss has used the allowance once.
        for _attempt in range(self.most):
            latest = list(counts.order_by("-number")[: self.most])
            is_spent = len(latest) == self.most and latest[-1].created_at > timezone.now() - self.period
            if is_spent or (once and counts.filter(occasion=once).exists()):
                break
            number = latest[0].number + 1 if latest else 1
            try:
                with transaction.atomic():
                    MailCount.objects.create(holder=self._digest(holder), number=number, occasion=once)
            except IntegrityError:
                continue
            return True
        return False

    def seconds_to_wait(self, holder: str) -> int:
        """Return how long it is until a spent allowance can be used again."""
        latest = MailCount.objects.filter(holder=self._digest(holder)).order_by("-number")[: self.most]
        oldest = min((count.created_at for count in latest), default=timezone.now())
        return max(1, math.ceil((oldest + self.period - timezone.now()).total_seconds()))

    def _digest(self, text: str) -> str:
        return salted_hmac(f"mail {self.name}", text, algorithm="sha256").hexdigest()


def forget_old_counts() -> None:
    MailCount.objects.filter(occasion=None, created_at__lt=timezone.now() - DAY).delete()
