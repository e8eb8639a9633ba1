"""The mirror as the console sees it. Nothing listens, and Flask is not loaded, until a link is asked for."""

import errno
import socket
from collections.abc import Callable
from ipaddress import IPv4Address
from typing import TYPE_CHECKING

from referee.core.rules import Refusal
from referee.sitting.sitting import Sitting
from web_mirror import addresses

if TYPE_CHECKING:
    from web_mirror.server import Server

USUAL_PORT = 8936
_EVERY_ADDRESS = "0.0.0.0"


class Mirror:
    def __init__(self, sitting: Sitting, host: str | None, port: int | None) -> None:
        self._sitting, self._host, self._port = sitting, host, port
        self._server: Server | None = None
        self._listening_on = ""
        self._chosen_at_the_console = False
        self._resumed = False
        self.address: str | None = None
        self.notice = ""
        self.on_change: Callable[[], None] = lambda: None

    def link(self, viewer: str, renew: bool = False) -> str:
        self._serve()
        token = self._sitting.links.token(viewer, renew)
        if renew and self._server:
            self._server.feed.revoke(viewer)
        return f"http://{self.address}/{token}"

    def join_link(self) -> str:
        """Opens the door, and gives the link that the whole room scans."""
        self._serve()
        self._sitting.door.open()
        return f"http://{self.address}/j/{self._sitting.door.secret}"

    def connected(self) -> set[str]:
        return self._server.feed.connected() if self._server else set()

    def addresses(self) -> list[tuple[str, str]]:
        return addresses.ranked(addresses.adapters())

    def move(self, host: str) -> None:
        was, self._host = self._host, host
        try:
            if host != self._listening_on:
                self._start()
            self._chosen_at_the_console = True
        except Refusal:
            self._host = was
            raise

    def resume(self) -> None:
        """Serves a game that already has links. Trouble becomes a notice: the game goes on without phones."""
        if self._sitting.links.saved.tokens and not (self._resumed or self._server):
            try:
                self._start()
            except Refusal as refusal:
                self.notice = f"Phones are off. {refusal.reason}"
            self.on_change()
        self._resumed = True

    def close(self) -> None:
        if self._server:
            self._server.close()

    def _serve(self) -> None:
        """Starts the server, or moves it if the computer has joined another network since."""
        if self._chosen_at_the_console and _is_gone(self._listening_on):
            self._host, self._chosen_at_the_console = None, False
        host, _ = self._choose_host()
        if not self._server or host != self._listening_on:
            self._start()
        elif self._listening_on == _EVERY_ADDRESS:
            self.address = f"{addresses.likeliest(addresses.adapters())}:{self._sitting.links.saved.port}"

    def _start(self) -> None:
        from web_mirror.server import Server

        saved = self._sitting.links.saved
        host, chosen = self._choose_host()
        port = self._port or saved.port or (USUAL_PORT if self._port is None else 0)
        listener = _listen(host, port)
        shown = addresses.likeliest(addresses.adapters()) if host == _EVERY_ADDRESS else host
        bound = listener.getsockname()[1]
        try:
            with self._sitting.links.changing() as now:
                now.host, now.chosen, now.port = host, chosen, bound
        except Refusal:
            listener.close()
            raise
        self.close()
        self._server = Server(listener, self._sitting, lambda: self.on_change())
        self.address, self.notice = f"{shown}:{bound}", ""
        self._listening_on = host
        if shown == addresses.LOOPBACK and not chosen:
            self.notice = addresses.why_none(addresses.adapters())
        elif saved.tokens and (saved.host, saved.port) != (host, bound):
            self.notice = f"The address is now {self.address}, so phones must scan again."
        elif self._port and bound != self._port:
            self.notice = f"Port {self._port} is taken, so this is on {bound}."

    def _choose_host(self) -> tuple[str, bool]:
        saved = self._sitting.links.saved
        if self._host:
            try:
                return str(IPv4Address(addresses.LOOPBACK if self._host == "localhost" else self._host)), True
            except ValueError:
                raise Refusal(f'"{self._host}" is not an IPv4 address.', instead="`qr address` lists them.") from None
        found = addresses.adapters()
        if saved.chosen and (saved.host == _EVERY_ADDRESS or saved.host in dict(found)):
            return saved.host, True
        in_use = self.connected() if self._server else saved.tokens
        if in_use and saved.host in addresses.reachable(found):
            return saved.host, False  # A likelier address is no reason to cut phones off.
        return addresses.likeliest(found), False


def _is_gone(host: str) -> bool:
    return host != _EVERY_ADDRESS and not IPv4Address(host).is_loopback and host not in dict(addresses.adapters())


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if port and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return _listen(host, 0)
        raise Refusal(f"This computer cannot listen on {host}.", instead="`qr address` lists its addresses.") from None
