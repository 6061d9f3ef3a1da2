import json
from collections.abc import Callable
from typing import Any, cast

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter
from rest_framework import status
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from tournaments.api.throttling import WriteThrottle
from tournaments.board.cache import board_of
from tournaments.models import Event, Role, User
from tournaments.services.actors import Actor
from tournaments.services.receipts import JSON, only_once

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", location="header", description="Any unique text. It makes a retry safe for a day."
)


class Pages(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


class CupboardView(APIView):
    throttle_classes = [WriteThrottle]

    @property
    def writer(self) -> User | str:
        """Whose limit a write counts against."""
        return self.user

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def actor(self) -> Actor:
        return Actor.of(self.user)

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @property
    def display_key(self) -> str:
        return self.request.query_params.get("key", "")

    def visible_event(self, **lookup: object) -> Event:
        return get_object_or_404(Event.objects.visible_to(self.request.user, self.display_key), **lookup)

    def own_event(self, role: Role = Role.ORGANISER, **lookup: object) -> Event:
        """Checked before the body is, so that a stranger learns nothing from its errors."""
        event = self.visible_event(**lookup)
        self.actor.require(event, role)
        return event

    def once(self, add: Callable[[], JSON], body: object = None) -> JSON:
        """With an `Idempotency-Key`, a repeated request gets the first one's answer and adds nothing."""
        if not (key := self.request.headers.get(IDEMPOTENCY_KEY.name)):
            return add()
        request = json.dumps([self.request.path, body or self.request.data], sort_keys=True, default=str)
        return only_once(self.user, key, request, add)

    def read(self, shape: type[Serializer[Any]], data: object = None) -> dict[str, Any]:
        serializer = shape(data=self.request.data if data is None else data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def board_now(self, event: Event) -> HttpResponse:
        return board_response(self.visible_event(pk=event.pk))


class StreamView(CupboardView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client may accept only the stream or file that it asks for, and errors are still JSON."""
        return super().perform_content_negotiation(request, force=True)


STREAM: dict[Any, Any] = {(200, "text/event-stream"): str}


def board_response(event: Event, code: int = status.HTTP_200_OK) -> HttpResponse:
    board = board_of(event)
    private = event.visibility == Event.Visibility.PRIVATE
    headers = {"ETag": board.etag, "Cache-Control": "private, no-cache" if private else "no-cache"}
    return HttpResponse(board.body, content_type="application/json", status=code, headers=headers)
