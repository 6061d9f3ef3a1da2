import getpass
from typing import Any

from axes.utils import reset as end_lockout
from django.contrib.auth.management.commands import changepassword
from django.utils.translation import gettext as _

from tournaments.management.base import AskingCommand


class Command(AskingCommand, changepassword.Command):
    help = _("Set an account's password, and end its lock-out.")

    def handle(self, *args: Any, **options: Any) -> str:
        done = super().handle(*args, **options)
        end_lockout(username=options["username"] or getpass.getuser())
        return str(done)
