import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from tournaments.exchange.downloads import CONTENT_TYPES, download
from tournaments.exchange.spreadsheets import PARTS
from tournaments.exchange.writing import written_whole
from tournaments.management.base import ReadingCommand, event_with


class Command(ReadingCommand):
    help = _("Write one event as a file.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument(
            "--as",
            dest="kind",
            choices=CONTENT_TYPES,
            default="json",
            help=_("By default json, which is complete and loads again."),
        )
        parser.add_argument(
            "--part", choices=PARTS, help=_("By default, CSV has the results and xlsx all three.")
        )
        parser.add_argument("--stage", default="", metavar="NAME", help=_("For a TRF, if several are chess."))
        parser.add_argument("--group", default="", metavar="NAME", help=_("For a TRF, if there are several."))
        parser.add_argument(
            "-o", "--output", type=Path, metavar="FILE", help=_("By default, standard output.")
        )

    def handle(self, *, slug: str, kind: str, part: str | None, output: Path | None, **options: Any) -> None:
        content = download(event_with(slug), kind, part, options["stage"], options["group"]).content
        if output:
            with written_whole(output) as file:
                file.write(content)
        elif kind == "xlsx" and sys.stdout.isatty():
            raise CommandError(_("A workbook can't be shown here. Add -o FILE."))
        else:
            sys.stdout.buffer.write(content)
