from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from tournaments.exchange.backups import write_backup
from tournaments.management.base import CupboardCommand


class Command(CupboardCommand):
    help = _("Write everything to one file. The server may be running.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        write_backup(file)
        self.tell(_("Backed up to %s.") % file)
