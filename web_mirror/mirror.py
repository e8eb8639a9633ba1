"""The mirror as the console sees it. Nothing listens, and Flask is not loaded, until a link is asked for."""

import errno
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import TYPE_CHECKING

from referee.core.rules import Refusal
from referee.core.state import TABLE
from referee.core.views import Text
from referee.record.errors import FileTrouble
from referee.sitting.sitting import Sitting
from web_mirror.network import addresses
from web_mirror.network.addresses import EVERY_ADDRESS, LOOPBACK

if TYPE_CHECKING:
    from web_mirror.network.server import Server

USUAL_PORT = 8936
_OFFER = "This game has had phones. `qr join` shows the room's code, by which each player comes back to their seat."


class Mirror:
    def __init__(self, sitting: Sitting, host: str | None, port: int | None, public_url: str | None = None) -> None:
        """`public_url` is the address of the host's own tunnel or proxy, which is usually on this computer."""
        self._sitting, self._port, self._public_url = sitting, port, public_url
        self._host = host or (LOOPBACK if public_url else None)
        self._server: Server | None = None
        self._listening_on, self._bound_port, self._local_port = "", 0, 0
        self._chosen_at_the_console = False
        self._resumed = False
        self.origin = ""  # What every link begins with, once it listens.
        self.notice = ""

    def link(self, viewer: str, renew: bool = False) -> str:
        self._serve()
        return f"{self.origin}/{self._sitting.links.token(viewer, renew)}"

    def local_table_link(self) -> str:
        """For a projector on this computer, which a browser keeps awake only at this address."""
        return f"http://localhost:{self._local_port}/{self._sitting.links.token(TABLE)}"

    def join_link(self) -> str:
        """Opens the door, and gives the link that the whole room scans."""
        self._serve()
        self._sitting.seat_requests.open()
        return f"{self.origin}/j/{self._sitting.seat_requests.secret}"

    def addresses(self) -> list[tuple[str, str]]:
        return addresses.ranked(addresses.adapters())

    def move(self, host: str) -> None:
        was, self._host = self._host, host
        try:
            self._serve()
            self._chosen_at_the_console = True
        except (Refusal, FileTrouble):
            self._host = was
            raise

    def resume(self) -> None:
        """Serves a game that already has links. Trouble becomes a notice: the game goes on without phones."""
        sitting = self._sitting
        if not (self._resumed or self._server) and sitting.links.any_given():
            try:
                self._serve()
            except (Refusal, FileTrouble) as trouble:
                self.notice = f"Phones are off. {trouble}"
            if self._server and not sitting.state.finished and sitting.links.claimed() - {TABLE}:
                sitting.news.add([Text(_OFFER, "loud")])
            sitting.changed()
        self._resumed = True

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._server, self._listening_on = None, ""

    def _serve(self) -> None:
        """Starts the server, or moves it if the computer has joined another network since."""
        if self._chosen_at_the_console and self._host == self._listening_on and _is_gone(self._listening_on):
            self._host, self._chosen_at_the_console = None, False
        chosen = self._chosen_host()
        *likelier, last = [chosen] if chosen else self._found_hosts()
        for host in likelier:
            with suppress(Refusal):  # An adapter can still be listed when it has gone down.
                return self._serve_on(host, chosen)
        return self._serve_on(last, chosen)

    def _chosen_host(self) -> str:
        """The address that the host has asked for, now or at an earlier sitting."""
        if self._host:
            try:
                return str(IPv4Address(LOOPBACK if self._host == "localhost" else self._host))
            except ValueError:
                raise Refusal(f'"{self._host}" is not an IPv4 address.', instead="`qr address` lists them.") from None
        earlier = self._sitting.links.setting("chosen host")
        return earlier if earlier == EVERY_ADDRESS or earlier in dict(addresses.adapters()) else ""

    def _found_hosts(self) -> list[str]:
        """In the order to try them. A likelier address is no reason to cut phones off."""
        links, hosts = self._sitting.links, addresses.reachable(addresses.adapters())
        in_use = self._sitting.seat_requests.presence.connected() if self._server else links.any_given()
        last_used = [links.setting("host")] if in_use and links.setting("host") in hosts else []
        return [*last_used, *hosts, LOOPBACK]

    def _serve_on(self, host: str, chosen: str) -> None:
        links = self._sitting.links
        last_port = links.setting("port")
        earlier = links.setting("host"), int(last_port) if last_port.isdecimal() else 0
        is_new = host != self._listening_on
        if is_new:
            self._start(host, earlier[1])
        shown = addresses.likeliest(addresses.adapters()) if host == EVERY_ADDRESS else host
        address = f"{shown}:{self._bound_port}"
        self.origin = self._public_url or f"http://{address}"
        if is_new:
            self.notice = ""
            if self._public_url:
                self.notice = f"Your tunnel or proxy must lead from {self.origin} to http://{address}."
            elif shown == LOOPBACK and not chosen:
                self.notice = addresses.why_none(addresses.adapters())
            elif links.any_given() and earlier != (host, self._bound_port):
                self.notice = f"The address is now {address}, so phones must scan again."
            elif self._port and self._bound_port != self._port:
                self.notice = f"Port {self._port} is taken, so this is on {self._bound_port}."
        if not self._public_url:  # A later sitting without the tunnel must not be left on loopback.
            for name, value in (("host", host), ("chosen host", chosen), ("port", str(self._bound_port))):
                links.keep_setting(name, value)

    def _start(self, host: str, last_port: int) -> None:
        from web_mirror.network.server import Server

        port = USUAL_PORT if self._port is None else self._port
        if not (self._port or self._public_url):
            port = last_port or port
        # A tunnel would go on sending every link to whichever program has its port.
        listeners = [_listen(host, port, or_any=not self._public_url)]
        self.close()
        self._listening_on, self._bound_port = host, listeners[0].getsockname()[1]
        if host not in (LOOPBACK, EVERY_ADDRESS):
            listeners.append(_listen(LOOPBACK, self._bound_port, or_any=True))
        self._local_port = listeners[-1].getsockname()[1]
        proxy = (LOOPBACK if host == EVERY_ADDRESS else host) if self._public_url else None
        self._server = Server(listeners, self._sitting, lambda: self.origin, proxy)


def _is_gone(host: str) -> bool:
    return host != EVERY_ADDRESS and not IPv4Address(host).is_loopback and host not in dict(addresses.adapters())


def _listen(host: str, port: int, or_any: bool) -> socket.socket:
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
        return _listen(host, 0, or_any)
