from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from config.home import prepare_home
from tournaments.exchange.backups import restore_backup
from tournaments.management.base import CupboardCommand
from tournaments.management.database import database_name, explaining_database_faults
from tournaments.management.occupancy import sole_use_of_database


class Command(CupboardCommand):
    help = _("Bring everything back from a backup. Stop the server and workers first.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite",
            action="store_true",
            help=_("Replace all the data that is here. A backup of it is kept in CUPBOARD_HOME."),
        )

    @contextmanager
    def database(self) -> Iterator[None]:
        prepare_home()
        # The lock comes first, so that nothing is migrated under a running server.
        with sole_use_of_database(), super().database(), explaining_database_faults():
            yield

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        kept = restore_backup(file, overwrite=overwrite)
        self.tell(_("Restored from %(file)s into %(database)s") % {"file": file, "database": database_name()})
        if kept:
            self.tell(_("What it replaced is kept in %s") % kept)
        self.tell(
            _(
                "Keys, links and tokens that were revoked after the backup was made work again, "
                "and so do the passwords and accounts of that time. Revoke or change them again."
            )
        )
