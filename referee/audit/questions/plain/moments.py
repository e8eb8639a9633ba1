"""Finds the entry that a clause speaks of, as in "what did Ann have before she bought Metro"."""

from msgspec.structs import replace

from referee.audit.questions.matching import matching
from referee.audit.questions.period import period_of
from referee.audit.questions.plain.question_words import CuedWord, QuestionWords
from referee.audit.questions.plain.roles import VERBS
from referee.core.hooks.answers import Happenings, Inquiry
from referee.core.rules import Refusal
from referee.core.steps import Step


def clause_at(words: list[CuedWord]) -> int | None:
    """The place of the "before", "after" or "when" that opens such a clause, if there is one."""
    openers = (at for at, word in enumerate(words) if at and (word.text == "when" or word.has("before", "after")))
    at = next(openers, None)
    return at if at and QuestionWords(words[at + 1 :]).has("topic", *VERBS) else None


def standing_alone(clause: list[CuedWord], main: list[CuedWord]) -> list[CuedWord]:
    """The clause in the past tense, with the names that its pronouns stand for."""
    players, assets = QuestionWords(main).all("player"), QuestionWords(main).all("asset")
    if clause[0].text.endswith("ing") and clause[0].has(*VERBS):  # "After buying Metro"
        clause = [CuedWord("they", frozenset({"he"})), *clause]
    if len(clause) == 1:  # "Metro before the split"
        clause = [*assets, *clause]
    named = [CuedWord("did", frozenset({"past"}))]
    for word in clause:
        if word.has("he", "his") and len(players) == 1 and not QuestionWords(named).has("player"):
            named.append(replace(players[0], with_s=word.has("his")))
        elif word.has("it") and len(assets) == 1:
            named.append(assets[0])
        else:
            named.append(word)
    return named


def tells_the_price(clause: Inquiry, stock: str | None) -> bool:
    """A stock has three prices at its split: the old, the new and the halved. The split's own line gives them all."""
    return isinstance(clause.topic, Happenings) and clause.topic.befalls_holders and clause.asset == stock


def the_one_entry(clause: Inquiry, head: Step) -> int:
    if not isinstance(clause.topic, Happenings):
        raise Refusal("I cannot tell when that was.", instead="Name an entry, as in `entry 9`.")
    period = period_of(clause, head, head.state)
    found = matching(clause.topic.find(period.steps), clause, period)
    numbers = list(dict.fromkeys(one.step.number for one in found if one.missed == clause.missed))
    if not numbers:
        raise Refusal("The record cannot say: it does not show that happening.")
    if len(numbers) > 1:
        raise Refusal("That happened more than once.", instead=f"Name one, as in `entry {numbers[-1]}`, the latest.")
    return numbers[0]
