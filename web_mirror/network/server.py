"""Runs the pages on waitress, in threads that never hold up the prompt or write over it."""

import socket
from collections import Counter
from collections.abc import Callable
from threading import Event, Thread
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from referee.sitting.sitting import Sitting
from web_mirror.app import create_app
from web_mirror.feed import MOST_STREAMS, Feed
from web_mirror.network import faults

MOST_CONNECTIONS = 170  # macOS allows a process 256 open files, and the game's own must always fit.
_TLS_HANDSHAKE = b"\x16"


class _Response(WSGITask):
    def write(self, data: bytes) -> None:
        """A whole body goes out with its headers. Between two writes, a phone would wait for the console to redraw."""
        if self.wrote_header or not self.has_body or self.content_length != len(data):
            super().write(data)
        else:
            self.channel.write_soon(self.build_response_header() + data)
            self.wrote_header, self.content_bytes_written = True, len(data)


class _Connection(HTTPChannel):
    task_class = _Response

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
        self, listeners: list[socket.socket], sitting: Sitting, origin: Callable[[], str], proxy: str | None
    ) -> None:
        """Only a request from the address `proxy` is believed when it says whom it is for."""
        faults.log_to_the_data_folder()
        self._sitting = sitting
        self._feed = Feed(sitting)
        self._channels: dict[int, Any] = {}  # Waitress publishes no usable types for these or for its server.
        behind: dict[str, Any] = {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"} if proxy else {}
        create_server(
            create_app(sitting, self._feed, origin),
            map=self._channels,
            sockets=listeners,
            threads=MOST_STREAMS + 24,  # Each stream holds one, and pages and tickets must still be served.
            connection_limit=MOST_CONNECTIONS + 20,
            channel_request_lookahead=1,  # So that a stream learns that its phone has gone.
            channel_timeout=30,
            max_request_body_size=16_384,
            max_request_header_size=16_384,
            log_socket_errors=False,  # Phones come and go.
            ident="",
            **behind,
        )
        servers: list[Any] = [one for one in self._channels.values() if isinstance(one, BaseWSGIServer)]
        for server in servers:
            server.channel_class = _Connection
        self._server = servers[0]  # They share their threads, and one loop runs them all.
        self._thread = Thread(target=self._server.run, daemon=True)
        self._thread.start()
        sitting.watchers.append(self._feed.publish)

    def close(self) -> None:
        self._sitting.watchers.remove(self._feed.publish)
        self._feed.stop()
        self._server.task_dispatcher.shutdown(timeout=0.3)
        pulled = Event()

        def close_every_channel() -> None:
            pulled.wait(1)  # The trigger is one of them, and a server that is already awake can get here first.
            wasyncore.close_all(self._channels)

        self._server.trigger.pull_trigger(close_every_channel)
        pulled.set()
        self._thread.join(timeout=1.5)
