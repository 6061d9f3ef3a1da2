import json
from typing import Any

from django.db import models
from django.utils import translation

from common.phrases import Phrase, data_of, in_words, phrase
from common.text import cached_text


class PhraseField(models.JSONField):
    """Text that is stored as data, and put into the reader's language when it is read."""

    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(data_of(value) if isinstance(value, str) else value)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return None if value is None else _read(value)

    def to_python(self, value: Any) -> Any:
        if not isinstance(text := in_words(value), str):
            raise ValueError(text)
        return text


def as_phrase(label: object) -> Phrase:
    """Return a choice's label, which Django translates lazily, in the form that can be stored."""
    with translation.override(None):
        message = str(label)
    return phrase(message)


@cached_text
def _read(stored: str) -> str:
    text: str = in_words(json.loads(stored))
    return text
