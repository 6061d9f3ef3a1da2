"""The admin's answers to too many writes and too many wrong passwords."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from rest_framework.permissions import SAFE_METHODS

from tournaments.models import User
from tournaments.services.errors import LockedOut, TooMany
from tournaments.services.write_limit import count_write


def too_many(request: HttpRequest, refusal: TooMany) -> HttpResponse:
    response: HttpResponse
    if request.headers.get("Accept") == "application/json":
        response = JsonResponse({"code": refusal.code, "detail": refusal.detail})
    else:
        response = render(request, "429.html", {"detail": refusal.detail})
    response.status_code = HTTPStatus.TOO_MANY_REQUESTS
    response["Retry-After"] = refusal.seconds
    add_never_cache_headers(response)
    return response


class LimitWrites(MiddlewareMixin):
    """It comes after the CSRF check, so that another site can't use up an organiser's writes."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        route = request.resolver_match
        if request.method in SAFE_METHODS or route is None or route.app_name != "admin":
            return None
        if route.url_name != "logout" and isinstance(request.user, User):
            try:
                count_write(request.user)
            except TooMany as refusal:
                return too_many(request, refusal)
        return None


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    return too_many(request, LockedOut(settings.CUPBOARD_LOCKOUT_MINUTES))
