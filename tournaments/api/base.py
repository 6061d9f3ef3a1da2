from typing import Any, cast

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from rest_framework import status
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from tournaments.board.cache import board_of
from tournaments.models import Event, Role, User
from tournaments.services.actors import Actor


class CupboardView(APIView):
    @property
    def actor(self) -> Actor:
        return Actor.of(cast(User, self.request.user))

    def visible_event(self, **lookup: object) -> Event:
        return get_object_or_404(Event.objects.visible_to(self.request.user), **lookup)

    def own_event(self, role: Role = Role.ORGANISER, **lookup: object) -> Event:
        """Checked before the body is, so that a stranger learns nothing from its errors."""
        event = self.visible_event(**lookup)
        self.actor.require(event, role)
        return event

    def read(self, shape: type[Serializer[Any]], data: object = None) -> dict[str, Any]:
        serializer = shape(data=self.request.data if data is None else data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


def board_response(event: Event, code: int = status.HTTP_200_OK) -> HttpResponse:
    board = board_of(event)
    private = event.visibility == Event.Visibility.PRIVATE
    headers = {"ETag": board.etag, "Cache-Control": "private, no-cache" if private else "no-cache"}
    return HttpResponse(board.body, content_type="application/json", status=code, headers=headers)
