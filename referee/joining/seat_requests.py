"""Joining by the room's code: which seats can be asked for, who is asking, and how the host lets them in."""

from collections import Counter
from collections.abc import Callable, Sequence
from time import monotonic

from msgspec.structs import replace

from referee.core import autoplay
from referee.core.entries import Join
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import fold
from referee.core.views import Block, Document, Text
from referee.joining.links import Links
from referee.joining.newcomer import Newcomer, asked_for_twice, waits
from referee.joining.presence import Presence
from referee.joining.room_code import RoomCode
from referee.joining.start_of_play import closes_joining, has_begun
from referee.language.grammar import Verb
from referee.language.names import plain_letters
from referee.language.shared import checked_name
from referee.language.splitting import clean
from referee.record.history import Moment
from referee.record.judge import judge
from referee.table.table import Table
from referee.views.narration import narrate

MOST_ASKING = 60
_SECONDS_TO_ARRIVE = 5  # The time that a browser is allowed between being given a seat and having its page open.
_IF_TAKEN = "If it is yours, ask the host. To share it, ask your team-mate to tap Add a device."


def humans(state: State) -> list[str]:
    """The players whom the referee does not play, and who have not left. Bankrupts are among them."""
    return [player for player in state.names if player not in state.autoplay and state.out.get(player) != "left"]


