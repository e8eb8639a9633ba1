"""The events of the opening throws, a late start and an early end."""

from referee.core.events import Event, Thrown
from referee.core.state import BANK
from referee.core.text import listed, stopped
from referee.games.bulls_and_bears.rules.events.turns import Turned
from referee.games.bulls_and_bears.rules.state import Exchange


class OpeningThrown(Thrown, frozen=True, tag="opening-thrown"):
    player: str
    rule: str = "treasurer"

    def apply(self, state: Exchange) -> None:
        state.opening = {**state.opening, self.player: self.total}

    def actor(self) -> str:
        return self.player

    def tell(self, state: Exchange) -> str:
        return f"{state.does(self.player, 'throws', 'throw')} {self.shown} for Treasurer."


class OpeningTied(Event, frozen=True, tag="opening-tied"):
    players: tuple[str, ...]
    rule: str = "start"

    def apply(self, state: Exchange) -> None:
        state.contenders, state.opening = self.players, {}

    def tell(self, state: Exchange) -> str:
        return f"{listed(map(state.name, self.players))} tie, and throw again."


class Appointed(Event, frozen=True, tag="appointed"):
    treasurer: str
    first: str
    rule: str = "treasurer"

    def apply(self, state: Exchange) -> None:
        state.treasurer, state.turn, state.period = self.treasurer, self.first, 1
        state.starter = self.first

    def tell(self, state: Exchange) -> str:
        if self.treasurer == BANK:
            return f"{state.does(self.first, 'starts', 'start')}."
        return f"{state.does(self.first, 'is Treasurer, and starts', 'are Treasurer, and start')}."


class JoinedLate(Turned, frozen=True, tag="joined-late"):
    brings_a_seat: bool  # False if the latecomer only replaces someone who is out.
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


EVENTS = (OpeningThrown, OpeningTied, Appointed, JoinedLate, LastRoundCalled, RoundEnded)
