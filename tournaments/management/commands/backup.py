from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from tournaments.exchange.backups import write_backup
from tournaments.management.base import CupboardCommand
from tournaments.management.database import database_name, explaining_database_faults, find_database


class Command(CupboardCommand):
    help = _("Write everything to one file. The server may be running.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    @contextmanager
    def database(self) -> Iterator[None]:
        """An older release's database is backed up as it is, so that release can restore it too."""
        find_database()
        with explaining_database_faults():
            yield

    def handle(self, *, file: Path, **options: Any) -> None:
        write_backup(file)
        self.tell(_("Backed up %(database)s to %(file)s") % {"database": database_name(), "file": file})
