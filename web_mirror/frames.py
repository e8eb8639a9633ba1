"""What one viewer's page holds now, and the frames that bring an open page up to date."""

from zlib import crc32

from markupsafe import Markup
from msgspec import Struct, json
from msgspec.structs import replace

from referee.audit.log import listings
from referee.core.rules import Refusal
from referee.core.views import View
from referee.sitting.sitting import Sitting
from referee.views.markup import html
from referee.views.screens import TABLE, Screen
from referee.views.statement import Statement
from web_mirror.panels import dock, door, pad_version, task


class Page(Struct, frozen=True):
    game: str
    seal: str  # The latest, even while the table screen shows the past.
    screen: Screen
    panel: Markup  # A player's buttons and receipts, or the table screen's code for joining.
    pad_version: int
    may_send: bool
    seconds_left: float | None

    @property
    def shown(self) -> str:
        """A short mark for each piece. A page that reconnects sends them back, and gets only what differs."""
        return ".".join(_mark(piece) for piece in (self.panel, *map(html, self.screen.sections)))


def page_for(sitting: Sitting, viewer: str, view: str, address: str) -> Page:
    """`address` is what every link begins with."""
    if view == "statement":
        screen, panel = sitting.screens.statement(viewer), Markup()
    elif viewer != TABLE:
        screen, panel = sitting.screens.now(viewer, task(sitting, viewer)), dock(sitting, viewer)
    elif sitting.replaying:
        fate = next(listings(sitting.history, sitting.replaying.number))
        screen, panel = sitting.screens.past(sitting.replaying, fate), Markup()
    else:
        screen, panel = sitting.screens.now(TABLE), door(sitting, address)
    may_send = sitting.desk.may_send(viewer)
    if not may_send:
        sections = (one.without_questions() if isinstance(one, Statement) else one for one in screen.sections)
        screen = replace(screen, sections=tuple(sections))
    seconds_left = sitting.timer.seconds_left()
    return Page(
        sitting.links.key, sitting.history.now.seal, screen, panel, pad_version(sitting, viewer), may_send, seconds_left
    )


class Frames:
    """Remembers what one open page has. `remembered` is the last seal that its phone trusts."""

    def __init__(self, sitting: Sitting, view: str, address: str, shown: str, remembered: str) -> None:
        self._sitting, self._view, self._address, self._remembered = sitting, view, address, remembered
        self._marks = dict(enumerate(shown.split(".")))
        self._sections: dict[int, View] = {}
        self._last: object = None

    def next(self, viewer: str, **more: float) -> bytes:
        """Each piece is its HTML, or null where the page already has it. Empty if nothing has changed."""
        sitting = self._sitting
        page = page_for(sitting, viewer, self._view, self._address)
        now = (page.seal, page.screen.sections, page.panel, page.pad_version, sitting.timer.ends)
        if now == self._last:
            return b""
        if self._last is None:
            more["lost"] = self._has_lost_the_seal()
        self._last = now
        panel = self._if_new(0, page.panel)
        sections = [
            None if self._sections.get(place) == section else self._if_new(place, html(section))
            for place, section in enumerate(page.screen.sections, 1)
        ]
        self._sections = dict(enumerate(page.screen.sections, 1))
        self._marks = {place: self._marks[place] for place in range(len(sections) + 1)}
        frame = {
            "seal": page.seal,
            "finished": page.screen.finished,
            "sections": sections,
            "panel": panel,
            "pad_version": page.pad_version,
            "may_send": page.may_send,
            "shown": ".".join(self._marks.values()),
            "timer": page.seconds_left,
            "game": page.game,
            **more,
        }
        return b"data: %s\n\n" % json.encode(frame)

    def _if_new(self, place: int, piece: Markup) -> str | None:
        had, self._marks[place] = self._marks.get(place), _mark(piece)
        return None if had == self._marks[place] else str(piece)

    def _has_lost_the_seal(self) -> bool:
        try:
            return not self._sitting.history.contains(self._remembered)
        except Refusal:
            return False  # The phone remembers nothing yet.


def _mark(piece: str) -> str:
    return f"{crc32(piece.encode()):x}"
