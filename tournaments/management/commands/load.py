from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from tournaments.exchange.loading import Load, load_event
from tournaments.exchange.reading.dates import DateOrder
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.management.base import CupboardCommand, add_format_options, key_and_text
from tournaments.services.actors import COMMAND_LINE

_LONG_LOAD = 2000  # rows


class Command(CupboardCommand):
    help = _("Make an event from a file of results or fixtures, or from an export, and print its slug.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", help=_("CSV, TSV, xlsx, openfootball JSON or an export.")
        )
        parser.add_argument("--format", default="", help=_("By default, round-robin."))
        parser.add_argument("--entrants", type=Path, metavar="FILE", help=_("By itself, it makes a draft."))
        parser.add_argument("--name", help=_("By default, the file's name."))
        parser.add_argument("--owner", metavar="NAME", help=_("The organiser, who is created if new."))
        parser.add_argument("--time-zone", metavar="ZONE", help=_("By default, UTC."))
        add_format_options(parser)
        orders = [order.value for order in DateOrder]
        parser.add_argument("--dates", choices=orders, default="", help=_("Where the file doesn't show it."))
        parser.add_argument("--sheet", default="", help=_("By default, a workbook's first that fits."))
        parser.add_argument("--header-row", type=int, metavar="N", help=_("0 if the file has no header."))
        parser.add_argument(
            "--column",
            action="append",
            type=key_and_text,
            default=[],
            metavar="NAME=HEADING",
            help=_("Where a column is, by its heading or letter: home=Hosts, name=C. Empty to ignore it."),
        )

    def handle(self, *, file: Path | None, entrants: Path | None, **options: Any) -> str:
        load = Load(
            Source.at(file, "file") if file else None,
            Source.at(entrants, "entrants") if entrants else None,
            options["format"],
            dict(options["option"]),
            {name: options[name] for name in ("name", "time_zone") if options[name] is not None},
        )
        load.choose(
            Reading(dict(options["column"]), options["header_row"], options["sheet"], options["dates"])
        )
        event = load_event(load, by=COMMAND_LINE, owner_name=options["owner"], progress=self._show_progress)
        for notice in load.notices:
            self.tell(notice)
        return event.slug

    def _show_progress(self, done: int, total: int) -> None:
        if total >= _LONG_LOAD:
            self.tell(_("Stored %(done)d of %(total)d rows") % {"done": done, "total": total})
