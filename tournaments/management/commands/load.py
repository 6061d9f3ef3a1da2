from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from tournaments.exchange.loading import load_event
from tournaments.management.base import CupboardCommand, add_format_options
from tournaments.services.actors import COMMAND_LINE


class Command(CupboardCommand):
    help = _("Make an event from a CSV file of results or fixtures, and print its slug.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--format", default="round-robin", help=_("By default, round-robin."))
        parser.add_argument("--entrants", type=Path, metavar="FILE", help=_("Seeds, groups and adjustments."))
        parser.add_argument("--name", help=_("By default, the file's name."))
        parser.add_argument("--owner", metavar="NAME", help=_("The organiser, who is created if new."))
        parser.add_argument("--time-zone", default="UTC", metavar="ZONE", help=_("By default, UTC."))
        add_format_options(parser)

    def handle(self, *, file: Path, **options: Any) -> str:
        event = load_event(
            file,
            format_name=options["format"],
            options=dict(options["option"]),
            name=file.stem if options["name"] is None else options["name"],
            entrants=options["entrants"],
            owner_name=options["owner"],
            time_zone=options["time_zone"],
            by=COMMAND_LINE,
        )
        return event.slug
