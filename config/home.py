"""The folder that holds an installation's own files. Loading the settings creates none of them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

_KEY_FILE = "secret-key"


def secret_key_of(home: Path) -> str:
    """Return the stored key, or a new one that lasts only until `prepare_home` stores one."""
    with _explaining_faults(home), suppress(FileNotFoundError):
        if stored := (home / _KEY_FILE).read_text(encoding="ascii").strip():
            return stored
    return secrets.token_urlsafe(50)


def prepare_home() -> None:
    """Create the folder and its secret key, readable by their owner alone, if they are missing."""
    home = settings.CUPBOARD_HOME
    with _explaining_faults(home):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if settings.CUPBOARD_SECRET_KEY:
            return
        with FileLock(home / f"{_KEY_FILE}.lock"):
            # Read again, since a process that started at the same time may have stored its own.
            settings.SECRET_KEY, path = secret_key_of(home), home / _KEY_FILE
            if not path.exists() or not path.stat().st_size:
                path.touch(mode=0o600)
                path.write_text(settings.SECRET_KEY, encoding="ascii")


@contextmanager
def _explaining_faults(home: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(f"CUPBOARD_HOME: {home} can't be used: {error.strerror}.") from error
