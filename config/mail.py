"""The mail server and the sender that the environment names. No message quotes the password."""

import re
from contextlib import suppress
from email.utils import formataddr
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_TIMEOUT_SECONDS, _LONGEST_TIMEOUT_SECONDS = 10, 60
_ADDRESS = r"[A-Za-z0-9_.+'=-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*"
_NAMED = re.compile(rf'"?(?P<name>[^<>"]*?)"? *<(?P<address>{_ADDRESS})>')


def mail_settings(url: str, sender: str, public_url: str) -> dict[str, Any]:
    """Return Django's settings for mail, or none of them if there is no server."""
    if not url:
        return {}
    server = _parsed(url)
    if not server or not _is_usable(url, server):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@host:587, or smtp+ssl:// for port 465, "
            "or smtp:// for no encryption, with any symbols in the user and password percent-encoded."
        )
    options = server.pop("OPTIONS", {})
    timeout = options.pop("TIMEOUT", _TIMEOUT_SECONDS)
    if options or timeout not in range(1, _LONGEST_TIMEOUT_SECONDS + 1):
        raise ImproperlyConfigured(
            f"EMAIL_URL takes one option, timeout, from 1 to {_LONGEST_TIMEOUT_SECONDS} seconds. "
            "For encryption, begin it with smtp+tls:// or smtp+ssl://."
        )
    usual_port = 587 if server.get("EMAIL_USE_TLS") else 465 if server.get("EMAIL_USE_SSL") else 25
    return server | {
        "EMAIL_PORT": server["EMAIL_PORT"] or usual_port,
        "EMAIL_TIMEOUT": timeout,
        "DEFAULT_FROM_EMAIL": _checked_sender(sender or _likely_sender(server, public_url)),
    }


def _parsed(url: str) -> dict[str, Any]:
    with suppress(ValueError, ImproperlyConfigured):  # their messages may quote part of the password
        return dict(environ.Env.email_url_config(url))
    return {}


def _is_usable(url: str, server: dict[str, Any]) -> bool:
    parts = urlsplit(url)
    if not parts.scheme.startswith("smtp"):
        return parts.scheme != "filemail" or bool(server["EMAIL_FILE_PATH"])
    user, password = server["EMAIL_HOST_USER"] or "", server["EMAIL_HOST_PASSWORD"] or ""
    return (
        bool(parts.hostname)
        and parts.port != 0
        # A bare / ? or # in a password ends the host early, and leaves the rest in one of these.
        and parts.path in ("", "/")
        and "@" not in parts.query + parts.fragment
        and bool(user) == bool(password)
        and (user + password).isascii()  # smtplib can send no others
        and not (server.get("EMAIL_USE_TLS") and server.get("EMAIL_USE_SSL"))
    )


def _likely_sender(server: dict[str, Any], public_url: str) -> str:
    """Most servers take mail only from the address that signed in."""
    with suppress(ValueError):
        for address in (server["EMAIL_HOST_USER"] or "", f"cupboard@{urlsplit(public_url).hostname or ''}"):
            if re.fullmatch(_ADDRESS, address):
                return address
    return "cupboard@localhost"


def _checked_sender(text: str) -> str:
    if re.fullmatch(_ADDRESS, text):
        return text
    if text.isprintable() and (named := _NAMED.fullmatch(text)):
        return formataddr((named["name"], named["address"]))
    raise ImproperlyConfigured(
        "CUPBOARD_MAIL_FROM must be one address, such as cups@example.org or Chess Club <cups@example.org>."
    )
