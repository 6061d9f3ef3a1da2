from django.contrib.auth.management.commands import changepassword
from django.utils.translation import gettext as _

from tournaments.management.base import CupboardCommand


class Command(CupboardCommand, changepassword.Command):
    help = _("Set an account's password.")
