"""Links for other people's devices."""

import ipaddress
from urllib.parse import urlencode, urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _


def address_for_others(request: HttpRequest, path: str) -> str:
    """By the address that the request came to, unless that is the hall's own laptop talking to itself."""
    url = request.build_absolute_uri(path)
    return settings.CUPBOARD_NETWORK_URL + path if settings.CUPBOARD_NETWORK_URL and _local_host(url) else url


def mail_origin(request: HttpRequest) -> str:
    """Return the scheme and host for links in mail. No header has a say, since a stranger writes those."""
    if known := settings.CUPBOARD_URL or settings.CUPBOARD_NETWORK_URL:
        return str(known)
    named = (host for host in settings.CUPBOARD_ALLOWED_HOSTS if not host.startswith(("*", ".")))
    own, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]  # of the socket that it came to
    host = next((one for one in named if not _local_host(f"//{one}")), f"[{own}]" if ":" in own else own)
    return f"http://{host}:{port}".removesuffix(":80")


def as_subscription(url: str) -> str:
    """The address that makes a calendar subscribe to a feed, rather than import it once."""
    return urlsplit(url)._replace(scheme="webcal").geturl()


def display_key(request: HttpRequest) -> dict[str, str]:
    """Give templates the key by which the page was opened."""
    return {"display_key": request.GET.get("key", "")}


def query_with(key: str, **parameters: object) -> str:
    """Return a query string of these parameters, and of the display key if there is one."""
    return f"?{query}" if (query := urlencode(({"key": key} if key else {}) | parameters)) else ""


def key_query(request: HttpRequest, **parameters: object) -> str:
    return query_with(request.GET.get("key", ""), **parameters)


def _local_host(url: str) -> str | None:
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
        local = address.is_loopback or address.is_unspecified
    except ValueError:
        local = host == "localhost" or host.endswith(".localhost")
    return host if local else None


def loopback_warning(request: HttpRequest) -> str | None:
    host = _local_host(address_for_others(request, "/"))
    message = _(
        "These links point at %s, which works on this computer only. For phones, serve the network: "
        "make hall, or serve --host 0.0.0.0."
    )
    return message % host if host else None


def qr_code(url: str) -> str:
    return mark_safe(segno.make_qr(url).svg_inline(omitsize=True, light="#fff"))  # paths only, and no text
