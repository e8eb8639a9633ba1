"""Finds the address that phones on the same Wi-Fi can reach, without sending a packet."""

import platform
import re
import socket
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_VIRTUAL = (
    r"(?i)^(docker|br-|veth|virbr|vmnet|vmenet|vnic|vboxnet|lxc|lxd|cni|podman|tun|tap|utun|wg|zt|ppp|ipsec|awdl|llw)"
    r"|^bridge\d{3}|^lo\d*$|loopback"
    r"|vpn|virtual|vmware|hyper-v|wsl|tailscale|wireguard|zerotier|tunnel|nordlynx|anyconnect"
)
_WIRELESS = r"(?i)^wl|^en0$|wi-?fi|wireless|wlan|802\.11"
_WINDOWS_HOTSPOT = r"(?i)wi-?fi direct|hosted network"
_HYPER_V = r"(?i)hyper-v|^vethernet"

_HOSTED_MACHINES = IPv4Network("172.16.0.0/12")  # Where Windows usually puts WSL and its own virtual switch.
_IPV6_TRANSLATOR = IPv4Network("192.0.0.0/29")  # Stands in for IPv4 on a network that has only IPv6.
_MAC_SHARING = "192.168.2.1"  # A Mac's address while it shares its connection over Wi-Fi.
_WSL_RESOLVER = "10.255.255.254"


class Adapter(NamedTuple):
    ip: str
    name: str


def adapters() -> Sequence[tuple[str, str]]:
    """Each IPv4 address of this computer, with its adapter's name."""
    import ifaddr

    return [
        (ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_up(ip.ip)
    ]


def _is_up(ip: str) -> bool:
    """Windows goes on listing the last address of an adapter that is down, but lets nothing bind to it."""
    with socket.socket() as probe:
        try:
            probe.bind((ip, 0))
        except OSError:
            return False
    return True


def is_this_computer(ip: str | None) -> bool:
    return ip == LOOPBACK or ip in dict(adapters())


def ranked(found: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Likeliest first."""
    every = [Adapter(*adapter) for adapter in found]
    in_wsl = _is_wsl(every)

    def unlikeliness(adapter: Adapter) -> tuple[bool, ...]:
        return (
            not _is_reachable(adapter, in_wsl),
            not IPv4Address(adapter.ip).is_loopback,
            not re.search(_WINDOWS_HOTSPOT, adapter.name),  # It has an address only while it is switched on.
            bool(re.search(_VIRTUAL, adapter.name)),
            not re.search(_WIRELESS, adapter.name),
            not adapter.ip.startswith("192.168."),
        )

    return [(ip, name) for ip, name in sorted(every, key=unlikeliness)]


def reachable(found: Iterable[tuple[str, str]]) -> list[str]:
    """Never a VPN's, a container's or a wired public address: those have to be chosen."""
    every = [Adapter(*adapter) for adapter in ranked(found)]
    in_wsl = _is_wsl(every)
    return [adapter.ip for adapter in every if _is_reachable(adapter, in_wsl)]


def likeliest(found: Iterable[tuple[str, str]]) -> str:
    return next(iter(reachable(found)), LOOPBACK)


def why_none(found: Iterable[tuple[str, str]]) -> str:
    """What to tell a host whose computer has no address that phones can reach."""
    every = [Adapter(*adapter) for adapter in found]
    if _is_wsl(every):
        return "Phones cannot reach inside WSL. Run the referee in Windows itself, or turn on mirrored networking."
    if any(IPv4Address(adapter.ip) in _IPV6_TRANSLATOR for adapter in every):
        return "This network has only IPv6, so phones cannot reach this. Join another Wi-Fi or hotspot; then `qr`."
    return "No Wi-Fi found, so phones cannot reach this. Join one; then `qr`."


def _is_wsl(every: list[Adapter]) -> bool:
    return Adapter(_WSL_RESOLVER, "lo") in every or "microsoft-standard" in platform.release()


def _is_reachable(adapter: Adapter, in_wsl: bool) -> bool:
    address = IPv4Address(adapter.ip)
    if address.is_loopback or address.is_link_local or address in _IPV6_TRANSLATOR:
        return False
    if in_wsl and address in _HOSTED_MACHINES:
        return False
    if re.search(_WINDOWS_HOTSPOT, adapter.name) or adapter.ip == _MAC_SHARING:
        return True
    if re.search(_HYPER_V, adapter.name):
        # An external switch takes over the real network's address. A switch of Windows' own is its network's first.
        is_the_gateway = adapter.ip.endswith(".1")
        return address.is_private and not is_the_gateway
    if re.search(_VIRTUAL, adapter.name):
        return False
    return address.is_private or bool(re.search(_WIRELESS, adapter.name))
