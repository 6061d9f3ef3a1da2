"""Every format, the games' included, and the host of an event."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from games.core.errors import BadInput
from games.core.packs import Pack, read_stored_pack
from tournaments.engine import formats
from tournaments.engine.formats.base import Format
from tournaments.hosts.base import AnyHost
from tournaments.hosts.challengers.host import ChallengersHost
from tournaments.hosts.golden_cup.host import GoldenCupHost
from tournaments.hosts.world_cup.host import WorldCupHost
from tournaments.models import Event

_ALL: list[type[AnyHost]] = [WorldCupHost, GoldenCupHost, ChallengersHost]

HOSTS = {host.game.name: host for host in _ALL}
FORMATS: dict[str, Format[Any]] = formats.FORMATS | {name: host.format() for name, host in HOSTS.items()}


def find_format(name: str, host: AnyHost | None = None) -> Format[Any]:
    """A game's format draws from its host's pack."""
    if name not in FORMATS:
        message = _("There is no format called %(name)r. Choose from %(known)s.")
        raise BadInput({"format": message % {"name": name, "known": ", ".join(FORMATS)}})
    return host.format(host.pack) if host else FORMATS[name]


def host_for(format_name: str, options: Mapping[str, Any], pack: Pack | None = None) -> AnyHost | None:
    """None unless the format is a game."""
    if host := HOSTS.get(format_name):
        return host(FORMATS[format_name].read_options(options), pack or host.game.house_pack)
    return None


def host_of(event: Event) -> AnyHost | None:
    if host := HOSTS.get(event.format):
        return host_for(
            event.format, event.options, read_stored_pack(host.game.pack_type, event.pack.content)
        )
    return None
