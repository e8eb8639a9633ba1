"""Runs the pages on waitress, in threads that never hold up the prompt or write over it."""

import logging
import socket
from collections.abc import Callable
from threading import Thread
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from referee.table.table import Table
from web_mirror.app import create_app
from web_mirror.feed import MOST_STREAMS, Feed


class Server:
    def __init__(self, listener: socket.socket, table: Table, on_change: Callable[[], None]) -> None:
        for name in ("waitress", "web_mirror"):
            logger = logging.getLogger(name)
            logger.addHandler(logging.NullHandler())
            logger.propagate = False
        self._table = table
        self.feed = Feed(table, on_change)
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(
            create_app(table, self.feed),
            map=self._channels,
            sockets=[listener],
            threads=MOST_STREAMS + 16,  # Each stream holds one, and pages must still be served.
            connection_limit=500,
            channel_request_lookahead=1,  # So that a stream learns that its phone has gone.
            channel_timeout=30,
            max_request_body_size=1024,
            max_request_header_size=16_384,
            ident="",
        )
        self._thread = Thread(target=self._server.run, daemon=True)
        self._thread.start()
        table.watchers.append(self.feed.publish)

    def close(self) -> None:
        self._table.watchers.remove(self.feed.publish)
        self.feed.stop()
        self._server.task_dispatcher.shutdown(timeout=0.3)
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join(timeout=1.5)
