"""A plain question on its way to an exact one: its time, its names, and the words that are left."""

from msgspec.structs import replace

from referee.audit.questions.plain import roles, times
from referee.audit.questions.plain.question_words import CuedWord, QuestionWords, Unaccounted
from referee.audit.questions.plain.vocabulary import Cue
from referee.audit.questions.topics import PRICE
from referee.core.state import State
from referee.core.steps import Step
from referee.language.grammar import ParseContext

# Whatever the question, these leave its meaning as it is.
_HARMLESS: tuple[Cue, ...] = ("filler", "what", "how", "how much", "how many", "past", "present", "be", "have")
# These become the parts of the question, which its topic must then allow.
_NAMES: tuple[Cue, ...] = ("player", "asset", "label", "topic", "shares", "for")


class PlainQuestion(QuestionWords):
    def __init__(self, words: list[CuedWord], context: ParseContext[State], head: Step) -> None:
        super().__init__(words)
        self.context, self.head = context, head
        self.state, self.answers = context.state, context.game.answers
        if self.has("unknown"):
            raise self.stuck_on("unknown")
        self.time = times.take_time(self, head)
        self.is_a_guess = any(word.is_a_guess for word in self.words)
        self.topics = {word.topic for word in self.words if word.topic}
        self.players = list(dict.fromkeys(map(roles.only_id, self.all("player"))))
        assets = set(map(roles.only_id, self.all("asset")))
        if len(self.players) > 2:
            raise self.stuck_on("player")
        self.names_several_stocks = len(assets) > 1
        self.asset = min(assets, default=None)
        self.take(*_HARMLESS, *_NAMES)
        self._take_joiners()
        names_what_was_made = self.first("topic", "buy", "sell") < self.first("earn")  # "What trades did Ann make?"
        if self.uses("make", "made") and names_what_was_made and not self.has("how much"):
            self.drop("earn")
        self._take_pronouns()

    @property
    def has_a_time(self) -> bool:
        return bool(self.time.relation)

    def doubt_numbers(self) -> None:
        """As in "did Ann pay 900". The answer gives the true figure, which the asker can hold against theirs."""
        if self.has("number"):
            self.is_a_guess = True
            self.drop("number")

    def _take_joiners(self) -> None:
        """An "and" may join two names or two topics, but never two questions."""
        if self.at(0).has("not") and self.at(0).has("past", "present", "have"):  # "Didn't Bob sell?" denies nothing.
            self.words[0] = replace(self.words[0], cues=self.words[0].cues - {"not"})
        for at, word in enumerate(self.words):
            before, after = self.at(at - 1), self.at(at + 1)
            joins_alike = any(before.has(cue) and after.has(cue) for cue in ("player", "asset", "topic", "label"))
            is_a_choice = word.has("or") and len(self.all("label")) == 2  # "A bull market or a bear market?"
            opens_a_clause = word.text == "when" and 0 < at < len(self.words) - 1 and not self._is_one_deal(at)
            if (word.has("and", "or") and not (joins_alike or is_a_choice)) or opens_a_clause:
                raise Unaccounted(word)
        self.take("and", "or")

    def _is_one_deal(self, when: int) -> bool:
        """As in "what did Ann get when she sold Metro", where both halves are about the sale."""
        says_more = self.has("have") or self.topics - {PRICE} or len(self.players) != 1
        return self.at(when + 2).has("buy", "sell") and bool(self.asset) and not says_more

    def _take_pronouns(self) -> None:
        """Each must stand for something that the question itself names."""
        for at, word in enumerate(self.words):
            owns_something = self.at(at + 1).has("asset", "topic", "shares", "label", "last", "ordinal", "number")
            follows_a_verb = self.at(at - 1).has("pay", "give", "charge", "sell", "to", "from")
            if word.text == "her" and follows_a_verb and not owns_something:  # "What did Walt pay her?"
                raise Unaccounted(word)
            is_beside_a_name = any(self.at(near).has("topic", "label", "asset", "number") for near in (at - 1, at + 1))
            if word.has("that") and not (is_beside_a_name and self.at(at + 1).text):  # "What did Ann pay for that?"
                raise Unaccounted(word)
        self.take("that")
        if not self.players:
            self.take("everyone")
        if self.players or self.has("who"):
            self.take("his")
        if self.first("player") < self.first("he"):
            self.take("he")
