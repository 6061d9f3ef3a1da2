from pathlib import Path
from shlex import quote
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from tournaments.exchange.loading import Load, load_event
from tournaments.exchange.reading.competitions import EVERY
from tournaments.exchange.reading.controls import Controls
from tournaments.exchange.reading.dates import DateOrder
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.management.base import CupboardCommand, add_format_options, key_and_text
from tournaments.models import Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.setup import time_zones

_LONG_LOAD = 2000  # rows


class _Flags(Controls):
    def choose_column(self, column: str) -> str:
        return _("Say which is meant, by its heading or letter: --column %s=HEADING.") % column

    def choose_scores(self) -> str:
        return _("Say where: --column score=HEADING, or --column home_score=C --column away_score=D.")

    def ignore_column(self, column: str) -> str:
        return _("To do without it: --column %s=") % column

    def choose_dates(self) -> str:
        return _("Say which: --dates day-first or --dates month-first.")

    def choose_sport(self, name: str) -> str:
        return _("To score it so, load it with --option sport=%s.") % name

    def choose_rows(self, heading: str, value: str) -> str:
        message = _("Choose one with --only %(one)s, or take them all with --only %(all)s.")
        return message % {"one": quote(f"{heading}={value}"), "all": quote(f"{heading}={EVERY}")}


class Command(CupboardCommand):
    help = _("Make an event from a file of results or fixtures, or from an export, and print its slug.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", help=_("CSV, TSV, xlsx, TRF, openfootball JSON or an export.")
        )
        parser.add_argument("--format", default="", help=_("By default, round-robin, or a TRF's own."))
        parser.add_argument("--entrants", type=Path, metavar="FILE", help=_("By itself, it makes a draft."))
        parser.add_argument("--name", help=_("By default, the file's name."))
        parser.add_argument("--owner", metavar="NAME", help=_("The organiser, who is created if new."))
        parser.add_argument(
            "--time-zone", metavar="ZONE", help=_("By default, an export's own, or else this machine's.")
        )
        parser.add_argument(
            "--visibility",
            choices=Event.Visibility.values,
            help=_("By default, an export's own, or else public."),
        )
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
        parser.add_argument(
            "--only",
            action="append",
            type=key_and_text,
            default=[],
            metavar="HEADING=VALUE",
            help=_("Which rows to load from a file of several competitions: Season=2025. With *, all."),
        )

    def handle(self, *, file: Path | None, entrants: Path | None, **options: Any) -> str:
        load = Load(
            Source.at(file, "file") if file else None,
            Source.at(entrants, "entrants") if entrants else None,
            options["format"],
            dict(options["option"]),
            {
                name: options[name]
                for name in ("name", "visibility", "time_zone")
                if options[name] is not None
            },
            default_zone=settings.CUPBOARD_MACHINE_ZONE,
        )
        choices = dict(options["column"]), options["header_row"], options["sheet"], options["dates"]
        load.choose(Reading(*choices, dict(options["only"]), _Flags()))
        takes_this_zone = options["time_zone"] is None and not load.is_an_export
        if takes_this_zone and load.default_zone not in time_zones():
            raise CommandError(_("This machine's time zone can't be told. Give one with --time-zone."))
        event = load_event(load, by=COMMAND_LINE, owner_name=options["owner"], progress=self._show_progress)
        for notice in load.notices:
            self.tell(notice)
        if takes_this_zone:
            self.tell(
                _("Times are in %s, this machine's zone. For another, use --time-zone.") % event.time_zone
            )
        return event.slug

    def _show_progress(self, done: int, total: int) -> None:
        if total >= _LONG_LOAD:
            self.tell(_("Stored %(done)d of %(total)d rows") % {"done": done, "total": total})
