"""Who sent an upload, told from its headers alone, before any of it is stored."""

import io

from django.contrib.auth import get_user
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpResponse
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from tournaments.api.authentication import BearerAuthentication
from tournaments.live.asgi import Headers


def has_an_account(headers: Headers) -> bool:
    """By token or by session. What that account may do is for the view to say."""
    request = ASGIRequest({"method": "POST", "path": "/", "headers": headers}, io.BytesIO())
    SessionMiddleware(lambda _request: HttpResponse()).process_request(request)
    try:
        by_token = BearerAuthentication().authenticate(Request(request))
        return by_token is not None or get_user(request).is_authenticated
    except AuthenticationFailed:
        return False
    finally:
        connection.close()
