from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from tournaments.exchange.backups import restore_backup
from tournaments.management.base import CupboardCommand


class Command(CupboardCommand):
    help = _("Bring everything back from a backup. Stop the server and workers first.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help=_("Replace all the data that is here."))

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        restore_backup(file, overwrite=overwrite)
        self.tell(_("Restored from %s.") % file)
