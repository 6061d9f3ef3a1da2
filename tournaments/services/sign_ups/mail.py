"""The two messages of a sign-up. Anyone can give any address, so neither holds a word that they typed."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from tournaments.board.announcements import date_and_place, heading_of
from tournaments.models import Mail, SignUp
from tournaments.services.mail.outbox import queue_mail


def mail_the_link(row: SignUp) -> None:
    news = {
        SignUp.Status.ENTERED: _("You have a place in %s."),
        SignUp.Status.WAITING: _("You are on the waiting list for %s."),
        SignUp.Status.PENDING: _("You have signed up for %s. The organiser has yet to approve it."),
    }
    _send(row, "sign-up", _("Your link for %s"), news[SignUp.Status(row.status)])


def mail_a_place(row: SignUp) -> None:
    _send(row, "place", _("You have a place in %s"), _("Your wait is over: you now have a place in %s."))


def withdraw_mail(rows: Iterable[SignUp]) -> None:
    """Drop whatever hasn't reached them yet."""
    for row in rows if Mail.objects.exists() else ():
        Mail.objects.filter(body__contains=row.key).delete()


def _send(row: SignUp, occasion: str, subject: str, news: str) -> None:
    if not (row.email and row.origin):
        return
    heading, name = heading_of(row.subject), row.subject.name
    name = _("the next season of %s") % name if row.league else name
    lines = [
        "\n".join(filter(None, [news % name, date_and_place(heading)])),
        _("This is your own page. It shows your matches, and you can leave there if you can't come."),
        row.origin + row.get_absolute_url(),
        _("Keep the link to yourself. If you didn't sign up, you can ignore this message."),
    ]
    queue_mail(row.email, subject % name, "\n\n".join(lines), once=f"{occasion} {row.subject.uuid}")
