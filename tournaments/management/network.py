"""Finds this computer's addresses from its own interfaces, since a hall may have no route to anywhere."""

import socket
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

_HOME_ROUTERS = IPv4Network("192.168.0.0/16")


def network_addresses() -> list[str]:
    return likeliest_first(_own_addresses())


def likeliest_first(addresses: Iterable[str]) -> list[str]:
    """Those that another device could use. A VPN's is seldom in the range that small routers hand out."""
    usable = [address for address in map(IPv4Address, dict.fromkeys(addresses)) if not address.is_loopback]
    usable.sort(key=lambda address: (address.is_link_local, address not in _HOME_ROUTERS))
    return [str(address) for address in usable]


if sys.platform == "linux":  # where the host's name usually stands for a loopback address
    import fcntl

    _SIOCGIFFLAGS, _SIOCGIFADDR, _IFF_RUNNING = 0x8913, 0x8915, 0x40
    _VIRTUAL = ("br-", "docker", "podman", "veth", "virbr")

    def _own_addresses() -> Iterator[str]:
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _index, name in socket.if_nameindex():
                request = struct.pack("40s", name.encode())
                with suppress(OSError):  # it has no address
                    [flags] = struct.unpack_from("H", fcntl.ioctl(handle, _SIOCGIFFLAGS, request), 16)
                    if flags & _IFF_RUNNING and not name.startswith(_VIRTUAL):
                        yield socket.inet_ntoa(fcntl.ioctl(handle, _SIOCGIFADDR, request)[20:24])

else:

    def _own_addresses() -> Iterator[str]:
        with suppress(OSError):
            yield from socket.gethostbyname_ex(socket.gethostname())[2]
