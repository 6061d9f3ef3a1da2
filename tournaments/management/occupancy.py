"""Keeps a restore apart from servers and workers, with locks in the database that end with their process.

A server would go on showing boards that it had cached, under version numbers that the backup uses again.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.translation import gettext as _

from tournaments.management.database import database_name, explaining_database_faults

_ADVISORY_LOCK = 0x637571  # the number after the set-up lock's
_CHECK_EVERY_SECONDS = 1
_PATIENCE_MILLISECONDS = 2000  # for a process that has just been stopped, or a short command


def occupy_database() -> None:
    """Mark the database as in use until this process ends, on a connection that does nothing else."""
    holder = connections.create_connection(DEFAULT_DB_ALIAS)
    holder.inc_thread_sharing()
    with explaining_database_faults():
        _take_shared_lock(holder)
    threading.Thread(target=_keep_shared_lock, args=(holder,), name="occupancy", daemon=True).start()


def _take_shared_lock(holder: BaseDatabaseWrapper) -> None:
    with holder.cursor() as cursor:
        if holder.vendor == "sqlite":  # with a write-ahead log, one read locks the file until it is closed
            cursor.execute("PRAGMA schema_version")
        else:
            cursor.execute("SELECT pg_advisory_lock_shared(%s)", [_ADVISORY_LOCK])


def _keep_shared_lock(holder: BaseDatabaseWrapper) -> None:
    """Take the lock again whenever its connection is lost, as when PostgreSQL restarts."""
    while True:
        time.sleep(_CHECK_EVERY_SECONDS)
        try:
            if holder.connection is None or not holder.is_usable():
                holder.close()
                _take_shared_lock(holder)
        except Error:
            holder.close()


@contextmanager
def sole_use_of_database() -> Iterator[None]:
    """Refuse if a server or worker is running, and keep any from starting meanwhile."""
    try:
        with explaining_database_faults():
            is_alone = _lock_sqlite() if connection.vendor == "sqlite" else _lock_postgresql()
        if not is_alone:
            message = _(
                "A server, worker or other program is using %s. Stop it, then restore. Nothing was changed."
            )
            raise CommandError(message % database_name())
        yield
    finally:
        connection.close()  # which gives up the lock


def _lock_sqlite() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout={_PATIENCE_MILLISECONDS}")
        cursor.execute("PRAGMA schema_version")
        cursor.execute("PRAGMA locking_mode=EXCLUSIVE")  # the next lock outlasts its transaction
        try:
            cursor.execute("BEGIN EXCLUSIVE")
        except OperationalError as error:
            if getattr(error.__cause__, "sqlite_errorname", "") != "SQLITE_BUSY":
                raise
            return False
        cursor.execute("COMMIT")
    return True


def _lock_postgresql() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [_ADVISORY_LOCK])
        return bool(cursor.fetchone()[0])
