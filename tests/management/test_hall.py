import re
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import ifaddr
import pytest

from tournaments.management.network import network_addresses


@pytest.mark.parametrize(
    ("interfaces", "offered"),
    [
        pytest.param(
            {"lo0": "127.0.0.1", "utun4": "192.168.200.7", "en5": "169.254.3.4", "en0": "172.20.10.2"},
            ["172.20.10.2", "192.168.200.7", "169.254.3.4"],
            id="a Mac on a phone's hotspot and a VPN",
        ),
        pytest.param(
            {"lo0": "127.0.0.1", "bridge100": "192.168.2.1"}, ["192.168.2.1"], id="a Mac as the hotspot"
        ),
        pytest.param(
            {
                "docker0": "172.17.0.1",
                "vboxnet0": "192.168.56.1",
                "eth0": "10.1.2.3",
                "wlan0": "192.168.1.23",
            },
            ["192.168.1.23", "10.1.2.3"],
            id="Linux with containers and two networks",
        ),
        pytest.param(
            {
                "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
                "Hyper-V Virtual Ethernet Adapter": "172.29.0.1",
                "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.9",
            },
            ["10.0.0.9", "172.29.0.1"],
            id="Windows with virtual machines",
        ),
        pytest.param({"lo": "127.0.1.1", "docker0": "172.17.0.1"}, [], id="no network"),
    ],
)
def test_the_halls_address_comes_first(interfaces, offered, monkeypatch):
    adapters = [
        ifaddr.Adapter("id", name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(address, 24, name)])
        for name, address in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network_addresses() == offered


@pytest.mark.processes
def test_another_device_can_sign_in_to_a_hall_with_no_settings(installation):
    server = installation.serve("--host", "0.0.0.0", worker=False)
    assert re.search(r"Share: +http://(?!127\.)[\d.]+:\d+/|No network address", server.printed)
    connection, jar = HTTPConnection(urlsplit(server.url).netloc, timeout=60), SimpleCookie()

    def ask(path, form=None):
        headers = {
            "Host": "laptop.example:8000",
            "Origin": "http://laptop.example:8000",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in jar.items()),
        }
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        answer = connection.getresponse()
        answer.read()
        for line in answer.headers.get_all("Set-Cookie", []):
            jar.load(line)
        return answer.status

    assert ask("/admin/login/") == 200
    form = {"username": "admin", "password": server.password, "csrfmiddlewaretoken": jar["csrftoken"].value}
    assert (ask("/admin/login/", form), ask("/admin/")) == (302, 200)
    assert not any(cookie["secure"] or cookie["domain"] for cookie in jar.values())
    connection.close()
