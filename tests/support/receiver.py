"""A webhook's receiver on loopback, which checks each signature with the `standardwebhooks` library.

with Receiver() as receiver:
    installation.env |= receiver.ENV
    ...
    receiver.secret = server.api("POST", "events/cup/webhooks/", {"url": receiver.url})[1]["secret"]
    ...
    messages = receiver.wait_for("event.finished")
"""

import threading
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import ThreadingMixIn
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.support.installation import eventually


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]


class Receiver(ThreadingMixIn, HTTPServer):
    """It answers 204, once it has used up `answers`.

    Each of those is a status, a status with headers and perhaps a body, or a function of the handler.
    """

    ENV = {"CUPBOARD_WEBHOOK_NETWORKS": "127.0.0.1/32"}
    daemon_threads, request_queue_size, timeout = True, 200, None

    def __init__(self, *answers, secret=None, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.answers, self.secret, self.requests = deque(answers), secret, []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        threading.Thread(target=self.serve_forever, args=(0.002,), daemon=True).start()

    def server_bind(self):
        """The standard one looks up its own name."""
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def server_close(self):
        self.closing.set()
        self.shutdown()
        super().server_close()

    @property
    def messages(self):
        """The bodies in order, each id once. It raises if any request's signature is wrong."""
        verifier = Webhook(self.secret)
        return list({one.id: verifier.verify(one.body, one.headers) for one in list(self.requests)}.values())

    @property
    def types(self):
        return [message["type"] for message in self.messages]

    def wait_for(self, of_type, count=1):
        eventually(lambda: self.types.count(of_type) >= count)
        return self.messages


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers["content-length"]))
        answer = self.server.answers.popleft() if self.server.answers else 204
        self.server.requests.append(Received(self.path, headers, body))
        with suppress(OSError):  # the sender has hung up
            answer(self) if callable(answer) else self._answer(*answer if type(answer) is tuple else [answer])

    def _answer(self, status, headers=(), body=b""):
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_arguments):
        pass


def hang(handler):
    handler.server.closing.wait()


def drip(handler):
    """Headers that never end, sent often enough for no read to time out."""
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b"a")


def flood(status):
    def answer(handler):
        handler.wfile.write(b"HTTP/1.1 %d Plenty\r\n\r\n" % status)
        while not handler.server.closing.is_set():
            handler.wfile.write(b"a" * 65536)

    return answer
