"""The events that are the same in every game."""

from referee.core.events.base import BY_HAND, DEAL, EDITION, Event, Moved
from referee.core.state import BANK, CASH, Level, State, Transfer
from referee.core.text import dollars, listed, stopped


class Copied(Event, frozen=True, tag="copied"):
    """Follows a throw or a card that was taken from another game."""

    runs_on = True

    rule: str = "throws="

    def tell(self, state: State) -> str:
        return "Copied from another game."


class Started(Event, frozen=True, tag="started"):
    house: dict[str, str]
    rule: str = DEAL

    def apply(self, state: State) -> None:
        state.house, state.books = self.house, {BANK: {}}


class Grouped(Event, frozen=True, tag="grouped"):
    group: str
    away: tuple[str, ...]
    rule: str = "notes"

    def apply(self, state: State) -> None:
        state.group, state.away = self.group, self.away

    def tell(self, state: State) -> str:
        group = [stopped(f"The group is {self.group}")] if self.group else []
        away = [stopped(f"Away: {listed(self.away)}")] if self.away else []
        return " ".join(group + away)


class Seated(Event, frozen=True, tag="seated"):
    gist = "the deal"

    player: str
    name: str
    cash: int
    rule: str = DEAL

    def transfers(self) -> tuple[Transfer, ...]:
        return ((BANK, self.player, CASH, self.cash),)

    def apply(self, state: State) -> None:
        state.names = {**state.names, self.player: self.name}
        state.playing += (self.player,)
        state.books[self.player] = {}
        Event.apply(self, state)

    def tell(self, state: State) -> str:
        return f"{state.does(self.player, 'starts', 'start')} with {dollars(self.cash)}."


class Renamed(Event, frozen=True, tag="renamed"):
    player: str
    was: str
    name: str
    rule: str = "names"

    def apply(self, state: State) -> None:
        state.names = {**state.names, self.player: self.name}
        if self.rule == DEAL:  # The player has come back, and their name goes to their new seat.
            state.former_names = {**state.former_names, self.player: self.was}

    def tell(self, state: State) -> str:
        return stopped(f"{self.was} is now {self.name}")


class AutoplaySet(Event, frozen=True, tag="autoplay-set"):
    announced = True

    player: str
    level: Level | None
    rule: str = "autoplay"

    def apply(self, state: State) -> None:
        others = {player: level for player, level in state.autoplay.items() if player != self.player}
        state.autoplay = {**others, self.player: self.level} if self.level else others

    def actor(self) -> str:
        return self.player

    def tell(self, state: State) -> str:
        seat = f"{state.whose(self.player, opening=False)} seat"
        return f"The referee plays {seat} ({self.level})." if self.level else f"The referee no longer plays {seat}."


class Noted(Event, frozen=True, tag="noted"):
    text: str
    rule: str = "notes"

    def tell(self, state: State) -> str:
        return f"Noted: {self.text}"


class Titled(Event, frozen=True, tag="titled"):
    title: str
    rule: str = "notes"

    def apply(self, state: State) -> None:
        state.title = self.title

    def tell(self, state: State) -> str:
        return f'This game is called "{self.title}".'


class MarkedInvented(Event, frozen=True, tag="marked-invented"):
    rule: str = EDITION

    def apply(self, state: State) -> None:
        state.invented = True

    def tell(self, state: State) -> str:
        return "This edition is invented: it is not the published game's."


class HandTransferred(Moved, frozen=True, tag="hand-transfer"):
    announced = True
    gist = "a transfer by hand"

    reason: str
    rule: str = BY_HAND

    def tell(self, state: State) -> str:
        what = state.describe(self.asset, self.amount)
        return f"By hand: {what} from {state.party(self.source)} to {state.party(self.target)} ({self.reason})."


class Surrendered(Moved, frozen=True, tag="surrendered"):
    runs_on = True
    gist = "everything given back"

    rule: str

    def tell(self, state: State) -> str:
        what = state.describe(self.asset, self.amount)
        return stopped(f"{state.does(self.target, 'takes', 'take')} back {what} from {state.party(self.source)}")


class WentOut(Event, frozen=True, tag="went-out"):
    player: str
    why: str  # "left" or "bankrupt"
    worth: int
    rule: str

    def apply(self, state: State) -> None:
        state.remove(self.player, self.why)

    def parties(self) -> tuple[str, ...]:
        return (self.player,)

    def tell(self, state: State) -> str:
        if self.why == "left":
            return f"{state.does(self.player, 'leaves', 'leave')} the game, worth {dollars(self.worth)}."
        return f"{state.does(self.player, 'is', 'are')} out of the game."


class Finished(Event, frozen=True, tag="finished"):
    winners: tuple[str, ...]
    worth: int
    rule: str

    def apply(self, state: State) -> None:
        state.finished = True

    def tell(self, state: State) -> str:
        if not self.winners:
            return "The game is over, with nobody left in it."
        if len(self.winners) == 1:
            wins = state.does(self.winners[0], "wins", "win")
        else:
            wins = f"{listed(map(state.name, self.winners))} share the win"
        return f"The game is over. {wins} with {dollars(self.worth)}."


SHARED_EVENTS = (
    *(Started, Grouped, Seated, Renamed, AutoplaySet, Noted, Titled, Copied, MarkedInvented),
    *(HandTransferred, Surrendered, WentOut, Finished),
)
