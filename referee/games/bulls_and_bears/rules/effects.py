"""What a space or a card does, as it is typed and as it is read back."""

from typing import Literal

from msgspec import Struct

from referee.core.state import State
from referee.core.text import dollars, quoted, sentence

EffectKind = Literal[
    "nothing",
    "buy",
    "sell",
    "pay",
    "collect",
    "draw",
    "seat",
    "clock",
    "warrant",
    "forward",
    "back",
    "go",
    "skip",
    "if",
    "manual",
    "take",
    "surrender",
    "return",
    "salary",
    "again",
]
Unit = Literal["", "share", "certificate", "throw"]
Who = Literal["", "everyone", "others"]  # Who obeys it, if not just the player on turn.
Party = Literal["", "treasurer", "left", "right"]  # Who is on the other side, if not the Exchange.

PARTIES: dict[Party, str] = {
    "treasurer": "the Treasurer",
    "left": "the player on the left",
    "right": "the player on the right",
}
_SUBJECTS = {"everyone": "every player", "others": "every other player"}

_MEANINGS = {
    "nothing": "nothing happens",
    "draw": "draw a Stock Pool card",
    "seat": "buy a seat for $500",
    "clock": "3 P.M. clock: three ahead, $1,000, no toll this lap",
    "warrant": "keep a Warrant",
    "skip": "lose a turn",
    "again": "throw again",
}


class Effect(Struct, frozen=True, omit_defaults=True):
    kind: EffectKind
    amount: int = 0  # Dollars, shares, a number of spaces, or a space's number.
    stock: str = ""  # For `take` and `surrender`, none means a seat. For `if`, none means that it asks about a seat.
    per: Unit = ""
    each: bool = False  # The other party is each other player.
    text: str = ""
    branches: "tuple[Effect, ...]" = ()  # What happens if the player holds it, and if not.
    who: Who = ""
    party: Party = ""

    def spell(self, state: State) -> str:
        """As it is typed."""
        stock = quoted(state.label(self.stock))
        match self.kind:
            case "buy" | "sell":
                phrase = f"{self.kind} {stock}"
            case "pay" | "collect":
                phrase = f"{self.kind} {self.amount}{self._rate(stock)}"
            case "take" | "surrender":
                phrase = f"{self.kind} {self.amount} {stock}" if self.stock else f"{self.kind} seat"
            case "forward" | "back" | "go" | "salary":
                phrase = f"{self.kind} {self.amount}"
            case "return":
                phrase = f"back to {self.amount}"
            case "if":
                holder, other = (branch.spell(state) for branch in self.branches)
                phrase = f"if {f'holding {stock}' if self.stock else 'seat'} {holder} else {other}"
            case "manual":
                phrase = f'manual "{self.text}"'
            case _:
                phrase = self.kind
        if self.each or self.party:
            phrase += f" {self._direction} {self.party or 'each'}"
        if self.who == "others":
            return f"everyone else {phrase}"
        return f"everyone {phrase}" if self.who else phrase

    def meaning(self, state: State, in_full: bool = False) -> str:
        """In plain words. `in_full` adds the dollars that a rate or an order comes to."""
        stock = state.label(self.stock)
        match self.kind:
            case "buy" | "sell":
                phrase = (
                    f"{self.kind} 100 shares of {stock} for $100 times the throw" if in_full else f"{self.kind} {stock}"
                )
            case "pay" | "collect":
                phrase = f"{self.kind} {dollars(self.amount)}{self._rate(stock)}"
                if in_full and self.per == "share":
                    phrase += f", so {dollars(self.amount * 100)} a certificate"
            case "take" | "surrender":
                goods = f"{self.amount} shares of {stock}" if self.stock else "a seat"
                phrase = f"take {goods} free" if self.kind == "take" else f"give up {goods} unpaid"
            case "forward" | "back":
                phrase = f"{self.kind} {self.amount}"
            case "go":
                phrase = f"go to space {self.amount}"
            case "return":
                phrase = f"go back to space {self.amount}"
            case "salary":
                phrase = f"collect {dollars(self.amount)} for reaching or passing Start"
            case "if":
                holder, other = (branch.meaning(state, in_full) for branch in self.branches)
                phrase = f"with {stock or 'a seat'}, {holder}; without, {other}"
            case "manual":
                phrase = f"by hand: {self.text}"
            case _:
                phrase = _MEANINGS[self.kind]
        if self.each or self.party:
            phrase += f" {self._direction} {PARTIES[self.party] if self.party else 'each player'}"
        return f"{_SUBJECTS[self.who]}: {phrase}" if self.who else phrase

    @property
    def outgoing(self) -> bool:
        return self.kind in ("pay", "surrender")

    @property
    def leaves(self) -> "tuple[Effect, ...]":
        """What can actually happen: the branches of an `if`, or else the effect itself."""
        return self.branches or (self,)

    @property
    def _direction(self) -> str:
        return "to" if self.outgoing else "from"

    def _rate(self, stock: str) -> str:
        if self.per == "throw":
            return " times the throw"
        if self.per and self.stock:
            return f" per {self.per} of {stock}"
        return f" per {self.per}" if self.per else ""


NOTHING = Effect("nothing")


class Face(Struct, frozen=True, omit_defaults=True):
    """What is printed on a space or a card."""

    effects: tuple[Effect, ...]
    label: str = ""
    wording: str = ""  # The box's own words, whole, unless they are the label.

    @property
    def printed(self) -> str:
        """All that is known of its words."""
        if self.wording.casefold().startswith(self.label.removesuffix("…").casefold()):
            return self.wording
        return f"{self.label}: {self.wording}" if self.wording else self.label

    def spell(self, state: State) -> str:
        return ", ".join(effect.spell(state) for effect in self.effects)

    def labelled(self, state: State) -> str:
        """As it is typed in full."""
        label = f'"{self.label}": ' if self.label else ""
        wording = f' printed "{self.wording}"' if self.wording else ""
        return f"{label}{self.spell(state)}{wording}"

    def meaning(self, state: State, in_full: bool = False) -> str:
        return ", ".join(effect.meaning(state, in_full) for effect in self.effects)

    def title(self, state: State) -> str:
        return self.label or sentence(self.meaning(state))

    def announcement(self, state: State) -> str:
        meaning = self.meaning(state, in_full=True)
        adds_nothing = self.label.casefold() in ("", meaning.casefold())
        return sentence(meaning) if adds_nothing else f"{self.label} ({meaning})"
