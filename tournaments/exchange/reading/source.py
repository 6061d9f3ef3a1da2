"""A file's bytes, wherever they came from, and their text."""

import codecs
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from pydantic_core import from_json

from games.core.errors import BadInput
from tournaments.exchange.reading.limits import MAX_EXPORT_BYTES, MAX_UPLOAD_BYTES, MEGABYTE

WINDOWS = "Windows-1252"


class TooLarge(BadInput):
    code = "too_large"


@dataclass(frozen=True)
class Source:
    field: str  # which a refusal names
    name: str
    content: bytes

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
        source = cls(field, file.name, file.read(MAX_UPLOAD_BYTES + 1))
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
    def encoding(self) -> str:
        """A detector guesses wrongly on files this short. Text in Windows-1252 is as good as never UTF-8."""
        head = self.content[:1024]
        if head.startswith(codecs.BOM_UTF8):
            return "UTF-8-sig"
        if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "UTF-16"
        if head.count(0) > len(head) // 4:
            return "UTF-16-LE" if head[1::2].count(0) > head[::2].count(0) else "UTF-16-BE"
        as_utf_8 = self.content.decode(errors="ignore")
        return WINDOWS if as_utf_8.isascii() and not self.content.isascii() else "UTF-8"

    def text(self) -> str:
        try:
            return self.content.decode(self.encoding)
        except UnicodeDecodeError as error:
            message = _("Line %d is damaged, or in another encoding. Save the file as “CSV UTF-8” or xlsx.")
            raise self.refusal(message % (self.content.count(b"\n", 0, error.start) + 1)) from error

    @property
    def is_json(self) -> bool:
        start = self.content[:200].translate(None, b"\0\xef\xbb\xbf\xfe\xff \t\r\n")
        return start.startswith((b'{"', b"{}", b"[{", b"[[", b"[]"))

    def json(self) -> Any:
        """The parser refuses anything nested more than 200 deep."""
        try:
            return from_json(self.text(), allow_inf_nan=False)
        except ValueError as error:
            message = _("The JSON is nested too deeply.") if "recursion" in str(error) else None
            raise self.refusal(message or _("The JSON is damaged: %s.") % error) from error
