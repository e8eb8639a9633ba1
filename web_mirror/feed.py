"""Sends each open page its changes, as Server-Sent Events."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Event, Thread, get_ident
from time import monotonic, sleep
from typing import TYPE_CHECKING

from waitress.channel import ClientDisconnected

from referee.sitting.sitting import Sitting
from web_mirror.access import find_viewer
from web_mirror.frames import Frames

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

MOST_STREAMS = 48
FEW_STREAMS = 12  # Up to this many are served before the host's prompt returns.
HEARTBEAT_SECONDS = 0.7
STREAM_SECONDS = 20  # A sleeping phone would otherwise keep its thread for minutes.
STREAM_BYTES = 400_000  # A phone that never reads must not fill the server's buffer, which would block the writer.
POLL_SECONDS = 1.5
GONE_AFTER_SECONDS = 3
LULL_SECONDS, LONGEST_BURST_SECONDS = 0.002, 0.1
WRITE = "web_mirror.write"

_log = logging.getLogger(__name__)


def expose_write(app: "WSGIApplication") -> "WSGIApplication":
    """Keeps WSGI's `write` function, so that one thread can send to every page without waking a thread for each."""

    def exposing(environ: "WSGIEnvironment", start_response: "StartResponse") -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: None = None) -> Callable[[bytes], object]:
            write = environ[WRITE] = start_response(status, headers, exc_info)
            return write

        return app(environ, start)  # type: ignore[arg-type]

    return exposing


class Stream:
    """One open page."""

    def __init__(self, token: str, viewer: str, frames: Frames, write: Callable[[bytes], object]) -> None:
        self.token, self.viewer, self.ended = token, viewer, Event()
        self._frames, self._write, self._bytes_sent = frames, write, 0

    def update(self, sitting: Sitting, **more: float) -> None:
        """Never raises: one page's trouble must not reach the host, whose entry is already saved."""
        try:
            if not (viewer := sitting.links.viewer(self.token)):
                self.ended.set()
                return
            self.viewer = viewer  # A rematch can give the same link another id.
            if frame := self._frames.next(viewer, **more):
                self._write(frame)
                self._bytes_sent += len(frame)
            if self._bytes_sent > STREAM_BYTES:
                self.ended.set()
        except ClientDisconnected:
            self.ended.set()
        except Exception:
            _log.exception("A page could not be updated.")
            self.ended.set()


class Feed:
    """Streams are opened, updated and closed only while the table is held, so that frames go out in order."""

    def __init__(self, sitting: Sitting, on_change: Callable[[], None]) -> None:
        self._sitting, self._on_change = sitting, on_change
        self._streams: list[Stream] = []  # Oldest first.
        self._seen: dict[str, float] = {}
        self._ticket_threads: set[int] = set()
        self._behind, self._stopped = Event(), False
        Thread(target=self._publish_after_each_burst, daemon=True).start()

    def connected(self) -> set[str]:
        return {viewer for viewer, seen in self._seen.copy().items() if monotonic() - seen < GONE_AFTER_SECONDS}

    def saw(self, viewer: str) -> None:
        arrived = monotonic() - self._seen.get(viewer, -GONE_AFTER_SECONDS) >= GONE_AFTER_SECONDS
        self._seen[viewer] = monotonic()
        if arrived:
            self._on_change()

    @contextmanager
    def taking_a_ticket(self) -> Iterator[None]:
        """Tickets come in crowds, so the pages are updated once the crowd has been served."""
        self._ticket_threads.add(get_ident())
        try:
            yield
        finally:
            self._ticket_threads.discard(get_ident())

    def publish(self) -> None:
        if self._ticket_threads or len(self._streams) > FEW_STREAMS:
            self._behind.set()
        else:
            self._update_all()

    def revoke(self, viewer: str) -> None:
        self._seen.pop(viewer, None)
        for stream in self._streams.copy():
            if stream.viewer == viewer:
                stream.ended.set()
        self.publish()  # That seat is free again, which the table screen may be showing.

    def stop(self) -> None:
        self._update_all()  # The last burst may not have gone out yet.
        self._stopped = True
        self._behind.set()
        for stream in self._streams.copy():
            stream.ended.set()

    def hold_open(self, stream: Stream, has_gone: Callable[[], bool]) -> Iterator[bytes]:
        """The body of the response. It yields only heartbeats: frames are written by whoever publishes."""
        self.saw(stream.viewer)
        with self._sitting.writing():
            if not self._make_room_for(stream.viewer):
                stream.update(self._sitting, wait=POLL_SECONDS)  # It asks again: slower, but never wrong.
                return
            stream.update(self._sitting)
            self._streams.append(stream)
        try:
            ends = monotonic() + STREAM_SECONDS
            while not (self._stopped or stream.ended.wait(HEARTBEAT_SECONDS)):
                if monotonic() > ends or has_gone() or not find_viewer(self._sitting, stream.token):
                    return
                yield b":\n\n"
                self.saw(stream.viewer)
        finally:
            with self._sitting.writing():
                self._streams.remove(stream)

    def _make_room_for(self, viewer: str) -> bool:
        """When all streams are taken, whoever has the most gives up their oldest."""
        streams = [stream for stream in self._streams if not stream.ended.is_set()]
        if len(streams) < MOST_STREAMS:
            return True
        counts = Counter(stream.viewer for stream in streams)
        greediest, most = counts.most_common(1)[0]
        if most <= counts[viewer] + 1:
            return False
        next(stream for stream in streams if stream.viewer == greediest).ended.set()
        return True

    def _publish_after_each_burst(self) -> None:
        while not self._stopped:
            self._behind.wait()
            deadline = monotonic() + LONGEST_BURST_SECONDS
            while (self._behind.is_set() or self._ticket_threads) and monotonic() < deadline and not self._stopped:
                self._behind.clear()
                sleep(LULL_SECONDS)
            self._update_all()

    def _update_all(self) -> None:
        with self._sitting.writing(), self._sitting.links.checked_once():
            for stream in self._streams:
                if not stream.ended.is_set():
                    stream.update(self._sitting)
