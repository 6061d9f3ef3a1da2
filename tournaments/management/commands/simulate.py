from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from tournaments.management.base import CupboardCommand, add_format_options
from tournaments.management.terminal import event_as_text
from tournaments.services.events.bank_events import simulate_event


class Command(CupboardCommand):
    help = _("Store and play out an event of bank teams, or a game of bots, and print it.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("format")
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--seed", default="", metavar="S", help=_("The same seed gives the same event."))
        parser.add_argument("--json", action="store_true", help=_("Print the board as JSON."))
        add_format_options(parser)

    def handle(self, **options: Any) -> str:
        event = simulate_event(
            options["format"], options["players"], dict(options["option"]), options["seed"]
        )
        return event_as_text(event, as_json=options["json"])
