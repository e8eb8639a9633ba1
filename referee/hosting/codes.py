"""The `qr` verb, which gives out the codes that phones scan."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from referee.core.state import TABLE, State
from referee.core.views import Attachment, Block, Code, Document, Grid, Text
from referee.language.grammar import ParseContext, Query
from referee.language.words import Words
from referee.papers.files import Permission, write_exports
from referee.record.folder import data_folder
from referee.views.qr_code import modules
from referee.views.standings import game_and_title

if TYPE_CHECKING:  # The first question of set-up does not wait for the features.
    from referee.hosting.pairing import Pairing
    from referee.sitting.sitting import Sitting

WHAT_TO_CHECK = "Same Wi-Fi as this computer? Firewall letting it in? If not, try a hotspot, or `qr address`."
ROOM = "room"  # Stands in place of a viewer, for the one code that everyone scans.
PAIRING = "pairing"  # Stands in place of a viewer, for the code that pairs the host's own phone.

OneByOne = Callable[[list[str], bool, bool], Document]
"""A terminal has room for one code at a time. It is given the viewers, and whether their codes are big and new."""


class Mirror(Protocol):
    origin: str
    notice: str
    pairing: Pairing

    def link(self, viewer: str, renew: bool = False) -> str: ...
    def join_link(self) -> str: ...
    def pairing_link(self) -> str: ...
    def local_table_link(self) -> str: ...
    def addresses(self) -> list[tuple[str, str]]: ...
    def move(self, host: str) -> None: ...
    def attach(self, sitting: Sitting | None) -> None: ...
    def resume(self) -> None: ...
    def close(self) -> None: ...


def viewers_name(state: State, viewer: str) -> str:
    return {TABLE: "the table screen", ROOM: "everyone"}.get(viewer) or state.name(viewer)


def pairing_code(mirror: Mirror, big: bool) -> list[Block]:
    link, advice = mirror.pairing_link(), "Scan it with your own phone, which then shows a number."
    notice = [Text(mirror.notice, "loud")] if mirror.notice else []
    return [
        Code(link, big),
        Text(f"For two minutes: {link}", "title"),
        Text(advice, to_type="`pair NUMBER` pairs it."),
        *notice,
    ]


class Codes:
    def __init__(self, sitting: Sitting, mirror: Mirror, one_by_one: OneByOne | None = None) -> None:
        self._sitting, self._mirror, self._one_by_one = sitting, mirror, one_by_one

    def read(self, words: Words, context: ParseContext[State]) -> Query:
        if words.take("sheet"):
            permission = Permission(bool(words.skip("force", "--force")), context.conversation, "force")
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
        return Query(partial(self.show, viewers, bool(big), bool(renew)), about)

    def code(self, viewer: str, big: bool, renew: bool = False) -> list[Block]:
        mirror, seat_requests = self._mirror, self._sitting.seat_requests
        if viewer == PAIRING:
            return pairing_code(mirror, big)
        if viewer == ROOM and renew:
            seat_requests.close()
        link = mirror.join_link() if viewer == ROOM else mirror.link(viewer, renew)
        captions = [f"For {viewers_name(self._sitting.state, viewer)}: {link}"]
        if viewer == ROOM:
            captions.append(f"Or go to {self._address_to_type()} and type the room code {seat_requests.code}")
        elif viewer == TABLE:  # A browser keeps the screen awake only at this address.
            captions.append(f"On this computer: {mirror.local_table_link()}")
        notice = [Text(mirror.notice, "loud")] if mirror.notice else []
        return [Code(link, big), *(Text(caption, "title") for caption in captions), *notice]

    def show(self, viewers: list[str], big: bool, renew: bool) -> Document:
        request, connected = self._sitting.request, self._sitting.seat_requests.presence.connected()
        viewers = [viewer for viewer in viewers if viewer not in connected] or viewers
        if self._one_by_one and request.conversation and not request.client.is_a_page:
            return self._one_by_one(viewers, big, renew)
        return [block for viewer in viewers for block in self.code(viewer, big, renew)]

    def _address_to_type(self) -> str:
        return self._mirror.origin.removeprefix("http://")

    def _close_joining(self) -> Document:
        self._sitting.seat_requests.close()
        return [Text("Joining is closed.", to_type="`qr join` opens it again, with a new code.")]

    def _sheet(self, permission: Permission) -> Document:
        from referee.papers.documents import code_sheet

        sitting = self._sitting
        links = {viewer: self._mirror.link(viewer) for viewer in (*sitting.seat_requests.people(), TABLE)}
        codes = [(viewers_name(sitting.state, viewer), link, modules(link)) for viewer, link in links.items()]
        page = code_sheet(game_and_title(sitting.game, sitting.state), codes).encode()
        advice = Text("Open this in a browser, print it, and cut it up. Each code is private:")
        if sitting.request.client.is_a_page:
            return [advice, Attachment(f"{sitting.path.stem}-codes.html", page)]
        path = data_folder("sheets") / f"{sitting.path.stem}.html"
        write_exports({path: page}, "codes", permission, mode=0o600)
        return [advice, Text(path.as_uri())]

    def _address(self, host: str) -> Document:
        if host:
            self._mirror.move(host)
            return [Text(f"Phones now use {self._address_to_type()}.", to_type="`qr` shows the new codes.")]
        now = f"In use: {self._address_to_type()}. " if self._mirror.origin else ""
        note = f"{now}`qr address` and one of these chooses it."
        return [Grid("This computer's addresses, likeliest first", (), tuple(self._mirror.addresses()), "<<", note)]
