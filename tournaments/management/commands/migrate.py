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
from tournaments.management.database import checked_database


class Command(PlainCommand, migrate.Command):
    """Django's, but it copies the embedded database before changing it."""

    help = _("Bring the database up to date after an upgrade.")
    _is_typed = False  # called from code, it is under the lock already, or works on a backup's own database

    def run_from_argv(self, argv: list[str]) -> None:
        self._is_typed = True
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        with checked_database() if self._is_typed else nullcontext():
            return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        if options["database"] == DEFAULT_DB_ALIAS and connection.vendor == "sqlite" and not only_looks:
            executor = MigrationExecutor(connection)
            is_behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
            if executor.loader.applied_migrations and (is_behind or options["migration_name"]):
                self._copy(Path(connection.settings_dict["NAME"]))
        super().handle(*args, **options)

    def _copy(self, database: Path) -> None:
        copy = database.with_stem(f"before-migration-{timezone.now():%Y%m%d-%H%M%S}")
        copy.touch(mode=0o600)
        copy_sqlite(database, copy)
        self.stderr.write(_("The database as it was is kept in %s") % copy, str)
