"""Finds the address that phones on the same Wi-Fi can reach, without sending a packet."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|tun|tap|utun|wg|zt|ppp|ipsec|awdl|llw)"
    r"|vpn|virtual|vmware|hyper-v|wsl|tailscale|wireguard|zerotier|tunnel|nordlynx|anyconnect",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


def adapters() -> list[tuple[str, str]]:
    """Each IPv4 address of this computer, with its adapter's name."""
    import ifaddr

    return [
        (ip.ip, adapter.nice_name) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]


def ranked(found: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, ...]:
        address, name = IPv4Address(adapter[0]), adapter[1]
        return (
            not _fit(*adapter),
            not address.is_loopback,
            not _WIRELESS.search(name),
            not adapter[0].startswith("192.168."),
        )

    return sorted(found, key=unlikeliness)


def _fit(ip: str, name: str) -> bool:
    address = IPv4Address(ip)
    local = address.is_private or bool(_WIRELESS.search(name))
    return local and not (address.is_loopback or address.is_link_local or _VIRTUAL.search(name))


def likeliest(found: Iterable[tuple[str, str]]) -> str:
    """Never a VPN's, a container's or a wired public address: those have to be chosen."""
    return next((ip for ip, name in ranked(found) if _fit(ip, name)), LOOPBACK)
