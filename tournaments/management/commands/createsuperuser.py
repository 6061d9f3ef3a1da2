from django.contrib.auth.management.commands import createsuperuser
from django.utils.translation import gettext as _

from tournaments.management.base import AskingCommand


class Command(AskingCommand, createsuperuser.Command):
    help = _("Add an administrator.")
