"""Text that remembers how it was made, so that it can be stored as data and read in another language."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from common.text import gettext, ngettext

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


def counted(singular: str, plural: str, count: int) -> Phrase:
    """Translate as `ngettext` does. Import it under that name."""
    return _made(ngettext(singular, plural, count), {"message": singular, "plural": plural, "count": count})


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
    made = (
        counted(data["message"], data["plural"], data["count"])
        if "plural" in data
        else phrase(data["message"])
    )
    if not _WELL_FORMED.fullmatch(made):
        raise ValueError(made)
    if isinstance(values, dict):
        return made % {name: in_words(value) for name, value in values.items()}
    return made if values is None else made % tuple(map(in_words, values))


def ordinal(number: int) -> Phrase:
    _ = phrase
    special = {1: _("%dst"), 2: _("%dnd"), 3: _("%drd")}
    return (_("%dth") if number % 100 in (11, 12, 13) else special.get(number % 10, _("%dth"))) % number
