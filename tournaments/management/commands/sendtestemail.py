from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from common.errors import Refusal
from tournaments.management.base import PlainCommand
from tournaments.services.mail.smtp import transmit
from tournaments.services.mail.upkeep import trial_mail


class Command(PlainCommand):
    help = _("Send a test message through EMAIL_URL, and say how it went.")
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", help=_("Where to send it."))

    def handle(self, *, address: str, **_options: Any) -> str:
        try:
            mail = trial_mail(address)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from refusal
        if failure := transmit(mail):
            raise CommandError(_("It wasn't sent. %s") % failure.cause)
        return _("The mail server took the message for %s.") % mail.to
