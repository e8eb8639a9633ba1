"""Tells an everyday question from an entry. `show` then answers it."""

import re

from msgspec import Struct

from referee.core.state import State
from referee.core.steps import S
from referee.core.text import quoted
from referee.language.grammar import ParseContext
from referee.language.guessing.kinds import Kinds
from referee.language.guessing.said import ASSET, NUMBER, PLAYER, UNKNOWN, Said

TOPICS: Kinds = ("books", "ranks", "price", "progress", "afford", "owe")
_ASKING: Kinds = ("question", "does", "has")
_SMALL_WORDS: Kinds = ("?", "for", "at", "left", "own", "all", "everyone", "shares", "last", "to", "roll", UNKNOWN)
_LEAD_INS = {"ok", "okay", "so", "hey", "oh", "well", "now", "um", "right", "please", "can you", "could you", "in"}
_END_OF_A_CLAUSE = re.compile(r"[,.!?;:]\s")
_OPENS_A_QUESTION = re.compile(r"\s*(is|are|has|do (i|we|you|they|any\w*))\s", re.IGNORECASE)


class Asking(Struct, frozen=True):
    """The command that answers a question. One that is not certain is only offered."""

    line: str
    certain: bool


def has_a_subject(said: Said, context: ParseContext[S]) -> bool:
    subjects: Kinds = (PLAYER, ASSET, "pay", "he", "everyone", "buy", "sell", "left")
    return said.has(*subjects, *TOPICS, *context.grammar.phrasebook.topics)


def asks_outright(said: Said) -> bool:
    """Whether it is worded as a question. "Why not, Bob buys 10" and "we can move on" only start like one."""
    opens_with_a_verb = said.kind_at(0) == "does" or bool(_OPENS_A_QUESTION.match(said.line))
    if not (opens_with_a_verb or said.kind_at(0) == "question"):
        return False
    if said.line.rstrip().endswith("?"):
        return True
    if _goes_on_to_an_entry(said) or is_an_order_to_show(said):
        return False
    opening = {filler.text for filler in said.fillers if said.tokens and filler.start < said.tokens[0].start}
    if said.kind_at(0) in ("does", "question") and not opening <= _LEAD_INS:
        return False
    is_only_figures = said.has(NUMBER) and not said.has(PLAYER, ASSET, "he", *TOPICS)  # "Is an eight"
    return not (opens_with_a_verb and (is_only_figures or said.uses("please")))


def is_an_order_to_show(said: Said) -> bool:
    """As "list Ann as selling 10 Metro" is."""
    return said.uses("show", "list") and said.has("buy", "sell") and said.has(NUMBER)


def _goes_on_to_an_entry(said: Said) -> bool:
    stop = _END_OF_A_CLAUSE.search(said.line)
    later = said.with_tokens(token for token in said if stop and token.start >= stop.end())
    return bool(stop) and (later.has(NUMBER, "undo", "oops", "not", "next") or said.uses("yes", "yeah", "yep"))


def as_question(said: Said, context: ParseContext[S]) -> Asking | None:
    if said.has("save") and said.only("save", "game", "it", "?", "everything", *_ASKING):
        return Asking("show saved", certain=True)
    if said.has("happened") and said.only("happened", "?", *_ASKING):
        return Asking("log", certain=True)
    if context.grammar.phrasebook.awaits_wording(context.state) and _may_be_from_the_box(said):
        return None
    if asks_outright(said):
        line = _why(said, context.state) or _question_in_full(said, context)
        return Asking(line, certain=True) if line else None
    return _bare_question(said, context)


def _may_be_from_the_box(said: Said) -> bool:
    """A card can say "What luck! Steel pays $2 a share", or just "Kodak"."""
    if asks_outright(said):
        return said.has(NUMBER) or said.tokens[0].text == "when" or bool(re.search(r"[!.?]\s+\w|!", said.line))
    return not (said.has(PLAYER) and said.only(PLAYER, "books"))


def _why(said: Said, state: State) -> str | None:
    players, assets = said.ids(PLAYER), said.ids(ASSET)
    if said.tokens[0].text != "why" or len(players) + len(assets) != 1:
        return None
    return f"why {quoted(state.name(players[0]))} cash" if players else f"why price {quoted(state.label(assets[0]))}"


def _question_in_full(said: Said, context: ParseContext[S]) -> str | None:
    if not said.has(PLAYER, ASSET, "he") and (topic := _rule_asked_about(said, context)):
        return f"rules {topic}"
    if said.uses("did") and said.has("buy", "sell") and len(said.ids(PLAYER)) == 1:
        return f"log {quoted(context.state.name(said.ids(PLAYER)[0]))}"
    if has_a_subject(said, context):
        return f"show {said.line}"
    if said.has("roll", "card") and said.uses("did", "was"):
        return "log"
    return "help" if said.uses("what", "how") and said.uses("i", "we", "now") else None


def _bare_question(said: Said, context: ParseContext[S]) -> Asking | None:
    """With no question word, it must be only names and topics, as in `bob cash`."""
    topics: Kinds = (*TOPICS, *context.grammar.phrasebook.topics)
    if not said.only(PLAYER, ASSET, *topics, *_ASKING, *_SMALL_WORDS) or not has_a_subject(said, context):
        return None
    if said.unknowns > 1 or (said.has(UNKNOWN, "to") and said.has(PLAYER) and not said.has("?")):
        return None
    is_a_name_alone = len(said.tokens) == 1 and said.has(PLAYER, ASSET)
    if not (said.has(*topics, "?") or is_a_name_alone):
        return None
    if said.only(ASSET, "?") and context.game.waiting(context.state).need == "card":
        return None  # It is the start of a card.
    # "Dad cash bonds", "Sam is owed his fee" and "Bob again" may be entries that were not understood.
    has_two_topics = len({token.kind for token in said.all(*topics)}) > 1
    may_be_an_entry = len(said.all(PLAYER, ASSET)) > 1 or has_two_topics or (is_a_name_alone and bool(said.fillers))
    return Asking(f"show {said.line}", said.without("?").plain and (said.has("?") or not may_be_an_entry))


def _rule_asked_about(said: Said, context: ParseContext[S]) -> str | None:
    """The rule that "how does margin work" or "what is a split" is about."""
    if said.tokens[0].text not in ("what", "whats", "what's", "how", "when", "can") or said.has(NUMBER, *TOPICS):
        return None
    if said.has(*context.grammar.phrasebook.topics) and not said.has(UNKNOWN, "happened"):
        return None
    rules = context.game.rulebook(context.state)
    stems = (token.text.removesuffix("s") for token in said.tokens[1:] if len(token.text) > 3)
    return next((stem for stem in stems if any(rule.startswith(stem) for rule in rules)), None)
