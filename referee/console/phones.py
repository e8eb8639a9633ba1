"""The `qr` verb: shows the codes, and says who has arrived."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Protocol

from referee.console import qr
from referee.core.rules import Refusal
from referee.core.state import TABLE, State
from referee.core.views import Block, Document, Grid, Text
from referee.language.grammar import ParseContext, Query
from referee.language.words import Words
from referee.papers.files import Permission, write_exports
from referee.record.errors import FileTrouble
from referee.record.folder import data_folder
from referee.views.qr_code import modules
from referee.views.standings import game_and_title

if TYPE_CHECKING:  # The first question of set-up does not wait for the features.
    from referee.sitting.sitting import Sitting
    from referee.tickets.kinds import Ticket

WHAT_TO_CHECK = "Same Wi-Fi as this computer? Firewall letting it in? If not, try a hotspot, or `qr address`."
ROOM = "room"  # In the queue, the one code for everyone.
_NAMES_ON_THE_PANEL = 8


class Mirror(Protocol):
    origin: str
    notice: str

    def link(self, viewer: str, renew: bool = False) -> str: ...
    def join_link(self) -> str: ...
    def local_table_link(self) -> str: ...
    def addresses(self) -> list[tuple[str, str]]: ...
    def move(self, host: str) -> None: ...
    def resume(self) -> None: ...
    def close(self) -> None: ...


class Phones:
    def __init__(self, sitting: Sitting, mirror: Mirror) -> None:
        self._sitting, self.mirror = sitting, mirror
        self._queue: list[str] = []  # Whose code is on the screen, and who comes next.
        self._big = False
        # These three are as they were when the latest code was shown.
        self._connected_before: set[str] = set()
        self._seats_were_free = False
        self._tickets_before: list[Ticket] = []
        self.codes_shown = 0

    @property
    def showing(self) -> str | None:
        """Whose code is on the screen."""
        return self._queue[0] if self._queue else None

    def name(self, viewer: str) -> str:
        return {TABLE: "the table screen", ROOM: "everyone"}.get(viewer) or self._sitting.state.name(viewer)

    def _connected(self) -> set[str]:
        return self._sitting.seat_requests.presence.connected()

    def _address_to_type(self) -> str:
        return self.mirror.origin.removeprefix("http://")

    def newly_connected(self) -> set[str]:
        """Since the latest code was shown."""
        return self._connected() - self._connected_before

    def has_arrived(self) -> bool:
        """Whether the code on the screen has done its work."""
        if self.showing == ROOM:  # Play can begin on the phones, and the host must then see it.
            has_new_ticket = any(ticket not in self._tickets_before for ticket in self._sitting.queue.waiting())
            return self._everyone_is_in() or not self._sitting.seat_requests.code or has_new_ticket
        return self.showing in self.newly_connected()

    def _everyone_is_in(self) -> bool:
        """A class that types its own names is never known to be complete."""
        seat_requests = self._sitting.seat_requests
        return self._seats_were_free and not seat_requests.missing() and not seat_requests.asking()

    def stop_showing(self) -> None:
        self._queue = []

    def next_code(self) -> list[Block]:
        welcome: list[Block] = []
        if self.showing == ROOM and self._everyone_is_in():
            welcome.append(Text("Everyone is in.", "loud"))
        elif self._queue[0] in self.newly_connected():
            welcome.append(Text(f"Connected: {self.name(self._queue[0])}.", "loud"))
        self._queue = self._queue[1:]
        return [*welcome, *self._code()] if self._queue else welcome

    def same_code(self) -> list[Block]:
        """For when other words have pushed it off the screen."""
        return [] if self.has_arrived() else self._code()

    def larger_code(self) -> list[Block]:
        self._big = True
        return self._code()

    def status(self) -> list[str]:
        if not self.mirror.origin:
            return [self.mirror.notice] if self.mirror.notice else []
        if self._sitting.seat_requests.code or self._sitting.seat_requests.asking():
            return self._joining()
        state, connected = self._sitting.state, self._connected()
        names = [self.name(viewer) for viewer in (*state.names, TABLE) if viewer in connected]
        if not names:
            return [f"No phone is connected. {self.mirror.notice or '`help qr` says what to check.'}"]
        if len(names) <= _NAMES_ON_THE_PANEL:
            return ["Phones:", *names]
        people = self._sitting.seat_requests.people()
        absent = [state.name(player) for player in people if player not in connected]
        count = f"Phones: {len(people) - len(absent)} of {len(people)}."
        return [count, "Not connected:", *absent] if absent else [count]

    def _joining(self) -> list[str]:
        seat_requests = self._sitting.seat_requests
        disputed, asked_for = seat_requests.disputed(), {one.seat for one in seat_requests.asking()}
        missing = [name for player, name in seat_requests.missing().items() if player not in asked_for]
        phrases = [seat_requests.count()]
        if disputed:
            phrases += ["Asked for twice:", *disputed.values()]
        # Newest first, so that each name is shown as it comes, however short the panel is.
        if asking := [one.name for one in reversed(seat_requests.asking()) if one.seat not in disputed]:
            phrases += [f"`accept` seats {len(asking)} more:", *asking]
        return [*phrases, "Missing:", *missing] if missing else phrases

    def read(self, words: Words, context: ParseContext[State]) -> Query:
        if words.take("sheet"):
            permission = Permission(bool(words.skip("force", "--force")), context.conversation)
            return Query(partial(self._sheet, permission), "writes a page of everyone's codes, to print and cut up")
        if words.take("address"):
            return Query(partial(self._address, words.text("an address", 40) if not words.done else ""))
        renew, big = words.take_last("new"), words.take_last("big")
        renew = renew or words.take_last("new")
        about = "makes a new link; the old one stops working" if renew else "shows a code to scan"
        if words.take("join"):
            if words.take("off") or words.skip("close", "stop", "done"):
                return Query(self._close_joining, "closes joining")
            viewers, about = [ROOM], "shows one code for the whole room"
        elif words.take("table"):
            viewers = [TABLE]
        elif words.ended and not renew:
            viewers = self._sitting.seat_requests.people() or [ROOM]
        else:
            words.usage = "For example: qr join, qr ann, qr ann new, qr table"
            viewers = [context.player(words)]
        words.take("big", "new")
        return Query(partial(self._show, viewers, big, renew, context.at_terminal), about)

    def _show(self, viewers: list[str], big: bool, renew: bool, one_by_one: bool) -> Document:
        self._queue, self._big = [viewer for viewer in viewers if viewer not in self._connected()] or viewers, big
        blocks = self._code(renew)
        while self._queue and not one_by_one:
            blocks += self.next_code()
        return blocks

    def _code(self, renew: bool = False) -> list[Block]:
        viewer, seat_requests = self._queue[0], self._sitting.seat_requests
        try:
            if viewer == ROOM:
                if renew:
                    seat_requests.close()
                link = self.mirror.join_link()
                captions = [Text(f"For everyone: {link}", "title")]
                captions.append(
                    Text(f"Or go to {self._address_to_type()} and type the room code {seat_requests.code}", "title")
                )
            else:
                link = self.mirror.link(viewer, renew)
                captions = [Text(f"For {self.name(viewer)}: {link}", "title")]
                if viewer == TABLE:  # A browser keeps the screen awake only there.
                    captions.append(Text(f"On this computer: {self.mirror.local_table_link()}", "title"))
        except (Refusal, FileTrouble):
            self._queue = []
            raise
        self._connected_before = self._connected()
        self._seats_were_free = bool(seat_requests.missing())
        self._tickets_before = self._sitting.queue.waiting()
        self.codes_shown += 1
        notice = [Text(self.mirror.notice, "loud")] if self.mirror.notice else []
        return [*qr.drawing(link, self._big), *captions, *notice]

    def _close_joining(self) -> Document:
        self._sitting.seat_requests.close()
        return [Text("Joining is closed. `qr join` opens it again, with a new code.")]

    def _sheet(self, permission: Permission) -> Document:
        from referee.papers.documents import code_sheet

        links = {viewer: self.mirror.link(viewer) for viewer in (*self._sitting.seat_requests.people(), TABLE)}
        path = data_folder("sheets") / f"{self._sitting.path.stem}.html"
        codes = [(self.name(viewer), link, modules(link)) for viewer, link in links.items()]
        page = code_sheet(game_and_title(self._sitting.game, self._sitting.state), codes)
        write_exports({path: page.encode()}, "codes", permission, mode=0o600)
        return [Text("Open this in a browser, print it, and cut it up. Each code is private:"), Text(path.as_uri())]

    def _address(self, host: str) -> Document:
        if host:
            self.mirror.move(host)
            return [Text(f"Phones now use {self._address_to_type()}. `qr` shows the new codes.")]
        now = f"In use: {self._address_to_type()}. " if self.mirror.origin else ""
        note = f"{now}`qr address` and one of these chooses it."
        return [Grid("This computer's addresses, likeliest first", (), tuple(self.mirror.addresses()), "<<", note)]
