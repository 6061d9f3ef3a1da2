"""An answer that is kept for many readers: compressed once, with an ETag, and with its changes at hand."""

import copy
import gzip
import hashlib
import json
import re
from collections.abc import Mapping
from http import HTTPStatus

from django.http.response import HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.text import compress_string

from tournaments.live.asgi import Headers
from tournaments.live.deltas import delta
from tournaments.live.shared import VERSION_HEADER

TAKES_GZIP = re.compile(rb"gzip(?! *; *q=0(\.0*)? *(,|$))")
_GZIP = (b"content-encoding", b"gzip")
_SENT_WITH_A_304 = {b"cache-control", b"etag", b"vary"}
_VERSION = VERSION_HEADER.lower().encode()
_PADDING = 100  # as Django's own, so that an answer's length says little about a key in it
_SMALLEST_WITH_DELTAS, _EARLIER_BODIES = 24_000, 3

Reply = tuple[int, Headers, bytes]


class Body:
    """A page's bytes. Once a script follows it, each version keeps the last few, to send only changes."""

    def __init__(self, content: bytes, before: "Body | None" = None) -> None:
        self.content, self.gzipped = content, compress_string(content, max_random_bytes=_PADDING)
        self.etag = b'W/"%s"' % hashlib.sha256(content).hexdigest()[:24].encode()
        self._earlier: dict[bytes, bytes] = {}
        self._deltas: dict[bytes, bytes] = {}
        if before and before.is_followed:
            self._earlier = dict([(before.etag, before.content), *before._earlier.items()][:_EARLIER_BODIES])
            self.since(before.etag)
        self.is_followed: bool = bool(self._earlier)

    @property
    def size(self) -> int:
        return len(self.content) + len(self.gzipped) + sum(map(len, self._earlier.values()))

    def since(self, etag: bytes) -> bytes | None:
        """Return the gzipped changes since that version, if it is known and they are the shorter."""
        if etag not in self._earlier:
            return None
        if etag not in self._deltas:
            changes = delta(self._earlier[etag].decode(), self.content.decode())
            text = json.dumps(changes, ensure_ascii=False, separators=(",", ":"))
            self._deltas[etag] = gzip.compress(text.encode(), compresslevel=6, mtime=0)
        return changes_sent if len(changes_sent := self._deltas[etag]) < len(self.gzipped) else None


class Copy:
    def __init__(self, response: HttpResponseBase, content: bytes, before: "Copy | None" = None) -> None:
        earlier = before.body if before else None
        self.body: Body = earlier if earlier and earlier.content == content else Body(content, earlier)
        self.is_fleeting = getattr(response, "is_fleeting", False)
        patch_vary_headers(response, ["Accept-Encoding"])
        self.version = int(response.get(VERSION_HEADER) or 0)
        self._headers = [
            (lower.encode(), value.encode("latin-1"))
            for name, value in response.items()
            if (lower := name.lower()) not in ("content-length", "etag", VERSION_HEADER.lower())
        ]
        self._headers.append((b"etag", self.body.etag))
        self._if_unchanged = [pair for pair in self._headers if pair[0] in _SENT_WITH_A_304]

    def at_version(self, version: int) -> "Copy":
        """Return it as true of a later version of its event."""
        later = copy.copy(self)
        later.version = version
        return later

    def reply(self, asked: Mapping[bytes, bytes]) -> Reply:
        """`A-IM: lines` asks for only the changes since the version in `If-None-Match`, as in RFC 3229."""
        body, seen = self.body, asked.get(b"if-none-match", b"")
        if b"a-im" in asked and len(body.content) >= _SMALLEST_WITH_DELTAS:
            body.is_followed = True
        takes_gzip = TAKES_GZIP.search(asked.get(b"accept-encoding", b""))
        changes = body.since(seen) if takes_gzip and asked.get(b"a-im") == b"lines" else None
        if body.etag[2:] in seen or seen == b"*":
            return HTTPStatus.NOT_MODIFIED.value, [*self._if_unchanged, *self._version_header], b""
        if changes:
            return self._with(HTTPStatus.IM_USED, changes, _GZIP, (b"im", b"lines"))
        if takes_gzip and len(body.gzipped) < len(body.content):
            return self._with(HTTPStatus.OK, body.gzipped, _GZIP)
        return self._with(HTTPStatus.OK, body.content)

    @property
    def _version_header(self) -> Headers:
        return [(_VERSION, b"%d" % self.version)] if self.version else []

    def _with(self, status: HTTPStatus, sent: bytes, *more: tuple[bytes, bytes]) -> Reply:
        return (
            status.value,
            [*self._headers, *self._version_header, *more, (b"content-length", b"%d" % len(sent))],
            sent,
        )
