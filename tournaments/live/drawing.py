"""Draws a shared page by calling its view as a stranger, unless it would come out as it was."""

import io
import pickle
import time
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from typing import Any, NamedTuple

from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpResponse
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.locale import LocaleMiddleware
from django.middleware.security import SecurityMiddleware
from django.utils import translation

from tournaments.board.subjects import STRANGER, Subject
from tournaments.live.addresses import Origin, Route
from tournaments.live.copies import Copy
from tournaments.live.shared import SUBJECT

_BYTES_BESIDES = 4000


class Address(NamedTuple):
    """All that tells one shared page from another."""

    origin: Origin
    route: Route
    language: str
    identity: Hashable


@dataclass(slots=True)
class Drawn:
    copy: Copy
    true_for: Hashable  # its subject's state and the minute, unless it is fleeting
    shown: bytes | None
    current_at: float

    @property
    def size(self) -> int:
        return self.copy.body.size + len(self.shown or b"") + _BYTES_BESIDES


def draw_page(address: Address, subject: Subject, before: Drawn | None) -> Drawn | None:
    """Return None for anything but a plain success. Django is asked next, and says what is wrong."""
    now = time.time()
    if translation.get_language() != address.language:
        translation.activate(address.language)  # nothing else runs on this thread
    try:
        shown = _shown(address.route, subject)
        if before and shown and shown == before.shown and not before.copy.is_fleeting:
            copy: Copy | None = before.copy.at_version(subject.row.version)
        else:
            copy = _answer(address, subject, before.copy if before else None)
    except Exception:
        connection.close()
        return None
    if copy is None:
        return None
    if shown and copy.version != subject.row.version:  # the event has changed again meanwhile
        shown = None
    return Drawn(copy, None if copy.is_fleeting else (subject.state, now // 60), shown, now)


def _shown(route: Route, subject: Subject) -> bytes | None:
    shown = route.sharing.shows and route.sharing.shows(subject.row, route.asked, route.seat)
    return None if shown is None else pickle.dumps(shown)


def _answer(address: Address, subject: Subject, before: Copy | None) -> Copy | None:
    """The whole of the middleware would double a small page's cost, so only that of the headers runs."""
    scope = address.origin.scope(address.route.path, address.route.query) | {SUBJECT: subject}
    request = ASGIRequest(scope, io.BytesIO())
    request.user = STRANGER
    response = address.route.view(request)
    for middleware in _header_middleware():
        middleware.process_response(request, response)
    return Copy(response, response.content, before) if response.status_code == HTTPStatus.OK else None


@cache
def _header_middleware() -> list[Any]:
    kinds = XFrameOptionsMiddleware, LocaleMiddleware, SecurityMiddleware
    return [kind(lambda _request: HttpResponse()) for kind in kinds]
