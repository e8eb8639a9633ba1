"""What did not happen in Bulls and Bears: a purchase that was sold out, an excused toll, a lost turn, a lapsed fee.

The record has an event for each, but it is on nobody's statement, or it keeps its figure back.
"""

from referee.core.events import Event
from referee.core.steps import Step, evolve
from referee.core.text import dollars, stopped
from referee.games.bulls_and_bears.rules import landing
from referee.games.bulls_and_bears.rules.events.charges import FeeLapsed
from referee.games.bulls_and_bears.rules.events.turns import Exempted, Passed, SkipsChanged
from referee.games.bulls_and_bears.rules.state import Exchange


class Omission(Event, frozen=True):
    player: str

    def parties(self) -> tuple[str, ...]:
        return (self.player,)


class SoldOut(Omission, frozen=True):
    gist = "nothing to buy"

    asset: str
    rule: str

    def subject(self) -> str:
        return self.asset

    def tell(self, state: Exchange) -> str:
        buys = state.does(self.player, "buys", "buy", opening=False)
        return f"The Exchange has no {state.label(self.asset)} left, so {buys} nothing: it is sold out."


class TollExcused(Omission, frozen=True):
    gist = "no toll"

    rule: str = "clock"

    def tell(self, state: Exchange) -> str:
        return f"{state.does(self.player, 'is', 'are')} excused the toll, for landing on the 3 P.M. clock this lap."


class TollForgone(Omission, frozen=True):
    """The holder's side. It is not on the other player's statement, since it would show them the corner."""

    gist = "a toll excused"

    debtor: str
    stock: str
    amount: int
    rule: str = "clock"

    def subject(self) -> str:
        return self.stock

    def tell(self, state: Exchange) -> str:
        toll = f"{state.whose(self.player)} toll of {dollars(self.amount)} on {state.label(self.stock)}"
        return f"{toll} is not due from {state.party(self.debtor)}, who is excused by the 3 P.M. clock."


class TurnLost(Omission, frozen=True):
    gist = "a lost turn"

    rule: str = "effects"

    def tell(self, state: Exchange) -> str:
        return f"{state.does(self.player, 'loses', 'lose')} this turn, as an earlier space or card ordered."


class FeeForgone(FeeLapsed, frozen=True, tag="fee-forgone"):
    """A lapsed fee with its amount, for the host alone."""

    def tell(self, state: Exchange) -> str:
        return f"{stopped(FeeLapsed.tell(self, state))} It came to {dollars(self.fee.amount)}."


EXPLAINED = (Passed, Exempted, SkipsChanged, FeeLapsed)


def in_place_of(step: Step, event: Event, for_the_host: bool) -> tuple[Event, ...]:
    match event:
        case Passed(owned=False):
            return (SoldOut(event.player, event.asset, event.rule),)
        case Exempted(exempt=False):
            return (TollExcused(event.player), *_tolls_forgone(step, event))
        case SkipsChanged() if event.by < 0:
            return (TurnLost(event.player),)
        case FeeLapsed() if for_the_host:
            return (FeeForgone(event.fee),)
    return (event,)


def _tolls_forgone(step: Step, exempted: Exempted) -> list[TollForgone]:
    state = evolve(step.before, step.events[: step.events.index(exempted)])
    assert isinstance(state, Exchange)
    return [
        TollForgone(holder, exempted.player, stock, landing.toll(state.par(stock), count))
        for holder in state.leftward(exempted.player)
        for stock, count in landing.corners(state, holder)
    ]


def explain(step: Step, for_the_host: bool) -> tuple[Event, ...]:
    if not any(isinstance(event, EXPLAINED) for event in step.events):
        return step.events
    return tuple(told for event in step.events for told in in_place_of(step, event, for_the_host))
