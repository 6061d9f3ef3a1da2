"""A stream that needs a key or an account. Django decides who may listen, and hands it to the hub."""

from django.http import HttpRequest, HttpResponse

from tournaments.live.asgi import Application, Message, Receive, Scope, Send
from tournaments.live.hub import STREAM_HEADERS, announcement, hub
from tournaments.live.topics import Topic
from tournaments.models import Event

_SCOPE_KEY = "cupboard.follow"


def stream_response(
    request: HttpRequest, event: Event, key: str = "", user_id: int | None = None
) -> HttpResponse:
    """Without `Streams` around Django it ends after one message, and a browser connects again."""
    topic = Topic(event.pk, event.slug, event.visibility, key, user_id)
    getattr(request, "scope", {}).get(_SCOPE_KEY, []).append((topic, event.version))
    return HttpResponse(announcement(event.version), headers=STREAM_HEADERS)


class Streams:
    """Wraps Django's ASGI application, and keeps open the answers made by `stream_response`."""

    def __init__(self, application: Application) -> None:
        self._application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        followed: list[tuple[Topic, int]] = []
        headers: list[tuple[bytes, bytes]] = []

        async def unless_followed(message: Message) -> None:
            if not followed:
                await send(message)
            else:
                headers.extend(
                    pair for pair in message.get("headers", ()) if pair[0].lower() != b"content-length"
                )

        if scope.get("method") == "GET":
            scope = {**scope, _SCOPE_KEY: followed}
        await self._application(scope, receive, unless_followed)
        if headers:
            await hub.serve(*followed[0], headers, receive, send)
