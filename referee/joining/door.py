"""Joining by one code for the whole room: who may pick which seat, and who is asking for a new one."""

from collections.abc import Callable, Sequence
from hmac import compare_digest
from secrets import choice, token_urlsafe

from msgspec import Struct

from referee.core.entries import Join, Lesson, Note, Redo, Rename, Repair, Roll, Undo
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import fold
from referee.core.views import Block, Text
from referee.joining.links import Links
from referee.joining.rates import Rate
from referee.language.grammar import Verb
from referee.language.shared import checked_name
from referee.language.words import clean
from referee.record.history import Moment
from referee.record.judge import clock, judge
from referee.table.table import Table
from referee.views.narration import narrate

_LETTERS = "ACDEFGHJKMNPQRTUVWXY34679"  # None is mistaken for another on a far screen.
CODE_LENGTH = 6
# The QR code holds a longer secret, and is never held up.
WRONG_CODES_A_MINUTE = 10  # For one browser.
WRONG_CODES_FROM_AN_ADDRESS = 200  # In a minute too. A school's router can give a whole room one address.
MOST_ASKING = 60


class Newcomer(Struct):
    name: str
    player: str = ""  # Once the host has seated them.
    refusal: str = ""
    token: str = ""  # Of the link that they were given, and never of a later one.


class Door:
    def __init__(self, table: Table, links: Links, verbs: Callable[[], Sequence[Verb[State]]]) -> None:
        """No newcomer may be called as one of the `verbs`."""
        self._table, self._links, self._verbs = table, links, verbs
        table.on_saved.append(self._close_if_play_starts)
        self.code = ""  # The short room code. Empty while the door is closed.
        self.secret = ""  # What the QR code's link holds.
        self._wrong_by_browser, self._wrong_by_address = Rate(WRONG_CODES_A_MINUTE), Rate(WRONG_CODES_FROM_AN_ADDRESS)
        self._newcomers: dict[str, Newcomer] = {}  # By the secret that each one's browser holds.

    def open(self) -> None:
        if not self.code:
            self.code, self.secret = "".join(choice(_LETTERS) for _ in range(CODE_LENGTH)), token_urlsafe(16)
            self._table.changed()

    def close(self) -> None:
        self.code = self.secret = ""
        self._table.changed()

    def _close_if_play_starts(self, saved: Sequence[Moment]) -> None:
        """Other players' trades do not shut a latecomer out."""
        for header in (moment.record.header for moment in saved if self.code):
            getting_ready = isinstance(header.entry, Join | Rename | Note | Lesson | Undo | Redo | Repair)
            if isinstance(header.entry, Roll) or not (getting_ready or header.ticket):
                self.close()
                if self.free_seats() or self.asking():
                    late = f"Joining has closed. {self.count()} `qr join` opens it again."
                    self._table.news.add([Text(late, "loud")])
                return

    def admits(self, secret: str) -> bool:
        return bool(self.secret) and compare_digest(secret.encode(), self.secret.encode())

    def secret_for(self, code: str, address: str, visitor: str = "") -> str:
        """Trades the room code for the secret. `address` is the browser's own, and `visitor` is its cookie."""
        browser = f"{address} {visitor[:30]}"
        with self._table.writing():
            if self._wrong_by_browser.is_spent(browser) or self._wrong_by_address.is_spent(address):
                raise Refusal("Too many wrong codes. Wait a minute, or scan the QR code.")
            if not self.code or not compare_digest(fold(code[:100]).upper().encode(), self.code.encode()):
                self._wrong_by_browser.count(browser)
                self._wrong_by_address.count(address)
                raise Refusal("That is not the room's code.")
            return self.secret

    def free_seats(self) -> dict[str, str]:
        """The name of each player whose phone has not come yet, by id."""
        state, links = self._table.state, self._links
        return {player: state.name(player) for player in state.playing if not links.is_claimed(player)}

    def count(self) -> str:
        seated, missing = len(self._table.state.playing), len(self.free_seats())
        if not seated:
            return "Nobody is in yet."
        return f"{seated - missing} of {seated} {'is' if seated - missing == 1 else 'are'} in."

    def take_seat(self, player: str) -> str:
        """Gives the token of that player's own link, once."""
        with self._table.writing():
            if not self.code or player not in self.free_seats():
                raise Refusal("That seat is taken. If it is yours, ask the host.")
            token = self._links.token(player)
            self._links.claim(player)
            self._table.changed()
            self._table.news.add([Text(f"{self._table.state.name(player)} is in.")], on_the_panel=True)
            return token

    def ask_for_a_seat(self, typed: str) -> str:
        """Gives the secret by which `newcomer` later says what the host decided."""
        table = self._table
        with table.writing():
            if not self.code:
                raise Refusal("Joining has closed. Ask the host.")
            if len(self.asking()) >= MOST_ASKING:
                raise Refusal("Too many are waiting to join. Ask the host.")
            name = checked_name(" ".join(clean(typed).replace('"', "'").split()), self._verbs())
            if any(fold(other.name) == fold(name) for other in self.asking()):
                raise Refusal(
                    f"Someone called {name} is already waiting to join.", instead="Add an initial.", for_anyone=True
                )
            table.game.decide(table.state, Join(name))
            self._newcomers[secret := token_urlsafe(16)] = Newcomer(name)
            table.changed()
            table.news.add([Text(f"{name} asks to join, and waits for `accept`.")], on_the_panel=True)
            return secret

    def newcomer(self, secret: str) -> Newcomer | None:
        return self._newcomers.get(secret)

    def asking(self) -> list[Newcomer]:
        return [one for one in list(self._newcomers.values()) if not (one.player or one.refusal)]

    def seat(self, newcomers: Sequence[Newcomer]) -> list[Block]:
        table = self._table
        told: list[Block] = []
        for newcomer in newcomers:
            try:
                moment = table.history.after(judge(table.history, Join(newcomer.name), "accept", clock()))
            except Refusal as refusal:
                self.turn_away([newcomer], refusal.reason)
                told.append(Text(f"{newcomer.name} cannot join. {refusal.reason}", "bad"))
                continue
            table.save([moment])
            player = moment.state.playing[-1]
            newcomer.token = self._links.token(player)
            self._links.claim(player)
            newcomer.player = player
            told += narrate(table.history, moment)
        return told

    def turn_away(self, newcomers: Sequence[Newcomer], reason: str) -> None:
        for newcomer in newcomers:
            newcomer.refusal = reason or "The host did not accept that name."
            self._table.changed()
