"""A backup is a zipped SQLite database, whichever kind it was made from.

So it records its own migrations, and a later release brings it up to date as it would any database.
"""

import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from games.core.errors import BadInput
from tournaments.board.snapshot import snapshot
from tournaments.exchange.writing import written_whole
from tournaments.services.whole_database import copy_tables, replace_everything

_MEMBER = "cupboard.sqlite3"
_ALIAS = "backup"


def write_backup(target: Path) -> None:
    """Safe while the server runs. The file appears whole or not at all."""
    with _scratch() as folder:
        with _opened(folder / _MEMBER):
            _migrate()
            with snapshot():
                copy_tables(DEFAULT_DB_ALIAS, _ALIAS)
        with written_whole(target) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(folder / _MEMBER, _MEMBER)


def restore_backup(source: Path, *, overwrite: bool) -> None:
    """It is unpacked, checked and migrated on the side, and only then copied in, in one transaction."""
    with _scratch() as folder:
        try:
            _unpack(source, folder / _MEMBER)
            with _opened(folder / _MEMBER):
                _check_migrations()
                _migrate()
                replace_everything(_ALIAS, overwrite=overwrite)
        except OSError as error:
            message = _("%(path)s can't be read: %(cause)s.")
            raise BadInput({"file": message % {"path": source, "cause": error.strerror or error}}) from error
        except _DAMAGE as error:
            message = _("This is no Cupboard backup, or it is damaged (%s). Nothing was changed.")
            raise BadInput({"file": message % error}) from error


_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError),  # of the archive
    *(sqlite3.DatabaseError, DatabaseError, ValidationError, TypeError, ValueError),  # of what it holds
)


def _unpack(source: Path, database: Path) -> None:
    """A bare SQLite file will do too, such as the copy made before a migration."""
    with source.open("rb") as file:
        if file.read(15) == b"SQLite format 3":
            copy_sqlite(source, database)
        else:
            with zipfile.ZipFile(file) as archive:
                if archive.getinfo(_MEMBER).file_size > shutil.disk_usage(database.parent).free // 3:
                    raise BadInput({"file": _("It unpacks to more than a third of the free disk space.")})
                archive.extract(_MEMBER, database.parent)
    with closing(sqlite3.connect(database)) as unpacked:
        [verdict] = unpacked.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise ValueError(verdict)


def _check_migrations() -> None:
    loader = MigrationLoader(connections[_ALIAS])
    applied = {key for key in loader.applied_migrations if key[0] == "tournaments"}
    if not applied:
        raise ValueError(_("it has none of Cupboard's tables"))
    if applied - loader.disk_migrations.keys():
        raise BadInput({"file": _("This backup is from a later release of Cupboard. Upgrade first.")})


def _migrate() -> None:
    call_command("migrate", database=_ALIAS, verbosity=0, interactive=False, skip_checks=True)


def copy_sqlite(source: Path, target: Path) -> None:
    """Takes in what is still in the write-ahead log, which copying the file would miss."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")


@contextmanager
def _scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="backup-", dir=settings.CUPBOARD_HOME) as folder:
        yield Path(folder)


@contextmanager
def _opened(database: Path) -> Iterator[None]:
    given: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": database}
    given["OPTIONS"] = {"init_command": "PRAGMA synchronous=OFF"}  # it is thrown away if anything fails
    connections[_ALIAS] = DatabaseWrapper(
        connections.configure_settings({"default": given})["default"], _ALIAS
    )
    try:
        yield
    finally:
        connections[_ALIAS].close()
        del connections[_ALIAS]
