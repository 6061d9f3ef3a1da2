"""Keeps a script from swamping a sign-up. A whole hall may share one address, so the limits are a hall's."""

import math
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from common.errors import Conflict
from tournaments.board.sign_ups import Subject
from tournaments.models import SignUp
from tournaments.services.errors import TooMany
from tournaments.services.sign_ups.sheets import Sheet

WINDOW = timedelta(minutes=10)
MORE_IN_A_WINDOW = 100  # from one address, beyond its `per_address`
MORE_IN_ALL = 350
MOST_SIGN_UPS = 10_000
_KEPT_AFTER_LEAVING = timedelta(days=30)


class TooManySignUps(TooMany):
    code = "too_many_sign_ups"


def source_of(subject: Subject, network: str) -> str:
    """Return what stands for a network in this one sign-up. It can't be traced back, or to another."""
    return salted_hmac("sign-up source", f"{subject.uuid} {network}", algorithm="sha256").hexdigest()[:16]


def check_is_welcome(subject: Subject, source: str, per_address: int) -> None:
    """It takes no lock, so that a script that is being refused holds up nobody."""
    now, theirs = timezone.now(), subject.sign_ups.filter(source=source)
    recent = theirs.filter(created_at__gt=now - WINDOW).order_by("-created_at")
    for oldest in recent.values_list("created_at", flat=True)[per_address + MORE_IN_A_WINDOW - 1 :][:1]:
        message = _("Very many people have just signed up from this network. Try again in a few minutes.")
        raise TooManySignUps(message, max(1, math.ceil((oldest + WINDOW - now).total_seconds())))
    if theirs.live().filter(division=None).count() >= per_address + MORE_IN_ALL:
        message = _("Too many have signed up from this network. Use another, or ask the organiser.")
        raise TooManySignUps(message, int(WINDOW.total_seconds()))


def check_is_not_swamped(sheet: Sheet) -> None:
    long_gone = sheet.rows.filter(status=SignUp.Status.LEFT, paid=False)
    long_gone.filter(created_at__lt=timezone.now() - _KEPT_AFTER_LEAVING).delete()
    if sheet.rows.live().filter(division=None).count() >= MOST_SIGN_UPS:
        raise Conflict(_("The sign-up can hold no more names. Ask the organiser."), code="sign_up_full")


def needs_approval(sheet: Sheet, source: str) -> bool:
    theirs = sheet.rows.live().filter(source=source, division=None)
    return sheet.rules.approval or theirs.count() >= sheet.rules.per_address
