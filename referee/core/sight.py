"""What the host is shown. A pipe gets everything; a screen gets less to read, and no rival's books unasked."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from referee.core.conversation import YES_OR_NO, Cancelled, Conversation, Question
from referee.core.state import State
from referee.core.text import listed
from referee.core.views import Block, Tailored, Text

_MOST_NAMED = 3
_WITH_A_WAY_ON = {"y": "Yes, look", "n": "No, and change nothing", "go": "Go on without looking"}


class Sight(Struct, frozen=True):
    is_a_screen: bool = False  # The console at a terminal, or the host's page.
    hidden: frozenset[str] = frozenset()  # The players whose books a host who plays does not see.

    def hides(self, *accounts: str) -> bool:
        """Whether the books of any of these are hidden."""
        return not self.hidden.isdisjoint(accounts)

    def shows_cash(self, state: State, player: str) -> bool:
        """Whether the player's cash may be shown unasked. A teacher's screen is often on the projector."""
        return not (player in self.hidden or (self.is_a_screen and state.is_a_class))

    def ask_first(self, conversation: Conversation | None, state: State, players: Collection[str]) -> None:
        """Call this before showing these players' books. If any are hidden, it returns only once the host agrees."""
        if any(player in state.names for player in self.hidden.intersection(players)):
            if not conversation:
                raise Cancelled
            self.chooses_to_look(conversation, state, players)

    def chooses_to_look(
        self, conversation: Conversation, state: State, players: Collection[str], may_go_on_unseen: bool = False
    ) -> bool:
        """False if the host would rather go on without looking. A plain no cancels their line."""
        names = [name for player, name in state.names.items() if player in players and player in self.hidden]
        whose = listed(f"{name}'s" for name in names) if len(names) <= _MOST_NAMED else f"{len(names)} players'"
        question = Question(
            key="look",
            label="Look all the same?",
            intro=(Text(f"That would show {whose} books, and you are playing.", "loud"),),
            choices=_WITH_A_WAY_ON if may_go_on_unseen else YES_OR_NO,
            default="go" if may_go_on_unseen else "n",
            hint="An empty answer goes on without looking." if may_go_on_unseen else "",
        )
        if (answer := conversation.choose(question)) == "n":
            raise Cancelled
        return answer == "y"

    def worded(self, blocks: Iterable[Block]) -> list[Block]:
        """The blocks, with each `Tailored` one put into words."""
        return [one for block in blocks for one in (block.word(self) if isinstance(block, Tailored) else (block,))]


EVERYTHING = Sight()
