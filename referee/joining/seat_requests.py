"""Joining by one code for the whole room: who may pick which seat, and who is asking for one."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from hmac import compare_digest
from secrets import choice, token_urlsafe
from time import monotonic

from msgspec import Struct, field
from msgspec.structs import replace

from referee.core import autoplay
from referee.core.entries import Join
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import fold, quoted
from referee.core.views import Block, Document, Text
from referee.joining.links import Links
from referee.joining.play import closes_joining, has_begun
from referee.joining.presence import Presence
from referee.joining.rates import Rate
from referee.language.grammar import Verb
from referee.language.names import plain_letters
from referee.language.shared import checked_name
from referee.language.splitting import clean
from referee.record.history import Moment
from referee.record.judge import judge
from referee.table.table import Table
from referee.views.narration import narrate

_LETTERS = "ACDEFGHJKMNPQRTUVWXY34679"  # None is mistaken for another on a far screen.
CODE_LENGTH = 6
# The QR code holds a longer secret, and is never held up.
WRONG_CODES_A_MINUTE = 10  # For one browser.
WRONG_CODES_FROM_AN_ADDRESS = 200  # In a minute too. A school's router can give a whole room one address.
MOST_ASKING = 60
_SECONDS_TO_ARRIVE = 5  # From being given a seat to having its page open.


class Newcomer(Struct, eq=False):
    """A browser that waits for the host's word."""

    name: str
    seat: str = ""  # The player whom they say they are. Empty if they ask for a new seat.
    arrived: float = field(default_factory=monotonic)
    token: str = ""  # Of the link that they were given, and never of a later one.
    refusal: str = ""

    @property
    def is_waiting(self) -> bool:
        return not (self.token or self.refusal)

    def asks(self, then: str = "") -> str:
        return f"A phone asks for {self.name}'s seat{then}." if self.seat else f"{self.name} asks to join{then}."


