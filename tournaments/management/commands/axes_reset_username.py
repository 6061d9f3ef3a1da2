from axes.management.commands import axes_reset_username
from django.utils.translation import gettext as _

from tournaments.management.base import CupboardCommand


class Command(CupboardCommand, axes_reset_username.Command):
    help = _("End the lock-out of a name that had too many wrong passwords.")
