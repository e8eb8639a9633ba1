"""The menu that asks what a space or a card does: what happens, to whom, and how much.

No effect needs more than four answers, and each is short, or Enter alone where the wording suggests it.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import zip_longest
from typing import TypeVar

from msgspec.structs import replace

from referee.core import limits
from referee.core.conversation import Conversation, Question, Retyped, chosen, numbered
from referee.core.rules import Refusal
from referee.core.text import dollars, listed, sentence
from referee.core.views import Grid, Text
from referee.games.bulls_and_bears.language.box import menu_choices
from referee.games.bulls_and_bears.language.box.faces import as_label
from referee.games.bulls_and_bears.language.box.menu_choices import HAPPENINGS, MOVES, OTHER_SIDES, OTHERS, WHO_OBEYS
from referee.games.bulls_and_bears.language.box.wording import sums
from referee.games.bulls_and_bears.language.box.wording.marks import card_words
from referee.games.bulls_and_bears.language.box.wording.places import space_named
from referee.games.bulls_and_bears.rules import edition
from referee.games.bulls_and_bears.rules.effects import NOTHING, Effect, EffectKind, Face, Party
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, CERTIFICATES, Exchange
from referee.language.guessing.offering import offer
from referee.language.numbers import as_number

T = TypeVar("T")

_PARTIES: dict[str, Party] = {"t": "treasurer", "l": "left", "r": "right"}
_TIMES_THE_THROW = re.compile(r"(.+?) ?(t|x|times|times the throw)")


class Menu:
    def __init__(self, conversation: Conversation, state: Exchange, wording: str, is_start: bool) -> None:
        self.conversation, self.state, self.wording, self.is_start = conversation, state, wording, is_start
        self.words = card_words(wording, state)
        self.sums = sums.figures(self.words)
        self.asked = 0

    def effects(self, guess: tuple[Effect, ...], doubt: str) -> tuple[Effect, ...]:
        """The guess itself, if the host takes it."""
        title = Text(f'What does "{as_label(self.wording)}" do? {doubt}'.strip(), "title")
        default = "y" if guess else menu_choices.likely_happening(self.words)
        intro, label = (title, _in_two_columns(HAPPENINGS)), _label("What happens", default)
        question = Question(key="menu", label=label, intro=intro, default=default)
        read = partial(_letters, choices={"y": "Yes", **HAPPENINGS} if guess else HAPPENINGS)
        if guess:
            question = replace(question, hint="Enter takes that. If it is wrong, type a letter. Ctrl-C cancels.")
            letters = offer(Face(guess).meaning(self.state, in_full=True), question, self.conversation, read) or ["y"]
        else:
            hint = "Type a letter, or several, as in `p l`. Ctrl-C cancels."
            letters = self.conversation.ask(replace(question, hint=hint), read)
        return tuple(effect for letter in letters for effect in (guess if letter == "y" else [self._effect(letter)]))

    def _effect(self, letter: str) -> Effect:
        match letter:
            case "c" if self.is_start:
                return self._sum("salary")
            case "p" | "c":
                return self._for_whom("pay" if letter == "p" else "collect", self._sum)
            case "x" | "d":
                return self._for_whom("pay" if letter == "x" else "collect", self._rate)
            case "t" | "g":
                return self._for_whom("take" if letter == "t" else "surrender", self._goods)
            case "l":
                return self._for_whom("skip", Effect)
            case "b" | "s":
                return Effect("buy" if letter == "b" else "sell", stock=self._stock())
            case "m":
                return self._move()
            case "o":
                about = {key: sentence(Effect(kind).meaning(self.state)) for key, kind in OTHERS.items()}
                return Effect(OTHERS[self._choose("Which", about)])
            case "h":
                return Effect("manual", text=as_label(self.wording))
        return NOTHING

    def _for_whom(self, kind: EffectKind, how_much: Callable[[EffectKind], Effect]) -> Effect:
        choices = menu_choices.people(kind)
        hint = "Type one of these." if kind == "skip" else "Type one, or two: `et` is every player and the Treasurer."
        default = menu_choices.likely_people(self.words, kind)
        obeys, side = self._ask("Who", default, lambda answer: _people(answer, choices), hint, choices)
        effect = replace(how_much(kind), each=side == "a", party=_PARTIES.get(side, ""))
        if obeys in ("s", "m"):
            effect = Effect("if", branches=(effect, NOTHING))
        elif obeys == "w":
            effect = Effect("if", branches=(NOTHING, effect))
        elif obeys in ("i", "h") and effect.per not in ("share", "certificate"):  # A rate is only for holders anyway.
            effect = Effect("if", stock=effect.stock or self._stock(), branches=(effect, NOTHING))
        return replace(effect, who="everyone" if obeys in ("e", "m", "h") else "others" if obeys == "o" else "")

    def _sum(self, kind: EffectKind) -> Effect:
        def read(answer: str) -> Effect:
            times = _TIMES_THE_THROW.fullmatch(answer.lower()) if kind != "salary" else None
            amount = _number(times[1] if times else answer)
            # Money goes in hundreds, so a smaller number can only be a number of them.
            return self._sensible(Effect(kind, amount * 100 if amount < 100 else amount, per="throw" if times else ""))

        default = self._next_sum()
        if default and self.words.has("PER_THROW"):
            default += " times the throw"
        if default.isdecimal() and int(default) < 100:
            default = ""
        return self._ask("How much", default, read, "`1500` or `15` is $1,500. `1t` is $100 times the throw.")

    def _rate(self, kind: EffectKind) -> Effect:
        def read(answer: str) -> Effect:
            amount = _number(answer)
            return self._sensible(Effect(kind, amount, per="share" if amount % 100 else "certificate"))

        effect = self._ask("How much", self._next_sum(), read, "`2` is $2 a share, and `200` is $200 a certificate.")
        return replace(effect, stock=self._stock({"a": "All stocks"}, "a"))

    def _goods(self, kind: EffectKind) -> Effect:
        if not (stock := self._stock({"s": "A seat"}, "s" if self.words.has("SEAT") else "")):
            return Effect(kind)
        printed = self.words.says(r"#([1-9])00")
        counts = {str(count): f"{count * CERTIFICATE} shares" for count in range(1, CERTIFICATES + 1)}
        return Effect(kind, int(self._choose("How many", counts, printed[1] if printed else "1")) * CERTIFICATE, stock)

    def _move(self) -> Effect:
        ways = {letter: about for letter, (_, about) in MOVES.items()}
        kind = MOVES[self._choose("Which way", ways, menu_choices.likely_move(self.words))][0]
        if kind in ("go", "return"):
            hint = "Its number, counting Start as 0, or the name of a space that I know."
            return self._ask("Which space", "", lambda answer: self._sensible(Effect(kind, self._space(answer))), hint)
        printed = self.words.says(r"#(\d\d?)")
        default = printed[1] if printed else ""
        return self._ask("How many spaces", default, lambda answer: self._sensible(Effect(kind, _number(answer))))

    def _space(self, answer: str) -> int:
        space = space_named(card_words(answer, self.state), self.state)
        return _number(answer) if space is None else space

    def _stock(self, other: Mapping[str, str] = {}, default: str = "") -> str:
        """Empty if the `other` answer is chosen."""
        keys = numbered(list(self.state.stocks))
        names = numbered([f"{stock.name} ({dollars(stock.par)})" for stock in self.state.stocks.values()])
        default = next((number for number, key in keys.items() if [key] == self.words.stocks[:1]), default)
        return keys.get(self._choose("Which stock", {**names, **other}, default), "")

    def _next_sum(self) -> str:
        """The wording's sums are suggested in the order that it gives them."""
        return str(self.sums.pop(0)) if self.sums else ""

    def _sensible(self, effect: Effect) -> Effect:
        edition.require_sense(self.state, Face((effect,)), self.is_start)
        return effect

    def _choose(self, label: str, choices: Mapping[str, str], default: str = "") -> str:
        return self._ask(label, default, lambda answer: chosen(answer, choices), "Type one of these.", choices)

    def _ask(
        self, label: str, default: str, read: Callable[[str], T], hint: str = "", choices: Mapping[str, str] = {}
    ) -> T:
        self.asked += 1
        question = Question(
            key=f"menu {self.asked} {label}",
            label=_label(label, default),
            intro=(Text(f"{label}?", "title"), _in_two_columns(choices)) if choices else (),
            default=default,
            hint=f"{hint} Ctrl-C cancels.".strip(),
        )
        return self.conversation.ask(question, read)


