"""What a space or a card does, as it is typed and as it is read back."""

from typing import Literal

from msgspec import Struct

from referee.core.state import State
from referee.core.text import dollars, quoted, sentence

Kind = Literal[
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
]
Unit = Literal["", "share", "certificate"]

_MEANINGS = {
    "nothing": "nothing happens",
    "draw": "draw a Stock Pool card",
    "seat": "buy a seat for $500",
    "clock": "3 P.M. clock: three ahead, $1,000, no toll this lap",
    "warrant": "keep a Warrant",
    "skip": "lose a turn",
}


class Effect(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    amount: int = 0
    stock: str = ""
    per: Unit = ""
    each: bool = False
    text: str = ""
    branches: "tuple[Effect, ...]" = ()  # With a seat, and without.

    def spell(self, state: State) -> str:
        return self._phrase(state, typed=True)

    def meaning(self, state: State) -> str:
        return _MEANINGS.get(self.kind) or self._phrase(state, typed=False)

    def _phrase(self, state: State, typed: bool) -> str:
        stock = quoted(state.label(self.stock)) if typed else state.label(self.stock)
        match self.kind:
            case "buy" | "sell":
                return f"{self.kind} {stock}"
            case "pay" | "collect":
                per = f" per {self.per}" * bool(self.per) + f" of {stock}" * bool(self.stock)
                each = f" {'to' if self.kind == 'pay' else 'from'} each{'' if typed else ' player'}" * self.each
                return f"{self.kind} {self.amount if typed else dollars(self.amount)}{per}{each}"
            case "forward" | "back" | "go":
                return f"{self.kind} {'to space ' if self.kind == 'go' and not typed else ''}{self.amount}"
            case "if" if typed:
                return f"if seat {self.branches[0].spell(state)} else {self.branches[1].spell(state)}"
            case "if":
                return f"with a seat, {self.branches[0].meaning(state)}; without, {self.branches[1].meaning(state)}"
            case "manual":
                return f'manual "{self.text}"' if typed else f"by hand: {self.text}"
        return self.kind


class Face(Struct, frozen=True, omit_defaults=True):
    """What is printed on a space or a card."""

    effects: tuple[Effect, ...]
    label: str = ""

    def spell(self, state: State) -> str:
        return ", ".join(effect.spell(state) for effect in self.effects)

    def labelled(self, state: State) -> str:
        return f'"{self.label}": {self.spell(state)}' if self.label else self.spell(state)

    def meaning(self, state: State) -> str:
        return ", ".join(effect.meaning(state) for effect in self.effects)

    def title(self, state: State) -> str:
        return self.label or sentence(self.meaning(state))

    def announcement(self, state: State) -> str:
        return f"{self.label} ({self.meaning(state)})" if self.label else self.title(state)
