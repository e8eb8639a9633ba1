"""A plain question on its way to an exact one: its time, its names, and the words that are left."""

from msgspec.structs import replace

from referee.audit.questions.plain import roles, times
from referee.audit.questions.plain.question_words import CuedWord, NotUnderstood, QuestionWords
from referee.audit.questions.plain.vocabulary import Cue
from referee.audit.questions.topics import PRICE
from referee.core.hooks.answers import Pick
from referee.core.state import State
from referee.core.steps import Step
from referee.language.grammar import ParseContext

# Whatever the question, these cues leave its meaning as it is.
_HARMLESS: tuple[Cue, ...] = ("filler", "what", "how", "how much", "how many", "past", "present", "be", "have")
# These cues become the parts of the inquiry, which its topic must then allow.
_NAMES: tuple[Cue, ...] = ("player", "asset", "label", "topic", "shares", "for")


class PlainQuestion(QuestionWords):
    def __init__(self, words: list[CuedWord], context: ParseContext[State], head: Step) -> None:
        super().__init__(words)
        self.context, self.head = context, head
        self.state, self.answers = context.state, context.game.answers
        if self.has("unknown"):
            raise NotUnderstood
        self.time = times.take_time(self, head)
        self.is_a_guess = any(word.is_a_guess for word in self.words)  # A guess is offered, and not answered.
        self.topics = {word.topic for word in self.words if word.topic}
        self.players = list(dict.fromkeys(map(roles.only_id, self.all("player"))))
        if len(self.players) > 2:
            raise NotUnderstood
        assets = set(map(roles.only_id, self.all("asset")))
        self.names_several_stocks = len(assets) > 1
        self.asset = min(assets, default=None)
        self.account_for(*_HARMLESS, *_NAMES)
        self._drop_an_opening_denial()
        self._account_for_joiners()
        self._drop_make_if_nothing_is_earned()
        self._account_for_pronouns()

    @property
    def has_a_time(self) -> bool:
        return bool(self.time.relation)

    def ranking(self) -> Pick:
        """Whether the question asks for the most or the least, if for either."""
        if self.has("most") and self.has("least"):
            raise NotUnderstood
        if self.has("most"):
            return "most"
        return "least" if self.has("least") else ""

    def drop_numbers_as_a_guess(self) -> None:
        """For "did Ann pay 900", the answer gives the true figure, which the asker can hold against theirs."""
        if self.has("number"):
            self.is_a_guess = True
            self.drop("number")

    def _drop_an_opening_denial(self) -> None:
        """A question such as "Didn't Bob sell?" denies nothing."""
        opening = self.at(0)
        if opening.has("not") and opening.has("past", "present", "have"):
            self.words[0] = replace(opening, cues=opening.cues - {"not"})

    def _drop_make_if_nothing_is_earned(self) -> None:
        """In "what trades did Ann make", nothing is earned."""
        follows_a_noun = self.first("topic", "buy", "sell") < self.first("earn")
        if self.uses("make", "made") and follows_a_noun and not self.has("how much"):
            self.drop("earn")

    def _account_for_joiners(self) -> None:
        """An "and" may join two names or two topics, but never two questions."""
        for at, word in enumerate(self.words):
            before, after = self.at(at - 1), self.at(at + 1)
            joins_alike = any(before.has(cue) and after.has(cue) for cue in ("player", "asset", "topic", "label"))
            is_a_choice = word.has("or") and len(self.all("label")) == 2  # "A bull market or a bear market?"
            if word.has("and", "or") and not (joins_alike or is_a_choice):
                raise NotUnderstood
            if word.text == "when" and 0 < at < len(self.words) - 1 and not self._is_one_deal(at):
                raise NotUnderstood  # The word opens a clause, which `moments` reads.
        self.account_for("and", "or")

    def _is_one_deal(self, when: int) -> bool:
        """Whether both halves are about one deal, as in "what did Ann get when she sold Metro"."""
        says_more = self.has("have") or self.topics - {PRICE} or len(self.players) != 1
        return self.at(when + 2).has("buy", "sell") and bool(self.asset) and not says_more

    def _account_for_pronouns(self) -> None:
        """Each pronoun must stand for something that the question itself names."""
        for at, word in enumerate(self.words):
            before, after = self.at(at - 1), self.at(at + 1)
            owns_something = after.has("asset", "topic", "shares", "label", "last", "ordinal", "number")
            if word.text == "her" and before.has("pay", "give", "charge", "sell", "to", "from") and not owns_something:
                raise NotUnderstood  # In "what did Walt pay her", nobody is named for "her".
            is_beside_a_name = any(near.has("topic", "label", "asset", "number") for near in (before, after))
            if word.has("that") and not (is_beside_a_name and after.text):
                raise NotUnderstood  # In "what did Ann pay for that", nothing is named for "that".
        self.account_for("that")
        if not self.players:
            self.account_for("everyone")
        if self.players or self.has("who"):
            self.account_for("his")
        if self.first("player") < self.first("he"):
            self.account_for("he")