def _label(label: str, default: str) -> str:
    return f"{label} [{default}]" if default else label


def _in_two_columns(choices: Mapping[str, str]) -> Grid:
    items = list(choices.items())
    rows = zip_longest(items[::2], items[1::2], fillvalue=("", ""))
    return Grid("", (), tuple((*left, *right) for left, right in rows), "<<<<")


def _number(answer: str) -> int:
    if (number := as_number(answer)) is None:
        raise Refusal("Type a number.")
    return number


def _people(answer: str, choices: Mapping[str, str]) -> tuple[str, str]:
    """Who obeys, and who is on the other side if it is not the Exchange."""
    letters = answer.lower().replace(" ", "")
    if len(letters) == 2 and letters[0] in WHO_OBEYS and letters[1] in choices.keys() & OTHER_SIDES.keys():
        return letters[0], letters[1]
    letter = chosen(answer, choices)
    return ("1", letter) if letter in OTHER_SIDES else (letter, "")


def _letters(answer: str, choices: Mapping[str, str]) -> list[str]:
    """One choice or several. Other words are a fresh line."""
    letters = answer.lower().replace(",", " ").split()
    if letters and all(letter in choices for letter in letters) and len(letters) <= limits.ITEMS:
        return letters
    if answer.lower() in ("n", "no"):
        raise Refusal("Type the letter of what does happen, or `0` for nothing.")
    if len(answer) < 2:
        raise Refusal(f"Type {listed(choices, 'or')}.")
    try:
        return [chosen(answer, choices)]
    except Refusal:
        raise Retyped(answer) from None
