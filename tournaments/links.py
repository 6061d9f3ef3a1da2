"""People's private links, as the doors hand them out."""

import ipaddress
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _


def loopback_warning(request: HttpRequest) -> str | None:
    """A link is made from the address by which the organiser came."""
    host = (urlsplit(request.build_absolute_uri("/")).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
        local = address.is_loopback or address.is_unspecified
    except ValueError:
        local = host == "localhost" or host.endswith(".localhost")
    message = _(
        "These links point at %s, which works on this computer only. For phones, serve the network "
        "(make hall, or serve --host 0.0.0.0) and open this page by the computer's network address."
    )
    return message % host if local else None


def qr_code(url: str) -> str:
    return mark_safe(segno.make_qr(url).svg_inline(omitsize=True, light="#fff"))  # paths only, and no text
