"""The mirror as the host's clients see it. Nothing listens, and Flask is not loaded, until a link is asked for."""

import socket
from contextlib import suppress
from functools import cached_property
from ipaddress import IPv4Address
from typing import TYPE_CHECKING

from referee.core.rules import Refusal
from referee.core.state import TABLE
from referee.core.text import counted
from referee.core.views import Text
from referee.hosting.pairing import Pairing
from referee.joining.links import Links
from referee.record.errors import FileTrouble
from referee.sitting.sitting import Sitting
from web_mirror.network import addresses
from web_mirror.network.addresses import EVERY_ADDRESS, LOOPBACK
from web_mirror.network.listening import is_gone, listen

if TYPE_CHECKING:
    from referee.hosting.host_pages import HostPages
    from web_mirror.network.server import Server
    from web_mirror.site import Site

USUAL_PORT = 8936
_TO_COME_BACK = "`qr join` shows the room's code, by which each player comes back to their seat."


class Mirror:
    def __init__(
        self, sitting: Sitting | None, host: str | None, port: int | None, public_url: str | None = None
    ) -> None:
        """`public_url` is the address of the host's own tunnel or proxy, which is usually on this computer."""
        self._sitting, self._port, self._public_url = sitting, port, public_url
        self._host = host or (LOOPBACK if public_url else None)
        self._site: Site | None = None
        self._servers: dict[str, Server] = {}  # One is for "phones", and under `referee page` one for "this computer".
        self._listening_on, self._bound_port, self._local_port, self._page_port = "", 0, 0, 0
        self._chosen = ""  # The address in use, if the host asked for it.
        self._chosen_at_the_console = False
        self._resumed = False
        self.pairing = Pairing(self._warn)
        self.origin = ""  # What every link begins with, once it listens for phones.
        self.notice = ""

    @cached_property
    def host_pages(self) -> "HostPages":
        from referee.hosting.host_pages import HostPages

        return HostPages(self, self._sitting)

    @property
    def _game(self) -> Sitting:
        assert self._sitting
        return self._sitting

    def link(self, viewer: str, renew: bool = False) -> str:
        self._serve_the_game()
        return f"{self.origin}/{self._game.links.token(viewer, renew)}"

    def local_table_link(self) -> str:
        """For a projector on this computer, which a browser keeps awake only at this address."""
        return f"http://localhost:{self._page_port or self._local_port}/{self._game.links.token(TABLE)}"

    def join_link(self) -> str:
        """Opens joining, and gives the link that the whole room scans."""
        self._serve_the_game()
        self._game.seat_requests.open()
        return f"{self.origin}/j/{self._game.seat_requests.secret}"

    def pairing_link(self) -> str:
        self._serve()
        self._remember_the_address(self.pairing)
        return f"{self.origin}/pair/{self.pairing.new_code()}"

    def serve_this_computer(self) -> str:
        """Listens where only this computer can reach it, and gives the host's own link."""
        # The page cannot share its port with a later listener on every address.
        kept_as = "page's other port" if self._host == EVERY_ADDRESS else "page's port"
        last_port = self.pairing.setting(kept_as)
        port = _number(last_port) if self._host == EVERY_ADDRESS else self._port_to_try(last_port)
        listener = listen(LOOPBACK, port, or_any=not self._public_url)
        self._page_port = listener.getsockname()[1]
        self.pairing.keep_setting(kept_as, str(self._page_port))
        self._run("this computer", [listener], LOOPBACK if self._public_url else None)
        return f"http://{LOOPBACK}:{self._page_port}/host/{self.pairing.own_token()}"

    def addresses(self) -> list[tuple[str, str]]:
        return addresses.ranked(addresses.adapters())

    def move(self, host: str) -> None:
        was, self._host = self._host, host
        try:
            self._serve_the_game()
            self._chosen_at_the_console = True
        except (Refusal, FileTrouble):
            self._host = was
            raise

    def attach(self, sitting: Sitting | None) -> None:
        """Under `referee page`, games come and go while the server stays."""
        self._sitting, self._resumed = sitting, False
        if self._site:
            self._site.show(sitting)

    def resume(self) -> None:
        """Listens for the phones and paired devices that have links already. Trouble becomes a notice."""
        sitting, was_resumed, self._resumed = self._sitting, self._resumed, True
        had_phones, devices = bool(sitting and sitting.links.any_given()), self.pairing.devices()
        if was_resumed or not (had_phones or devices):
            return
        was_listening = bool(self._listening_on)
        try:
            self._serve()
        except (Refusal, FileTrouble) as trouble:
            self.notice = f"Phones are off. {trouble}"
        if sitting and self._listening_on and not was_listening:
            if not sitting.state.finished and sitting.links.claimed() - {TABLE}:
                sitting.news.add([Text("This game has had phones.", "loud", to_type=_TO_COME_BACK)])
            if devices:
                sitting.news.add(
                    [Text(f"Paired: {counted(devices, 'device')}.", "faint", to_type="`pair off` unpairs.")]
                )
        if sitting:
            sitting.changed()

    def close(self) -> None:
        if self._site:
            self._site.end_the_streams()
            self.host_pages.close()
        for server in self._servers.values():
            server.close()
        self._site, self._servers, self._listening_on = None, {}, ""
        self.pairing.close()

    def _warn(self, sentence: str) -> None:
        if self._sitting:
            self._sitting.warn(sentence)
        else:
            print(sentence, flush=True)

    def _setting(self, name: str) -> str:
        """Where this game's phones last found it, or else where the paired devices did."""
        of_the_game = self._sitting.links.setting(name) if self._sitting else ""
        return of_the_game or (self.pairing.setting(name) if self.pairing.devices() else "")

    def _has_given_links(self) -> bool:
        return bool(self.pairing.devices() or (self._sitting and self._sitting.links.any_given()))

    def _serve_the_game(self) -> None:
        """For a host who has asked for one of this game's codes, or has chosen their address."""
        self._serve()
        self._remember_the_address(self._game.links)

    def _serve(self) -> None:
        """Listens for phones, or moves if the computer has joined another network since."""
        if self._chosen_at_the_console and self._host == self._listening_on and is_gone(self._listening_on):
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
        earlier = self._setting("chosen host")
        return earlier if earlier == EVERY_ADDRESS or earlier in dict(addresses.adapters()) else ""

    def _found_hosts(self) -> list[str]:
        """In the order to try them. A likelier address is no reason to cut phones off."""
        hosts, last = addresses.reachable(addresses.adapters()), self._listening_on or self._setting("host")
        in_use = self._has_given_links()
        if self._listening_on and self._sitting and not self.pairing.devices():
            in_use = bool(self._sitting.seat_requests.presence.connected())
        return [*([last] if in_use and last in hosts else []), *hosts, LOOPBACK]

    def _serve_on(self, host: str, chosen: str) -> None:
        earlier = self._setting("host"), _number(self._setting("port"))
        is_new = host != self._listening_on
        if is_new:
            self._start(host)
        shown = addresses.likeliest(addresses.adapters()) if host == EVERY_ADDRESS else host
        address = f"{shown}:{self._bound_port}"
        self.origin = self._public_url or f"http://{address}"
        if is_new:
            self.notice = ""
            if self._public_url:
                self.notice = f"Your tunnel or proxy must lead from {self.origin} to http://{address}."
            elif shown == LOOPBACK and not chosen:
                self.notice = addresses.why_none(addresses.adapters())
            elif self._has_given_links() and earlier != (host, self._bound_port):
                self.notice = f"The address is now {address}, so phones must scan again."
            elif self._port and self._bound_port != self._port:
                self.notice = f"Port {self._port} is taken, so this is on {self._bound_port}."
        self._chosen = chosen
        if self._sitting and self._sitting.links.any_given():
            self._remember_the_address(self._sitting.links)

    def _remember_the_address(self, store: Links | Pairing) -> None:
        if not self._public_url:  # A later sitting without the tunnel must not be left on loopback.
            store.keep_setting("host", self._listening_on)
            store.keep_setting("chosen host", self._chosen)
            store.keep_setting("port", str(self._bound_port))

    def _port_to_try(self, last_port: str) -> int:
        port = USUAL_PORT if self._port is None else self._port
        return port if self._port or self._public_url else _number(last_port) or port

    def _start(self, host: str) -> None:
        port = self._port_to_try(self._setting("port"))
        shares_the_page = host == LOOPBACK and self._page_port and port in (0, self._page_port)
        # A tunnel would go on sending every link to whichever program has its port.
        listeners = [] if shares_the_page else [listen(host, port, or_any=not self._public_url)]
        if earlier := self._servers.pop("phones", None):
            earlier.close()
        self._listening_on, self._bound_port = host, listeners[0].getsockname()[1] if listeners else self._page_port
        if host not in (LOOPBACK, EVERY_ADDRESS) and not self._page_port:
            listeners.append(listen(LOOPBACK, self._bound_port, or_any=True))
        if listeners:
            self._local_port = listeners[-1].getsockname()[1]
            self._run("phones", listeners, (LOOPBACK if host == EVERY_ADDRESS else host) if self._public_url else None)

    def _run(self, name: str, listeners: list[socket.socket], proxy: str | None) -> None:
        from web_mirror.network.server import Server
        from web_mirror.site import Site

        if not self._site:
            self._site = Site(self.host_pages, lambda: self.origin, has_a_tunnel=bool(self._public_url))
            self._site.show(self._sitting)
        self._servers[name] = Server(listeners, self._site, self._site.takes_uploads, proxy)


def _number(setting: str) -> int:
    return int(setting) if setting.isdecimal() else 0
