"""The four kinds of ticket, and what can become of one. `receipts` and `notices` put these into words."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from referee.core.hooks.forms import DEAL
from referee.core.hooks.tickets import Terms

Status = Literal["waiting", "entered", "refused"]
TicketKey = tuple[str, str]
"""A player, and the id that their phone chose."""


class Fate(Enum):
    """The values are stored, and never change."""

    WAITING = "waiting"
    ENTERED = "entered"
    REFUSED = "refused"  # The rules refused it, for a reason that only its sender may hear.
    SENT_BACK = "sent back"  # The host declined it, or stopped its phone.
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"  # Its floor or its turn went by.
    GAME_OVER = "game over"
    NOT_IN_THIS_COPY = "not in this copy"  # It was sent to another copy of the game file.
    DECLINED = "declined"  # The other player declined an offer.
    UNMET = "unmet"  # An agreed offer failed, for a reason that only the other player may hear.
    ANSWERED = "answered"  # The host replied to a question.
    REPAIRED = "repaired"  # The host repaired the entry that a question was about.


class Ticket(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    player: str
    id: str
    line: str
    seal: str = ""  # The record's seal when it came, or after its last entry. This ties it to one copy of a game.
    fate: Fate = Fate.WAITING
    reason: str = ""  # Why it met its fate: the rules' refusal, or the host's own words.
    entries: tuple[int, ...] = ()  # The numbers of the entries that it became, or of the repair that answered it.

    @property
    def key(self) -> TicketKey:
        return self.player, self.id

    @property
    def reference(self) -> str:
        """What `withdraw`, `agree` and `decline` call it. Two players may have chosen the same id."""
        return f"{self.player}/{self.id}"

    @property
    def status(self) -> Status:
        return "waiting" if self.fate is Fate.WAITING else "entered" if self.fate is Fate.ENTERED else "refused"

    @property
    def concerns(self) -> tuple[str, ...]:
        """The players whose phones show it."""
        return (self.player,)

    @property
    def is_ready_to_accept(self) -> bool:
        """Whether a bare `accept` would take it."""
        return False

    @property
    def may_be_withdrawn(self) -> bool:
        return self.fate is Fate.WAITING

    def ended(self, fate: Fate, reason: str = "") -> Self:
        return replace(self, fate=fate, reason=reason)

    def with_players(self, ids: Mapping[str, str]) -> Self:
        """The same ticket in a rematch, where its players have these ids."""
        return replace(self, player=ids[self.player])


class MoveTicket(Ticket, frozen=True, kw_only=True, tag="move"):
    """One or more entries of the sender's own. A line that could not be read at all is a refused move."""

    verbs: tuple[str, ...] = ()
    preview: str = ""  # What it would do, said to its sender.
    cash_change: int = 0  # What it would add to its sender's cash.
    left_out: str = ""  # The rest of its line, where the host typed the start of it by hand.

    @property
    def is_ready_to_accept(self) -> bool:
        return self.fate is Fate.WAITING


class Offer(Ticket, frozen=True, kw_only=True, tag="offer"):
    """A deal, which is entered on these terms or not at all. It outlives the turn in which it was made."""

    terms: Terms
    agreed: bool = False  # Once it is agreed it binds both players, and neither can withdraw it.
    period: int | None = None  # The turn in which it was made. Version 0.3 did not store this.

    @property
    def concerns(self) -> tuple[str, ...]:
        return self.player, self.terms.other

    @property
    def is_ready_to_accept(self) -> bool:
        return self.fate is Fate.WAITING and self.agreed

    @property
    def may_be_withdrawn(self) -> bool:
        return self.fate is Fate.WAITING and not self.agreed

    def with_players(self, ids: Mapping[str, str]) -> Self:
        return replace(self, player=ids[self.player], terms=replace(self.terms, other=ids[self.terms.other]))


class QuestionTicket(Ticket, frozen=True, kw_only=True, tag="question"):
    """A query about an entry, whose seal it has. It waits until the host answers it, notes it or repairs the entry."""

    about: int  # The number of the entry.
    remark: str = ""


class AnswerTicket(Ticket, frozen=True, kw_only=True, tag="answer"):
    """Withdraws, agrees to or declines another ticket. It has no fate of its own, and shares that one's."""

    subject: TicketKey  # The ticket that it answers.


AnyTicket = MoveTicket | Offer | QuestionTicket | AnswerTicket


def verbs_of(ready: Iterable[Ticket]) -> set[str]:
    """The verbs of tickets that are ready to accept. An agreed offer counts as `DEAL`."""
    return {verb for ticket in ready for verb in (ticket.verbs if isinstance(ticket, MoveTicket) else [DEAL])}
