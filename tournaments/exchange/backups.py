"""A backup is a zipped SQLite database, whichever kind it was made from.

So it records its own migrations, and a later release brings it up to date as it would any database.
"""

import secrets
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DatabaseError, connections
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import BadInput, Conflict
from tournaments.exchange.side_databases import (
    FILE_NAME,
    bring_up_to_date,
    copy_of_database,
    opened_as,
    scratch_file,
)
from tournaments.exchange.writing import written_whole
from tournaments.models import Event, League, User
from tournaments.services.whole_database import has_data, replace_everything

_ALIAS = "backup"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError),  # of the archive
    *(sqlite3.DatabaseError, DatabaseError, ValidationError, TypeError, ValueError),  # of what it holds
)


def write_backup(target: Path) -> None:
    """Write everything to one file, which appears whole or not at all. The server may be running."""
    with copy_of_database() as copy:
        if _would_empty(target, copy):
            message = _(
                "This installation has no events, and %s holds more than it does, so that file was left "
                "as it is. Check CUPBOARD_HOME and DATABASE_URL, or give another file."
            )
            raise Conflict(message % target, code="empty_installation")
        with written_whole(target) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(copy, FILE_NAME)


def _would_empty(target: Path, copy: Path) -> bool:
    """Whether a blank installation, such as one made under a mistyped folder, would replace a real backup."""
    has_events, has_accounts = _contents(copy)
    if has_events or not target.is_file():
        return False
    with suppress(BadInput), scratch_file() as earlier, _explaining_faults(target):  # it may be no backup
        _unpack(target, earlier)
        had_events, had_accounts = _contents(earlier)
        return had_events or (had_accounts and not has_accounts)
    return False


def _contents(database: Path) -> tuple[bool, bool]:
    """Whether it has any event or league, and whether it has any account."""
    with closing(sqlite3.connect(database)) as opened:
        events, leagues, accounts = (
            opened.execute(f"SELECT 1 FROM {model._meta.db_table} LIMIT 1").fetchone() is not None
            for model in (Event, League, User)
        )
    return events or leagues, accounts


def restore_backup(source: Path, *, overwrite: bool) -> Path | None:
    """Replace everything with a backup, and return the backup of what was here, if anything was.

    The file is unpacked, checked and migrated on the side, and only then copied in, in one transaction.
    """
    if (is_replacing := has_data()) and not overwrite:
        message = _("This installation has data of its own. To replace all of it, add --overwrite.")
        raise Conflict(message, code="not_empty")
    with scratch_file() as unpacked, opened_as(_ALIAS, unpacked):
        with _explaining_faults(source):
            _unpack(source, unpacked)
            _check_migrations()
            bring_up_to_date(_ALIAS)
            connections[_ALIAS].check_constraints()
        kept = _keep_what_is_here() if is_replacing else None
        with _explaining_faults(source):
            replace_everything(_ALIAS)
    return kept


def _keep_what_is_here() -> Path:
    name = f"before-restore-{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.zip"
    kept: Path = settings.CUPBOARD_HOME / name
    write_backup(kept)
    return kept


@contextmanager
def _explaining_faults(source: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("%(path)s can't be read: %(cause)s.")
        raise BadInput({"file": message % {"path": source, "cause": error.strerror or error}}) from error
    except _DAMAGE as error:
        message = _("This is no Cupboard backup, or it is damaged (%s). Nothing was changed.")
        raise BadInput({"file": message % error}) from error


def _unpack(source: Path, database: Path) -> None:
    """A bare SQLite file will do too, such as the copy made before a migration."""
    with source.open("rb") as file:
        if file.read(15) == b"SQLite format 3":
            with closing(sqlite3.connect(source)) as bare:
                copy_sqlite(bare, database)
        else:
            with zipfile.ZipFile(file) as archive:
                if archive.getinfo(FILE_NAME).file_size > shutil.disk_usage(database.parent).free // 3:
                    raise BadInput({"file": _("It unpacks to more than a third of the free disk space.")})
                archive.extract(FILE_NAME, database.parent)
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


def copy_sqlite(source: sqlite3.Connection, target: Path) -> None:
    """Takes in what is still in the write-ahead log, which copying the file would miss."""
    source.execute("PRAGMA schema_version")  # fails if it is locked, where `backup` would wait for ever
    with closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
