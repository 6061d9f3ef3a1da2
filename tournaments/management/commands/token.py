from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from tournaments.management.base import CupboardCommand
from tournaments.services.accounts import issue_token, organiser_named


class Command(CupboardCommand):
    help = _("Print a new API token for an organiser, who is created if new.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help=_("The organiser's user name."))

    def handle(self, *, name: str, **_options: Any) -> str:
        return issue_token(organiser_named(name))
