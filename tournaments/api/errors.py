"""The one shape of API errors: `code`, `detail`, and where they apply `errors`, `voids` and `returns`."""

import logging
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, status, views
from rest_framework.response import Response

from common.errors import BadInput, Conflict, Refusal
from tournaments.engine.limits import MAX_REQUEST_FAULTS
from tournaments.engine.names import shortened
from tournaments.exchange.reading.limits import MAX_FAULTS_SHOWN
from tournaments.exchange.reading.source import TooLarge
from tournaments.services.errors import Forbidden, NotFound, TooMany, VoidsResults

_STATUSES = {
    TooLarge: status.HTTP_413_REQUEST_ENTITY_TOO_LARGE,
    BadInput: status.HTTP_400_BAD_REQUEST,
    Forbidden: status.HTTP_403_FORBIDDEN,
    NotFound: status.HTTP_404_NOT_FOUND,
    Conflict: status.HTTP_409_CONFLICT,
}
_MOST_MESSAGES = MAX_FAULTS_SHOWN + 1  # a file's faults, and the count of the rest
_LONGEST_DETAIL, _LONGEST_MESSAGE, _LONGEST_FIELD = 20_000, 600, 100

# The gate in front of Django gives these too.
TOO_LARGE = gettext_lazy("The request is too large.")
UNAVAILABLE = gettext_lazy("The database is busy or away. Try again.")

logger = logging.getLogger(__name__)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, exceptions.ValidationError):
        error = BadInput(dict(islice(_by_field(error.detail), MAX_REQUEST_FAULTS)))
    elif isinstance(error, Http404 | ObjectDoesNotExist):
        error = NotFound()
    if isinstance(error, TooMany):
        headers = {"Retry-After": str(error.seconds)}
        return Response(_body(error), status.HTTP_429_TOO_MANY_REQUESTS, headers=headers)
    if isinstance(error, Refusal):
        return Response(
            _body(error), next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
        )
    if isinstance(error, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        body = {"code": "too_large", "detail": str(TOO_LARGE)}
        return Response(body, status.HTTP_413_REQUEST_ENTITY_TOO_LARGE)
    if isinstance(error, OperationalError):
        logger.error("The database is busy or away: %s", error)
        body = {"code": "unavailable", "detail": str(UNAVAILABLE)}
        return Response(body, status.HTTP_503_SERVICE_UNAVAILABLE, headers={"Retry-After": "5"})
    response = views.exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = {"code": error.default_code, "detail": _shown(str(error.detail), _LONGEST_MESSAGE)}
    return response


@csrf_exempt
def unknown_route(request: HttpRequest) -> JsonResponse:
    refusal = NotFound(_("There is no such route. Routes end with a slash; /api/v1/docs/ lists them."))
    return JsonResponse(_body(refusal), status=status.HTTP_404_NOT_FOUND)


def _body(refusal: Refusal) -> dict[str, Any]:
    body: dict[str, Any] = {"code": refusal.code, "detail": _shown(refusal.detail, _LONGEST_DETAIL)}
    if isinstance(refusal, BadInput):
        # `errors` is keyed by the request's own fields, so a part of one is named in the message.
        errors: dict[str, list[str]] = body.setdefault("errors", {})
        messages = ((path, text) for path, texts in refusal.errors.items() for text in texts)
        for path, text in islice(messages, _MOST_MESSAGES):
            field, _dot, part = path.partition(".")
            message = _shown(f"{part}: {text}" if part else text, _LONGEST_MESSAGE)
            errors.setdefault(_shown(field, _LONGEST_FIELD), []).append(message)
    if isinstance(refusal, VoidsResults):
        body["voids"], body["returns"] = list(refusal.voids), list(refusal.returning)
    return body


def _shown(text: str, longest: int) -> str:
    """A message may quote the request, at any length, and JSON can carry half a surrogate pair."""
    return shortened(text, longest).encode(errors="backslashreplace").decode()


def _by_field(detail: Any, path: str = "") -> Iterator[tuple[str, list[str]]]:
    if isinstance(detail, list) and all(isinstance(item, str) for item in detail):
        if detail:
            yield path or "body", [str(item) for item in detail]
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        yield from _by_field(inner, path if key == "non_field_errors" else f"{path}.{key}".lstrip("."))
