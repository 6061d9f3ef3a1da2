"""Creates and migrates the database for a command."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _
from filelock import FileLock

_ADVISORY_LOCK = 0x637570  # any number that no other program on the database uses


def prepare_database(report: Callable[[str], None]) -> None:
    """SQLite is kept up to date. A shared database is set up if empty, but never upgraded unasked."""
    with checked_database() as executor:
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor != "sqlite" and executor.loader.applied_migrations:
            raise CommandError(_("The database is from an older release. Run `cupboard migrate`."))
        report(_("Preparing the database %s") % connection.settings_dict["NAME"])
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def checked_database() -> Iterator[MigrationExecutor]:
    """Holds the set-up lock on a database that can be reached and is from no later release."""
    try:
        with setup_lock():
            executor = MigrationExecutor(connection)
            unknown = executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys()
            if any(app == "tournaments" for app, _name in unknown):
                raise CommandError(_("The database is from a later release of Cupboard. Upgrade first."))
            yield executor
    except DatabaseError as error:
        raise CommandError(_("The database can't be used: %s") % error) from error


@contextmanager
def setup_lock() -> Iterator[None]:
    """Processes that start together take turns at what must be done only once."""
    if connection.vendor != "postgresql":
        with FileLock(settings.CUPBOARD_HOME / "migration.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
