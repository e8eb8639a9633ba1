"""The events that teach the box."""

from collections.abc import Sequence

from referee.core.events import DEAL, EDITION, Event, Moved
from referee.core.text import dollars, sentence, stopped
from referee.games.bulls_and_bears.rules.effects import Face
from referee.games.bulls_and_bears.rules.state import Exchange, Stock


class StockTaught(Event, frozen=True, tag="stock-taught"):
    sets_price = True

    stock: str
    name: str
    par: int
    rule: str = EDITION

    def apply(self, state: Exchange) -> None:
        state.stocks = {**state.stocks, self.stock: Stock(self.name, self.par)}

    def subject(self) -> str:
        return self.stock

    def tell(self, state: Exchange) -> str:
        return f"{self.name} has a par of {dollars(self.par)} a certificate."


class CertificateDealt(Moved, frozen=True, tag="certificate-dealt"):
    gist = "the deal"

    rule: str = DEAL

    def tell(self, state: Exchange) -> str:
        return stopped(f"{state.does(self.target, 'starts', 'start')} with {state.describe(self.asset, self.amount)}")


class BoardTaught(Event, frozen=True, tag="board-taught"):
    size: int
    toll: int  # 0 while it is not known.
    rule: str = EDITION

    def apply(self, state: Exchange) -> None:
        state.size, state.toll = self.size, self.toll

    def tell(self, state: Exchange) -> str:
        return (
            f"The circuit has {self.size} spaces{f', and its last corner is space {self.toll}' if self.toll else ''}."
        )


class Walked(Event, frozen=True, tag="walked"):
    space: int | None
    rule: str = EDITION

    def apply(self, state: Exchange) -> None:
        state.walk = self.space

    def tell(self, state: Exchange) -> str:
        return "" if self.space else "The walk round the board is done."


class SpaceTaught(Event, frozen=True, tag="space-taught"):
    space: int
    face: Face
    replaces: bool = False
    rule: str = EDITION

    def apply(self, state: Exchange) -> None:
        state.spaces = {**state.spaces, self.space: self.face}

    def tell(self, state: Exchange) -> str:
        return self._learned(self.face.announcement(state))

    def brief(self, state: Exchange, among: Sequence[Event]) -> str:
        """The entry's own line, just above, has the label."""
        return self._learned(sentence(self.face.meaning(state, in_full=True)))

    def _learned(self, what: str) -> str:
        earlier = " Earlier landings stand." if self.replaces else ""
        return f"Learned space {self.space}: {stopped(what)}{earlier}"


class CardTaught(Event, frozen=True, tag="card-taught"):
    key: str
    face: Face
    rule: str = EDITION

    def apply(self, state: Exchange) -> None:
        state.cards = {**state.cards, self.key: self.face}

    def tell(self, state: Exchange) -> str:
        return stopped(f"Learned a card: {self.face.announcement(state)}")

    def brief(self, state: Exchange, among: Sequence[Event]) -> str | None:
        """A card that is learned as it is drawn is told by the draw."""
        return "" if any(event.actor() for event in among) else None


class SpaceForgotten(Event, frozen=True, tag="space-forgotten"):
    space: int
    face: Face
    rule: str = EDITION

    def apply(self, state: Exchange) -> None:
        state.spaces = {space: face for space, face in state.spaces.items() if space != self.space}

    def tell(self, state: Exchange) -> str:
        return stopped(f"Forgot space {self.space}: {self.face.announcement(state)}")


class CardForgotten(Event, frozen=True, tag="card-forgotten"):
    key: str
    face: Face
    rule: str = EDITION

    def apply(self, state: Exchange) -> None:
        state.cards = {key: face for key, face in state.cards.items() if key != self.key}

    def tell(self, state: Exchange) -> str:
        return stopped(f"Forgot a card: {self.face.announcement(state)}")


EVENTS = (StockTaught, CertificateDealt, BoardTaught, Walked, SpaceTaught, CardTaught, SpaceForgotten, CardForgotten)
