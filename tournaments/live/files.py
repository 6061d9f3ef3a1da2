"""Keeps each stylesheet, script and font in memory, compressed, from the first time that it is asked for."""

import io
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from http import HTTPStatus
from typing import Any

from cachetools import LRUCache
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponseNotFound
from django.middleware.security import SecurityMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

from tournaments.live.addresses import Origin
from tournaments.live.admission import Together
from tournaments.live.copies import Copy

_MOST_BYTES = 16 * 2**20


class StaticFiles:
    def __init__(self) -> None:
        self._kept: LRUCache[tuple[Origin, str], Copy] = LRUCache(
            _MOST_BYTES, getsizeof=lambda copy: min(copy.body.size, _MOST_BYTES)
        )
        self._reading = Together(ThreadPoolExecutor(1, "files"))

    async def copy(self, origin: Origin, path: str) -> Copy | None:
        copy = self._kept.get((origin, path))
        if not copy and (copy := await self._reading.run((origin, path), _read, origin, path)):
            self._kept[origin, path] = copy
        return copy


def _read(origin: Origin, path: str) -> Copy | None:
    response = _whitenoise()(ASGIRequest(origin.scope(path), io.BytesIO()))
    try:
        return Copy(response, b"".join(response)) if response.status_code == HTTPStatus.OK else None
    finally:
        response.close()


@cache
def _whitenoise() -> Any:
    return SecurityMiddleware(WhiteNoiseMiddleware(lambda _request: HttpResponseNotFound()))
