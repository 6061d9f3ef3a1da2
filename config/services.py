"""The database and the broker that the environment names. No message quotes them: they hold passwords."""

import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_POSTGRESQL, _SQLITE = "django.db.backends.postgresql", "django.db.backends.sqlite3"
# A commit is on the disk before it is answered, whatever defaults this build of SQLite has.
# On macOS only fullfsync empties the drive's own cache. Other systems ignore it.
# What a savepoint would undo is of no use after a crash, so it needs no file.
_SQLITE_PRAGMAS = (
    "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON; PRAGMA journal_mode=WAL; "
    "PRAGMA temp_store=MEMORY"
)
_TLS_OPTIONS = {"ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs"}
_CHECKS = ("required", "none")


def database_at(url: str, home: Path) -> dict[str, Any]:
    embedded: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": home / "cupboard.sqlite3"}
    database = _parsed(url) if url else embedded
    if database.get("ENGINE") == _POSTGRESQL:
        database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    elif database.get("ENGINE") == _SQLITE:
        database["ENGINE"] = "config.sqlite3"
        # Writers queue for the lock as they begin. In the default mode they fail on finding it taken.
        database["OPTIONS"] = {
            "init_command": _SQLITE_PRAGMAS,
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "cached_statements": 1000,  # an evening has several hundred, and SQLite would keep 128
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
    """Celery and redis-py both read it, so it must be in a form that they agree on."""
    if not url:
        return url
    if not _is_a_redis_address(url):
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://host:6379/0, or rediss:// for TLS, "
            "with any symbols in a password percent-encoded."
        )
    parts = urlsplit(url)
    # Unless it is told to, Celery checks no certificate.
    defaults = {"ssl_cert_reqs": "required"} if parts.scheme == "rediss" else {}
    options = defaults | dict(parse_qsl(parts.query))
    if options and not (defaults and options.keys() <= _TLS_OPTIONS and options["ssl_cert_reqs"] in _CHECKS):
        raise ImproperlyConfigured(
            "REDIS_URL takes options only with rediss://, and only ssl_ca_certs, ssl_certfile, ssl_keyfile "
            "and ssl_cert_reqs, which is required or none."
        )
    if "ssl_keyfile" in options and "ssl_certfile" not in options:
        raise ImproperlyConfigured("REDIS_URL has ssl_keyfile, so it needs ssl_certfile too.")
    return parts._replace(query=urlencode(options)).geturl()


def _is_a_redis_address(url: str) -> bool:
    if ";" in url:  # Celery would read a list of brokers
        return False
    with suppress(ValueError):
        parts = urlsplit(url)
        number = parts.path.removeprefix("/") or "0"
        has_a_host = bool(parts.hostname) and parts.port != 0
        return parts.scheme in ("redis", "rediss") and has_a_host and number.isdecimal()
    return False
