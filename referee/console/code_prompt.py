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


def under_a_code(ask: Ask, sitting: Sitting, phones: Phones, noticed: Noticed, submit: Callable[[str], Reply]) -> Ask:
    """`ask` is the game's own prompt, to which any entry goes back."""
    viewer, since = phones.showing or "", monotonic()

    def someone_asks_for_a_seat() -> bool:
        return viewer == ROOM and bool(sitting.seat_requests.asking())

    def answer_newcomers(line: str) -> Reply:
        """The room's code is drawn again, since seating many would scroll it away while others still scan."""
        if not line:
            noticed.line_begun()
        reply = submit(line or "accept")
        if not isinstance(reply, Done):
            return reply
        return reply_of(lambda: replace(reply, told=[*reply.told, *phones.same_code()]))

    def send(line: str) -> Reply:
        if line.lower() == "big":
            return reply_of(lambda: Done(phones.larger_code()))
        if someone_asks_for_a_seat() and line.lower().partition(" ")[0] in ("", "accept", "decline"):
            return answer_newcomers(line)
        if not line:
            return reply_of(lambda: Done(phones.next_code()))
        if viewer == PAIRING and len(line) > 2 and line.isdecimal():  # A shorter number is a throw.
            line = f"pair {line}"
        codes_shown, reply = phones.codes_shown, ask.send(line)
        if not isinstance(reply, Refused) and phones.codes_shown == codes_shown:
            phones.stop_showing()
        return reply

    def hint() -> str:
        if viewer == PAIRING:
            return "Enter goes back to the game. `big` draws a larger code."
        if someone_asks_for_a_seat():
            return "Enter seats those who ask. `decline NAME` turns one away."
        if monotonic() - since > _PATIENCE_SECONDS and not phones.newly_connected():
            return f"Nobody yet. {WHAT_TO_CHECK}"
        if viewer == ROOM:
            return "Enter moves on. `big` draws it larger. `qr table` puts it on a projector."
        return "Enter moves on. `big` draws it larger. Any entry goes back to the game."

    def panel(width: int) -> list[str]:
        if viewer != ROOM:
            return []
        noticed.panel_drawn()
        return fitted(phones.status(), width, 1)

    return replace(
        ask,
        label="Number on your phone" if viewer == PAIRING else f"Code for {phones.name(viewer)}",
        send=send,
        hint=hint,
        panel=panel,
        is_outdated=phones.has_arrived,
        keeps_time=True,
        cancellable=True,
    )
