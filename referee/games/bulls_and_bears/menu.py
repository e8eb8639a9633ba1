"""The menu that asks what a space or a card does: what happens, to whom, and how much.

Each answer is one key and Enter, or Enter alone where the wording suggests it.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from referee.core import limits
from referee.core.conversation import Conversation, Question, Retyped, chosen, numbered
from referee.core.rules import Refusal
from referee.core.text import dollars, listed, sentence
from referee.core.views import Text
from referee.games.bulls_and_bears import edition, sums
from referee.games.bulls_and_bears.effect_grammar import read_effects
from referee.games.bulls_and_bears.effects import NOTHING, Effect, Face, Kind
from referee.games.bulls_and_bears.faces import as_label
from referee.games.bulls_and_bears.marks import Clause, clauses
from referee.games.bulls_and_bears.state import CERTIFICATE, Exchange
from referee.language.words import Words, as_number

_HAPPENINGS = {
    "p": "Pay money",
    "c": "Collect money",
    "b": "Buy a stock",
    "s": "Sell a stock",
    "m": "Move the piece",
    "l": "Lose a turn",
    "t": "Take free shares or a seat",
    "g": "Give up shares or a seat",
    "n": "Nothing",
    "o": "Other: draw a card, throw again, the Seat, the clock, a Warrant",
    "h": "By hand: the Treasurer rules on it each time",
}
_OTHERS: dict[str, Kind] = {"d": "draw", "a": "again", "s": "seat", "c": "clock", "w": "warrant"}
_MOVES: dict[str, Kind] = {"1": "forward", "2": "back", "3": "go", "4": "return"}
_WAYS_TO_MOVE = ["Forward so many spaces", "Back so many spaces", "Forward to a space", "Back to a space"]
_RATES = [
    "Just that sum",
    "For each share, of any stock",
    "For each certificate, of any stock",
    "For each share of one stock",
    "For each certificate of one stock",
    "Times the throw",
]
# The answer to "Who?" that each mark in the wording suggests.
_SUGGESTED = {
    "TREASURER": "3",
    "LEFT": "4",
    "RIGHT": "5",
    "UNSEATED": "8",
    "SEATED": "7",
    "IF_SEAT": "7",
    "HOLDING": "9",
}


class Menu:
    def __init__(self, conversation: Conversation, state: Exchange, wording: str, is_start: bool) -> None:
        self.conversation, self.state, self.wording, self.is_start = conversation, state, wording, is_start
        self.said = Clause(tuple(mark for clause in clauses(wording, state) for mark in clause.marks))
        self.asked = 0
        self.sums = sums.figures(self.said)
        self.stock = ""  # Once chosen, it is not asked for again within one effect.

    def effects(self, guess: tuple[Effect, ...], doubt: str) -> tuple[Effect, ...]:
        choices = dict(_HAPPENINGS)
        if guess:
            choices = {"y": f"My guess: {Face(guess).meaning(self.state, in_full=True)}", **choices}
        default = "y" if guess else self._likely_happening()
        question = Question(
            key="menu",
            label=f"What happens [{default}]" if default else "What happens",
            intro=(Text(f'What does "{as_label(self.wording)}" do? {doubt}'.strip(), "title"),),
            choices=choices,
            default=default,
            hint="Type a letter, or several, as in `p l`. Ctrl-C cancels.",
        )
        effects: list[Effect] = []
        for letter in self.conversation.ask(question, lambda answer: _letters(answer, choices)):
            self.stock = ""
            effects += guess if letter == "y" else [self._effect(letter)]
        return tuple(effects)

    def _likely_happening(self) -> str:
        if self.said.has("CHOICE", "OR", "MAY", "UNKNOWN", "IF", "FRACTION"):
            return "h"
        for mark, letter in {
            "PAY": "p",
            "COLLECT": "c",
            "BUY": "b",
            "SELL": "s",
            "GO": "m",
            "FORWARD": "m",
            "BACK": "m",
        }.items():
            if self.said.has(mark):
                return letter
        return ""

    def _effect(self, letter: str) -> Effect:
        match letter:
            case "c" if self.is_start:
                return self._with_amount(Effect("salary"), "How much", self._next_sum())
            case "p" | "c":
                return self._money("pay" if letter == "p" else "collect")
            case "b" | "s":
                return Effect("buy" if letter == "b" else "sell", stock=self._stock())
            case "m":
                return self._move()
            case "l":
                return Effect("skip")
            case "t" | "g":
                return self._goods("take" if letter == "t" else "surrender")
            case "o":
                about = {key: sentence(Effect(kind).meaning(self.state)) for key, kind in _OTHERS.items()}
                return Effect(_OTHERS[self._choose("Which", about)])
            case "h":
                return Effect("manual", text=as_label(self.wording))
        return NOTHING

    def _money(self, kind: Kind) -> Effect:
        who = self._who(kind)
        question = self._question("How much", self._next_sum(), hint="In dollars. You can add `per share`.")
        effect = self.conversation.ask(question, lambda answer: self._typed_sum(kind, answer))
        may_be_a_rate = self.said.has(*sums.RATES, "SHARES", "CERTIFICATES", "EACH", "TIMES")
        if not effect.per and (may_be_a_rate or effect.amount % 100):
            effect = self._with_rate(effect)
        return self._for(who, effect)

    def _typed_sum(self, kind: Kind, answer: str) -> Effect:
        effect = read_effects(Words.of(f"{kind} {answer}"), self.state)[0]
        if not effect.amount:
            raise Refusal("Type a sum in dollars, as in `500`.")
        if effect.per or effect.amount > CERTIFICATE:
            edition.require_sense(self.state, Face((effect,)))
        return effect

    def _with_rate(self, effect: Effect) -> Effect:
        one_stock = len(self.said.stocks) == 1
        if self.said.has("PER_SHARE") or effect.amount % 100:
            default = "4" if one_stock else "2"
        elif self.said.has("PER_CERTIFICATE"):
            default = "5" if one_stock else "3"
        else:
            default = "6" if self.said.has("PER_THROW", "TIMES") else "1"
        choices = numbered(_RATES)
        if effect.amount % 100:  # Only a rate a share can come to whole hundreds.
            choices = {key: choices[key] for key in ("2", "4")}
        rate = self._choose(f"{dollars(effect.amount)} for what", choices, default)
        if rate in ("1", "6"):
            return replace(effect, per="throw" if rate == "6" else "")
        stock = self._stock() if rate in ("4", "5") else ""
        return replace(effect, per="share" if rate in ("2", "4") else "certificate", stock=stock)

    def _goods(self, kind: Kind) -> Effect:
        who = self._who(kind)
        choices = {**numbered([stock.name for stock in self.state.stocks.values()]), "s": "A seat"}
        answer = self._choose("Which", choices, self._likely_stock() or ("s" if self.said.has("SEAT") else ""))
        if answer == "s":
            return self._for(who, Effect(kind))
        self.stock = list(self.state.stocks)[int(answer) - 1]
        printed = self.said.says(r"#([1-9])00")
        certificates = {str(count): f"{count * CERTIFICATE} shares" for count in range(1, 10)}
        count = self._choose("How many", certificates, printed[1] if printed else "1")
        return self._for(who, Effect(kind, int(count) * CERTIFICATE, self.stock))

    def _who(self, kind: Kind) -> str:
        way = "to" if Effect(kind).outgoing else "from"
        choices = {
            "1": f"This player, {way} the Exchange",
            "2": f"This player, {way} each other player",
            "3": f"This player, {way} the Treasurer",
            "4": f"This player, {way} the player on the left",
            "5": f"This player, {way} the player on the right",
            "6": f"Every player, {way} the Exchange",
            "7": "This player, only with a seat",
            "8": "This player, only without a seat",
            "9": "This player, only if holding a certain stock",
            "s": "Every player with a seat",
            "h": "Every holder of a certain stock",
        }
        default = next((key for mark, key in _SUGGESTED.items() if self.said.has(mark)), "1")
        if self.said.has(*sums.CROWDS):
            default = (
                "6"
                if sums.with_people(
                    Effect(kind), Clause(tuple(m for m in self.said.marks if m not in sums.PARTIES))
                ).who
                else "2"
            )
        return self._choose("Who", choices, default)

    def _for(self, who: str, effect: Effect) -> Effect:
        match who:
            case "2":
                return replace(effect, each=True, party="")
            case "3":
                return replace(effect, party="treasurer", each=False)
            case "4" | "5":
                return replace(effect, party="left" if who == "4" else "right", each=False)
            case "6":
                return replace(effect, who="everyone")
            case "7" | "s":
                return Effect("if", branches=(effect, NOTHING), who="everyone" if who == "s" else "")
            case "8":
                return Effect("if", branches=(NOTHING, effect))
            case "9" | "h":
                return Effect(
                    "if", stock=self._stock(), branches=(effect, NOTHING), who="everyone" if who == "h" else ""
                )
        return effect

    def _move(self) -> Effect:
        to_a_space, back = self.said.has("to"), self.said.has("BACK")
        default = ("4" if back else "3") if to_a_space else ("2" if back else "1")
        kind = _MOVES[self._choose("Which way", numbered(_WAYS_TO_MOVE), default)]
        if kind in ("go", "return"):
            return self._with_amount(Effect(kind), "Which space, counting Start as 0", "")
        printed = self.said.says(r"#(\d\d?)")
        return self._with_amount(Effect(kind), "How many spaces", printed[1] if printed else "")

    def _with_amount(self, effect: Effect, label: str, default: str) -> Effect:
        def read(answer: str) -> Effect:
            if (amount := as_number(answer)) is None:
                raise Refusal("Type a number.")
            whole = replace(effect, amount=amount)
            edition.require_sense(self.state, Face((whole,)), self.is_start)
            return whole

        return self.conversation.ask(self._question(label, default), read)

    def _next_sum(self) -> str:
        """The wording's sums are suggested in the order that it gives them."""
        return str(self.sums.pop(0)) if self.sums else ""

    def _likely_stock(self) -> str:
        return str(list(self.state.stocks).index(self.said.stocks[0]) + 1) if self.said.stocks else ""

    def _stock(self) -> str:
        if not self.stock:
            names = numbered([f"{stock.name} (par {dollars(stock.par)})" for stock in self.state.stocks.values()])
            self.stock = list(self.state.stocks)[int(self._choose("Which stock", names, self._likely_stock())) - 1]
        return self.stock

    def _choose(self, label: str, choices: Mapping[str, str], default: str = "") -> str:
        return self.conversation.choose(replace(self._question(label, default), choices=choices))

    def _question(self, label: str, default: str, hint: str = "Ctrl-C cancels.") -> Question:
        self.asked += 1
        shown = f"{label} [{default}]" if default else label
        return Question(key=f"menu {self.asked} {label}", label=shown, default=default, hint=hint)


def _letters(answer: str, choices: Mapping[str, str]) -> list[str]:
    """One choice or several. Other words are a fresh line."""
    letters = answer.lower().replace(",", " ").split()
    if letters and all(letter in choices for letter in letters) and len(letters) <= limits.ITEMS:
        return letters
    if answer.lower() == "yes" and "y" in choices:
        return ["y"]
    if len(answer) < 2:
        raise Refusal(f"Type {listed(choices, 'or')}.")
    try:
        return [chosen(answer, choices)]
    except Refusal:
        raise Retyped(answer) from None
