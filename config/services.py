"""The database and the broker that the environment names. No message quotes them: they hold passwords."""

import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_POSTGRESQL, _SQLITE = "django.db.backends.postgresql", "django.db.backends.sqlite3"


def database_at(url: str, home: Path) -> dict[str, Any]:
    embedded: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": home / "cupboard.sqlite3"}
    database = _parsed(url) if url else embedded
    if database.get("ENGINE") == _POSTGRESQL:
        database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    elif database.get("ENGINE") == _SQLITE:
        # Writers queue for the lock as they begin. In the default mode they fail on finding it taken.
        database["OPTIONS"] = {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
    else:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host:5432/name, "
            "with any symbols in the password percent-encoded."
        )
    return database


def _parsed(url: str) -> dict[str, Any]:
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        return dict(environ.Env.db_url_config(url))
    return {}


def checked_redis_url(url: str) -> str:
    """Celery and redis-py both read it, and these are the forms that they agree on."""
    with suppress(ValueError):
        parts = urlsplit(url)
        number = parts.path.removeprefix("/") or "0"
        if not url or (parts.scheme in ("redis", "rediss") and parts.port != 0 and number.isdecimal()):
            return url
    raise ImproperlyConfigured(
        "REDIS_URL must look like redis://host:6379/0, or rediss:// for TLS, "
        "with any symbols in a password percent-encoded."
    )
