"""The menu that asks what a space or a card does: what happens, to whom, and how much.

No effect needs more than four answers. The wording suggests an answer only where it leaves no doubt.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from referee.core import limits
from referee.core.conversation import Conversation, Question, Retyped, chosen, not_a_choice, numbered
from referee.core.rules import Refusal
from referee.core.text import dollars, sentence
from referee.core.views import Text
from referee.games.bulls_and_bears.language.box import menu_choices
from referee.games.bulls_and_bears.language.box.faces import as_label
from referee.games.bulls_and_bears.language.box.menu_choices import (
    BY_HAND,
    HAPPENINGS,
    MOVES,
    OTHER_SIDES,
    OTHERS,
    WHO_OBEYS,
)
from referee.games.bulls_and_bears.language.box.wording import sums
from referee.games.bulls_and_bears.language.box.wording.actions import shares_in
from referee.games.bulls_and_bears.language.box.wording.doubts import doubt_about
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
_RATE = re.compile(r"(.+?) (?:a|per) (share|certificate)")
_SEVERAL = "+"  # The choice that lets a page tick several of the others. At the console they can be typed at once.


class Menu:
    def __init__(self, conversation: Conversation, state: Exchange, wording: str, is_start: bool) -> None:
        self.conversation, self.state, self.wording, self.is_start = conversation, state, wording, is_start
        self.words = card_words(wording, state)
        self.sums_to_suggest: list[int] = []
        self.asked = 0

    def effects(self, guess: tuple[Effect, ...], why_no_guess: str) -> tuple[Effect, ...]:
        """The guess itself, if the host takes it."""
        title = f'What does "{as_label(self.wording)}" do?'
        letters = self._about_the_guess(title, guess) if guess else ["n"]
        if letters == ["n"]:
            letters = self._happenings(f"{title} {why_no_guess}".strip(), is_first=not guess)
        printed = sums.figures(self.words)
        if len(printed) == sum(letter in "pcxd" for letter in letters):  # Otherwise a suggestion would drop a sum.
            self.sums_to_suggest = printed
        return tuple(effect for letter in letters for effect in (guess if letter == "y" else [self._effect(letter)]))

    def _about_the_guess(self, title: str, guess: tuple[Effect, ...]) -> list[str]:
        """`y`, `n`, or the letters of what happens instead. A doubtful guess is shown, but is not the default."""
        choices = {"y": "Yes", "n": "No, something else"}
        question = Question(key="menu", label="Is that right?", intro=(Text(title, "title"),), choices=choices)
        question = replace(question, hint="`n` lists all that a space or a card can do.")
        if doubt := doubt_about(self.wording, guess, self.state):
            choices = {"y": "Yes", BY_HAND: "Not sure: ask me what happens each time it comes up", "n": choices["n"]}
            question = replace(question, prompt="Which", choices=choices, default=BY_HAND, hint="")

        def read(answer: str) -> list[str]:
            return ["n"] if answer.lower() in ("n", "no") else _letters(answer, {"y": "Yes", **HAPPENINGS})

        meaning, warning = Face(guess).meaning(self.state, in_full=True), [Text(doubt, indent=2)] if doubt else []
        return offer(meaning, question, self.conversation, read, warning) or ["y"]

    def _happenings(self, title: str, is_first: bool) -> list[str]:
        question = Question(
            key="menu" if is_first else "menu in full",
            label=title,
            prompt="What happens",
            choices=HAPPENINGS,
            default=BY_HAND,
            hint="Type a letter, or several, as in `p l`.",
        )
        return self._one_or_several(question, "More than one of these", partial(_letters, choices=HAPPENINGS))

    def _one_or_several(self, question: Question, label: str, read: Callable[[str], T]) -> T:
        with_several = replace(question, choices={**question.choices, _SEVERAL: label})
        found = self.conversation.ask(with_several, lambda answer: None if answer == _SEVERAL else read(answer))
        if found is not None:
            return found
        several = replace(question, key=f"{question.key} {_SEVERAL}", takes_several=True, default="")
        return self.conversation.ask(several, read)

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
                return Effect(OTHERS[self._choose("Which of these", about)])
            case "h":
                return Effect("manual", text=as_label(self.wording))
        return NOTHING

    def _for_whom(self, kind: EffectKind, how_much: Callable[[EffectKind], Effect]) -> Effect:
        choices = menu_choices.people(kind)
        question = self._question(
            menu_choices.WHO_QUESTIONS[kind], choices, menu_choices.likely_people(self.words, kind)
        )
        read = partial(_people, choices=choices)
        if kind == "skip":
            obeys, side = self.conversation.ask(question, read)
        else:
            question = replace(question, hint="Type one, or two: `et` is every player and the Treasurer.")
            obeys, side = self._one_or_several(question, "Two of these together", read)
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
            typed = times[1] if times else answer
            amount = _number(typed)
            if amount < 100 and "$" not in typed:  # Money goes in hundreds, so this can only be a number of them.
                amount *= 100
            return self._sensible(Effect(kind, amount, per="throw" if times else ""))

        default = self._next_sum(" times the throw" if self.words.has("PER_THROW") else "")
        if self.words.has("PER_SHARE", "PER_CERTIFICATE"):
            default = ""
        return self._type("How much", default, read, "`1500` or `15` is $1,500. `1t` is $100 times the throw.")

    def _rate(self, kind: EffectKind) -> Effect:
        def read(answer: str) -> Effect:
            rate = _RATE.fullmatch(answer.lower())
            amount = _number(rate[1] if rate else answer)
            is_per_share = rate[2] == "share" if rate else amount % 100 != 0
            return self._sensible(Effect(kind, amount, per="share" if is_per_share else "certificate"))

        units = {"PER_SHARE": " a share", "PER_CERTIFICATE": " a certificate"}
        default = self._next_sum(next((unit for mark, unit in units.items() if self.words.has(mark)), ""))
        effect = self._type("How much", default, read, "`2` is $2 a share, and `200` is $200 a certificate.")
        return replace(effect, stock=self._stock({"a": "All stocks"}, "" if self.words.stocks else "a"))

    def _goods(self, kind: EffectKind) -> Effect:
        if not (stock := self._stock({"s": "A seat"}, "s" if self.words.has("SEAT") else "")):
            return Effect(kind)
        counts = {str(count): f"{count * CERTIFICATE} shares" for count in range(1, CERTIFICATES + 1)}
        printed = shares_in(self.words) if self.words.says(r"#\d+") else CERTIFICATE
        default = next((count for count in counts if int(count) * CERTIFICATE == printed), "")
        return Effect(kind, int(self._choose("How many", counts, default)) * CERTIFICATE, stock)

    def _move(self) -> Effect:
        ways = {letter: about for letter, (_, about) in MOVES.items()}
        kind = MOVES[self._choose("Which way", ways, menu_choices.likely_move(self.words))][0]
        if kind in ("go", "return"):
            hint = "Its number, counting Start as 0, or the name of a space that I know."
            return self._type("Which space", "", lambda answer: self._sensible(Effect(kind, self._space(answer))), hint)
        printed = [mark[1:] for mark in self.words.marks if mark[0] == "#"]
        default = printed[0] if len(printed) == 1 else ""
        return self._type("How many spaces", default, lambda answer: self._sensible(Effect(kind, _number(answer))))

    def _space(self, answer: str) -> int:
        space = space_named(card_words(answer, self.state), self.state)
        return _number(answer) if space is None else space

    def _stock(self, other: Mapping[str, str] = {}, default: str = "") -> str:
        """Empty if the `other` answer is chosen."""
        keys = numbered(list(self.state.stocks))
        names = numbered([f"{stock.name} ({dollars(stock.par)})" for stock in self.state.stocks.values()])
        default = next((number for number, key in keys.items() if [key] == self.words.stocks), default)
        return keys.get(self._choose("Which stock", {**names, **other}, default), "")

    def _next_sum(self, rate: str) -> str:
        """The wording's sums are suggested in the order that it gives them."""
        return dollars(self.sums_to_suggest.pop(0)) + rate if self.sums_to_suggest else ""

    def _sensible(self, effect: Effect) -> Effect:
        edition.require_sense(self.state, Face((effect,)), self.is_start)
        return effect

    def _choose(self, words: str, choices: Mapping[str, str], default: str = "") -> str:
        return self.conversation.choose(self._question(words, choices, default))

    def _type(self, words: str, default: str, read: Callable[[str], T], hint: str = "") -> T:
        suggested = {default: default} if default else {}
        question = replace(self._question(words, {}, default), choices=suggested, takes_text=True, hint=hint)
        return self.conversation.ask(question, read)

    def _question(self, words: str, choices: Mapping[str, str], default: str) -> Question:
        self.asked += 1
        key, prompt = f"menu {self.asked} {words}", words if choices else ""
        return Question(key=key, label=f"{words}?", prompt=prompt, choices=choices, default=default)


def _number(answer: str) -> int:
    if (number := as_number(answer)) is None:
        raise Refusal("Type a number.")
    return number


def _people(answer: str, choices: Mapping[str, str]) -> tuple[str, str]:
    """Who obeys, and who is on the other side if it is not the Exchange."""
    letters = answer.lower().replace(" ", "")
    if len(letters) == 2 and set(letters) <= set(choices):
        obeys, side = sorted(letters, key=lambda letter: letter in OTHER_SIDES)
        if obeys not in WHO_OBEYS or side not in OTHER_SIDES:
            raise Refusal("Take one that says who obeys the card, and one that says who is on the other side.")
        return obeys, side
    letter = chosen(answer, choices)
    return ("1", letter) if letter in OTHER_SIDES else (letter, "")


def _letters(answer: str, choices: Mapping[str, str]) -> list[str]:
    """One choice or several. Other words are a fresh line."""
    letters = answer.lower().replace(",", " ").split()
    if letters and all(letter in choices for letter in letters) and len(letters) <= limits.ITEMS:
        return letters
    if len(answer) < 2 or answer.lower() == "no":
        raise not_a_choice(answer, choices)
    try:
        return [chosen(answer, choices)]
    except Refusal:
        raise Retyped(answer) from None
