"""The `qr` verb: hands out links, and says who has arrived."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from referee.audit.screens import TABLE
from referee.console import qr
from referee.core.rules import Refusal
from referee.core.views import Block, Document, Grid, Text
from referee.language.grammar import Question, Scene, Verb, always
from referee.language.words import Words
from referee.record.folder import data_folder
from referee.table import Table

WHAT_TO_CHECK = "Same Wi-Fi as this computer? Firewall letting it in? If not, try a hotspot, or `qr address`."


class Mirror(Protocol):
    notice: str
    on_change: Callable[[], None]

    @property
    def address(self) -> str | None: ...
    def link(self, viewer: str, renew: bool = False) -> str: ...
    def connected(self) -> set[str]: ...
    def addresses(self) -> list[tuple[str, str]]: ...
    def move(self, host: str) -> None: ...
    def resume(self) -> None: ...
    def close(self) -> None: ...


class Phones:
    def __init__(self, table: Table, mirror: Mirror) -> None:
        self._table, self.mirror = table, mirror
        self.queue: list[str] = []  # Whose code is on the screen, and who comes next.
        self._big = False

    def name(self, viewer: str) -> str:
        return "the table screen" if viewer == TABLE else str(self._table.state.name(viewer))

    def status(self) -> list[str]:
        if not self.mirror.address:
            return [self.mirror.notice] * bool(self.mirror.notice)
        connected = self.mirror.connected()
        names = [self.name(viewer) for viewer in (*self._table.state.names, TABLE) if viewer in connected]
        return (
            ["Phones:", *names]
            if names
            else [f"No phone is connected. {self.mirror.notice or '`help qr` says what to check.'}"]
        )

    def code(self, big: bool | None = None, renew: bool = False) -> list[Block]:
        """The code of whoever is first in the queue."""
        self._big = self._big if big is None else big
        try:
            link = self.mirror.link(self.queue[0], renew)
        except Refusal:
            self.queue = []
            raise
        notice = [Text(self.mirror.notice, "loud")] * bool(self.mirror.notice)
        return [*qr.drawing(link, self._big), Text(f"For {self.name(self.queue[0])}: {link}", "title"), *notice]

    def read(self, words: Words, scene: Scene[Any]) -> Question:
        if words.take("sheet"):
            return Question(self._sheet, "writes a page of everyone's codes, to print and cut up")
        if words.take("address"):
            return Question(partial(self._address, words.text("an address", 40) if not words.done else ""))
        renew, big = words.take_last("new"), words.take_last("big")
        renew = renew or words.take_last("new")
        if words.take("table"):
            viewers = [TABLE]
        elif words.done and words.offers is None and not renew:
            viewers = list(scene.state.playing)
        else:
            words.usage = "For example: qr ann, qr ann new, qr table"
            viewers = [scene.player(words)]
        words.take("big", "new")
        about = "makes a new link; the old one stops working" if renew else "shows a code to scan"
        return Question(partial(self._show, viewers, big, renew, scene.at_terminal), about)

    def _show(self, viewers: list[str], big: bool, renew: bool, one_by_one: bool) -> Document:
        blocks: list[Block] = []
        self.queue = [viewer for viewer in viewers if viewer not in self.mirror.connected()] or viewers
        while self.queue:
            blocks += self.code(big, renew)
            if one_by_one:
                break
            self.queue.pop(0)
        return blocks

    def _sheet(self) -> Document:
        from referee.audit.markup import code_sheet

        links = {viewer: self.mirror.link(viewer) for viewer in (*self._table.state.playing, TABLE)}
        path = data_folder("sheets") / f"{self._table.path.stem}.html"
        try:
            path.touch(mode=0o600)
            codes = [(self.name(viewer), link, qr.modules(link)) for viewer, link in links.items()]
            path.write_text(code_sheet(self._table.game.title, codes), encoding="utf-8")
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
        return [Text("Open this in a browser, print it, and cut it up. Each code is private:"), Text(path.as_uri())]

    def _address(self, host: str) -> Document:
        if host:
            self.mirror.move(host)
            return [Text(f"Phones now use {self.mirror.address}. `qr` shows the new codes.")]
        now = f"In use: {self.mirror.address}. " if self.mirror.address else ""
        note = f"{now}`qr address` and one of these chooses it."
        return [Grid("This computer's addresses, likeliest first", (), tuple(self.mirror.addresses()), "<<", note)]


def _quit() -> Document:
    raise EOFError


def console_verbs(read_qr: Callable[[Words, Scene[Any]], Question]) -> tuple[Verb[Any], ...]:
    examples = ("qr", "qr ann", "qr ann big", "qr ann new", "qr table", "qr sheet", "qr address")
    return (
        Verb(
            "qr",
            read_qr,
            "put each player's holdings on their phone",
            examples,
            always,
            note=f"If no phone arrives: {WHAT_TO_CHECK}",
        ),
        Verb(
            "quit",
            lambda words, scene: Question(_quit, "leaves; all is saved"),
            "leave; all is saved",
            ("quit",),
            always,
            also=("exit",),
            alone=("q",),
        ),
    )


RESERVED = console_verbs(lambda words, scene: Question(list))
"""The console's verbs, for keeping them out of the players' names before there is a table."""
