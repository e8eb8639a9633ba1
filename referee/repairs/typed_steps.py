"""The further steps that a host types after a repair's `;`, for the repair to put in wherever they are needed."""

from referee.core.entries import Entry, Repair
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.repairs.past_entries import PastEntries


class TypedSteps:
    """What a step's words mean depends on where it goes in, so the text is read one part at a time."""

    def __init__(self, repair: Repair[Entry], game: Game[State], reader: PastEntries) -> None:
        self._game, self._reader = game, reader
        self._entries = list(repair.more or ())  # These have been read already.
        self._unread = repair.then or ""
        self.misfit: Refusal | None = None  # Why the next step did not go in when it was last tried.

    def __bool__(self) -> bool:
        return bool(self._entries or self._unread)

    def take(self, state: State) -> Entry | None:
        """The next step, if there is one and it is legal in that state."""
        if not self:
            return None
        try:
            if self._entries:
                self._game.decide(state, self._entries[0])
            else:
                self._entries, self._unread = self._reader.first_part(self._unread, state)
        except Refusal as refusal:
            self.misfit = refusal
            return None
        return self._entries.pop(0)

    def spell(self, state: State) -> str:
        """Those that are left, for a refusal."""
        return "; ".join(filter(None, (*(entry.spell(state) for entry in self._entries), self._unread)))