class SeatRequests:
    """A visitor is the secret in a browser's cookie, by which that browser is known before it has a seat."""

    def __init__(self, table: Table, links: Links, verbs: Callable[[], Sequence[Verb[State]]]) -> None:
        """`verbs` gives the words that no newcomer may take as a name."""
        self._table, self._links, self._verbs = table, links, verbs
        self._newcomers: dict[str, Newcomer] = {}  # By visitor.
        self.room_code = RoomCode()
        self.presence = Presence(table, links, lambda seat: self._take_away(seat, "Another phone is connected to it."))
        links.on_ended.append(lambda seat: self._take_away(seat, "The host has a new code for it."))
        table.on_saved.append(self._close_if_play_starts)

    @property
    def code(self) -> str:
        """The room code, as it is typed. Empty while joining is closed."""
        return self.room_code.letters

    @property
    def secret(self) -> str:
        return self.room_code.secret

    def open(self) -> None:
        if not self.code:
            self.room_code.make()
            self._table.changed()

    def close(self) -> None:
        self.room_code.end()
        self._table.changed()

    def people(self) -> list[str]:
        """The players who may want a phone: all but those whose seats the referee plays."""
        return autoplay.people(self._table.state)

    def missing(self) -> dict[str, str]:
        """The name of each person in play who has no phone on their seat, by id."""
        people = self.people()
        return {player: name for player, name in self.free_seats().items() if player in people}

    def free_seats(self) -> dict[str, str]:
        """The name of each player whose seat can be asked for, by id. A bankrupt may still follow the game."""
        state, taken = self._table.state, self.presence.connected()
        if not has_begun(self._table.history):  # Phones go to sleep while the rest of the room joins.
            taken |= self.presence.have_come() - self.presence.stepped_away
        return {player: state.name(player) for player in humans(state) if player not in taken}

    def count(self) -> str:
        seated, missing = len(self.people()), len(self.missing())
        if not seated:
            return "Nobody is in yet."
        return f"{seated - missing} of {seated} {'is' if seated - missing == 1 else 'are'} in."

    def ask_for_seat(self, player: str, visitor: str) -> Newcomer:
        """Before play, a seat that has never had a phone is given at once. Any other waits for the host."""
        with self._table.writing():
            if earlier := self._same_request(visitor):
                return earlier
            self._require_open()
            name = self.free_seats().get(player)
            if not name:
                raise Refusal(f"That seat is taken. {_IF_TAKEN}")
            if has_begun(self._table.history) or player in self._links.claimed():
                return self._queue_for_seat(player, visitor)
            newcomer = self._newcomers[visitor] = Newcomer(name, player)
            self._give(newcomer, self._links.token(player))
            self._table.news.add([Text(f"{name} is in.")], on_the_panel=True)
            return newcomer

    def ask_to_return(self, player: str, visitor: str) -> Newcomer:
        """For a browser that has had this seat before, and may be in other hands now. Joining need not be open."""
        with self._table.writing():
            if player in self.presence.connected():
                raise Refusal(f"That seat is open on another tab or device. {_IF_TAKEN}")
            return self._queue_for_seat(player, visitor)

    def ask_to_join(self, typed: str, visitor: str) -> Newcomer:
        """Typing a name that is on the list is the same as tapping it."""
        table = self._table
        with table.writing():
            if earlier := self._same_request(visitor):
                return earlier
            self._require_open()
            name = self._name_meant_by(typed)
            for player, listed in self.free_seats().items():
                if fold(listed) == fold(name):
                    return self.ask_for_seat(player, visitor)
            if any(fold(table.state.name(player)) == fold(name) for player in self.people()):
                instead = f'{_IF_TAKEN} Another {name}? Add an initial: "{name} B".'
                raise Refusal(f"{name}'s seat has a phone already.", instead=instead, for_anyone=True)
            if any(fold(other.name) == fold(name) for other in self.asking()):
                reason = f"Someone called {name} is already waiting to join."
                raise Refusal(reason, instead="Add an initial.", for_anyone=True)
            table.game.decide(table.state, Join(name))  # If the rules would refuse the joining, they do so now.
            return self._queue(Newcomer(name), visitor)

    def newcomer(self, visitor: str) -> Newcomer | None:
        """Gives a copy, so that another thread never sees a request half-way through being granted."""
        with self._table.writing():
            found = self._newcomers.get(visitor)
            return replace(found) if found else None

    def withdraw(self, visitor: str) -> None:
        """Forgets a browser's request, since it tapped the wrong name or has changed hands."""
        with self._table.writing():
            if self._newcomers.pop(visitor, None):
                self._table.changed()

    def asking(self) -> list[Newcomer]:
        """Those who wait for the host, in order of arrival."""
        waiting = [one for one in list(self._newcomers.values()) if one.is_waiting]
        return sorted(waiting, key=lambda one: one.arrived)

    def disputed(self) -> dict[str, str]:
        """The name of each player whose seat more than one phone asks for, by id."""
        seats = Counter(one.seat for one in self.asking())
        return {one.seat: one.name for one in self.asking() if one.seat and seats[one.seat] > 1}

    def seat(self, newcomers: Sequence[Newcomer]) -> list[Block]:
        """Lets in those whom the host has accepted, and says what came of it."""
        told: list[Block] = []
        disputed, let_in = self.disputed(), []
        for newcomer in newcomers:
            if newcomer.seat in disputed or newcomer not in self.asking():
                continue
            try:
                if newcomer.seat:
                    self._hand_over(newcomer)
                    let_in.append(newcomer.name)
                else:
                    told += self._join(newcomer)
            except Refusal as refusal:
                self.turn_away([newcomer], refusal.reason)
                told.append(Text(f"{newcomer.name} cannot join. {refusal.reason}", "bad"))
        if let_in:
            told.append(Text(f"Let in: {', '.join(let_in)}."))
        asked_for = {newcomer.seat for newcomer in newcomers}
        return told + [asked_for_twice(name) for seat, name in disputed.items() if seat in asked_for]

    def turn_away(self, newcomers: Sequence[Newcomer], reason: str) -> None:
        for newcomer in newcomers:
            newcomer.refusal = reason or "The host did not accept that name."
            self._table.changed()

    def _close_if_play_starts(self, saved: Sequence[Moment]) -> None:
        if self.code and any(map(closes_joining, saved)):
            self.close()
            if self.missing() or self.asking():
                closed = Text(f"Joining has closed. {self.count()}", "loud", to_type="`qr join` opens it again.")
                self._table.news.add([closed])

    def _name_meant_by(self, typed: str) -> str:
        """A listed name may be typed without its accents."""
        name = checked_name(" ".join(clean(typed).replace('"', "'").split()), self._verbs())
        alike = [listed for listed in self._table.state.names.values() if plain_letters(listed) == plain_letters(name)]
        return alike[0] if len(alike) == 1 else name

    def _same_request(self, visitor: str) -> Newcomer | None:
        """A double tap sends a request twice, and the browser sees only the second answer."""
        earlier = self.newcomer(visitor)
        if not earlier or earlier.is_waiting:
            return earlier
        is_seated = self._links.viewer(earlier.token) in self._table.state.names
        return earlier if is_seated and monotonic() < earlier.arrived + _SECONDS_TO_ARRIVE else None

    def _require_open(self) -> None:
        if not self.code:
            raise Refusal("Joining has closed. Ask the host.")

    def _queue_for_seat(self, player: str, visitor: str) -> Newcomer:
        was_in_use = player in self.presence.have_come()
        return self._queue(Newcomer(self._table.state.name(player), player, must_be_named=was_in_use), visitor)

    def _queue(self, newcomer: Newcomer, visitor: str) -> Newcomer:
        if len(self.asking()) >= MOST_ASKING:
            raise Refusal("Too many are waiting to join. Ask the host.")
        self._newcomers[visitor] = newcomer
        if newcomer.seat in self.disputed():
            self._table.news.add([asked_for_twice(newcomer.name)])
        else:
            self._table.news.add([waits(newcomer)], on_the_panel=not newcomer.must_be_named)
        self._table.changed()
        return newcomer

    def _hand_over(self, newcomer: Newcomer) -> None:
        if newcomer.seat not in self._table.state.names or self._table.state.out.get(newcomer.seat) == "left":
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

    def _take_away(self, seat: str, why: str) -> None:
        """Ends every request for a seat that has been taken. A later `accept` could otherwise give it away."""
        self.turn_away([one for one in self.asking() if one.seat == seat], f"That seat is taken. {why}")
