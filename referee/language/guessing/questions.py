"""Tells an everyday question from an entry. `ask` then works out what it asks."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import S
from referee.language.errors import Ambiguous, Guessed
from referee.language.grammar import ParseContext, Query, Verb
from referee.language.speech.kinds import Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, OrderWords, Proposal

_FIGURES: Kinds = ("books", "ranks", "price", "progress", "afford", "owe")
_DOINGS: Kinds = ("buy", "sell", "pay", "give", "get", "spend", "charge", "roll", "double", "card", "up", "down")
_LEAD_INS = {"ok", "okay", "so", "hey", "oh", "well", "now", "um", "right", "please", "can you", "could you", "in"}
_OTHER_SUBJECTS = ("the", "we", "i", "there", "anyone", "anybody", "last year", "this year")
_END_OF_A_CLAUSE = re.compile(r"[,.!?;:]\s")
_OPENS_A_QUESTION = re.compile(r"\s*(is|are|has|do (i|we|you|they|any\w*))\s", re.IGNORECASE)
# These also open other things: "will buy ten Metro", "should be 20", "have Bob sell".
_MAY_OPEN_A_QUESTION = re.compile(r"\s*(was|were|will|would|should|could|(did|was|has|is)n'?t)\s", re.IGNORECASE)
_AFTER_A_TIME = re.compile(  # "At the end of Year 2, who was ahead?"
    r"(in|at|on|by|after|before|during|since|back|last|this|so far|overall|year|turn|remind me|do you know)\b.*"
    r"\b((who|what|how|which|where|when|why)\b.*\b(did|was|were|has|have|had)|did)\b",
    re.IGNORECASE,
)
_ABOUT_A_RULE = re.compile(
    r"(?:how (?:does|do) (?:an? |the )?(\w+) work|what(?: is|'?s) an? (\w+)|what does (\w+) mean"
    r"|what(?: is|'?s| are) the rules? (?:on|for|about) (?:an? |the )?(\w+))\W*",
    re.IGNORECASE,
)
_WANTS_HELP = re.compile(
    r"(what|how) (do|should) (i|we) (do|type|play|enter|roll for|throw for)( now| next)?\W*|what now\W*", re.IGNORECASE
)


class PlainAnswer(Struct, frozen=True):
    query: Query
    exact_line: str  # The same question, as a pipe would take it.


class QuestionVerb(Verb[State], frozen=True, kw_only=True):
    """The verb `ask`, which also answers a question in plain words that is typed without it."""

    in_plain_words: Callable[[str, ParseContext[Any]], PlainAnswer]


class Unanswerable(Ambiguous):
    """A plain question that has no answer. The choices are the nearest exact questions."""


def answer_to(question: str, context: ParseContext[S]) -> PlainAnswer:
    for verb in context.verbs:
        if isinstance(verb, QuestionVerb):
            return verb.in_plain_words(question, context)
    raise Refusal("Only the host can ask questions in plain words.")


def asks_outright(words: OrderWords) -> bool:
    """Whether it is worded as a question. "Why not, Bob buys 10" and "we can move on" only start like one."""
    if _AFTER_A_TIME.match(words.line) or (_is_inverted(words) and not _goes_on_to_an_entry(words)):
        return True
    opens_with_a_verb = words.kind_at(0) == "does" or bool(_OPENS_A_QUESTION.match(words.line))
    if not (opens_with_a_verb or words.kind_at(0) == "question"):
        return False
    if words.line.rstrip().endswith("?"):
        return True
    if _goes_on_to_an_entry(words) or is_an_order_to_show(words):
        return False
    opening = {filler.text for filler in words.fillers if words.tokens and filler.start < words.tokens[0].start}
    if words.kind_at(0) in ("does", "question") and not opening <= _LEAD_INS:
        return False
    has_a_subject = words.has(PLAYER, ASSET, "he", *_FIGURES) or words.uses("we", "i", "anyone", "anybody", "someone")
    is_only_figures = words.has(NUMBER) and not has_a_subject  # "Is an eight"
    return not (opens_with_a_verb and (is_only_figures or words.uses("please")))


def is_an_order_to_show(words: OrderWords) -> bool:
    """As "list Ann as selling 10 Metro" is."""
    return words.uses("show", "list") and words.has("buy", "sell") and words.has(NUMBER) and not words.has("progress")


def _goes_on_to_an_entry(words: OrderWords) -> bool:
    stop = _END_OF_A_CLAUSE.search(words.line)
    later = words.with_tokens(token for token in words if stop and token.start >= stop.end())
    return bool(stop) and (later.has(NUMBER, "undo", "oops", "not", "next") or words.uses("yes", "yeah", "yep"))


def as_question(words: OrderWords, context: ParseContext[S]) -> Proposal | None:
    """The question that the line puts, or the command that answers it. None if it seems to be no question."""
    if words.has("save") and words.only("save", "game", "it", "?", "everything", "question", "does", "has"):
        return Proposal(certain=True, command="show saved")
    if _WANTS_HELP.fullmatch(words.line):
        return Proposal(certain=True, command="help")
    if words.line.strip().casefold() == "last year?":
        return Proposal(certain=True, question="is this the last year")
    if context.grammar.phrasebook.awaits_wording(context.state) and _may_be_from_the_box(words):
        return None
    if rule := _rule_asked_about(words, context):
        return Proposal(certain=True, command=f"rules {rule}")
    question = Proposal(certain=True, question=words.line.replace('"', " "))
    if asks_outright(words):
        return question
    opens_with_who = any(token.text.startswith("who") for token in words.all("progress"))
    is_worded_as_one = words.has("question", "?") or opens_with_who
    if not (is_worded_as_one or _names_a_figure(words, context)):
        return None
    try:
        answer_to(question.question, context)
    except Guessed as guessed:
        return Proposal(command=guessed.line) if is_worded_as_one else None
    except Refusal:  # Only a line that is surely a question is told why it has no answer.
        return question if opens_with_who and words.kind_at(0) == "progress" else None
    return question


def _is_inverted(words: OrderWords) -> bool:
    """As in "was Metro up" and "will Bob win". With Will at the table, "Will sells" is not."""
    opening = _MAY_OPEN_A_QUESTION.match(words.line)
    if not opening or (words.kind_at(0) == PLAYER and words.tokens[0].start < opening.end()):
        return False
    subject = words.with_tokens(token for token in words if token.start >= opening.end()).kind_at(0)
    is_a_fragment = len(words.tokens) < 3 and not (words.has("pay") or words.uses("there"))
    if opening[1].casefold() == "was" and (words.has("not", "instead of") or is_a_fragment):
        return False  # "Was Bob, not Ann" is a correction.
    return subject in (PLAYER, ASSET, "he", "it", "progress") or words.uses(*_OTHER_SUBJECTS)


def _may_be_from_the_box(words: OrderWords) -> bool:
    """A card can say "What luck! Steel pays $2 a share", or just "Kodak". It never names a player."""
    if not asks_outright(words):
        return not (words.has(PLAYER) and words.only(PLAYER, "books"))
    if any(not token.loose for token in words.all(PLAYER)) or words.has_run("progress", NUMBER):
        return False
    return words.has(NUMBER) or words.tokens[0].text == "when" or bool(re.search(r"[!.?]\s+\w|!", words.line))


def _names_a_figure(words: OrderWords, context: ParseContext[S]) -> bool:
    """As `bob cash` and `walt's last throw` do. "Bob sold Metro" and "Bob Metro" may be entries that went wrong."""
    if words.uses("is", "was", "are", "were", "that was", "it was") or words.has("has"):
        return False
    if words.has_run(PLAYER, "unknown", PLAYER):  # One does something to the other: "Sam hits Ruth for the fee".
        return False
    if len(words.tokens) == 1 and words.has(PLAYER, ASSET):
        is_the_start_of_a_card = words.has(ASSET) and context.game.waiting(context.state).need == "card"
        return not (words.fillers or is_the_start_of_a_card or words.tokens[0].loose)
    is_possessive = any(token.with_s for token in words.all(PLAYER))
    has_a_time = words.has_run("progress", NUMBER) or words.has_run("entry", NUMBER) or words.uses("last year")
    if any(verb.by_player and words.uses(verb.name, f"{verb.name}s") for verb in context.verbs):
        return False
    if words.has(*_DOINGS):
        is_a_noun = is_possessive or (has_a_time and words.only("progress", "entry", NUMBER, "card", "roll"))
        return is_a_noun and not words.has("buy", "sell", "give") and len(words.all(NUMBER)) <= int(has_a_time)
    is_about_one = words.kind_at(0) == PLAYER and len(words.all(PLAYER)) == 1 and not words.line.endswith("ed")
    if not (is_about_one or is_possessive or has_a_time or words.has(*_FIGURES)):
        return False  # "Fine Bob" and "swap Bob and Cy" are orders, and "Bob skipped" is news.
    is_only_names = words.only(PLAYER, ASSET, NUMBER, "shares")
    return has_a_time or (words.has(PLAYER, *_FIGURES) and not is_only_names and not words.has(NUMBER))


def _rule_asked_about(words: OrderWords, context: ParseContext[S]) -> str | None:
    """The rule that "how does margin work" or "what is a split" is about."""
    if not (match := _ABOUT_A_RULE.fullmatch(words.line)):
        return None
    stem = next(filter(None, match.groups())).casefold().removesuffix("s")
    return (
        stem if len(stem) > 2 and any(rule.startswith(stem) for rule in context.game.rulebook(context.state)) else None
    )
