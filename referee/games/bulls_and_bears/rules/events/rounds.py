"""The events of a late start and an early end."""

from referee.core.events import Event
from referee.core.text import stopped
from referee.games.bulls_and_bears.rules.events.turns import Turned
from referee.games.bulls_and_bears.rules.state import Exchange


class JoinedLate(Turned, frozen=True, tag="joined-late"):
    brings_a_seat: bool  # Not if the guest only takes the place of someone who is out.
    rule: str = "players"

    def apply(self, state: Exchange) -> None:
        state.guests_without_a_seat += not self.brings_a_seat

    def tell(self, state: Exchange) -> str:
        after = state.party(state.leftward(self.player)[-1])
        seat = " The Exchange gets one more seat to sell." if self.brings_a_seat else ""
        joins = state.does(self.player, "joins on Start, and plays", "join on Start, and play")
        return stopped(f"{joins} after {after}") + seat


class LastRoundCalled(Event, frozen=True, tag="last-round-called"):
    last: str
    rule: str = "finish"

    def apply(self, state: Exchange) -> None:
        state.last_round = True

    def tell(self, state: Exchange) -> str:
        return f"This is the last round. The game ends after {state.whose(self.last, opening=False)} turn."


class RoundEnded(Event, frozen=True, tag="round-ended"):
    rule: str = "finish"

    def apply(self, state: Exchange) -> None:
        state.last_round = state.round_ended = True
        state.throwing = False

    def tell(self, state: Exchange) -> str:
        return "The last round is complete."


EVENTS = (JoinedLate, LastRoundCalled, RoundEnded)
