"""What one viewer's page holds now, and the frames that bring an open page up to date."""

from functools import lru_cache
from zlib import crc32

from markupsafe import Markup
from msgspec import Struct, json
from msgspec.structs import replace

from referee.audit.log import listings
from referee.core.rules import Refusal
from referee.core.state import TABLE
from referee.core.views import View
from referee.sitting.sitting import Sitting
from referee.views.markup import html
from referee.views.screens import Screen
from referee.views.statement import Statement
from web_mirror.assets import VERSION
from web_mirror.panels import action_bar, pad_version, seat_requests, task
from web_mirror.questions import with_answers


class Page(Struct, frozen=True):
    game: str
    seal: str  # The latest, even while the table screen shows the past.
    screen: Screen
    panel: Markup  # A player's buttons and receipts, or the table screen's code for joining.
    pad_version: int
    is_seated: bool
    may_send: bool
    seconds_left: float | None

    @property
    def shown(self) -> str:
        """A short mark for each piece. A page that reconnects sends them back, and gets only what differs."""
        return ".".join((VERSION, _mark(self.panel), *map(_mark_of, self.screen.sections)))


def page_for(sitting: Sitting, viewer: str, view: str, address: str) -> Page:
    """`address` is what every link begins with."""
    if view == "statement":
        screen, panel = sitting.screens.statement(viewer), Markup()
    elif viewer != TABLE:
        screen, panel = sitting.screens.now(viewer, task(sitting, viewer)), action_bar(sitting, viewer)
    elif sitting.replaying:
        fate = next(listings(sitting.history, sitting.replaying.number))
        screen, panel = sitting.screens.past(sitting.replaying, fate), Markup()
    else:
        screen, panel = sitting.screens.now(TABLE), seat_requests(sitting, address)
    screen = replace(screen, sections=tuple(_with_questions(one, sitting, viewer) for one in screen.sections))
    return Page(
        game=sitting.links.key,
        seal=sitting.history.now.seal,
        screen=screen,
        panel=panel,
        pad_version=pad_version(sitting, viewer),
        is_seated=viewer in sitting.state.names,
        may_send=sitting.queue.may_send(viewer),
        seconds_left=sitting.timer.seconds_left(),
    )


def _with_questions(section: View, sitting: Sitting, viewer: str) -> View:
    """A statement shows the host's answers, and has no "?" buttons on a phone that only watches."""
    if not isinstance(section, Statement):
        return section
    statement = with_answers(section, sitting, viewer)
    return statement if sitting.queue.may_send(viewer) else statement.without_questions()


class Frames:
    """Remembers what one open page has. `remembered` is the last seal that its phone trusts."""

    def __init__(self, sitting: Sitting, view: str, address: str, shown: str, remembered: str) -> None:
        self._sitting, self._view, self._address, self._remembered = sitting, view, address, remembered
        version, *marks = (shown or VERSION).split(".")
        self._has_other_scripts, self._marks = version != VERSION, dict(enumerate(marks))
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
        panel = str(page.panel) if self._is_new(0, _mark(page.panel)) else None
        sections = [self._changes(place, section) for place, section in enumerate(page.screen.sections, 1)]
        self._sections = dict(enumerate(page.screen.sections, 1))
        self._marks = {place: self._marks[place] for place in range(len(sections) + 1)}
        frame = {
            "seal": page.seal,
            "finished": page.screen.finished,
            "sections": sections,
            "panel": panel,
            "pad_version": page.pad_version,
            "is_seated": page.is_seated,
            "may_send": page.may_send,
            "shown": ".".join((VERSION, *self._marks.values())),
            "timer": page.seconds_left,
            "game": "" if self._has_other_scripts else page.game,  # A page of any other game reloads.
            **more,
        }
        return b"data: %s\n\n" % json.encode(frame)

    def _changes(self, place: int, section: View) -> str | list[str | int] | None:
        """Most of a statement stays, so it goes as a list: each line's HTML, or the place where the page has it."""
        old = self._sections.get(place)
        if old == section or not self._is_new(place, _mark_of(section)):
            return None
        if isinstance(section, Statement) and isinstance(old, Statement) and section.is_headed_as(old):
            places = {line: at for at, line in enumerate(old.lines)}
            return [places[line] if line in places else str(html(line)) for line in section.lines]
        return str(html(section))

    def _is_new(self, place: int, mark: str) -> bool:
        had, self._marks[place] = self._marks.get(place), mark
        return had != mark

    def _has_lost_the_seal(self) -> bool:
        try:
            return not self._sitting.history.contains(self._remembered)
        except Refusal:
            return False  # The phone remembers nothing yet.


@lru_cache(maxsize=1024)
def _mark_of(view: View) -> str:
    """A statement's comes from its lines, so that it need not be drawn whole."""
    if isinstance(view, Statement):
        return _mark(f"{view.title} {view.takes_questions} {' '.join(map(_mark_of, view.lines))}")
    return _mark(html(view))


def _mark(piece: str) -> str:
    return f"{crc32(piece.encode()):x}"
