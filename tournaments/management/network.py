"""Finds this computer's addresses from its own interfaces, since a hall may have no route to anywhere."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_HOME_ROUTERS = IPv4Network("192.168.0.0/16")
# Interfaces by name: those of Linux and macOS, then the descriptions that Windows gives.
# Only this computer's own containers and virtual machines are on these.
_INTERNAL = re.compile(
    r"^(br-|cni|docker|lx[cd]br|podman|vboxnet|veth|virbr|vmnet)|VirtualBox Host-Only|VMware Virtual"
)
# VPNs and bridges. They are seldom the hall's network, but can be: a Mac shares its connection by a bridge.
_UNLIKELY = re.compile(
    r"^(bridge|ipsec|ppp|tailscale|tap|u?tun|wg|zt)|Hyper-V Virtual|TAP-|Tunnel|VPN|AnyConnect|ZeroTier"
)


def network_addresses() -> list[str]:
    """Return the IPv4 addresses that another device could use, with the likeliest first."""
    found = [
        (adapter.nice_name, IPv4Address(one.ip))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if one.is_IPv4 and not _INTERNAL.search(adapter.nice_name)
    ]
    found.sort(key=lambda pair: _doubts_about(*pair))
    usable = (address for _name, address in found if not (address.is_loopback or address.is_unspecified))
    return list(dict.fromkeys(map(str, usable)))


def _doubts_about(interface: str, address: IPv4Address) -> tuple[bool, bool, bool]:
    """The gravest comes first. An interface gives itself a link-local address when no router answers."""
    return address.is_link_local, bool(_UNLIKELY.search(interface)), address not in _HOME_ROUTERS
