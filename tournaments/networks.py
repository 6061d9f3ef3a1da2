"""Which network a request comes from, for the limits that count by one."""

import ipaddress

from django.http import HttpRequest


def client_network(request: HttpRequest) -> str | None:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(client: str) -> str | None:
    """An IPv6 client can take any address in its /64, so they count as one."""
    try:
        address = ipaddress.ip_address(client)
    except ValueError:  # a proxy may pass on any text
        return None
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False).network_address)
