from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from tournaments.engine.json_text import read_request_json


class BoundedJSONParser(JSONParser):
    """Reads a JSON body, refusing one that is too large before any work on it."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise RequestDataTooBig
        try:
            text = body.decode((parser_context or {}).get("encoding", "utf-8"))
            return read_request_json(text.removeprefix("\N{BYTE ORDER MARK}")) if text.strip() else {}
        except (LookupError, ValueError) as error:
            raise ParseError(_("The body isn't JSON: %s.") % error) from error


class UnlabelledJSONParser(BoundedJSONParser):
    """Reads a body as JSON whatever its `Content-Type` says."""

    media_type = "*/*"
