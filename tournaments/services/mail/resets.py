"""Links that set a new password: made by an administrator, or sent to an account's address."""

from datetime import timedelta

from axes.utils import reset as end_lockout
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import User
from tournaments.services.errors import NotFound
from tournaments.services.mail.addresses import checked_address, mailbox_of
from tournaments.services.mail.allowances import DAY, HOUR, Allowance, TooMuchMail
from tournaments.services.mail.outbox import queue_mail
from tournaments.services.receipts import earlier_answer, only_once

_FROM_A_NETWORK = Allowance("resets from", 10, HOUR)
_TO_A_MAILBOX = Allowance("resets to", 5, DAY)
_OF_THE_SAME_LINKS = Allowance("same resets", 1, timedelta(minutes=1))  # for a double tap
_MOST_ACCOUNTS = 10


def reset_hours() -> int:
    return settings.PASSWORD_RESET_TIMEOUT // 3600


def reset_path(user: User) -> str:
    """Django's token stops working once the account's password or address changes, or it signs in."""
    return reverse("reset_password", args=[f"{user.pk}-{default_token_generator.make_token(user)}"])


@transaction.atomic
def mail_reset_links(to: str, *, network: str, origin: str) -> None:
    """Send one message, with a link for each account at the address. Nothing tells whether there is any."""
    address = checked_address("email", to)
    if not _FROM_A_NETWORK.take(network):
        message = _("Too many links were asked for from your network. Try later, or ask an administrator.")
        raise TooMuchMail(message, _FROM_A_NETWORK.seconds_to_wait(network))
    known = User.objects.filter(email__iexact=address, is_active=True, is_staff=True).order_by("id")
    users = [user for user in known[:_MOST_ACCOUNTS] if user.has_usable_password()]
    # An unknown address is counted too, so that it takes about as long.
    links_for = " ".join([address.lower(), *(f"{user.password} {user.last_login}" for user in users)])
    mailbox = mailbox_of(address) if users else f"unknown {address}"  # or a +tag could use up an account's
    if not (_OF_THE_SAME_LINKS.take(links_for) and _TO_A_MAILBOX.take(mailbox) and users):
        return
    links = "\n\n".join(f"{user.get_username()}:\n{origin}{reset_path(user)}" for user in users)
    how = ngettext(
        "To choose a new password, open the link under your name. It works once, within %d hour.",
        "To choose a new password, open the link under your name. It works once, within %d hours.",
        reset_hours(),
    )
    otherwise = _("If you didn’t ask for this, ignore it. Your password stays as it is.")
    body = f"{how % reset_hours()}\n\n{links}\n\n{otherwise}\n"
    lifetime = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    queue_mail(users[0].email, _("Choose a new password for Cupboard"), body, within=lifetime)


def account_named_in(key: str) -> User | None:
    """Return the account that a link is for, whether or not it still works."""
    number = key.partition("-")[0]
    if not (key.isascii() and number.isdecimal() and len(number) < 19):
        return None
    return User.objects.filter(pk=int(number), is_active=True).first()


def opens(key: str, user: User) -> bool:
    return default_token_generator.check_token(user, key.partition("-")[2])


def reset_password(key: str, user: User, password: str, *, form: str) -> None:
    """Set it, which ends every session of the account, and end its lock-out. `form` is all that was sent."""
    user.set_password(password)  # slow on purpose, so not under the lock
    with transaction.atomic():
        stored = User.objects.select_for_update().filter(pk=user.pk, is_active=True)
        if not any(opens(key, one) for one in stored):
            raise NotFound
        stored.update(password=user.password)
        end_lockout(username=user.get_username())
        only_once(user, f"reset {key} {form}", "", lambda: True)


def was_reset_by(key: str, user: User, *, form: str) -> bool:
    """Whether this very form has been taken already, as after a double tap."""
    return bool(earlier_answer(user, f"reset {key} {form}"))
