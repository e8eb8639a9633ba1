"""The prompt that stands under a code to scan. It has almost no panel, so that the code fits the screen."""

from collections.abc import Callable
from time import monotonic

from msgspec.structs import replace

from referee.console.noticing import Noticed
from referee.console.panel import fitted
from referee.console.phones import Phones
from referee.console.prompting.ask import Ask
from referee.hosting.codes import PAIRING, ROOM, WHAT_TO_CHECK
from referee.sitting.sitting import Sitting
from referee.table.replies import Done, Refused, Reply, reply_of

_PATIENCE_SECONDS = 20


class CodePrompt:
    def __init__(
        self, ask: Ask, sitting: Sitting, phones: Phones, noticed: Noticed, submit: Callable[[str], Reply]
    ) -> None:
        """`ask` is the game's own prompt, to which any entry goes back."""
        self._ask, self._sitting, self._phones, self._noticed, self._submit = ask, sitting, phones, noticed, submit
        self._viewer, self._since = phones.showing or "", monotonic()

    def as_an_ask(self) -> Ask:
        return replace(
            self._ask,
            label="Number on your phone" if self._viewer == PAIRING else f"Code for {self._phones.name(self._viewer)}",
            send=self._send,
            hint=self._hint,
            panel=self._panel,
            is_outdated=self._phones.has_arrived,
            keeps_time=True,
            cancellable=True,
        )

    def _someone_asks_for_a_seat(self) -> bool:
        return self._viewer == ROOM and bool(self._sitting.seat_requests.asking())

    def _answer_newcomers(self, line: str) -> Reply:
        """The room's code is drawn again, since seating many would scroll it away while others still scan."""
        if not line:
            self._noticed.line_begun()
        reply = self._submit(line or "accept")
        if not isinstance(reply, Done):
            return reply
        return reply_of(lambda: replace(reply, told=[*reply.told, *self._phones.same_code()]))

    def _send(self, line: str) -> Reply:
        if line.lower() == "big":
            return reply_of(lambda: Done(self._phones.larger_code()))
        if self._someone_asks_for_a_seat() and line.lower().partition(" ")[0] in ("", "accept", "decline"):
            return self._answer_newcomers(line)
        if not line:
            return reply_of(lambda: Done(self._phones.next_code()))
        if self._viewer == PAIRING and len(line) > 2 and line.isdecimal():  # A shorter number is a throw.
            line = f"pair {line}"
        codes_shown, reply = self._phones.codes_shown, self._ask.send(line)
        if not isinstance(reply, Refused) and self._phones.codes_shown == codes_shown:
            self._phones.stop_showing()
        return reply

    def _hint(self) -> str:
        if self._viewer == PAIRING:
            return "Enter goes back to the game. `big` draws a larger code."
        if self._someone_asks_for_a_seat():
            return "Enter seats those who ask. `decline NAME` turns one away."
        if monotonic() - self._since > _PATIENCE_SECONDS and not self._phones.newly_connected():
            return f"Nobody yet. {WHAT_TO_CHECK}"
        if self._viewer == ROOM:
            return "Enter moves on. `big` draws it larger. `qr table` puts it on a projector."
        return "Enter moves on. `big` draws it larger. Any entry goes back to the game."

    def _panel(self, width: int) -> list[str]:
        if self._viewer != ROOM:
            return []
        self._noticed.panel_drawn()
        return fitted(self._phones.status(), width, 1)
