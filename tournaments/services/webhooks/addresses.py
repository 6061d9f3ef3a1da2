"""Which addresses a webhook may reach: public ones, and those in `CUPBOARD_WEBHOOK_NETWORKS`."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.models.webhooks import LONGEST_URL, Webhook

Address = IPv4Address | IPv6Address

_IPV6_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Some releases of Python call these global. They are tunnels, which may end anywhere, or are set aside.
_NOT_PUBLIC = [
    ip_network(network)
    for network in (
        *("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20"),
        "168.63.129.16/32",  # by which a machine in Azure reaches its own host
    )
]
_HOST_NAME = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z][a-z0-9_-]{0,62}\.?")
_CHANNELS = {
    Webhook.Kind.DISCORD: re.compile(r"https://(\w+\.)?discord(app)?\.com/api/(v\d+/)?webhooks/"),
    Webhook.Kind.SLACK: re.compile(r"https://hooks\.slack(-gov)?\.com/services/"),
}


def may_reach(address: Address) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return _is_public(address) or any(address in network for network in settings.CUPBOARD_WEBHOOK_NETWORKS)


def _is_public(address: Address) -> bool:
    if address in _NAT64:
        return _is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _IPV6_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in one for one in _NOT_PUBLIC)


def look_up(host: str) -> list[Address]:
    """Return every address that the name has now, in the order in which to try them."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))


def service_at(url: str) -> Webhook.Kind | None:
    """Return the chat service whose own address this is, if any."""
    return next((kind for kind, start in _CHANNELS.items() if start.match(url.lower())), None)


def checked_url(text: str, kind: str) -> str:
    """Refuse what can be seen to be wrong with no look-up. Each delivery checks where the name then leads."""
    if len(url := text.strip()) > LONGEST_URL:
        raise BadInput({"url": _("This is longer than %d characters.") % LONGEST_URL})
    if not (host := _host_of(url)):
        raise BadInput({"url": _("Give a whole address, such as https://example.org/hook.")})
    if "@" in urlsplit(url).netloc:
        raise BadInput({"url": _("Leave out the user name and password.")})
    if (spelt := _addresses_spelt(host)) and not any(map(may_reach, spelt)):
        message = _(
            "This is a private or local address. Whoever runs this server can allow it, "
            "with CUPBOARD_WEBHOOK_NETWORKS."
        )
        raise BadInput({"url": message})
    if kind == Webhook.Kind.JSON and (service := service_at(url)):
        raise BadInput({"url": _("This is a %s channel's address, so choose that kind.") % service.label})
    return url


def _host_of(url: str) -> str:
    """Return it as the sender will read it, or nothing unless this is a well-formed web address."""
    if url.isprintable() and not re.search(r"[\s\\…]", url):
        with suppress(httpx.InvalidURL, ValueError):
            parsed = httpx.URL(url)
            host = parsed.host and parsed.raw_host.decode()  # the first raises on a false xn-- name
            is_named = _addresses_spelt(host) or (len(host) <= 253 and _HOST_NAME.fullmatch(host))
            if parsed.scheme in ("http", "https") and urlsplit(url).port != 0 and is_named:
                return host
    return ""


def _addresses_spelt(host: str) -> list[Address]:
    """Return what it stands for with no look-up: 127.1, 0x7f000001 and localhost are all loopback."""
    if f".{host.rstrip('.')}".endswith(".localhost"):
        return [ip_address("127.0.0.1"), ip_address("::1")]
    with suppress(ValueError):
        return [ip_address(host)]
    with suppress(OSError):
        return [ip_address(socket.inet_aton(host))]
    return []
