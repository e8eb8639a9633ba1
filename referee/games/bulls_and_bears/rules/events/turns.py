"""The events that move the pieces and pass the turn."""

from collections.abc import Sequence

from referee.core.events import EDITION, Event, Thrown
from referee.core.text import sentence, stopped
from referee.games.bulls_and_bears.rules.effects import Effect, Face
from referee.games.bulls_and_bears.rules.events.lessons import CardTaught, SpaceTaught
from referee.games.bulls_and_bears.rules.state import SEAT, Exchange, Pause

_DOUBLES = {1: ", a double", 2: ", a second double", 3: ", a third double: no move"}


class Turned(Event, frozen=True):
    """Something that happens to one player, in everyone's sight."""

    player: str

    def actor(self) -> str:
        return self.player


class DiceThrown(Thrown, frozen=True, tag="thrown"):
    player: str
    doubles: int  # How many in a row, this one included.
    rule: str = "move"

    def apply(self, state: Exchange) -> None:
        state.dice, state.doubles, state.last_thrower, state.throwing = (self.dice, self.doubles, self.player, True)
        state.has_thrown = True

    def actor(self) -> str:
        return self.player

    def tell(self, state: Exchange) -> str:
        return f"{state.does(self.player, 'throws', 'throw')} {self.shown}{_DOUBLES.get(self.doubles, '')}."


class PieceMoved(Turned, frozen=True, tag="piece-moved"):
    start: int
    space: int
    rule: str

    def apply(self, state: Exchange) -> None:
        state.positions = {**state.positions, self.player: self.space}

    def tell(self, state: Exchange) -> str:
        return f"{state.does(self.player, 'goes', 'go')} on to space {self.space}." if self.rule == "clock" else ""


class PiecePlaced(PieceMoved, frozen=True, tag="piece-placed"):
    announced = True

    def tell(self, state: Exchange) -> str:
        return f"By hand: {state.whose(self.player)} piece goes from space {self.start} to space {self.space}."


class SpaceAsked(Turned, frozen=True, tag="space-asked"):
    runs_on = True

    pause: Pause
    rule: str = EDITION

    def apply(self, state: Exchange) -> None:
        state.pause = self.pause

    def tell(self, state: Exchange) -> str:
        return f"{state.does(self.player, 'reaches', 'reach')} space {self.pause.space}, which is new to me."


class Landed(Turned, frozen=True, tag="landed"):
    runs_on = True

    space: int
    rule: str = "move"

    def apply(self, state: Exchange) -> None:
        state.pause = None

    def tell(self, state: Exchange) -> str:
        title = state.spaces[self.space].title(state)
        return stopped(f"{state.does(self.player, 'lands', 'land')} on space {self.space}: {title}")

    def brief(self, state: Exchange, among: Sequence[Event]) -> str | None:
        if any(isinstance(event, SpaceTaught) and event.space == self.space for event in among):
            return ""
        face, lands = state.spaces[self.space], f"{state.does(self.player, 'lands', 'land')} on space {self.space}"
        if not face.label and face.effects == (Effect("clock"),):
            return f"{lands}: the 3 P.M. clock."
        first = face.effects[0]
        if not face.label and face.effects == (Effect(first.kind, first.amount),) and first.kind in ("pay", "collect"):
            return f"{lands}, and must {first.kind}."  # The space has no name, and its sum is told next.
        return None


class Exempted(Turned, frozen=True, tag="exempted"):
    exempt: bool
    rule: str = "clock"

    def apply(self, state: Exchange) -> None:
        state.exempt = state.exempt | {self.player} if self.exempt else state.exempt - {self.player}

    def tell(self, state: Exchange) -> str:
        if self.exempt:
            return f"{state.subject(self.player)} will pay no toll this lap."
        return f"{state.does(self.player, 'spends', 'spend')} the exemption: no toll."


class CardOwed(Turned, frozen=True, tag="card-owed"):
    rule: str

    def apply(self, state: Exchange) -> None:
        state.cards_due += 1

    def tell(self, state: Exchange) -> str:
        why = " for the second double" if self.rule == "doubles" else ""
        return f"{state.subject(self.player)} must draw a card{why}."


