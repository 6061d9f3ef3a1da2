import socket
from ipaddress import ip_network

import pytest


@pytest.fixture(autouse=True)
def names(monkeypatch, request):
    """A resolver that knows only what a test gives it: for each name, the answers to its look-ups in turn.

    It is also what every connection asks, so it lets none be made but to loopback.
    """
    known = {}
    if request.node.get_closest_marker("processes") or request.node.get_closest_marker("browser"):
        return known

    def getaddrinfo(host, port, *_arguments, **_options):
        assert port is None or host == "127.0.0.1", f"it tried to connect to {host}"
        if host != "127.0.0.1" and not known.get(host):
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        addresses = known[host].pop(0) if host in known else [host]
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (one, port or 0)) for one in addresses]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return known


@pytest.fixture
def loopback_allowed(settings):
    settings.CUPBOARD_WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]
