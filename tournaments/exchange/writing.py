import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext as _

from common.errors import BadInput


@contextmanager
def written_whole(target: Path) -> Iterator[IO[bytes]]:
    """A failure leaves any earlier file as it was. The new one may hold secrets, so it is private."""
    try:
        if _is_the_database(target):
            raise BadInput({"file": _("%s is the database itself. Give another file.") % target})
        if target.exists() and not target.is_file():  # such as /dev/stdout, which mustn't be replaced
            with target.open("wb") as stream:
                yield stream
            return
        with NamedTemporaryFile(dir=target.resolve().parent, prefix=".cupboard-", delete=False) as file:
            try:
                yield file
                file.flush()
                os.fsync(file.fileno())
                file.close()
                Path(file.name).replace(target.resolve())
            finally:
                with suppress(OSError):  # on a full disk, closing tries to write again
                    file.close()  # Windows deletes no open file
                Path(file.name).unlink(missing_ok=True)
    except OSError as error:
        message = _("%(path)s can't be written: %(cause)s.")
        raise BadInput({"file": message % {"path": target, "cause": error.strerror}}) from error


def _is_the_database(target: Path) -> bool:
    database: dict[str, Any] = settings.DATABASES["default"]
    return database["ENGINE"].endswith("sqlite3") and target.resolve() == Path(database["NAME"]).resolve()
