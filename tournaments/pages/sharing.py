"""The address that a screen or a sheet of paper gives to the room."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest

from tournaments.links import loopback_warning, qr_code
from tournaments.models import Event, League


@dataclass(frozen=True, slots=True)
class SharedLink:
    url: str
    is_local: bool  # no other device can open it

    @property
    def code(self) -> str:
        return qr_code(self.url)

    @property
    def host(self) -> str:
        return self.url.split("/")[2]


def key_query(request: HttpRequest) -> str:
    key = request.GET.get("key")
    return f"?{urlencode({'key': key})}" if key else ""


def shared_link(request: HttpRequest, subject: Event | League) -> SharedLink | None:
    """A private page has none, unless whoever set up the screen chose to share its key."""
    path = subject.get_absolute_url()
    if subject.visibility == Event.Visibility.PRIVATE:
        if request.GET.get("share") != "key" or not key_query(request):
            return None
        path += key_query(request)
    is_local = loopback_warning(request) is not None
    if is_local and settings.CUPBOARD_NETWORK_URL:  # the projector hangs off the laptop that serves the hall
        return SharedLink(settings.CUPBOARD_NETWORK_URL + path, is_local=False)
    return SharedLink(request.build_absolute_uri(path), is_local)
