"""What a browser is told while the database is locked or away."""

import logging
from http import HTTPStatus
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from django.views.generic import FormView
from rest_framework.permissions import SAFE_METHODS

_RETRY_SECONDS = 5
_NOT_READ = _("The database is busy. Try again in a moment.")
_NOT_SAVED = _("The database is busy, so this wasn't saved. Try again in a moment.")

logger = logging.getLogger(__name__)


def keep_what_was_typed(page: FormView[Any], error: OperationalError) -> HttpResponse:
    """Draw the page's form again as it was sent, saying to try again."""
    if _wants_json(page.request):
        return _busy_page(page.request, error)
    form = page.get_form()
    form.add_error(None, str(_NOT_SAVED))
    return _unavailable(page.form_invalid(form), error)


class AnswerWhenBusy(MiddlewareMixin):
    """Answers 503 for any page that has no form of its own to draw again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _busy_page(request, error) if isinstance(error, OperationalError) else None


def _busy_page(request: HttpRequest, error: OperationalError) -> HttpResponse:
    is_a_write = request.method not in SAFE_METHODS
    detail = str(_NOT_SAVED if is_a_write else _NOT_READ)
    if _wants_json(request):
        return _unavailable(JsonResponse({"code": "unavailable", "detail": detail}), error)
    # A password is never written into a page, and a page can't hold a file.
    can_resend = is_a_write and not request.FILES and not any("password" in name for name in request.POST)
    # Without the request, whose context would ask the database who is signed in.
    page = render_to_string(
        "503.html", {"detail": detail, "typed": can_resend and list(request.POST.lists())}
    )
    return _unavailable(HttpResponse(page), error)


def _wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def _unavailable(response: HttpResponse, error: OperationalError) -> HttpResponse:
    logger.error("The database is busy or away: %s", error)
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = _RETRY_SECONDS
    add_never_cache_headers(response)
    return response
