"""Each move has what onlookers saw after it. A game's are nearly alike, so an export packs them together."""

import base64
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from tournaments.exchange.reading.limits import MAX_EXPORT_BYTES, MEGABYTE


def packed_together(views: Iterable[Any]) -> str:
    lines = "\n".join(json.dumps(view, separators=(",", ":")) for view in views)
    return base64.b64encode(zlib.compress(lines.encode())).decode()


class Views:
    """Hands out each game's views, move by move."""

    def __init__(self) -> None:
        self._lines: dict[str, Iterator[bytes]] = {}
        self._room = MAX_EXPORT_BYTES  # or a small file could fill the memory

    def unpack(self, play: str, packed: str) -> None:
        lines = zlib.decompressobj().decompress(base64.b64decode(packed), self._room + 1)
        self._room -= len(lines)
        if self._room < 0:
            raise ValueError(_("the games' views come to more than %d MB") % (MAX_EXPORT_BYTES // MEGABYTE))
        self._lines[play] = iter(io.BytesIO(lines))

    def next_of(self, play: str) -> dict[str, Any]:
        view = json.loads(next(self._lines[play], b"null"))
        if not isinstance(view, dict):
            raise ValueError(_("its view is missing, or has the wrong shape"))
        return view
