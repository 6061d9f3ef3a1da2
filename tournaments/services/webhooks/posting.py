"""Makes one request to a webhook: only to an address that it may reach, and only until a deadline."""

import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple

import httpx

from common.phrases import phrase as _
from tournaments.services.webhooks import addresses

_MOST_BYTES = 2000  # of an answer's body
_MOST_ADDRESSES = 4

_read_certificates = cache(httpx.create_ssl_context)
_reading_certificates = threading.Lock()


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes  # its start, and only of a 429, which may say there how long to wait


class NoAnswer(Exception):
    """Says why, for the organiser. It never quotes the address, which may be a secret."""

    def __init__(self, problem: str) -> None:
        self.problem = problem


def post(url: str, headers: Mapping[str, str], body: bytes, *, deadline: float) -> Answer:
    """The deadline is by `time.monotonic`. A look-up can outlast it, and then nothing is sent."""
    target = httpx.URL(url)
    try:
        found = addresses.look_up(target.raw_host.decode())
    except (OSError, ValueError):
        raise NoAnswer(_("No server of that name was found.")) from None
    if not (allowed := list(filter(addresses.may_reach, found))):
        raise NoAnswer(_("The name leads to a private or local address, which this server doesn't allow."))
    untried = _of_both_families(allowed)
    failure: Exception | None = None
    while untried and (seconds := deadline - time.monotonic()) > 0:
        timeout = httpx.Timeout(seconds, connect=seconds / len(untried))
        # It connects to the very address that was checked, since a second look-up could give another.
        request = httpx.Request(
            "POST",
            target.copy_with(host=str(untried.pop(0))),
            headers={**headers, "Host": target.netloc.decode()},
            content=body,
            extensions={"sni_hostname": target.raw_host.decode().rstrip("."), "timeout": timeout.as_dict()},
        )
        try:
            return _exchange(request, deadline)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            failure = error
        except (httpx.HTTPError, OSError) as error:
            failure = error
            break
    raise NoAnswer(_in_words(None if time.monotonic() >= deadline else failure))


def _of_both_families(allowed: list[addresses.Address]) -> list[addresses.Address]:
    """Return the first few, IPv4 and IPv6 both among them, since one of the two is often broken."""
    first, *rest = allowed
    other = [address for address in rest if address.version != first.version][:1]
    return list(dict.fromkeys([first, *other, *rest]))[:_MOST_ADDRESSES]


def _exchange(request: httpx.Request, deadline: float) -> Answer:
    """A bare transport, unlike a client, follows no redirect, reads no proxy variable and keeps no cookie."""
    with _hanging_up_at(deadline) as trace, httpx.HTTPTransport(verify=_certificates()) as transport:
        request.extensions["trace"] = trace
        with closing(transport.handle_request(request)) as response:
            body = b""
            with suppress(httpx.HTTPError):
                for chunk in response.iter_raw() if response.status_code == 429 else ():
                    if len(body := body + chunk) >= _MOST_BYTES:
                        break
            return Answer(response.status_code, response.headers, body[:_MOST_BYTES])


@contextmanager
def _hanging_up_at(deadline: float) -> Iterator[Callable[[str, dict[str, Any]], None]]:
    """Yield a trace for httpx. Its own timeouts are for each read, so a byte a second never meets one."""

    def hang_up(line: socket.socket) -> None:
        with suppress(OSError):
            line.shutdown(socket.SHUT_RDWR)

    def trace(step: str, about: dict[str, Any]) -> None:
        if step == "connection.connect_tcp.complete":
            # A copy, because TLS takes the socket itself over.
            line = stack.enter_context(about["return_value"].get_extra_info("socket").dup())
            timer = threading.Timer(deadline - time.monotonic(), hang_up, [line])
            timer.daemon = True
            timer.start()
            stack.callback(timer.join)
            stack.callback(timer.cancel)

    with ExitStack() as stack:
        yield trace


def _certificates() -> ssl.SSLContext:
    with _reading_certificates:  # or a crowd of first requests would each read them
        return _read_certificates()


def _in_words(error: BaseException | None) -> str:
    if error is None or isinstance(error, httpx.TimeoutException):
        return _("It didn't answer in time.")
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return _("Its certificate isn't valid for that name, or isn't trusted.")
    if isinstance(error, httpx.ConnectError):
        return _("No connection could be made.")
    return _("It broke off, or its answer wasn't HTTP.")
