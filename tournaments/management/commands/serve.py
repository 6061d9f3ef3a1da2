import ipaddress
import socket
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection
from django.http.request import validate_host
from django.utils.translation import gettext as _

from tournaments.live.hub import hub
from tournaments.management.base import CupboardCommand
from tournaments.management.database import setup_lock
from tournaments.management.network import network_addresses
from tournaments.management.occupancy import occupy_database
from tournaments.management.sockets import ready_for_a_crowd
from tournaments.management.worker import start_embedded_worker
from tournaments.models import User
from tournaments.services.accounts import create_first_administrator
from tournaments.services.demo import create_demo


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.end_all()  # or it would wait for streams, which never end by themselves
        await super().shutdown(sockets)


class Command(CupboardCommand):
    help = _("Run the web server, with a worker inside unless REDIS_URL is set.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help=_("Use 0.0.0.0 to serve the local network."))
        parser.add_argument("--port", type=int, default=8000, help=_("By default 8000. 0 takes a free one."))
        parser.add_argument("--demo", action="store_true", help=_("Add simulated events and a league."))

    def handle(self, *, host: str, port: int, demo: bool, **_options: Any) -> None:
        # First, so that a port in use can't cost the only sight of the password.
        listener = _listen(host, port)
        occupy_database()
        with setup_lock():
            if demo:
                create_demo()
            lines = _settle_addresses(listener) + _first_administrator()
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        connection.close()
        if not settings.REDIS_URL:
            start_embedded_worker()
        config = uvicorn.Config(
            "config.asgi:application",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        ready_for_a_crowd(listener)
        with suppress(KeyboardInterrupt):
            _Server(config).run([listener])


def _settle_addresses(listener: socket.socket) -> list[str]:
    """Sets the names to answer to and the address for links, and returns them as lines to print."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    name = "127.0.0.1" if bound.is_unspecified else f"[{host}]" if bound.version == 6 else host
    own = f"http://{name}:{port}"
    if settings.CUPBOARD_URL:
        return _address_lines(own, [settings.CUPBOARD_URL])
    if not settings.CUPBOARD_ALLOWED_HOSTS:
        # On a network, people reach the machine by names that it can't know.
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, name if bound.is_loopback else "*"]
    names = [] if bound.is_loopback else network_addresses() if bound.is_unspecified else [name]
    shared = [f"http://{one}:{port}" for one in names if validate_host(one, settings.ALLOWED_HOSTS)]
    settings.CUPBOARD_NETWORK_URL = shared[0] if shared else ""
    lines = _address_lines(own, shared)
    if bound.is_unspecified and not names:
        lines.append(_("No network address was found. Join the hall's network, then start again."))
    return lines


def _address_lines(own: str, shared: list[str]) -> list[str]:
    return [
        _("Cupboard: %s") % f"{own}/",
        _("Admin:    %s") % f"{shared[0] if shared else own}/admin/",
        *(_("Share:    %s") % f"{url}/" for url in shared),
    ]


def _first_administrator() -> list[str]:
    if settings.CUPBOARD_URL:  # a deployment's output is kept in logs, which are no place for a password
        if User.objects.filter(is_superuser=True).exists():
            return []
        return [_("There is no administrator yet. To add one, run: cupboard createsuperuser")]
    if not (administrator := create_first_administrator()):
        return []
    name, password = administrator
    return [
        _("User:     %s") % name,
        _("Password: %s") % password,
        _("It is shown only this once. To set another, run: cupboard changepassword %s") % name,
    ]


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, OverflowError) as error:
        message = _("Can't listen on %(host)s, port %(port)d: %(cause)s. Try another --port or --host.")
        raise CommandError(message % {"host": host, "port": port, "cause": error}) from error
