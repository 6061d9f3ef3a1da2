"""What a real server does with connections that are no ordinary request."""

import json
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tournaments.management.sockets import ready_for_a_crowd


@pytest.mark.skipif(sys.platform != "linux", reason="the options are Linux's")
def test_a_connection_that_is_silent_for_a_minute_is_probed():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        ready_for_a_crowd(listener)
        with socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
            assert accepted.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE) == 60
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 60_000


@pytest.mark.processes
def test_a_websocket_gets_a_plain_answer_and_a_large_upload_needs_a_token(installation):
    address = urlsplit(installation.serve(worker=False).url).netloc

    def ask(*request, **headers):
        with closing(HTTPConnection(address, timeout=60)) as connection:
            connection.request(*request, headers={name.replace("_", "-"): headers[name] for name in headers})
            answer = connection.getresponse()
            return answer.status, json.loads(answer.read())

    upgrade = {"Sec_WebSocket_Version": "13", "Sec_WebSocket_Key": "dGhlIHNhbXBsZSBub25jZQ=="}
    status, refusal = ask(
        "GET", "/api/v1/events/none/stream/", Connection="Upgrade", Upgrade="websocket", **upgrade
    )
    assert (status, refusal["code"]) == (404, "not_found")

    part = b'--x\r\nContent-Disposition: form-data; name="file"; filename="Cup.csv"\r\n\r\n'
    rows = b"home,away\na,b\n" + (b" " * 900 + b"\n") * 3500  # 3 MB
    upload = "POST", "/api/v1/events/load/", part + rows + b"\r\n--x--\r\n"
    form, token = "multipart/form-data; boundary=x", installation.output("token", "organiser")
    assert ask(*upload, Content_Type=form)[0] == 401
    status, made = ask(*upload, Content_Type=form, Authorization=f"Bearer {token}")
    assert (status, made.get("slug")) == (201, "cup"), made
