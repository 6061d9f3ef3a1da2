"""Compresses the pages that Django answers itself. The thin layer compresses those that are shared."""

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressPages(GZipMiddleware):
    """Leaves alone a page that could hold both an account's secrets and another site's text.

    That site could make a signed-in browser ask for it over and over, and guess a secret from the compressed
    lengths (BREACH). It can't do so for a page whose secret is the key in its own address.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        has_input = request.method != "GET" or bool(request.META.get("QUERY_STRING"))
        is_at_risk = has_input and settings.SESSION_COOKIE_NAME in request.COOKIES
        if is_at_risk or not response.get("Content-Type", "").startswith("text/html"):
            return response
        return super().process_response(request, response)
