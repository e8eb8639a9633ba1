"""Streams each viewer's page as it changes, as Server-Sent Events."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic

from msgspec import Struct, json

from referee.core.rules import Refusal
from referee.core.views import View
from referee.table.table import Table
from referee.views.markup import html
from referee.views.screens import Screen

MOST_STREAMS = 48
HEARTBEAT_SECONDS = 0.7
STREAM_SECONDS = 20  # A sleeping phone would otherwise keep its thread for minutes.
GONE_AFTER_SECONDS = 3
HEAD_START_SECONDS = 0.004


class _Stream(Struct, eq=False):
    viewer: str
    signals: SimpleQueue[SimpleQueue[None] | None]  # For a change, where to say that it is sent. None ends it.


class Feed:
    def __init__(self, table: Table, on_change: Callable[[], None]) -> None:
        self._table, self._on_change = table, on_change
        self._streams: set[_Stream] = set()
        self._seen: dict[str, float] = {}
        self._stopped = False

    def connected(self) -> set[str]:
        return {viewer for viewer, seen in self._seen.copy().items() if monotonic() - seen < GONE_AFTER_SECONDS}

    def saw(self, viewer: str) -> None:
        arrived = monotonic() - self._seen.get(viewer, -GONE_AFTER_SECONDS) >= GONE_AFTER_SECONDS
        self._seen[viewer] = monotonic()
        if arrived:
            self._on_change()

    def publish(self) -> None:
        """Gives the phones a moment's head start, or drawing the prompt would keep the interpreter from them."""
        streams, sent = self._streams.copy(), SimpleQueue[None]()
        for stream in streams:
            stream.signals.put(sent)
        deadline = monotonic() + HEAD_START_SECONDS
        with suppress(Empty):
            for _ in streams:
                sent.get(timeout=max(0, deadline - monotonic()))

    def revoke(self, viewer: str) -> None:
        self._seen.pop(viewer, None)
        for stream in self._streams.copy():
            if stream.viewer == viewer:
                stream.signals.put(None)

    def stop(self) -> None:
        self._stopped = True
        for stream in self._streams.copy():
            stream.signals.put(None)

    def stream(
        self, viewer: str, screen_of: Callable[[str], Screen], shown: str, remembered: str, wanted: Callable[[], bool]
    ) -> Iterator[bytes]:
        """`shown` is the seal of the page that the phone has, and `remembered` the last that it trusts."""
        stream = _Stream(viewer, SimpleQueue())
        # Past the limit a phone gets one frame and asks again: slower, but never wrong.
        ends = monotonic() + (STREAM_SECONDS if len(self._streams) < MOST_STREAMS else 0)
        self._streams.add(stream)
        try:
            screen = screen_of(viewer)
            self.saw(viewer)
            yield _frame(screen, screen.sections if screen.seal == shown else (), lost=not self._contains(remembered))
            while monotonic() < ends and not self._stopped:
                try:
                    receipt = stream.signals.get(timeout=HEARTBEAT_SECONDS)
                except Empty:
                    if not wanted():
                        return
                    yield b":\n\n"
                else:
                    if not (receipt and wanted()):
                        return
                    sent, screen = screen.sections, screen_of(viewer)
                    yield _frame(screen, sent)
                    receipt.put(None)
                self.saw(viewer)
        finally:
            self._streams.discard(stream)

    def _contains(self, code: str) -> bool:
        try:
            return self._table.history.contains(code)
        except Refusal:
            return True  # The phone remembers nothing yet.


def _frame(screen: Screen, sent: tuple[View, ...], **more: bool) -> bytes:
    """Each section is its HTML, or null where the phone already has it."""
    sections = [
        None if sent[at : at + 1] == (section,) else str(html(section)) for at, section in enumerate(screen.sections)
    ]
    return b"data: %s\n\n" % json.encode(
        {"seal": screen.seal, "finished": screen.finished, "sections": sections, **more}
    )
