from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.exchange.backups import copy_sqlite
from tournaments.management.base import PlainCommand
from tournaments.management.database import checked_database, find_database, is_behind


class Command(PlainCommand, migrate.Command):
    """Django's, but it copies the embedded database before changing it."""

    help = _("Bring the database up to date after an upgrade.")
    _is_typed = False  # called from code, it is under the lock already, or works on a backup's own database

    def run_from_argv(self, argv: list[str]) -> None:
        self._is_typed = True
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        if self._is_typed and _only_looks(options):
            find_database()
            return super().execute(*args, **options)
        with checked_database() if self._is_typed else nullcontext():
            return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        if (
            options["database"] == DEFAULT_DB_ALIAS
            and connection.vendor == "sqlite"
            and not _only_looks(options)
        ):
            executor = MigrationExecutor(connection)
            if executor.loader.applied_migrations and (is_behind(executor) or options["migration_name"]):
                self._copy(Path(connection.settings_dict["NAME"]))
        super().handle(*args, **options)

    def _copy(self, database: Path) -> None:
        copy = database.with_stem(f"before-migration-{timezone.now():%Y%m%d-%H%M%S}")
        copy.touch(mode=0o600)
        copy_sqlite(connection.connection, copy)
        self.stderr.write(_("The database as it was is kept in %s") % copy, str)


def _only_looks(options: dict[str, Any]) -> bool:
    return bool(options["plan"] or options["check_unapplied"])
