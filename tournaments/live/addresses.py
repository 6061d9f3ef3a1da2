"""Works out which shared page a request is for."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.translation import get_language_from_request

from tournaments.live.asgi import Scope
from tournaments.live.shared import Sharing

LONGEST_ADDRESS = 2000


class Origin(NamedTuple):
    """The name by which the server was reached, which decides a page's links and whether it is refused."""

    scheme: str
    host: bytes | None
    forwarded: bytes | None

    def scope(self, path: str, query: bytes = b"") -> Scope:
        """Return a stranger's request, which has no cookie or token."""
        given = {b"host": self.host, b"x-forwarded-proto": self.forwarded}
        headers = [pair for pair in given.items() if pair[1]]
        return {
            "method": "GET",
            "scheme": self.scheme,
            "path": path,
            "query_string": query,
            "headers": headers,
        }


@dataclass(frozen=True, slots=True)
class Route:
    """Equal for all the ways of writing one address."""

    path: str
    query: bytes  # only what the view reads, in one order
    asked: Mapping[str, str] = field(compare=False)
    sharing: Sharing = field(compare=False)
    view: Callable[[HttpRequest], HttpResponse] = field(compare=False)
    slug: str = field(compare=False)
    seat: str = field(compare=False)


@lru_cache(8192)
def route_of(path: str, query: bytes) -> Route | None:
    try:
        found = resolve(path)
    except Resolver404:
        return None
    if (sharing := getattr(found.func, "sharing", None)) is None:
        return None
    sent = dict(parse_qsl(query.decode(errors="replace")))
    asked = {name: sent[name] for name in sorted(sent) if sharing.parameters.fullmatch(name)}
    view, slug, seat = partial(found.func, **found.kwargs), found.kwargs.get("slug"), found.kwargs.get("key")
    return Route(path, urlencode(asked).encode(), asked, sharing, view, slug or "", seat or "")


@lru_cache(256)
def language_for(accepted: bytes) -> str:
    scope = {"method": "GET", "path": "/", "headers": [(b"accept-language", accepted)]}
    return get_language_from_request(ASGIRequest(scope, io.BytesIO()))
