from django.contrib.auth.management.commands import changepassword
from django.utils.translation import gettext as _

from tournaments.management.base import AskingCommand


class Command(AskingCommand, changepassword.Command):
    help = _("Set an account's password.")
