"""A file's bytes, wherever they came from, and their text."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from charset_normalizer import CharsetMatch
from django.utils.translation import gettext as _
from pydantic_core import from_json

from common.errors import BadInput
from games.core.decoding import decoded
from tournaments.exchange.reading.limits import MAX_EXPORT_BYTES, MAX_UPLOAD_BYTES, MEGABYTE

# About how many bytes an object, a list and any further value take once they are parsed.
_PARSED_BYTES = {b"{": 200, b"[": 100, b",": 60}


class TooLarge(BadInput):
    code = "too_large"


@dataclass(frozen=True)
class Source:
    field: str  # which a refusal names
    name: str
    content: bytes
    most_bytes: int = MAX_EXPORT_BYTES  # that the door it came through takes

    @classmethod
    def at(cls, path: Path, field: str) -> "Source":
        try:
            with path.open("rb") as file:
                return cls(field, path.name, file.read(MAX_EXPORT_BYTES + 1))
        except OSError as error:
            message = _("%(path)s can't be read: %(cause)s.")
            raise BadInput({field: message % {"path": path, "cause": error.strerror}}) from error

    @classmethod
    def uploaded(cls, file: Any, field: str) -> "Source":
        source = cls(field, file.name, file.read(MAX_UPLOAD_BYTES + 1), MAX_UPLOAD_BYTES)
        source.check_size(MAX_UPLOAD_BYTES)
        return source

    def __str__(self) -> str:
        return f"{self.name} {sha256(self.content).hexdigest()}"

    def refusal(self, message: str) -> BadInput:
        return BadInput({self.field: message})

    def check_size(self, most: int) -> None:
        if len(self.content) > most:
            raise TooLarge({self.field: _("The file is larger than %d MB.") % (most // MEGABYTE)})

    @cached_property
    def _decoded(self) -> CharsetMatch:
        if (found := decoded(self.content)) is None:
            raise self.refusal(_("The file's text can't be read. Save it as “CSV UTF-8” or xlsx."))
        return found

    @property
    def encoding(self) -> str:
        return self._decoded.encoding

    def text(self) -> str:
        return str(self._decoded)

    @property
    def is_json(self) -> bool:
        start = self.content[:200].translate(None, b"\0\xef\xbb\xbf\xfe\xff \t\r\n")
        return start.startswith((b'{"', b"{}", b"[{", b"[[", b"[]"))

    def json(self, most_bytes: int) -> Any:
        """Parses a file of up to that size. The parser refuses anything nested more than 200 deep."""
        self.check_size(most_bytes := min(most_bytes, self.most_bytes))
        parsed = sum(self.content.count(mark) * size for mark, size in _PARSED_BYTES.items())
        # Exports grow 5 to 11 times when parsed, and the largest about 7 times.
        if parsed > min(32 * MEGABYTE + 16 * len(self.content), 8 * most_bytes):
            raise TooLarge({self.field: _("The JSON holds far more lists and values than an event has.")})
        try:
            return from_json(self.text(), allow_inf_nan=False)
        except ValueError as error:
            message = _("The JSON is nested too deeply.") if "recursion" in str(error) else None
            raise self.refusal(message or _("The JSON is damaged: %s.") % error) from error
