import re
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import pytest

from tournaments.management.network import likeliest_first


def test_a_small_routers_address_comes_first_and_loopback_never():
    found = ["127.0.1.1", "169.254.3.4", "10.8.0.2", "192.168.1.23", "10.8.0.2"]
    assert likeliest_first(found) == ["192.168.1.23", "10.8.0.2", "169.254.3.4"]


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