class SeatRequests:
    def __init__(self, table: Table, links: Links, verbs: Callable[[], Sequence[Verb[State]]]) -> None:
        """No newcomer may be called as one of the `verbs`."""
        self._table, self._links, self._verbs = table, links, verbs
        self.presence = Presence(table, links, partial(self._turn_away_from, "Another phone is connected to it."))
        table.on_saved.append(self._close_if_play_starts)
        links.on_ended.append(partial(self._turn_away_from, "The host has a new code for it."))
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
        if self.code and any(map(closes_joining, saved)):
            self.close()
            if self.missing() or self.asking():
                self._table.news.add([Text(f"Joining has closed. {self.count()} `qr join` opens it again.", "loud")])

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

    def people(self) -> list[str]:
        """The players who may want a phone: all but those whose seats the referee plays."""
        return autoplay.people(self._table.state)

    def missing(self) -> dict[str, str]:
        """The name of each player whose seat can be tapped, by id. Before play, a phone that has come may sleep."""
        state = self._table.state
        here = self.presence.connected() if has_begun(self._table.history) else self.presence.have_come()
        return {player: state.name(player) for player in self.people() if player not in here}

    def count(self) -> str:
        seated, missing = len(self.people()), len(self.missing())
        if not seated:
            return "Nobody is in yet."
        return f"{seated - missing} of {seated} {'is' if seated - missing == 1 else 'are'} in."

    def ask_for_seat(self, player: str, visitor: str) -> Newcomer:
        """Before play, a seat that has never had a phone is given at once. Any other waits for the host."""
        with self._table.writing():
            if earlier := self._request_that_holds(visitor):
                return earlier
            self._require_room()
            if not (name := self.missing().get(player)):
                raise Refusal("That seat is taken. If it is yours, ask the host.")
            newcomer = Newcomer(name, player)
            if has_begun(self._table.history) or player in self._links.claimed():
                self._tell_of(newcomer)
            else:
                self._give(newcomer, self._links.token(player))
                self._table.news.add([Text(f"{name} is in.")], on_the_panel=True)
            self._newcomers[visitor] = newcomer
            return newcomer

    def ask_to_join(self, typed: str, visitor: str) -> Newcomer:
        """Typing a name that is on the list is the same as tapping it."""
        table = self._table
        with table.writing():
            if earlier := self._request_that_holds(visitor):
                return earlier
            self._require_room()
            name = checked_name(" ".join(clean(typed).replace('"', "'").split()), self._verbs())
            alike = [seated for seated in table.state.names.values() if plain_letters(seated) == plain_letters(name)]
            name = alike[0] if len(alike) == 1 else name
            if listed := [player for player, seated in self.missing().items() if fold(seated) == fold(name)]:
                return self.ask_for_seat(listed[0], visitor)
            if any(fold(table.state.name(player)) == fold(name) for player in self.people()):
                instead = f'If it is yours, ask the host. Another {name}? Add an initial: "{name} B".'
                raise Refusal(f"{name}'s seat has a phone already.", instead=instead, for_anyone=True)
            if any(fold(other.name) == fold(name) for other in self.asking()):
                raise Refusal(
                    f"Someone called {name} is already waiting to join.", instead="Add an initial.", for_anyone=True
                )
            table.game.decide(table.state, Join(name))
            self._newcomers[visitor] = newcomer = Newcomer(name)
            self._tell_of(newcomer)
            return newcomer

    def newcomer(self, visitor: str) -> Newcomer | None:
        """A copy, so that a request is never seen half-way through being granted."""
        with self._table.writing():
            return replace(found) if (found := self._newcomers.get(visitor)) else None

    def withdraw(self, visitor: str) -> None:
        """For someone who tapped the wrong name."""
        with self._table.writing():
            if (newcomer := self.newcomer(visitor)) and newcomer.is_waiting:
                del self._newcomers[visitor]
                self._table.changed()

    def asking(self) -> list[Newcomer]:
        """In order of arrival."""
        waiting = [one for one in list(self._newcomers.values()) if one.is_waiting]
        return sorted(waiting, key=lambda one: one.arrived)

    def disputed(self) -> dict[str, str]:
        """The name of each player whose seat more than one phone asks for, by id."""
        seats = Counter(one.seat for one in self.asking())
        return {one.seat: one.name for one in self.asking() if one.seat and seats[one.seat] > 1}

    def seat(self, newcomers: Sequence[Newcomer]) -> list[Block]:
        """Lets them in at the host's word, and says what came of it."""
        told: list[Block] = []
        disputed, back = self.disputed(), []
        for newcomer in newcomers:
            if newcomer.seat in disputed or newcomer not in self.asking():
                continue
            try:
                if newcomer.seat:
                    self._hand_over(newcomer)
                    back.append(newcomer.name)
                else:
                    told += self._join(newcomer)
            except Refusal as refusal:
                self.turn_away([newcomer], refusal.reason)
                told.append(Text(f"{newcomer.name} cannot join. {refusal.reason}", "bad"))
        if back:
            told.append(Text(f"Let in: {', '.join(back)}."))
        return told + [_dispute(name) for seat, name in disputed.items() if any(one.seat == seat for one in newcomers)]

    def turn_away(self, newcomers: Sequence[Newcomer], reason: str) -> None:
        for newcomer in newcomers:
            newcomer.refusal = reason or "The host did not accept that name."
            self._table.changed()

    def _request_that_holds(self, visitor: str) -> Newcomer | None:
        """After a double tap, the browser never sees the first answer."""
        earlier = self.newcomer(visitor)
        is_seated = earlier and self._links.viewer(earlier.token) in self._table.state.names
        return earlier if earlier and (earlier.is_waiting or is_seated) else None

    def _require_room(self) -> None:
        if not self.code:
            raise Refusal("Joining has closed. Ask the host.")
        if len(self.asking()) >= MOST_ASKING:
            raise Refusal("Too many are waiting to join. Ask the host.")

    def _tell_of(self, newcomer: Newcomer) -> None:
        self._table.changed()
        if newcomer.seat and any(other.seat == newcomer.seat for other in self.asking()):
            self._table.news.add([_dispute(newcomer.name)])
        else:
            self._table.news.add([Text(newcomer.asks(", and waits for `accept`"))], on_the_panel=True)

    def _hand_over(self, newcomer: Newcomer) -> None:
        if newcomer.seat not in self._table.state.playing:
            raise Refusal("That player is no longer in the game.")
        self._give(newcomer, self._links.token(newcomer.seat, renew=True))

    def _join(self, newcomer: Newcomer) -> Document:
        table = self._table
        moment = judge(table.history, Join(newcomer.name), "accept")
        table.save([moment])
        self._give(newcomer, self._links.token(moment.state.playing[-1]))
        return narrate(table.history, moment)

    def _give(self, newcomer: Newcomer, token: str) -> None:
        newcomer.token, newcomer.refusal = token, ""
        self.presence.saw(token, _SECONDS_TO_ARRIVE)

    def _turn_away_from(self, why: str, seat: str) -> None:
        """Or a later `accept`, meant for tickets, would give the seat away."""
        self.turn_away([one for one in self.asking() if one.seat == seat], f"That seat is taken. {why}")


def _dispute(name: str) -> Text:
    advice = f"`qr {quoted(name)} new` shows a code for the right one."
    return Text(f"More than one phone asks for {name}'s seat, so `accept` takes neither. {advice}", "loud")
