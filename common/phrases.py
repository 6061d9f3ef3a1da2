"""Text that remembers how it was made, so that it can be stored as data and read in another language."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from common.text import gettext

_JOIN = "join"
_WELL_FORMED = re.compile(r"(?:[^%]|%%|%(?:\(\w+\))?[sdgr])*")  # with no widths, since a file may bring one


class Phrase(str):
    """A message in the present language. `data` holds the message and its values, as plain JSON."""

    data: dict[str, Any]

    def __mod__(self, values: Any) -> "Phrase":
        if isinstance(values, Mapping):
            stored: Any = {name: data_of(value) for name, value in values.items()}
        else:
            stored = [data_of(value) for value in (values if isinstance(values, tuple) else [values])]
        return _made(str.__mod__(self, values), {**self.data, "values": stored})


def _made(text: str, data: dict[str, Any]) -> Phrase:
    made = Phrase(text)
    made.data = data
    return made


def phrase(message: str) -> Phrase:
    """Translate as `gettext` does. Import it as `_` wherever text is made to be stored."""
    return _made(gettext(message), {"message": message})


def joined(separator: str, parts: Iterable[str]) -> str:
    """Join the parts that aren't empty, keeping any phrases among them."""
    kept = [part for part in parts if part]
    if len(kept) == 1:
        return kept[0]
    text = separator.join(kept)
    if not any(isinstance(part, Phrase) for part in kept):
        return text
    return _made(text, {_JOIN: separator, "values": list(map(data_of, kept))})


def data_of(value: Any) -> Any:
    if isinstance(value, Phrase):
        return value.data
    return value if isinstance(value, int | float) else str(value)


def in_words(data: Any) -> Any:
    """Return what `data_of` was given, in the present language."""
    if not isinstance(data, dict):
        return data
    values = data.get("values")
    if _JOIN in data:
        return joined(data[_JOIN], map(in_words, values or ()))
    if not _WELL_FORMED.fullmatch(data["message"]):
        raise ValueError(data["message"])
    if values is None:
        return phrase(data["message"])
    if isinstance(values, dict):
        return phrase(data["message"]) % {name: in_words(value) for name, value in values.items()}
    return phrase(data["message"]) % tuple(map(in_words, values))


def ordinal(number: int) -> Phrase:
    _ = phrase
    special = {1: _("%dst"), 2: _("%dnd"), 3: _("%drd")}
    return (_("%dth") if number % 100 in (11, 12, 13) else special.get(number % 10, _("%dth"))) % number
