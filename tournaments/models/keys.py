"""The secret part of a private link."""

import secrets
from typing import Any

from django.db import models


def new_key() -> str:
    return secrets.token_urlsafe(18)


def key_field() -> Any:
    """Not hashed, since the desk shows it again. Null, not empty, so that rows with none don't clash."""
    return models.CharField(max_length=40, null=True, unique=True)


def could_be_a_key(text: str) -> bool:
    """Anything else might be text that the database refuses."""
    return bool(text) and text.isascii() and text.isprintable()