class CardDrawn(Turned, frozen=True, tag="card-drawn"):
    key: str
    face: Face
    random: bool
    rule: str = "pool"

    def apply(self, state: Exchange) -> None:
        state.cards_due -= 1
        state.drawn = frozenset([self.key]) if self.key in state.drawn else state.drawn | {self.key}

    def tell(self, state: Exchange) -> str:
        return stopped(f"{self._draws(state)}: {self.face.announcement(state)}")

    def brief(self, state: Exchange, among: Sequence[Event]) -> str:
        is_new = any(isinstance(event, CardTaught) for event in among)
        what = sentence(self.face.meaning(state, in_full=True)) if is_new else self.face.title(state)
        return f"{self._draws(state)}: {what.rstrip('.')}."

    def _draws(self, state: Exchange) -> str:
        if self.random:
            return f"The referee draws for {state.party(self.player)}"
        return state.does(self.player, "draws", "draw")


class Passed(Turned, frozen=True, tag="passed"):
    """A Buy or Seat space that had nothing to sell."""

    asset: str
    owned: bool
    rule: str

    def tell(self, state: Exchange) -> str:
        why = (
            f"{state.does(self.player, 'has', 'have')} a seat already"
            if self.owned
            else f"The Exchange has no {state.label(self.asset)} left"
        )
        return f"{why}: nothing to buy."


class SeatOffered(Turned, frozen=True, tag="seat-offered"):
    open: bool
    rule: str = "seat="

    def apply(self, state: Exchange) -> None:
        state.seat_offered = self.open

    def tell(self, state: Exchange) -> str:
        if self.open:
            return f"{state.subject(self.player)} may buy a seat."
        bill = state.bills.get(self.player)
        is_bought = state.held(self.player, SEAT) or (bill and SEAT in bill.goods)  # A purchase has its own event.
        return "" if is_bought else f"{state.does(self.player, 'declines', 'decline')} the seat."


class ManualAsked(Turned, frozen=True, tag="manual-asked"):
    text: str  # Empty where spaces lead round in a loop.
    rule: str = "effects"

    def apply(self, state: Exchange) -> None:
        state.manuals += (self.text,)

    def tell(self, state: Exchange) -> str:
        return stopped(f"For the Treasurer to enter by hand: {self.text or 'these spaces lead round in a loop'}")


class ManualSettled(Turned, frozen=True, tag="manual-settled"):
    rule: str = "effects"

    def apply(self, state: Exchange) -> None:
        state.manuals = state.manuals[1:]

    def tell(self, state: Exchange) -> str:
        return "That is settled."


class SkipsChanged(Turned, frozen=True, tag="skips-changed"):
    by: int
    rule: str = "effects"

    def apply(self, state: Exchange) -> None:
        state.skips = {**state.skips, self.player: state.skips.get(self.player, 0) + self.by}

    def tell(self, state: Exchange) -> str:
        if self.by > 0:
            return f"{state.subject(self.player)} will lose a turn."
        return f"{state.does(self.player, 'loses', 'lose')} this turn."


class ThrowEarned(Turned, frozen=True, tag="throw-earned"):
    rule: str = "again"

    def apply(self, state: Exchange) -> None:
        state.extra_throw = True


class DiceKept(Turned, frozen=True, tag="dice-kept"):
    rule: str = "throw-again"

    def apply(self, state: Exchange) -> None:
        state.throwing = state.extra_throw = False

    def tell(self, state: Exchange) -> str:
        return f"{state.does(self.player, 'throws', 'throw')} again."


class DicePassed(Event, frozen=True, tag="dice-passed"):
    player: str
    rule: str = "move"

    def apply(self, state: Exchange) -> None:
        state.turn, state.throwing, state.doubles = self.player, False, 0
        state.extra_throw = state.has_thrown = False
        state.period += 1


EVENTS = (
    *(DiceThrown, PieceMoved, PiecePlaced, SpaceAsked, Landed),
    *(Exempted, CardOwed, CardDrawn, Passed, SeatOffered, ManualAsked, ManualSettled),
    *(SkipsChanged, ThrowEarned, DiceKept, DicePassed),
)
