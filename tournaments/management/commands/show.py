from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from tournaments.management.base import ReadingCommand, event_with
from tournaments.management.terminal import event_as_text


class Command(ReadingCommand):
    help = _("Print an event's tables and bracket.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--json", action="store_true", help=_("Print the board as JSON."))

    def handle(self, *, slug: str, json: bool, **_options: Any) -> str:
        event = event_with(slug)
        return event_as_text(event, as_json=json)
