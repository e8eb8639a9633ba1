"""Sends each open page its changes, as Server-Sent Events."""

import logging
import zlib
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread, get_ident
from time import monotonic, sleep
from typing import TYPE_CHECKING

from waitress.channel import ClientDisconnected

from referee.sitting.sitting import Sitting
from web_mirror.frames import Frames

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

MOST_STREAMS = 48
FEW_STREAMS = 12  # Up to this many are served before the host's prompt returns.
HEARTBEAT_SECONDS = 0.7
STREAM_SECONDS = 20  # A sleeping phone would otherwise keep its thread for minutes.
STREAM_BYTES = 400_000  # A phone that never reads must not fill the server's buffer, which would block the writer.
POLL_SECONDS = 1
LULL_SECONDS, LONGEST_BURST_SECONDS = 0.0005, 0.1
WRITE = "web_mirror.write"
_GZIP, _MEMORY_LEVEL = 16 + 14, 5  # A window of 16 kB holds the last frame. The usual sizes cost 256 kB a phone.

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

    def __init__(self, token: str, viewer: str, frames: Frames, write: Callable[[bytes], object], gzip: bool) -> None:
        self.token, self.viewer, self.frames, self.ended = token, viewer, frames, Event()
        self.unsent: deque[bytes] = deque()
        self._write, self._bytes_sent, self._turn_to_write = write, 0, Lock()
        # One compressor serves the whole stream, so a frame costs little more than what is new in it.
        self._packer = zlib.compressobj(zlib.Z_BEST_SPEED, wbits=_GZIP, memLevel=_MEMORY_LEVEL) if gzip else None

    def send(self, last: bool = False) -> None:
        """Writes whatever is unsent."""
        with self._turn_to_write:
            if not last and (self.ended.is_set() or not self.unsent):
                return
            data = b"".join([self.unsent.popleft() for _ in range(len(self.unsent))])
            if self._packer:
                data = self._packer.compress(data) + self._packer.flush(zlib.Z_FINISH if last else zlib.Z_SYNC_FLUSH)
            self._bytes_sent += len(data)
            if last or self._bytes_sent > STREAM_BYTES:
                self.ended.set()
            try:
                self._write(data)
            except Exception as error:  # One page's trouble must not reach the others.
                self.ended.set()
                if not isinstance(error, ClientDisconnected):
                    _log.exception("A page could not be written to.")


class Feed:
    """A frame is made and queued within one visit to the game, so that frames go out in order."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._streams: list[Stream] = []  # Oldest first.
        self._ticket_threads: set[int] = set()
        self._behind, self._changed_at, self._stopped = Event(), 0.0, False
        Thread(target=self._publish_after_each_burst, daemon=True).start()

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
            self._changed_at = monotonic()
            self._behind.set()
        else:
            self._update_all()

    def stop(self) -> None:
        self._update_all()  # The last burst may not have gone out yet.
        self._stopped = True
        self._behind.set()
        for stream in self._streams.copy():
            stream.ended.set()

    def hold_open(self, stream: Stream, has_gone: Callable[[], bool], polls: bool) -> Iterator[bytes]:
        """The body of the response. A page that polls gets one frame, and asks again: slower, but never wrong."""
        with self._sitting.visited_by(stream.token) as viewer:
            self._sitting.seat_requests.presence.saw(stream.token)
            stays = not polls and self._make_room_for(stream.viewer)
            if stays:
                self._draw(stream, viewer)
                self._streams.append(stream)
            else:
                self._draw(stream, viewer, wait=POLL_SECONDS)
        if stays:
            try:
                stream.send()
                self._keep_alive(stream, has_gone)
            finally:
                self._streams.remove(stream)
        stream.send(last=True)
        yield from ()  # The whole body has gone through `write`.

    def _keep_alive(self, stream: Stream, has_gone: Callable[[], bool]) -> None:
        ends = monotonic() + STREAM_SECONDS
        while not (self._stopped or stream.ended.wait(HEARTBEAT_SECONDS) or monotonic() > ends or has_gone()):
            if not self._sitting.seat_requests.presence.saw(stream.token):
                return
            stream.unsent.append(b":\n\n")
            stream.send()

    def _make_room_for(self, viewer: str) -> bool:
        """When all streams are taken, whoever has the most gives up their oldest."""
        streams = [stream for stream in self._streams.copy() if not stream.ended.is_set()]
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
            while self._is_in_a_burst() and monotonic() < deadline and not self._stopped:
                sleep(LULL_SECONDS)
            self._behind.clear()
            self._update_all()

    def _is_in_a_burst(self) -> bool:
        return bool(self._ticket_threads) or monotonic() - self._changed_at < LULL_SECONDS

    def _update_all(self) -> None:
        """Drawing every frame before sending any is quicker than taking turns."""
        streams = [stream for stream in self._streams.copy() if not stream.ended.is_set()]
        for start in range(0, len(streams), FEW_STREAMS):  # The table is let go between groups, for the host.
            few = streams[start : start + FEW_STREAMS]
            with self._sitting.writing():
                viewers = self._sitting.links.viewers(*(stream.token for stream in few))
                for stream in few:
                    self._draw(stream, viewers.get(stream.token))
        for stream in streams:
            stream.send()

    def _draw(self, stream: Stream, viewer: str | None, **more: float) -> None:
        """Never raises: one page's trouble must not reach the other pages."""
        try:
            if not viewer:
                stream.ended.set()
            elif frame := stream.frames.next(viewer, **more):
                stream.unsent.append(frame)
        except Exception:
            _log.exception("A page could not be updated.")
            stream.ended.set()
