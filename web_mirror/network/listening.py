"""Opens the sockets that the server listens on."""

import errno
import socket
from ipaddress import IPv4Address

from referee.core.rules import Refusal
from web_mirror.network import addresses
from web_mirror.network.addresses import EVERY_ADDRESS


def is_gone(host: str) -> bool:
    return host != EVERY_ADDRESS and not IPv4Address(host).is_loopback and host not in dict(addresses.adapters())


def listen(host: str, port: int, or_any: bool) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if not port or error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise Refusal(
                f"This computer cannot listen on {host}.", instead="`qr address` lists its addresses."
            ) from None
        if not or_any:
            raise Refusal(
                f"Port {port} is taken.", instead="Give `--port` the one that your tunnel leads to."
            ) from None
        return listen(host, 0, or_any)
