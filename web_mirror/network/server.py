"""Runs the pages on waitress, in threads that never hold up the prompt or write over it."""

import socket
from collections import Counter
from collections.abc import Callable
from copy import copy
from threading import Event, Thread
from typing import TYPE_CHECKING, Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server

from referee.core import limits
from web_mirror.feed import MOST_STREAMS
from web_mirror.network import faults

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

MOST_CONNECTIONS = 170  # macOS allows a process 256 open files, and the game's own must always fit.
_LARGEST_REQUEST_BYTES = 16_384
_TLS_HANDSHAKE = b"\x16"


def _parser_class(takes_uploads: Callable[[str], bool]) -> type[HTTPRequestParser]:
    class Parser(HTTPRequestParser):
        path: str

        def parse_header(self, header_plus: bytes) -> None:
            """Waitress stores a whole body before Flask sees it, so only here can the limit depend on the link."""
            super().parse_header(header_plus)
            if (self.chunked or self.content_length >= _LARGEST_REQUEST_BYTES) and takes_uploads(self.path):
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = 2 * limits.UPLOAD  # Just past the limit, the page explains itself.

    return Parser


class _Connection(HTTPChannel):
    def add_channel(self, map: Any = None) -> None:
        """Past the limit, a new connection closes the longest idle one of whichever address has the most."""
        others: list[Any] = [other for other in map.values() if isinstance(other, _Connection)]
        super().add_channel(map)
        if len(others) >= MOST_CONNECTIONS and (idle := [other for other in others if not other.requests]):
            counts = Counter(other.addr[0] for other in others)
            min(idle, key=lambda other: (-counts[other.addr[0]], other.last_activity)).handle_close()

    def received(self, data: bytes) -> bool:
        """A browser that tries https first must fail at once, so that it goes on to http."""
        if self.request is None and data.startswith(_TLS_HANDSHAKE):
            self.handle_close()
            return False
        return super().received(data)


class Server:
    def __init__(
        self,
        listeners: list[socket.socket],
        site: "WSGIApplication",
        takes_uploads: Callable[[str], bool],
        proxy: str | None,
    ) -> None:
        """`takes_uploads` is given a request's path. Only the address `proxy` may say whom a request is for."""
        faults.log_to_the_data_folder()
        self._channels: dict[int, Any] = {}  # Waitress publishes no usable types for these or for its server.
        behind: dict[str, Any] = {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"} if proxy else {}
        create_server(
            site,
            map=self._channels,
            sockets=listeners,
            threads=MOST_STREAMS + 24,  # Each stream holds one, and pages and tickets must still be served.
            connection_limit=MOST_CONNECTIONS + 20,
            channel_request_lookahead=1,  # So that a stream learns that its phone has gone.
            channel_timeout=30,
            max_request_body_size=_LARGEST_REQUEST_BYTES,
            max_request_header_size=_LARGEST_REQUEST_BYTES,
            log_socket_errors=False,  # Phones come and go.
            ident="",
            **behind,
        )

        class Connection(_Connection):
            parser_class = _parser_class(takes_uploads)

        servers: list[Any] = [one for one in self._channels.values() if isinstance(one, BaseWSGIServer)]
        for server in servers:
            server.channel_class = Connection
        self._server = servers[0]  # They share their threads, and one loop runs them all.
        self._thread = Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.task_dispatcher.shutdown(timeout=0.3)
        pulled = Event()

        def close_every_channel() -> None:
            pulled.wait(1)  # The trigger is one of them, and a server that is already awake can get here first.
            wasyncore.close_all(self._channels)

        self._server.trigger.pull_trigger(close_every_channel)
        pulled.set()
        self._thread.join(timeout=1.5)
